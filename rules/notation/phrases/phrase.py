"""An item taken apart: a name, perhaps a value, its marks and a note."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.notation.phrases.details import take_details
from rules.notation.phrases.quoting import literal, unseal
from rules.notation.phrases.scores import Score, Unreadable, take_score

_MARKS = {"hp", "ac", "-hp", "-ac", "attack", "quick death", "no quick death", "archetype"}
_FLAW = {"flaw", "negative", "weakness", "drawback", "disadvantage"}
_SPELLINGS = {"a": "archetype", "+hp": "hp", "+ac": "ac", "attack bonus": "attack"}
_MARK = re.compile(r"(?:no )?quick death|attack bonus|[^ ,;/&]+")
_LAST_BRACKET = re.compile(r"(?:\[([^\[\]]*+)\]|\(([^()]*+)\))$")
_ARCHETYPE_FIRST = re.compile(r"\((?:a|archetype)\):? ?", re.IGNORECASE)
_DASHES = str.maketrans("−–", "--")
_FIRST_BRACKET = re.compile(r"(?:\[([^\[\]]*+)\]|\(([^()]*+)\)) ?")
_NOTE_STARTS = re.compile(r"^(?:[-–—=]+>? |[–—:;,.] ?|// |# )")
_NOTE_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]*+)[)\]]\.?")
_MOST_BRACKETS = len(_MARKS)


class Phrase(NamedTuple):
    name: str
    score: Score | None
    marks: frozenset[str]
    unknown_marks: str
    quoted: bool
    note: str = ""
    short_name: str = ""
    # The note follows the value with no dash, comma or bracket between them.
    runs_on: bool = False
    # As in `strong +2, quick`, where the note may be another trait.
    after_a_comma: bool = False

    def checked_name(self, noun: str) -> str:
        if not self.name:
            raise Unreadable(f"The {noun} needs a name{' beside its value' if self.score else ''}.")
        return short_enough(self.name, "name")


def short_enough(text: str, noun: str, most: int = limits.NAME_LENGTH) -> str:
    if len(text) > most:
        raise Unreadable(f"A {noun} can be at most {most:,} characters long.")
    return text


def one_line(sealed: str) -> str:
    return " ".join(literal(sealed).split())


def is_only_marks(text: str) -> bool:
    words = _words(text.strip("[]()"))
    return bool(words) and _MARKS.issuperset(words) and not text.lower().startswith("quick")


def take_apart(item: str) -> Phrase:
    marks: set[str] = set()
    if first := _ARCHETYPE_FIRST.match(item):
        marks.add("archetype")
        item = item[first.end() :]
    item, details = take_details(item, fields=("short",))
    name, score, after = take_score(_take_marks(item, marks))
    after, unknown = _take_leading_marks(after, marks)
    note = _NOTE_STARTS.sub("", after)
    if enclosed := _NOTE_IN_BRACKETS.fullmatch(note):
        note = enclosed[1]
    runs_on = bool(note) and note == after and not note.startswith("(")
    if is_only_marks(note):
        marks.update(_words(note))
        note, runs_on = "", False
    name = _take_marks(name, marks)
    return Phrase(
        one_line(name),
        score,
        frozenset(marks),
        unknown,
        quoted=literal(name) != unseal(name),
        note=one_line(note),
        short_name=one_line(details.get("short", "")),
        runs_on=runs_on,
        after_a_comma=after.startswith((",", ";")),
    )


def _take_leading_marks(text: str, marks: set[str]) -> tuple[str, str]:
    """The text after the marks that follow a value, and the words among them that are no marks."""
    unknown: list[str] = []
    for _ in range(_MOST_BRACKETS):
        if not (bracket := _FIRST_BRACKET.match(text)):
            break
        words = _words(unseal(bracket[1] or bracket[2] or ""))
        # A word or two in square brackets is meant as marks, even when misspelt.
        meant = bracket[1] is not None and (len(words) == 1 or _MARKS.intersection(words))
        if not meant and not _MARKS.issuperset(words):
            break
        marks.update(_MARKS.intersection(words))
        unknown += [word for word in words if word not in _MARKS]
        text = text[bracket.end() :]
    return text, ", ".join(unknown)


def _words(bracket: str) -> list[str]:
    words = _MARK.findall(bracket.lower().translate(_DASHES))
    return [_SPELLINGS.get(word, word) for word in words if word != "and"]


def _take_marks(text: str, marks: set[str]) -> str:
    """Move the marks in any closing brackets from the text into `marks`."""
    for _ in range(_MOST_BRACKETS):
        if not (bracket := _LAST_BRACKET.search(text)):
            break
        words = _words(bracket[1] or bracket[2] or "")
        if len(words) == 1 and words[0] in _FLAW:
            words = ["flaw"]
        elif not words or not _MARKS.issuperset(words):
            break
        marks.update(words)
        text = text[: bracket.start()].rstrip(", ")
    return text
