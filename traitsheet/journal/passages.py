"""Lines of the history as a story tells them: small changes in a row become one passage."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.events import Counted, PersonRolled, of_kind
from traitsheet.characters.history import UNDO_VERBS, Line
from traitsheet.characters.models import Standing

# Less than `history.LATEST_LENGTH`, so that the latest lines always hold the whole last passage.
_LONGEST_RUN = 20
# Changes that get a passage of their own.
_TOLD_IN_FULL = {"cast", "give_success", "add_foes", "enter_foes", "end_fight"}
_TOLD_IN_FULL |= {"end_story", "resume_story"}
# These only move a counter, so the sum of several leaves nothing out.
_ADDED_UP = {"lose_hp", "gain_hp", "change_xp", "step_item"}
_ADDED_UP |= {"gain_coin", "spend_coin", "spend_pool", "refill_pool"}


class SmallChange(NamedTuple):
    """One entry, or the sum of several. Only one with a `step` can be added to."""

    words: str
    detail: str
    actor: str
    undone: bool
    step: Counted | None


class Passage(NamedTuple):
    """One entry, or a run of small `changes` that begins with it."""

    entry: Line
    changes: tuple[SmallChange, ...] = ()

    @property
    def answer(self) -> str:
        """What its rolls said, without the dice."""
        return " · ".join(roll.outcome for roll in self.entry.rolls if roll.outcome)

    @property
    def person(self) -> str:
        """The name of the person that it rolled, if any."""
        return next((one.name for one in of_kind(PersonRolled, self.entry.events)), "")

    @property
    def has_telling_dice(self) -> bool:
        """The dice of the game's tables mean nothing to a reader. A player's own are shown."""
        return self.entry.own_dice or self.entry.verb not in ("roll_table", "pick_at_random")


def passages(lines: Iterable[Line]) -> tuple[Passage, ...]:
    """`lines` are oldest first. An undone line is struck through, so Undo itself is not told."""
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
        # How a typed line was read is for the gear list and the journal to say.
        detail = "" if line.verb == "add_item" else line.detail
        change = SmallChange(line.summary, detail, line.actor, undone, _step(line))
        if told and told[-1].changes and run < _LONGEST_RUN:
            told[-1] = Passage(told[-1].entry, _with(told[-1].changes, change))
        else:
            told.append(Passage(line, (change,)))
            run = 0
    return tuple(told)


def _step(line: Line) -> Counted | None:
    match line.events:
        case [Counted() as step] if line.verb in _ADDED_UP:
            return step
    return None


def _with(changes: tuple[SmallChange, ...], new: SmallChange) -> tuple[SmallChange, ...]:
    for at, old in reversed(list(enumerate(changes))):
        if joined := _added_up(old, new):
            return (*changes[:at], *changes[at + 1 :], joined)
    return (*changes, new)


def _added_up(old: SmallChange, new: SmallChange) -> SmallChange | None:
    """Two steps of one counter in one direction, if the second starts where the first ended."""
    first, second = old.step, new.step
    if not first or not second or (old.actor, old.undone) != (new.actor, new.undone):
        return None
    ended = first.counter, first.part, first.rose, first.after
    if ended != (second.counter, second.part, second.rose, second.before):
        return None
    both = second.replace(before=first.before)
    return new._replace(words=both.words, detail=both.figures, step=both)
