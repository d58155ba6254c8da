"""The "Story only" report: what happened in the log, without how it was worked out."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.text import capfirst

from rules.dice.throws import Roll
from rules.events import (
    Attempted,
    FightEnded,
    FoesFaced,
    FoughtWithParty,
    Recapped,
    SavesSplit,
    SpellCast,
    SpellSettled,
    StoryChanged,
    of_kind,
)
from traitsheet.characters.history import Line

_ADDING_FOES = ("add_foes", "enter_foes")
_TRIALS = ("roll_check", "roll_save")
_ATTACKS = ("roll_attack", "roll_fray", "fight_round", "attack_foe", "fray_foe")
_STORY_CHANGES = ("story_change", "take_second_archetype")
_FIGURES_IN_DETAIL = (*_ADDING_FOES, *_ATTACKS, "end_fight", "cast")
# What it takes from the log. A check, a save or an attack needs its "What for?".
FROM_THE_LOG = (
    Q(verb__in=(*_ADDING_FOES, "end_fight", "cast", "roll_last_saves", "give_success"))
    | Q(verb__in=(*_STORY_CHANGES, "log_session", "end_story", "resume_story"))
    | Q(verb__in=(*_TRIALS, *_ATTACKS), action__has_key="about")
    | Q(verb__in=(*_ATTACKS, "foes_attack"), events__0__kind="fought_with_party")
)


def without_mechanics(lines: Iterable[Line]) -> list[Line]:
    told: list[Line] = []
    party_fights: set[str] = set()
    for line in lines:
        retold = _retold(line)
        for fought in of_kind(FoughtWithParty, line.events):
            if fought.fight not in party_fights:
                party_fights.add(fought.fight)
                retold = _with_facing(line, retold, fought)
        # A fight's ending names the foes, so it replaces a "Faced" that comes just before it.
        while line.verb == "end_fight" and told and told[-1].verb in _ADDING_FOES:
            told.pop()
        if retold:
            told.append(retold)
    return told


def _with_facing(line: Line, retold: Line | None, fought: FoughtWithParty) -> Line:
    """The referee adds a party's foes, so the hero's first exchange stands for that."""
    if retold:
        return retold.replace(summary=f"{fought.words}. {retold.summary}")
    return line.replace(verb=_ADDING_FOES[0], summary=fought.words, detail="", rolls=())


def _retold(line: Line) -> Line | None:
    if line.verb == "log_session":
        deeds = [deed for recap in of_kind(Recapped, line.events) for deed in recap.deeds]
        told = line.replace(topic="story", summary="Deeds", detail="\n".join(deeds), events=())
        return told if deeds else None
    match line.events[0] if line.events else None:
        case Attempted() as event:
            return line.replace(summary=event.words, detail="", rolls=_heroes_rolls(line))
        case FightEnded() | SpellCast() | SpellSettled() as event:
            return line.replace(summary=event.words, detail="", rolls=())
        case StoryChanged() as event:
            return line.replace(summary=event.words, detail=capfirst(event.reason))
        case FoesFaced():
            names = (faced.foe.counted(faced.count) for faced in of_kind(FoesFaced, line.events))
            return line.replace(summary=f"Faced {', '.join(names)}", detail="")
        case SavesSplit() | FoughtWithParty():
            return None
    if line.verb in _FIGURES_IN_DETAIL:
        return line.replace(detail="", rolls=_heroes_rolls(line))
    return line


def _heroes_rolls(line: Line) -> tuple[Roll, ...]:
    """Of an attack, only whether the hero hit. No other roll of a round counts their traits."""
    if line.verb not in _ATTACKS:
        return line.rolls
    return tuple(roll for roll in line.rolls if roll.parts and roll.success is not None)
