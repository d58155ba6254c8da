"""Keyed items that a hero states once: the name, the house rules, the level and so on."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.base import limits
from rules.base.numbers import read_whole_number
from rules.base.values import counted, number
from rules.notation.phrases.phrase import one_line
from rules.notation.phrases.quoting import literal, unseal
from rules.notation.phrases.scores import Unreadable, or_unreadable, whole
from rules.parts.fray import FRAY_DIE
from rules.parts.house_rules import BUDGET_FIELDS, PRESETS
from rules.parts.xp_track import read_track
from rules.refusals import Refusal
from rules.sheet.encumbrance import SIZES, WEIGHTS

_BUDGET = re.compile(r"(?:custom,? ?)?\(?(\d++(?: ?/ ?\d++){2,3})\)?")
_CLASS = re.compile(rf"\b(?:{'|'.join(FRAY_DIE)})\b")
_DIE = re.compile(r"\b1?d(\d++)\b")
_HP = re.compile(r"(?:(\d++) ?(?:/|of) ?)?(\d++)")
_REACHES = {
    "any": re.compile(
        r"\b(?:(?:affects|harms|hits|hurts) (?:any|all)|any(?= ))"
        r"(?: (?:foe|enem|hd|target|creature|one)\w*+)?|\banyone\b|(?<![^(,;])any(?![^),;])"
    ),
    "level": re.compile(r"\b(?:(?:affects|harms) )?(?:foes |hd )?up to (?:(?:my|their) )?level\b"),
}
_ASIDE = re.compile(r" ?[(\[]| [-–—] |[,;] ")
_LOAD = re.compile(r"weight ([-−–]?\d),? size ([-−–]?\d)( \[every roll\])?")
_XP_AND_NEXT = re.compile(r"(\d++) ?(?:/|of|\(next(?: level)?(?: at)?:?) ?(\d++)\)?")
_YES_OR_NO = {"yes": True, "no": False}
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


class Fact(NamedTuple):
    """`fields` are paths on the hero, such as `rules.cap`. `rest` is what could not be used."""

    fields: Mapping[str, Any]
    meaning: str
    remark: str = ""
    rest: str = ""


def read_fact(key: str, text: str) -> Fact:
    """What follows the figure, as in `7 (leather)`, is left over."""
    try:
        return FACTS[key](text)
    except Unreadable:
        if not (aside := _ASIDE.search(text, 1)):
            raise
        return FACTS[key](text[: aside.start()])._replace(
            rest=unseal(text[aside.start() :]).strip()
        )


def _plain(text: str) -> str:
    return _THOUSANDS.sub("", " ".join(literal(text).lower().split()).removesuffix("."))


def _integer(text: str, noun: str, lowest: int, highest: int) -> int:
    with or_unreadable():
        value = read_whole_number(_plain(text))
    if value < lowest:
        raise Unreadable(f"{noun} must be a whole number, {number(lowest)} or more.")
    if value > highest:
        raise Refusal(f"{noun} cannot be above {highest:,}.")
    return value


def _name(text: str) -> Fact:
    if len(name := one_line(text)) > limits.NAME_LENGTH:
        raise Refusal(f"A name can be at most {limits.NAME_LENGTH} characters long.")
    return Fact({"name": name}, f"name {name}")


def _rules(text: str) -> Fact:
    text = _plain(text).removesuffix(" rules")
    for name, preset in PRESETS.items():
        if text == name:
            budget = {f"rules.{field}": getattr(preset, field) for field in BUDGET_FIELDS}
            return Fact(budget, f"{name} rules")
    if not (found := _BUDGET.fullmatch(text)):
        raise Unreadable(f"The rules are {', '.join(PRESETS)}, or numbers such as 8/4/2/6.")
    numbers = [_integer(one, "A house rule", 0, limits.VALUE) for one in found[1].split("/")]
    numbers.append(PRESETS["standard"].attribute_points)
    points, cap, negatives, attribute = numbers[: len(BUDGET_FIELDS)]
    return Fact(
        {f"rules.{field}": value for field, value in zip(BUDGET_FIELDS, numbers, strict=False)},
        f"house rules: {counted(points, 'point')}, cap {cap}, {counted(negatives, 'negative')}, "
        f"{counted(attribute, 'attribute point')}",
    )


def fray_classes(text: str) -> set[str]:
    return set(_CLASS.findall(text.lower().replace("-", " ")))


def _fray(typed: str) -> Fact:
    text = _plain(typed).replace("magic-user", "magic user")
    named, die = fray_classes(text), _DIE.search(text)
    sides = whole(die[1]) if die else None
    reach = next((reach for reach, words in _REACHES.items() if words.search(text)), None)
    if len(named) > 1 or not (named or die or reach) or not 2 <= (sides or 2) <= limits.SIDES:
        raise Unreadable(f"The Fray class is one of {', '.join(FRAY_DIE)}, or its die.")
    fitting = [name for name in FRAY_DIE if FRAY_DIE[name] == sides and "own" not in text.split()]
    fray, remark = next(iter(named or fitting), None), ""
    if not named and len(fitting) > 1:
        remark = f"A Fray die of d{sides} is read as {fray}; it also fits {fitting[1]}."
    own = sides if sides and fray not in fitting else None
    if own and "own" not in text.split():
        whose = f"a {fray}" if fray else "any class"
        remark = f"A d{own} is not the die of {whose}, so it is kept as the hero’s own."
    fields = {"fray": fray, "own_fray_die": own, "own_fray_reach": reach}
    said = [
        fray and f"Fray class {fray}",
        own and f"Fray die d{own}",
        reach and ("harms any foe" if reach == "any" else "harms foes up to the hero’s level"),
    ]
    for used in (*_REACHES.values(), _CLASS, _DIE):
        text = used.sub("", text, count=1)
    rest = " ".join(word for word in re.findall(r"[^ ()\[\],;]+", text) if word not in {"own", "-"})
    stated = {field: value for field, value in fields.items() if value}
    return Fact(stated, ", ".join(str(words) for words in said if words), remark, rest)


def _hp(text: str) -> Fact:
    if not (found := _HP.fullmatch(_plain(text))):
        raise Unreadable("HP is one number, or two as in 9/13.")
    most = _integer(found[2], "Maximum HP", 1, limits.COUNT)
    if not found[1]:
        return Fact({"arrival.max_hp": most}, f"{most} HP")
    if (current := whole(found[1])) > most:
        raise Unreadable("Current HP comes first, and cannot be above the maximum.")
    return Fact({"arrival.max_hp": most, "arrival.hp": current}, f"{current}/{most} HP")


def _current_hp(text: str) -> Fact:
    if (found := _HP.fullmatch(_plain(text))) and found[1]:
        return _hp(text)
    current = _integer(text, "HP", 0, limits.COUNT)
    return Fact({"arrival.hp": current}, f"{current} HP left")


def _ac(text: str) -> Fact:
    figure = _plain(text).removesuffix("(with gear)")
    value = _integer(figure, "AC", -limits.COUNT, limits.COUNT)
    if figure == _plain(text):
        return Fact({"ac": value}, f"AC {number(value)}")
    # A text that says so lists no gear, so there is nothing to compare this with.
    return Fact({}, f"AC {number(value)} once gear is added")


def _xp(text: str) -> Fact:
    both = _XP_AND_NEXT.fullmatch(_plain(text))
    xp = _integer(both[1] if both else text, "XP", 0, limits.COUNT)
    if not both:
        return Fact({"xp": xp}, f"XP {xp}")
    threshold = _next_xp(both[2])
    return Fact({"xp": xp, **threshold.fields}, f"XP {xp}, {threshold.meaning}")


def _next_xp(text: str) -> Fact:
    if _plain(text) == "none":
        return Fact({"arrival.next_xp": "none"}, "no XP of the hero’s own for the next level")
    xp = _integer(_plain(text).removesuffix("xp"), "XP", 0, limits.COUNT)
    return Fact({"arrival.next_xp": xp}, f"next level at {xp} XP")


def _xp_track(text: str) -> Fact:
    try:
        track = read_track(literal(text))
    except ValueError as why:
        raise Unreadable(f"The XP track {why}.") from why
    return Fact({"rules.xp_track": track}, f"XP track: {track}")


def _load(text: str) -> Fact:
    found = _LOAD.fullmatch(_plain(text))
    if not found or whole(found[1]) not in WEIGHTS or whole(found[2]) not in SIZES:
        raise Unreadable("A load is written as in “weight −1, size 0”.")
    weight, size = whole(found[1]), whole(found[2])
    return Fact(
        {"load.weight": weight, "load.size": size, "load.always": bool(found[3])},
        f"load of weight {number(weight)}, size {number(size)}",
    )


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
    "current_hp": _current_hp,
    "ac": _ac,
    "xp": _xp,
    "next_xp": _next_xp,
    "level": _count("arrival.level", "Level", 1, limits.LEVEL),
    "points": _count("arrival.points", "Kept points", 0, limits.COUNT),
    "status": _choice("in_play", "Status", {"in play": True, "draft": False}),
    "ability_slots": _count("rules.abilities", "Ability slots", 0, limits.VALUE),
    "attack_bonus": _choice("rules.attack_bonus", "Attack bonus", {"full": "full", "half": "half"}),
    "collapse_at": _choice("rules.collapse_at", "Collapse at", {"-4": -4, "-3": -3}),
    "dc_after_failure": _choice(
        "rules.dc_after_failure", "DC after failure", {"stays": "stays", "resets": "resets"}
    ),
    "armour_encumbers": _choice("rules.armour_encumbers", "Armour encumbers", _YES_OR_NO),
    "xp_track": _xp_track,
    "oracle_yes": _choice("rules.oracle_yes", "Oracle yes", {"high": "high", "even": "even"}),
    "adventure": _count("adventure", "Adventure", 0, limits.COUNT),
    "deaths_defied": _count("deaths_defied", "Deaths defied", 0, limits.COUNT),
    "day": _count("clock.day", "Day", 0, limits.COUNT),
    "turn": _count("clock.turn", "Turn", 0, limits.COUNT),
    "load": _load,
    "rations": _count("food.rations", "Rations", 0, limits.VALUE),
    "ration_price": _count("food.price", "Ration price", 0, limits.COUNT),
    "pack_animal": _choice("food.pack_animal", "Pack animal", _YES_OR_NO),
    "fed": _choice("food.fed", "Fed today", _YES_OR_NO),
    "ration_saves": _count("food.rises", "Ration saves passed", 0, limits.COUNT),
}
