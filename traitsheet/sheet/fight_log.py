"""What the Fight pane reads from the history."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.fights.adding_foes import AddFoes, EnterFoes, stat_lines_in
from rules.fights.fighting import AttackFoe, CheckMorale, EndFight, FightRound, FoesAttack, FrayFoe
from rules.play.recovery import Bandage
from traitsheet.characters.history import Line
from traitsheet.characters.models import Character, Entry, Standing

_ROLLS = {kind.verb() for kind in (FightRound, AttackFoe, FrayFoe, FoesAttack, CheckMorale)}
_ADDING = (AddFoes.verb(), EnterFoes.verb())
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
    for told in entries.order_by("-at").values_list("summary", "detail")[: 5 * _OFFERED]:
        for line in stat_lines_in(*told):
            lines.setdefault(line.rpartition(":")[0], line)
    return tuple(lines.values())[:_OFFERED]
