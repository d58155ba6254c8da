"""What a stat block was read as: the small form's fields, and what became of every word."""

from dataclasses import dataclass
from typing import Literal

How = Literal["read", "default", "guessed", "missing"]
Use = Literal["used", "passed", "guessed"]

FIELDS = ("name", "count", "hd", "ac", "bonus", "attacks", "morale")


@dataclass(frozen=True)
class Figure:
    """One field of the form. `text` is what to put in it, and is empty for a missing one.

    `why` is a sentence: the reason for a guess, or the question for a missing figure.
    """

    text: str = ""
    how: How = "read"
    why: str = ""


@dataclass(frozen=True)
class Words:
    """A stretch of the text, and what became of it."""

    text: str
    use: Use


@dataclass(frozen=True)
class FoeReading:
    """One kind of foe. A bonus left to its default is empty, so that it follows the HD."""

    name: Figure
    count: Figure
    hd: Figure
    ac: Figure
    bonus: Figure
    attacks: Figure
    morale: Figure
    words: tuple[Words, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def figures(self) -> dict[str, Figure]:
        return {field: getattr(self, field) for field in FIELDS}

    @property
    def passed_over(self) -> tuple[str, ...]:
        return tuple(words.text for words in self.words if words.use == "passed")

    @property
    def questions(self) -> tuple[str, ...]:
        """What must be answered before the foe can be added."""
        return self._reasons("missing")

    @property
    def guesses(self) -> tuple[str, ...]:
        return self._reasons("guessed")

    def _reasons(self, how: How) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.why for each in self.figures.values() if each.how == how))
