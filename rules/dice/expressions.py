"""The reader of dice expressions: `2d6+1`, `d12-d4+d4`, `3d6x10`, `4d6kh3`, `4dF`, `d66`."""

import re
from math import prod

from rules.base import limits
from rules.base.numbers import DIGITS, plain_text, read_whole_number
from rules.base.values import MINUS
from rules.dice.throws import Group, Throw
from rules.refusals import Refusal

_COMMAND = re.compile(r"^(?:[/!.](?:gm)?r(?:oll)?|roll):? ?| ?#.*")
_UNIT = re.compile(r"(?<=[\d%)]) ?(?:gp|gold|coins?|hp|damage|dmg)\.?$")
_ENCLOSED = re.compile(r"\[\[(.*)\]\]|\[(.*)\]|`(.*)`|\(([^()]*)\)")
_BRACKETED_TERM = re.compile(r"(?<=[+-]) ?\(([+-]?\w++)\)")
_TIMES = r" ?[x×*·] ?"
_MULTIPLIED = re.compile(rf"(?:({DIGITS})(?:{_TIMES})?)?\(([^()]*)\)(?:{_TIMES}({DIGITS}))?")
_TERM = re.compile(r"((?: ?[+-])*+) ?([^+-]++)")
_GROUP = re.compile(
    r"(?P<dice>\d*) ?d ?(?P<sides>\d+|%|f)"
    r"(?: ?(?P<verb>keep|drop|k|d) ?"
    r"(?P<end>highest|high|best|lowest|low|worst|h|l)? ?(?P<many>\d*))?"
)

_A_DIE = re.compile(r"(?<![a-z])d ?[\d%]")
# What other games' dice rollers take, and what to do about it here.
_NOT_ROLLED = {
    r"\bdis(?:adv|\b)": "For disadvantage, roll two dice and keep the lower: type 2d20kl1.",
    r"\badv": "For advantage, roll two dice and keep the higher: type 2d20kh1.",
    r"\d ?(?:!|e\d*\b)|explod": "Dice do not explode here. "
    "Type them plainly, such as d6, and roll again on the highest face.",
    r"\d ?(?:ro?|reroll) ?[<>=]*\d": "Dice are not rerolled here. "
    "Type them plainly, such as 2d6, and roll again if need be.",
    r"[/÷] ?\d++(?!d)|½|half|\.5": "Dice cannot be divided. "
    "For half of d6 type d3, or halve the result yourself.",
    r"[<>=]|\b(?:vs|dc)\b": "A roll has no target here. "
    "Type the dice alone, such as d20+2, and compare the result.",
    r"\d ?- ?[lh]\b": "To drop a die, type 4d6dl1 for the lowest or 4d6dh1 for the highest.",
    r"d\d++(?:[-+]\d++)?[,; ]++\d*+d\d": "Make one roll at a time, "
    "or put + between the dice: 2d6+d4.",
    r"[-+ \[](?!keep|drop|high|low|best|worst)[a-z]{3}": "Words cannot be rolled. "
    "Type a number in their place, or put them after a #: d20+3 # stealth.",
}


class NotDice(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Write dice as a count, d, the sides and any modifier, such as 2d6+1, d8+d4 or 4d6kh3."
        )


def read_throw(text: str, most_dice: int = limits.DICE) -> Throw:
    """
    >>> str(read_throw("/r 2D6 + d4 + -1"))
    '2d6+d4−1'
    """
    throw = read_sum(text, most_dice)
    if not throw.groups:
        raise NotDice
    if abs(throw.plus) > limits.VALUE:
        raise Refusal(f"A modifier runs from {MINUS}{limits.VALUE} to +{limits.VALUE}.")
    return throw


def read_damage_dice(text: str) -> Throw:
    """A weapon's or a foe's dice: few enough for `damage_odds` to be quick."""
    throw = read_throw(text, limits.DAMAGE_DICE)
    if all(group.times < 0 for group in throw.groups):
        raise Refusal("Damage needs a die to add, such as d8.")
    if max(abs(group.times) for group in throw.groups) * throw.times > limits.DAMAGE_MULTIPLIER:
        raise Refusal(f"Damage can be multiplied by at most {limits.DAMAGE_MULTIPLIER}.")
    return throw


def read_foe_damage(text: str) -> Throw:
    """Dice, or flat damage such as `2`."""
    if re.fullmatch(r"[1-9][0-9]?", text):
        return Throw((), int(text))
    return read_damage_dice(text)


def read_sum(text: str, most_dice: int = limits.DICE) -> Throw:
    """Any expression, even one with no dice, such as `5+3`."""
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"Dice can be at most {limits.NAME_LENGTH} characters long.")
    plain = _UNIT.sub("", _COMMAND.sub("", plain_text(text)))
    try:
        return _read_sum(plain, most_dice)
    except NotDice as unread:
        for pattern, advice in _NOT_ROLLED.items():
            if _A_DIE.search(plain) and re.search(pattern, plain):
                raise Refusal(advice) from unread
        raise


def _read_sum(plain: str, most_dice: int) -> Throw:
    if enclosed := _ENCLOSED.fullmatch(plain):
        plain = enclosed[enclosed.lastindex or 0].strip()
    plain, times = _BRACKETED_TERM.sub(r"\1", plain), 1
    if multiplied := _MULTIPLIED.fullmatch(plain):
        before, plain, after = multiplied.groups()
        times = _multiplier([read_whole_number(factor) for factor in (before, after) if factor])
    terms = _TERM.findall(plain := plain.strip())
    if not terms or plain[-1] in "+-":
        raise NotDice
    groups, plus = [], 0
    for signs, term in terms:
        sign = -1 if signs.count("-") % 2 else 1
        group, factors = _read_term(term.strip())
        if group:
            groups.append(group._replace(times=sign * _multiplier(factors)))
        else:
            plus += sign * prod(factors)
    if sum(group.dice for group in groups) > most_dice or not all(g.dice for g in groups):
        raise Refusal(f"Roll from 1 to {most_dice} dice at a time.")
    return Throw(tuple(groups), plus, times)


def _read_term(term: str) -> tuple[Group | None, list[int]]:
    group, factors = None, []
    for factor in re.split(_TIMES, term):
        if (found := _GROUP.fullmatch(factor)) and not group:
            group = _read_group(found)
        elif found:
            raise Refusal("Dice can be multiplied by a number, but not by other dice.")
        elif re.fullmatch(DIGITS, factor):
            factors.append(read_whole_number(factor))
        else:
            raise NotDice
    return group, factors


def _multiplier(factors: list[int]) -> int:
    if not 1 <= (times := prod(factors)) <= limits.COUNT:
        raise Refusal(f"A multiplier runs from 1 to {limits.COUNT:,}.")
    return times


def _read_group(found: re.Match[str]) -> Group:
    dice = int(found["dice"] or 1)
    if found["sides"] == "f":
        group = Group(dice, "F")
    elif (
        2
        <= (sides := int({"%": 100, "00": 100}.get(found["sides"], found["sides"])))
        <= limits.SIDES
    ):
        group = Group(dice, sides)
    else:
        raise Refusal(f"A die has from 2 to {limits.SIDES:,} sides.")
    if not found["verb"] or not dice:
        return group
    if found["verb"] == "d" and not (found["end"] or found["many"]):
        raise NotDice
    many, drops = int(found["many"] or 1), found["verb"][0] == "d"
    # With no end named, the highest are kept and the lowest dropped.
    high = found["end"][0] in "hb" if found["end"] else not drops
    keep = dice - many if drops else many
    if not 1 <= keep <= dice:
        raise Refusal(f"Of {group}, keep at least one die and at most {dice}.")
    return group._replace(keep=0 if keep == dice else keep if high != drops else -keep)
