"""Lines of the history as a story tells them: small changes in a row become one passage."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from traitsheet.characters.history import UNDO_VERBS, Line
from traitsheet.characters.models import Standing

# Well within `history.latest`, so that a page can always be sent its last passage whole.
_LONGEST_RUN = 20
# Changes that are events of the story.
_TOLD_IN_FULL = ("cast", "give_success", "add_foes", "enter_foes", "end_fight")
_STEP = re.compile(r"(\d+) → (\d+)(.*)")
_LAST_NUMBER = re.compile(r"(.*\D)(\d+)(\D*)")


class _Step(NamedTuple):
    """`Lost 1 HP` and `8 → 7 HP`. The `wording` is what stands on either side of the amount."""

    wording: tuple[str, str]
    start: int
    end: int
    rest: str


class SmallChange(NamedTuple):
    summary: str
    detail: str
    actor: str
    undone: bool
    step: _Step | None
    times: int = 1

    @property
    def words(self) -> str:
        return self.summary if self.times == 1 else f"{self.summary}, {self.times} times"


class Passage(NamedTuple):
    """One entry, or a run of small `changes` that begins with it."""

    entry: Line
    changes: tuple[SmallChange, ...] = ()

    @property
    def answer(self) -> str:
        """What its rolls said, without the dice."""
        return " · ".join(roll.outcome for roll in self.entry.rolls if roll.outcome)

    @property
    def has_telling_dice(self) -> bool:
        """Nobody can look up the dice of a spark or a person, unless they rolled them."""
        return self.entry.own_dice or self.entry.verb not in ("roll_table", "pick_at_random")


def passages(lines: Iterable[Line]) -> tuple[Passage, ...]:
    """`lines` are oldest first. An undone line shows as such, so Undo's records are left out."""
    told: list[Passage] = []
    run = 0
    for line in lines:
        run += 1
        if line.verb in UNDO_VERBS:
            continue
        if line.topic != "change" or line.deed or line.verb in _TOLD_IN_FULL:
            told.append(Passage(line))
            continue
        undone = line.standing == Standing.UNDONE
        change = SmallChange(line.summary, line.detail, line.actor, undone, _as_step(line))
        if told and told[-1].changes and run < _LONGEST_RUN:
            told[-1] = Passage(told[-1].entry, _with(told[-1].changes, change))
        else:
            told.append(Passage(line, (change,)))
            run = 0
    return tuple(told)


def _with(changes: tuple[SmallChange, ...], new: SmallChange) -> tuple[SmallChange, ...]:
    for at, old in reversed(list(enumerate(changes))):
        if (old.actor, old.undone) != (new.actor, new.undone):
            continue
        if joined := _added_up(old, new) or _repeated(old, new):
            return (*changes[:at], *changes[at + 1 :], joined)
    return (*changes, new)


def _repeated(old: SmallChange, new: SmallChange) -> SmallChange | None:
    is_repeat = old.summary == new.summary and "→" not in new.detail
    return new._replace(times=old.times + 1) if is_repeat else None


def _as_step(line: Line) -> _Step | None:
    step, said = _STEP.fullmatch(line.detail), _LAST_NUMBER.fullmatch(line.summary)
    if not step or not said or max(len(step[1]), len(step[2])) > 9:
        return None
    start, end = int(step[1]), int(step[2])
    return (
        _Step((said[1], said[3]), start, end, step[3]) if said[2] == str(abs(end - start)) else None
    )


def _added_up(old: SmallChange, new: SmallChange) -> SmallChange | None:
    """Two steps of one counter, if the second starts where the first ended."""
    first, second = old.step, new.step
    if not first or not second or (first.wording, first.end) != (second.wording, second.start):
        return None
    return new._replace(
        summary=str(abs(second.end - first.start)).join(second.wording),
        detail=f"{first.start} → {second.end}{second.rest}",
        step=second._replace(start=first.start),
    )
