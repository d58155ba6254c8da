"""What the player may decide about a pasted table, and the reader's account of its words."""

from typing import NamedTuple

from rules.refusals import Refusal
from rules.tables.table import Table

NO_ROLLS = 0


class Choices(NamedTuple):
    """Columns count from 1. What is None is left to the reader."""

    roll_column: int | None = None
    result_column: int | None = None
    heading: bool | None = None
    weights: bool | None = None


class Reading(NamedTuple):
    """Each word is in the table, in the `heading` or `passed_over`.

    `doubts` are guesses for the player to check. With any `problems`, it cannot be rolled.
    """

    table: Table
    name: str = ""
    heading: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    # Whether the text gave the rolls.
    numbered: bool = False
    # A stored text that makes no table stands as its plain lines.
    is_makeshift: bool = False
    # What each column is called, for the player to choose from.
    roll_columns: tuple[str, ...] = ()
    result_columns: tuple[str, ...] = ()

    @classmethod
    def refused(cls, problem: str) -> "Reading":
        return cls(Table(()), problems=(problem,))

    @property
    def said(self) -> tuple[str, ...]:
        """The remarks, after one that gives the heading in full."""
        took = f"Took “{' / '.join(self.heading)}” as the heading."
        return (took, *self.remarks) if self.heading else self.remarks

    def doubting(self, *doubts: str) -> "Reading":
        return self._replace(doubts=(*self.doubts, *doubts))

    def remarking(self, *remarks: str) -> "Reading":
        return self._replace(remarks=(*self.remarks, *remarks))

    def sound_table(self) -> Table:
        if self.problems:
            raise Refusal(" ".join(self.problems))
        return self.table


def as_result(text: str) -> str:
    return text.strip(" \t,;").replace("\t", " · ")


def quoted(texts: list[str]) -> str:
    text = as_result(" / ".join(texts))
    return f"“{text[:80]}{'…' * (len(text) > 80)}”"
