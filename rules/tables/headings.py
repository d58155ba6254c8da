"""The name and the die that stand above a table."""

import re

from rules.base import limits
from rules.dice.expressions import read_throw
from rules.dice.throws import Throw
from rules.refusals import Refusal

DIE = re.compile(
    r"(?<!\w)\d?d(?:\d{1,4}|%|F)(?: ?\+ ?\d?d\d{1,2}|[+-]\d{1,2})?(?!\w)", re.IGNORECASE
)
COLUMN_NAMES = re.compile(
    r"(?:(?:roll|results?|die|dice|no\.|from|to|min|max|range)\b\W*|#\s*)+", re.I
)
WEIGHTS = re.compile(r"weight|chance|odds|freq|probab|likel|percent|^%$|^wt", re.IGNORECASE)
COLUMN_TITLE = re.compile(
    r"(?:name|item|type|description|effect|encounter|event|note|value|job|detail|outcome)s?", re.I
)


def name_and_die(lines: list[str]) -> tuple[str, Throw | None]:
    """The name and the die. Of several dice, the one nearest to the results counts."""
    throw, names = None, []
    for line in lines:
        if found := DIE.search(line):
            throw = throw_of(found[0]) or throw
        # A sentence that introduces the table is no name for it.
        text = "" if line.endswith(".") else DIE.sub("\t", line)
        cells = re.sub(r"\(\t\)", "", text).split("\t")
        words = [" ".join(cell.split()).strip(" :,-–—") for cell in cells]
        names += [one for one in words if one and not COLUMN_NAMES.fullmatch(one)][:1]
    return (names[0][: limits.NAME_LENGTH] if names else ""), throw


def throw_of(text: str) -> Throw | None:
    try:
        throw = read_throw(text)
    except Refusal:
        return None
    return throw if sum(g.dice * len(g.values) for g in throw.groups) <= limits.SIDES else None


def names_rolls(title: str) -> bool:
    return bool(
        DIE.search(title) or COLUMN_NAMES.fullmatch(title) or re.search(r"(?i)\broll", title)
    )


def names_columns(titles: list[str]) -> bool:
    return all(COLUMN_NAMES.fullmatch(one) or COLUMN_TITLE.fullmatch(one) for one in titles)
