"""Where a line that holds several things comes apart."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.notation.phrases.phrase import is_only_marks, take_apart
from rules.notation.phrases.scores import BRACKETED, NUMBER, Unreadable, is_only_a_score

_IN_BRACKETS = r"\([^()]*+\)|\[[^\[\]]*+\]"
_COMMA = r"(?<!\d),|,(?!\d{3}(?!\d))"
# The strongest first, since a name may hold the weaker ones.
_BREAKS = (r";", r" [·•] ", r"(?<=[\d)\]]) / (?![-+−–]?\d)", _COMMA, r"(?<=[\d)\]])\. ")
_AND = r"(?<=[\d)\]]) (?:and|&) "
_ANY_BREAK = re.compile("|".join((*_BREAKS, _AND)))
_BRACKETED_LAST = re.compile(rf"{BRACKETED}(?: ?\[[^\[\]]*+\])?$")
_ANNOUNCED = re.compile(rf"{NUMBER} ?:")
_WORDS_AROUND_AND = 4


class Member(NamedTuple):
    """`doubt` is a remark, if the line could have been cut elsewhere."""

    text: str
    doubt: str = ""


def split_at(text: str, pattern: str) -> list[str]:
    """The pieces between the matches that are outside brackets, empty ones too."""
    pieces, start = [], 0
    for found in re.finditer(rf"{_IN_BRACKETS}|(?P<cut>{pattern})", text):
        if found["cut"]:
            pieces.append(text[start : found.start()].strip())
            start = found.end()
    return [*pieces, text[start:].strip()]


def at_commas(text: str) -> list[str]:
    """The members of a list of names."""
    pieces = split_at(text, ";" if ";" in text else _COMMA)
    return [piece.removeprefix("and ") for piece in pieces if piece]


def listed(text: str, *, expected: bool = False) -> list[Member]:
    """The traits of `wiry 2, lame -1`; any other text is a list of one.

    A list is `expected` after a plural key, where its members need no values.
    """
    if not _ANY_BREAK.search(text):
        return [Member(text)]
    cuts = [_with_their_values(split_at(text, pattern)) for pattern in _BREAKS]
    # A cut that gives each piece a value comes before one that leaves some without.
    for pieces in (*cuts, [text]):
        pieces = [*pieces[:-1], *_if_all_valued(pieces[-1], _AND)] if pieces else []
        if len(pieces) > 1 and _all_valued(pieces) and not _is_one_name(pieces):
            return [Member(part) for piece in pieces for part in _if_all_valued(piece, _COMMA)]
    partly = (_partly_valued(pieces, expected) for pieces in cuts if len(pieces) > 1)
    return next(filter(None, partly), [Member(text)])


def _with_their_values(pieces: list[str]) -> list[str]:
    """In `wiry, 2, lame, -1` each value goes back to the name before it."""
    groups: list[list[str]] = []
    for piece in filter(None, pieces):
        if groups and (is_only_a_score(piece) or is_only_marks(piece)):
            groups[-1].append(piece)
        else:
            groups.append([piece.removeprefix("and ")])
    return [", ".join(group) for group in groups]


def _if_all_valued(piece: str, pattern: str) -> list[str]:
    parts = _with_their_values(split_at(piece, pattern))
    wordy = pattern == _AND and any(len(part.split()) > _WORDS_AROUND_AND for part in parts)
    return parts if _all_valued(parts) and not wordy else [piece]


def _value_place(piece: str) -> str | None:
    try:
        phrase = take_apart(piece)
    except Unreadable:
        return "end"
    if not phrase.score or not phrase.name:
        return None
    # What runs on from a value with no break may be the rest of a name.
    return "first" if phrase.score.first else None if phrase.runs_on else "end"


def _all_valued(pieces: list[str]) -> bool:
    places = set(map(_value_place, pieces))
    # In `-1: hunted, 3 priests know her`, only the first number is announced as a value.
    if places == {"first"} and len({bool(_ANNOUNCED.match(piece)) for piece in pieces}) > 1:
        return False
    return None not in places and len(places) == 1


def _partly_valued(pieces: list[str], expected: bool) -> list[Member]:
    places = [_value_place(piece) for piece in pieces]
    valued = places.count("end")
    if places[0] == "first" or _is_one_name(pieces):
        return []
    if expected and not (valued == 1 and places[-1] and len(pieces) == 2):
        return [Member(piece) for piece in pieces]
    if valued < 2:
        return []
    if all(_BRACKETED_LAST.search(piece) for piece, at in zip(pieces, places, strict=True) if at):
        return [Member(piece) for piece in pieces]
    return list(_up_to_each_value(pieces, places))


def _is_one_name(pieces: list[str]) -> bool:
    """As `herbs (1), weather (1), no curses, 2`, where the last number is of the whole."""
    name, _, value = pieces[-1].rpartition(", ")
    return bool(name and value.isdigit() and any(map(_BRACKETED_LAST.search, pieces[:-1])))


def _up_to_each_value(pieces: list[str], places: list[str | None]) -> Iterator[Member]:
    waiting: list[str] = []
    for piece, place in zip(pieces, places, strict=True):
        waiting.append(piece)
        if place:
            doubt = "is read as one trait, since only its last part has a value."
            yield Member(", ".join(waiting), doubt if len(waiting) > 1 else "")
            waiting = []
    yield from map(Member, waiting)
