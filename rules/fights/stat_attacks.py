"""The attacks of a stat line: `2 x d4`, `2 claws (1d3), bite (1d8)`, `#AT 2, D 1-6`."""

import re

from rules.base import limits
from rules.parts.foes import USUAL_ATTACK
from rules.refusals import Refusal

DICE = r"(?<![a-wyz\d])\d*d\d+(?:[+-]\d*d?\d+)*"
_DAMAGE_LABEL = re.compile(r"\b(?:damage(?:/attack)?|dmg|dam|d(?=[: ]))\b[.:]?(?= ?\(?d?\d)")
_ATTACKS_LABEL = re.compile(r"(?:#|\b)(?:att?|atks?|attacks?)\b[.:]? ?([^;\n]*)")
_RANGE = re.compile(r"(?<![\dd+-])(\d+)-(\d+)(?![d\d])")
DICE_OR_RANGE = re.compile(rf"{DICE}|{_RANGE.pattern}", re.IGNORECASE)
_ATTACK = re.compile(rf"({DICE})(?:\)? ?[x×] ?(\d+)\b(?! ?[x×]))?")
# The `2` of `2 x d4` and of `2 claws`, or of `claws x2`, but not of `10 feet`.
_TIMES = re.compile(r"(?<![\w+-])(\d+)(?: ?[x×]| (?!f(?:ee)?t)[a-z])|(?:\bx|×) ?(\d+)\b")
_TIMES_IN_WORDS = {"two": "2", "three": "3", "four": "4"}
_BRACKETS = re.compile(r"\(([^()]*)\)")


def read_attacks(text: str) -> tuple[str, ...]:
    """The dice of each attack. Of alternatives, the first is taken."""
    text = _RANGE.sub(_as_dice, text.lower())
    text = re.sub(r"\b(two|three|four)\b", lambda word: _TIMES_IN_WORDS[word[1]], text)
    text = _BRACKETS.sub(lambda inside: f"({inside[1].partition(' or ')[0]})", text)
    before, *after = _DAMAGE_LABEL.split(text, maxsplit=1)
    if after and not _ATTACK.search(before):
        # The lines that follow describe the foe.
        attacks = _spread(_listed(after[0].partition("\n")[0]), _numbers(before))
    else:
        attacks = _listed(text) or _spread([USUAL_ATTACK], _numbers(text))
    return tuple(attacks)


def _as_dice(found: re.Match[str]) -> str:
    """`1-6` is a d6, `2-8` is 2d4 and `2-7` is d6+1."""
    least, most = int(found[1]), int(found[2])
    if not 0 < least < most:
        return found[0]
    if most % least == 0:
        return f"{least}d{most // least}"
    return f"d{most - least + 1}+{least - 1}"


def _listed(text: str) -> list[str]:
    attacks: list[str] = []
    end = 0
    for found in _ATTACK.finditer(text):
        between, end = text[end : found.start()], found.end()
        if attacks and re.search(r"\bor\b|\.\s+\w+ \w+ |\n[^\n:]{30}", between):
            break
        times = _TIMES.search(re.split(r"[;\n/]|,(?=.*\w)", between)[-1])
        attacks += _repeated(found[1], int(found[2] or (times and (times[1] or times[2])) or 1))
    return attacks


def _numbers(text: str) -> list[int]:
    """Of `Attacks: 2 claws/1 bite`, 2 and 1."""
    if not (labelled := _ATTACKS_LABEL.search(text)) or not re.search(r"\d", labelled[1]):
        counted = re.search(r"(\d+) attacks", text)
        return [int(counted[1])] if counted else []
    each = re.split(r"[/,]| and ", _BRACKETS.sub("", labelled[1]).partition(" or ")[0])
    counts = (re.search(r"\d+", attack) for attack in each if attack.strip())
    return [int(count[0]) if count else 1 for count in counts]


def _spread(dice: list[str], numbers: list[int]) -> list[str]:
    """Match the dice under Damage with the numbers under Attacks."""
    dice = dice or [USUAL_ATTACK]
    if len(dice) == 1:
        return _repeated(dice[0], sum(numbers) or 1)
    if len(dice) == len(numbers):
        return [each for pair in zip(dice, numbers, strict=True) for each in _repeated(*pair)]
    return dice


def _repeated(dice: str, times: int) -> list[str]:
    if not 1 <= times <= limits.FOE_ATTACKS:
        raise Refusal(f"A foe has from 1 to {limits.FOE_ATTACKS} attacks, not {times}.")
    return [dice] * times
