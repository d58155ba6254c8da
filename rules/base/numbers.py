"""Whole numbers as people type them: `11,000`, `1 200`, `50gp`, `–1`, `+ 1`."""

import re
import unicodedata

from rules.refusals import Refusal

MINUSES = "-−–—‐‑‒―"
# Digits, perhaps in groups of three: a pattern for finding a number among words.
DIGITS = r"(?:\d{1,3}(?:[,.'’_ ]\d{3}(?!\d))+|\d+)"
COIN = r"(?:gp|g\.p\.|g|gold(?: pieces?| coins?)?|coins?)"

_UNIT = rf"(?:{COIN}|hp|hit points?|xp|hd|ac|dc|damage|dmg|points?|pts?)"
_NUMBER = re.compile(rf"(?:{_UNIT}:? ?)?([+-]?) ?(\d[\d,.'’_ ]*?)(?: ?{_UNIT})?\.?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'’_ ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
_POINT_ZERO = re.compile(r"(?<=\d)(?:\.0+|,00?)$")
_EITHER = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_PLAIN = str.maketrans(dict.fromkeys(MINUSES, "-") | dict.fromkeys("\ufeff\u200b\u200e\u2060"))
_LONGEST = 40


class NotANumber(Refusal):
    """`complaint` ends a sentence that begins with the name of the field."""

    def __init__(self, complaint: str) -> None:
        super().__init__(f"The number {complaint}.")
        self.complaint = complaint


class UnclearNumber(NotANumber):
    """It could be either of two numbers."""


def plain_text(text: str) -> str:
    """In lower case, with single spaces, full-width forms made narrow and every dash a hyphen."""
    # NFKC would make 52 of 5², and 11⁄2 of 1½.
    narrow = (
        c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
    )
    return " ".join("".join(narrow).translate(_PLAIN).lower().split())


def read_whole_number(text: str) -> int:
    """Raises `Refusal` for anything else, and for a number that could mean two things.

    >>> [read_whole_number(text) for text in ("11,000", "1 200", "50gp", "– 1")]
    [11000, 1200, 50, -1]
    """
    plain = plain_text(text)
    if len(plain) > _LONGEST:
        raise NotANumber(f"can be at most {_LONGEST} characters long")
    if not (found := _NUMBER.fullmatch(plain)):
        raise NotANumber("must be a whole number")
    sign, digits = found[1], found[2].strip()
    if _EITHER.fullmatch(digits):
        small, large = digits.rstrip("0").rstrip("."), digits.replace(".", ",")
        raise UnclearNumber(f"{digits} could be {small} or {large}. Type it without the full stop")
    if not _GROUPED.fullmatch(digits):
        digits = _POINT_ZERO.sub("", digits)
    if not (digits.isdecimal() or _GROUPED.fullmatch(digits)):
        raise NotANumber("must be a whole number")
    return int(sign + re.sub(r"\D", "", digits))
