"""The "Story only" report: what happened in the log, without how it was worked out."""

from collections.abc import Iterable

from django.db.models import Q

from rules.events import (
    Attempted,
    FightEnded,
    FoesFaced,
    SavesSplit,
    SpellCast,
    SpellSettled,
    of_kind,
)
from traitsheet.characters.history import Line

_ADDING_FOES = ("add_foes", "enter_foes")
_FIGURES_IN_DETAIL = (*_ADDING_FOES, "end_fight", "cast")
# What it takes from the log. A check or a save needs its "What for?".
FROM_THE_LOG = Q(verb__in=(*_FIGURES_IN_DETAIL, "roll_last_saves", "give_success", "end_session"))
FROM_THE_LOG |= Q(verb__in=("roll_check", "roll_save"), action__has_key="about")


def without_mechanics(lines: Iterable[Line]) -> list[Line]:
    told: list[Line] = []
    for line in filter(None, map(_retold, lines)):
        # A fight's ending names the foes, so it replaces a "Faced" that comes just before it.
        while line.verb == "end_fight" and told and told[-1].verb in _ADDING_FOES:
            told.pop()
        told.append(line)
    return told


def _retold(line: Line) -> Line | None:
    match line.events[0] if line.events else None:
        case Attempted() | FightEnded() | SpellCast() | SpellSettled() as event:
            rolls = line.rolls if isinstance(event, Attempted) else ()
            return line.replace(summary=event.words, detail="", rolls=rolls)
        case FoesFaced():
            names = (faced.foe.counted(faced.count) for faced in of_kind(FoesFaced, line.events))
            return line.replace(summary=f"Faced {', '.join(names)}", detail="")
        case SavesSplit():
            return None
    return line.replace(detail="") if line.verb in _FIGURES_IN_DETAIL else line
