"""An item taken apart: a name, perhaps a value, and its marks."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.notation.quoting import literal, unseal
from rules.notation.scores import Score, Unreadable, take_score
from rules.refusals import Refusal

_MARKS = {"hp", "ac", "-hp", "-ac", "attack", "quick death", "no quick death", "archetype"}
_SPELLINGS = {"a": "archetype", "+hp": "hp", "+ac": "ac", "attack bonus": "attack"}
_MARK = re.compile(r"(?:no )?quick death|attack bonus|[^ ,;/&]+")
_LAST_BRACKET = re.compile(r"(?:\[([^\[\]]*+)\]|\(([^()]*+)\))$")
_ARCHETYPE_FIRST = re.compile(r"\((?:a|archetype)\):? ?", re.IGNORECASE)
_DASHES = str.maketrans("−–", "--")
_MOST_BRACKETS = len(_MARKS)


class Phrase(NamedTuple):
    name: str
    score: Score | None
    marks: frozenset[str]
    unknown_marks: str
    quoted: bool

    def checked_name(self, noun: str) -> str:
        if not self.name:
            raise Unreadable(f"The {noun} needs a name{' beside its value' if self.score else ''}.")
        return short_enough(self.name, "name")


def short_enough(text: str, noun: str) -> str:
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"A {noun} can be at most {limits.NAME_LENGTH} characters long.")
    return text


def take_apart(item: str) -> Phrase:
    marks: set[str] = set()
    if first := _ARCHETYPE_FIRST.match(item):
        marks.add("archetype")
        item = item[first.end() :]
    item = _take_marks(item, marks)
    name, score = take_score(item)
    unknown = ""
    if not score and (bracket := _LAST_BRACKET.search(item)) and bracket[1] is not None:
        # Square brackets after a value are meant as marks, even when misspelt.
        before, score = take_score(item[: bracket.start()].strip())
        if score:
            name, words = before, _words(bracket[1])
            marks.update(_MARKS.intersection(words))
            unknown = ", ".join(word for word in _words(unseal(bracket[1])) if word not in _MARKS)
    name = _take_marks(name, marks)
    meant = literal(name)
    return Phrase(" ".join(meant.split()), score, frozenset(marks), unknown, meant != unseal(name))


def _words(bracket: str) -> list[str]:
    words = _MARK.findall(bracket.lower().translate(_DASHES))
    return [_SPELLINGS.get(word, word) for word in words if word != "and"]


def _take_marks(text: str, marks: set[str]) -> str:
    """Move the marks in any closing brackets from the text into `marks`."""
    for _ in range(_MOST_BRACKETS):
        bracket = _LAST_BRACKET.search(text)
        words = _words(bracket[1] or bracket[2] or "") if bracket else []
        if not bracket or not words or not _MARKS.issuperset(words):
            break
        marks.update(words)
        text = text[: bracket.start()].rstrip(", ")
    return text
