"""A condition as it is typed, such as `lantern +2 [light; lit at: 3; every roll]`."""

from collections.abc import Callable
from typing import NamedTuple

from rules.base.values import MINUS, signed
from rules.hero import Condition
from rules.notation.lines.traits import run_together
from rules.notation.phrases.details import spell_details, take_details
from rules.notation.phrases.phrase import short_enough, take_apart
from rules.notation.phrases.scores import Unreadable, or_unreadable
from rules.parts.tracks import Track

_TRACKED = ("light", "hazard", "starving")
_FLAGS = ("ac", "every roll", "always", "scene", "collapsed", *_TRACKED)
_TRACK_FIELDS = {
    "checked": "due",
    "lit at": "full",
    "first dc": "first_dc",
    "severity": "severity",
    "passed": "rises",
    "since day": "since",
}


class ReadCondition(NamedTuple):
    """`remarks` tell of each guess. It is `signed` if its value was typed with a sign."""

    condition: Condition
    remarks: tuple[str, ...]
    signed: bool


def condition_from(sealed: str) -> ReadCondition:
    """With no value it is +1, as a trait is."""
    sealed, said = take_details(sealed, flags=_FLAGS, fields=_TRACK_FIELDS)
    phrase = take_apart(sealed)
    name = phrase.checked_name("condition")
    if phrase.score and len(phrase.score.numbers) > 1:
        raise Unreadable("A condition has one value, as in “chilled −1”.")
    if phrase.unknown_marks or phrase.short_name or phrase.marks - {"ac", "-ac"}:
        raise Unreadable("A condition can be marked [ac], [every roll] or [scene].")
    value = sum(phrase.score.sides()) if phrase.score else 1
    remarks = run_together(phrase)
    if not phrase.score:
        remarks.append(f"“{name}” has no value, so it is read as {signed(value)}.")
    elif value and not phrase.score.signed:
        remarks.append(f"“{name}” has no sign, so it is read as {signed(value)}.")
    condition = Condition(
        id=0,
        # A condition has no note of its own.
        name=short_enough(f"{name} ({phrase.note})", "name") if phrase.note else name,
        value=value,
        ac=bool(phrase.marks) or "ac" in said,
        always="every roll" in said or "always" in said,
        scene="scene" in said,
        track=_track(said, value),
    )
    return ReadCondition(condition, tuple(remarks), bool(phrase.score and phrase.score.signed))


def _track(said: dict[str, str], value: int) -> Track | None:
    kinds = [kind for kind in _TRACKED if kind in said]
    fields = {field: said[word].lower() for word, field in _TRACK_FIELDS.items() if word in said}
    if not kinds and not fields and "collapsed" not in said:
        return None
    if len(kinds) != 1:
        raise Unreadable(f"Say which it is: {', '.join(_TRACKED)}.")
    if kinds != ["light"] and value > 0:
        raise Unreadable("A hazard or starving is never above 0.")
    if kinds == ["light"] and "collapsed" in said:
        raise Unreadable("A light cannot be collapsed.")
    with or_unreadable():
        usual = dict(_usual_track(kinds[0], value))
        return Track.model_validate(usual | fields | {"collapsed": "collapsed" in said})


def _usual_track(kind: str, value: int) -> Track:
    burns = {"due": "turn", "full": value} if kind == "light" and value >= 0 else {}
    return Track.model_validate({"kind": kind, **burns})


def spell_condition(condition: Condition, spell: Callable[[str], str]) -> str:
    details: dict[str, object] = {"ac": condition.ac, "every roll": condition.always}
    details["scene"] = condition.scene
    if track := condition.track:
        usual = _usual_track(track.kind, condition.value)
        details |= {track.kind: True, "collapsed": track.collapsed}
        for word, field in _TRACK_FIELDS.items():
            if getattr(track, field) != getattr(usual, field):
                details[word.replace("dc", "DC")] = str(getattr(track, field))
    value = signed(condition.value).replace(MINUS, "-")
    return f"{spell(condition.name)} {value}{spell_details(details)}"
