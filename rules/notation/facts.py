"""Keyed items that a hero states once: the name, the house rules, the level and so on."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.base import limits
from rules.base.values import counted, number
from rules.notation.parts import one_line
from rules.notation.quoting import literal
from rules.notation.scores import NUMBER, Unreadable, whole
from rules.parts.fray import FRAY_DIE
from rules.parts.house_rules import PRESETS
from rules.refusals import Refusal

BUDGET_FIELDS = ("starting_points", "cap", "negative_allowance", "attribute_points")
WITH_GEAR = "(with gear)"

_BUDGET = re.compile(r"(?:custom,? ?)?\(?(\d++(?: ?/ ?\d++){2,3})\)?")
_CLASS = re.compile(rf"\b(?:{'|'.join(FRAY_DIE)})\b")
_DIE = re.compile(r"\b1?d(\d++)\b")
_HP = re.compile(r"(?:(\d++) ?(?:/|of) ?)?(\d++)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


class Fact(NamedTuple):
    """`fields` are named as on the hero, its house rules or its arrival."""

    fields: Mapping[str, Any]
    meaning: str
    remark: str = ""


def _plain(text: str) -> str:
    return _THOUSANDS.sub("", " ".join(literal(text).lower().split()).removesuffix("."))


def _integer(text: str, noun: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(NUMBER, text := _plain(text)) or whole(text) < lowest:
        raise Unreadable(f"{noun} must be a whole number, {number(lowest)} or more.")
    if whole(text) > highest:
        raise Refusal(f"{noun} cannot be above {highest:,}.")
    return whole(text)


def _name(text: str) -> Fact:
    return Fact({"name": (name := one_line(text, "name"))}, f"name {name}")


def _rules(text: str) -> Fact:
    text = _plain(text).removesuffix(" rules")
    for name, preset in PRESETS.items():
        if text == name:
            return Fact({field: getattr(preset, field) for field in BUDGET_FIELDS}, f"{name} rules")
    if not (found := _BUDGET.fullmatch(text)):
        raise Unreadable(f"The rules are {', '.join(PRESETS)}, or numbers such as 8/4/2/6.")
    numbers = [_integer(one, "A house rule", 0, limits.VALUE) for one in found[1].split("/")]
    numbers.append(PRESETS["standard"].attribute_points)
    points, cap, negatives, attribute = numbers[: len(BUDGET_FIELDS)]
    return Fact(
        dict(zip(BUDGET_FIELDS, numbers, strict=False)),
        f"house rules: {counted(points, 'point')}, cap {cap}, {counted(negatives, 'negative')}, "
        f"{counted(attribute, 'attribute point')}",
    )


def _fray(text: str) -> Fact:
    text = _plain(text).replace("-", " ")
    named, die = set(_CLASS.findall(text)), _DIE.search(text)
    with_die = [name for name, sides in FRAY_DIE.items() if die and sides == whole(die[1])]
    remark = ""
    if len(named) == 1:
        fray = named.pop()
        if die and fray not in with_die:
            remark = f"The Fray die of a {fray} is a d{FRAY_DIE[fray]}, so the class decides."
    elif with_die and not named:
        fray, *others = with_die
        if others:
            remark = f"A Fray die of d{FRAY_DIE[fray]} is read as {fray}; it also fits {others[0]}."
    else:
        raise Unreadable(f"The Fray class is one of {', '.join(FRAY_DIE)}, or its die.")
    return Fact({"fray": fray}, f"Fray class {fray}", remark)


def _hp(text: str) -> Fact:
    if not (found := _HP.fullmatch(_plain(text))):
        raise Unreadable("HP is one number, or two as in 9/13.")
    most = _integer(found[2], "Maximum HP", 1, limits.COUNT)
    if not found[1]:
        return Fact({"max_hp": most}, f"{most} HP")
    if (current := whole(found[1])) > most:
        raise Unreadable("Current HP comes first, and cannot be above the maximum.")
    return Fact({"max_hp": most, "hp": current}, f"{current}/{most} HP")


def _ac(text: str) -> Fact:
    figure = _plain(text).removesuffix(WITH_GEAR)
    value = _integer(figure, "AC", -limits.COUNT, limits.COUNT)
    if figure == _plain(text):
        return Fact({"ac": value}, f"AC {number(value)}")
    # Text holds no gear, so there is nothing to compare this with.
    return Fact({}, f"AC {number(value)} once gear is added")


def _count(field: str, noun: str, lowest: int, highest: int) -> Callable[[str], Fact]:
    def read(text: str) -> Fact:
        value = _integer(text, noun, lowest, highest)
        spoken = noun if noun.isupper() else noun.lower()
        return Fact({field: value}, f"{spoken} {number(value)}")

    return read


def _choice(field: str, noun: str, choices: Mapping[str, object]) -> Callable[[str], Fact]:
    def read(text: str) -> Fact:
        word = _plain(text).replace("−", "-").replace("–", "-")
        if word not in choices:
            raise Unreadable(f"“{noun}” takes {' or '.join(choices)}.")
        return Fact({field: choices[word]}, f"{noun}: {word}")

    return read


FACTS: dict[str, Callable[[str], Fact]] = {
    "name": _name,
    "rules": _rules,
    "fray": _fray,
    "hp": _hp,
    "ac": _ac,
    "xp": _count("xp", "XP", 0, limits.COUNT),
    "level": _count("level", "Level", 1, limits.LEVEL),
    "points": _count("points", "Kept points", 0, limits.COUNT),
    "status": _choice("in_play", "Status", {"in play": True, "draft": False}),
    "ability_slots": _count("abilities", "Ability slots", 0, limits.VALUE),
    "attack_bonus": _choice("attack_bonus", "Attack bonus", {"full": "full", "half": "half"}),
    "collapse_at": _choice("collapse_at", "Collapse at", {"-4": -4, "-3": -3}),
    "dc_after_failure": _choice(
        "dc_after_failure", "DC after failure", {"stays": "stays", "resets": "resets"}
    ),
    "armour_encumbers": _choice("armour_encumbers", "Armour encumbers", {"yes": True, "no": False}),
}
