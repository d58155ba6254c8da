"""What the Fight pane reads from the history."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from rules.actions import by_verb
from rules.events import FoesFaced, of_kind
from rules.fights.adding_foes import AddFoes, AddingFoes, EnterFoes
from rules.fights.fighting import (
    AttackFoe,
    CheckMorale,
    CompanionsAttack,
    EndFight,
    FightRound,
    FoesAttack,
    FrayFoe,
)
from rules.parts.foes import Band
from rules.play.recovery import Bandage
from rules.refusals import Refusal
from traitsheet.characters.history import Line
from traitsheet.characters.models import Character, Entry, Standing

_ROLLS = {
    kind.verb()
    for kind in (FightRound, AttackFoe, FrayFoe, CompanionsAttack, FoesAttack, CheckMorale)
}
_ADDING: dict[str, type[AddingFoes]] = by_verb((AddFoes, EnterFoes))
_END, _BANDAGE = EndFight.verb(), Bandage.verb()
_OFFERED = 12


class Aftermath(NamedTuple):
    summary: Line
    bandaged: bool


def last_rolled(log: Iterable[Line]) -> Line | None:
    """The latest round or step of the fight that is under way."""
    for line in log:
        if line.standing == Standing.DONE and line.verb in (*_ROLLS, _END):
            return None if line.verb == _END else line
    return None


def aftermath(log: Iterable[Line]) -> Aftermath | None:
    """The fight that has just ended, until the hero does anything but bandage."""
    bandaged = False
    for line in log:
        if line.standing == Standing.DONE:
            if line.verb != _BANDAGE:
                return Aftermath(line, bandaged) if line.verb == _END else None
            bandaged = True
    return None


def used_before(character: Character) -> tuple[str, ...]:
    """The stat lines that this player last used, with any hero."""
    entries = Entry.objects.filter(
        character__player=character.player_id, verb__in=_ADDING, standing=Standing.DONE
    )
    lines: dict[str, str] = {}
    for row in entries.order_by("-at").values_list("verb", "action", "events")[: 5 * _OFFERED]:
        for band in _bands(*row):
            lines.setdefault(band.kind.counted(band.size), str(band))
    return tuple(lines.values())[:_OFFERED]


def _bands(verb: str, action: object, events: list[object]) -> Sequence[Band]:
    if events:
        return [Band(faced.count, faced.foe) for faced in of_kind(FoesFaced, events)]
    # Release 1.0 stored only what the player typed. A file may hold anything there.
    try:
        return _ADDING[verb].model_validate(action).bands()
    except (Refusal, ValidationError):
        return ()
