"""The value at the very start or end of an item."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.base.values import number
from rules.refusals import Refusal

# A hyphen or dash is a minus only when it touches the digit: `wiry - 2` is +2.
_SIGN = r"(?:[+−] ?|[-–])"
NUMBER = rf"{_SIGN}?\d++"
_SCORE = rf"{NUMBER}(?: ?/ ?{NUMBER})?"
BRACKETED = rf"(?:\( ?{NUMBER}(?: ?[/,] ?{NUMBER})? ?\)|\[ ?{_SCORE} ?\])"

_ALONE = re.compile(rf"{BRACKETED}|{_SCORE}")
_AT_END = re.compile(rf"({BRACKETED}|(?:(?<![^ ,:=])|(?<!\d)(?={_SIGN})){_SCORE})\.?$")
_AT_START = re.compile(rf"({BRACKETED} ?:?|{_SCORE}(?: ?:|,? ))")
_FRACTION = re.compile(r"(?<![\w.,])\d++[.,]\d{1,2}\)?$")
_NAME_ENDS = re.compile(r"(?: [-–—]| ?[,:=])$")
_NAME_STARTS = re.compile(r"^[-–—=] ")
_BEYOND_EVERY_LIMIT = 10**9


class Unreadable(Refusal):
    """The words make no sense as notation. In a whole hero they go to the notes."""


class Score(NamedTuple):
    """One number or two, as typed. `bare` means with no sign, bracket or colon to announce it."""

    numbers: tuple[int, ...]
    signed: bool
    bare: bool

    def sides(self) -> tuple[int, int]:
        """The positive and the negative side."""
        high, low = max(self.numbers), min(self.numbers)
        if max(high, -low) > limits.VALUE:
            raise Refusal(f"A value must be from {number(-limits.VALUE)} to {limits.VALUE}.")
        if len(self.numbers) > 1 and (low > 0 or high < 0):
            raise Unreadable("A split trait has one positive and one negative side, as in +2/−1.")
        return max(0, high), min(0, low)


def whole(text: str) -> int:
    """The integer that `NUMBER` matched."""
    digits = text.lstrip("+-−– ").lstrip("0") or "0"
    size = int(digits) if len(digits) < len(str(_BEYOND_EVERY_LIMIT)) else _BEYOND_EVERY_LIMIT
    return -size if text[0] in "-−–" else size


def is_only_a_score(text: str) -> bool:
    return bool(_ALONE.fullmatch(text))


def _score(text: str) -> Score:
    signed = bool(re.search(_SIGN, text))
    bare = not signed and not re.search(r"[(\[:]", text)
    return Score(tuple(map(whole, re.findall(NUMBER, text))), signed, bare)


def take_score(text: str) -> tuple[str, Score | None]:
    """The name and the value. Of a number at each end, the last counts unless only it is bare."""
    start, end = _AT_START.match(text), _AT_END.search(text)
    if not start and _FRACTION.search(text):
        raise Unreadable("A value must be a whole number.")
    if start and (not end or (_score(end[1]).bare and not _score(start[1]).bare)):
        return _NAME_STARTS.sub("", text[start.end() :].strip()), _score(start[1])
    if end:
        return _NAME_ENDS.sub("", text[: end.start()].strip()).strip(), _score(end[1])
    return text, None
