"""A number that carries its arithmetic."""

from typing import NamedTuple

from rules.base.values import MINUS, number


class Term(NamedTuple):
    label: str
    value: int


class Sum(NamedTuple):
    """Terms that add up, with an optional floor.

    >>> Sum((Term("", 9), Term("quick", -2))).working
    '9 − quick 2'
    """

    terms: tuple[Term, ...]
    at_least: int | None = None

    @property
    def total(self) -> int:
        total = sum(term.value for term in self.terms)
        return total if self.at_least is None else max(self.at_least, total)

    @property
    def working(self) -> str:
        if not self.terms:
            return "0"
        first, *rest = self.terms
        if not rest and not first.label:
            return f"base {number(first.value)}"
        text = _spell(first.label, first.value)
        for label, value in rest:
            text += f" {MINUS if value < 0 else '+'} {_spell(label, abs(value))}"
        if self.total != sum(term.value for term in self.terms):
            text += f", at least {self.at_least}"
        return text


def _spell(label: str, value: int) -> str:
    return f"{label} {number(value)}".lstrip()
