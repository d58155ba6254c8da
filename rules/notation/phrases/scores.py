"""The value of a trait or a condition, and where it stands among the words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.base import limits
from rules.base.values import number
from rules.refusals import Refusal, refusing_invalid

# A hyphen or dash is a minus only when it touches the digit: `wiry - 2` is +2.
_MINUSES = "-−–—‐‑‒﹣－"
_SIGN = rf"(?:[+＋−] ?|[{_MINUSES}])"
NUMBER = rf"{_SIGN}?\d++"
_SCORE = rf"{NUMBER}(?: ?/ ?{NUMBER})?"
BRACKETED = rf"(?:\( ?{NUMBER}(?: ?[/,] ?{NUMBER})? ?\)|\[ ?{_SCORE} ?\])"

_ALONE = re.compile(rf"{BRACKETED}|{_SCORE}")
_AT_END = re.compile(rf"({BRACKETED}|(?:(?<![^ ,:=])|(?<!\d)(?={_SIGN})){_SCORE})\.?$")
_AT_START = re.compile(rf"({BRACKETED} ?:?|{_SCORE}(?: ?:|,? ))")
_INSIDE = re.compile(rf"{BRACKETED}|(?<![^ ,:=(]){_SCORE}(?![\w/%'’]|[-.,:]\w)")
_BREAK = re.compile(r" ?(?:[-–—=]+>? |[–—:(\[])")
# After a short name, as in `strong 2, carried anvils`, a smaller break serves.
_SHORT_NAME = re.compile(r"[^\W\d]++(?:[ '’-][^\W\d]++){0,2}+(?: =|:)? [1-5](?:[.,;]| //| #) \D")
_FRACTION = re.compile(r"(?<![\w.,])\d++[.,]\d{1,2}\)?$")
_NAME_ENDS = re.compile(r"(?:[,:]? (?:--|[-–—])| ?[,:=])$")
_NAME_STARTS = re.compile(r"^[-–—=] ")
_SIZES = {
    word: str(size) for size, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)
}
_SIGN_IN_WORDS = re.compile(
    rf"(?<![^ (/])(minus|plus) (\d\d?|{'|'.join(_SIZES)})(?=$|[),:/.]| [-–—(\[/])", re.IGNORECASE
)
_SIGNED = re.compile(rf"{_SIGN}\d")
_POINTS = re.compile(r"(?<=[ (])(\d) ?(?:pts?|points?|ranks?|dots?)(?=[).]?$)", re.IGNORECASE)
_BEYOND_EVERY_LIMIT = 10**9
HIGHEST_UNSIGNED = 20


class Unreadable(Refusal):
    """The words make no sense as notation. In a whole hero they go to the notes."""


@contextmanager
def or_unreadable() -> Iterator[None]:
    """What is refused here costs only its line, not the whole text."""
    try:
        with refusing_invalid():
            yield
    except Refusal as why:
        raise Unreadable(str(why)) from why


class Score(NamedTuple):
    """One number or two, as typed. `bare` means with no sign, bracket or colon to announce it."""

    numbers: tuple[int, ...]
    signed: bool
    bare: bool
    first: bool = False
    # As in `lame - 1` or `wiry-2`, where the dash may or may not be meant as a minus.
    dashed: bool = False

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
    digits = text.lstrip(f"+＋ {_MINUSES}").lstrip("0") or "0"
    size = int(digits) if len(digits) < len(str(_BEYOND_EVERY_LIMIT)) else _BEYOND_EVERY_LIMIT
    return -size if text[0] in _MINUSES else size


def is_only_a_score(text: str) -> bool:
    return bool(_ALONE.fullmatch(text))


def _score(text: str) -> Score:
    signed = bool(re.search(_SIGN, text))
    bare = not signed and not re.search(r"[(\[:]", text)
    return Score(tuple(map(whole, re.findall(NUMBER, text))), signed, bare)


class Scored(NamedTuple):
    """The words `before` and `after` a value. With the value first, the name is `before`."""

    before: str
    score: Score | None = None
    after: str = ""


def take_score(text: str) -> Scored:
    """Of a number at each end, the last counts unless only it is bare.

    One in the middle counts if a dash, colon or bracket follows it, or there is none at an end.
    """
    text = _in_figures(text)
    start, end = _AT_START.match(text), _AT_END.search(text)
    if start and (not end or (_score(end[1]).bare and not _score(start[1]).bare)):
        name = _NAME_STARTS.sub("", text[start.end() :].strip())
        return Scored(name, _score(start[1])._replace(first=True))
    last = _score(end[1]) if end else None
    unlikely = not last or (last.bare and max(last.numbers) > HIGHEST_UNSIGNED)
    if inside := _inside(text, end.start() if end else len(text), anywhere=unlikely):
        return _cut(text, inside)
    if _FRACTION.search(text):
        raise Unreadable("A value must be a whole number.")
    return _cut(text, end) if end else Scored(text)


def _in_figures(text: str) -> str:
    """`vain minus 1` as `vain -1`, and `strong (2 points)` as `strong (2)`."""

    def figures(found: re.Match[str]) -> str:
        size = _SIZES.get(found[2].lower(), found[2])
        return f"{'+' if found[1].lower() == 'plus' else '-'}{size}"

    # Beside a value in figures, such words are part of the name or the note.
    if _SIGNED.search(text):
        return text
    return _POINTS.sub(r"\1", _SIGN_IN_WORDS.sub(figures, text))


def _inside(text: str, stop: int, *, anywhere: bool) -> re.Match[str] | None:
    depth, seen, fallback = 0, 0, None
    short = _SHORT_NAME.match(text)
    for found in _INSIDE.finditer(text, 1, stop):
        passed, seen = text[seen : found.start()], found.start()
        depth += sum(map(passed.count, "([")) - sum(map(passed.count, ")]"))
        # In `stealthy (+2 at night)` the value opens its bracket.
        opens = depth == 1 and passed.endswith("(")
        score, broken = _score(found[0]), _BREAK.match(text, found.end(), stop)
        if (depth > 0 and not opens) or (stop < len(text) and opens):
            continue
        if score.signed or found[0][0] in "([":
            if broken and stop < len(text) and broken[0].strip() not in "([":
                return found
            if anywhere:
                return found
        elif (broken or short) and anywhere and not opens:
            fallback = fallback or (found if max(score.numbers) <= HIGHEST_UNSIGNED else None)
    return fallback


def _cut(text: str, value: re.Match[str]) -> Scored:
    before, after = text[: value.start()], text[value.end() :]
    touching = before[-1:].isalpha() and value[0][0] in _MINUSES
    dashed = touching or (before.endswith((" - ", " -- ", " – ", " — ")) and value[0][0].isdigit())
    score = _score(value[0])._replace(dashed=dashed)
    if before.endswith(": "):
        score = score._replace(bare=score.bare and not after)
    if before.endswith("("):
        before, after = before[:-1], after.replace(")", "", 1)
    return Scored(_NAME_ENDS.sub("", before.strip()).strip(), score, after.strip())
