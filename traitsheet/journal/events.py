"""What a story without mechanics keeps of the log: what happened, but not how it was worked out."""

import re
from collections.abc import Iterable

from traitsheet.characters.history import Line

_TRIALS = ("roll_check", "roll_save")
_FIGHTS = ("add_foes", "enter_foes", "end_fight")
_LAST_SAVES = ("roll_last_saves", "give_success")
EVENT_VERBS = (*_TRIALS, *_FIGHTS, *_LAST_SAVES, "cast", "end_session")
_NAMED_SPELL = re.compile(r"(Cast .+) at level \d+ for \d+")
_FATE_OF_A_SPELL = re.compile(r"The spell [^,]+, and the caster (?:wakes later|is dying)")


def without_mechanics(lines: Iterable[Line]) -> list[Line]:
    told: list[Line] = []
    for line in filter(None, map(_in_words, lines)):
        # With nothing told in between, a fight's ending says who was faced.
        while line.verb == "end_fight" and told and told[-1].verb in ("add_foes", "enter_foes"):
            told.pop()
        told.append(line)
    return told


def _in_words(line: Line) -> Line | None:
    if line.verb in _TRIALS:
        # A check is an event only if the player said what it was for.
        _, _, about = line.summary.partition(": ")
        return line.replace(summary=about[0].upper() + about[1:]) if about else None
    if line.verb in _FIGHTS:
        return line.replace(detail="")
    if line.verb == "cast":
        named = _NAMED_SPELL.fullmatch(line.summary)
        return line.replace(summary=named[1] if named else "Cast a spell", detail="")
    if line.verb in _LAST_SAVES:
        fate = _FATE_OF_A_SPELL.match(line.detail or line.summary)
        return line.replace(summary=fate[0], detail="", rolls=()) if fate else None
    return line
