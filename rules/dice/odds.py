"""Exact chances, as counts of equally likely ways."""

from functools import lru_cache
from typing import NamedTuple

import icepool


class Bar(NamedTuple):
    """One total of the dice: how many ways it comes up, and whether it succeeds."""

    natural: int
    ways: int
    succeeds: bool


class Odds(NamedTuple):
    bars: tuple[Bar, ...]

    @property
    def ways(self) -> int:
        return sum(bar.ways for bar in self.bars if bar.succeeds)

    @property
    def out_of(self) -> int:
        return sum(bar.ways for bar in self.bars)

    @property
    def percent(self) -> str:
        return percent(self.ways, self.out_of)


def percent(ways: int, out_of: int) -> str:
    """Rounded half up, and never to 0% or 100% unless it is certain."""
    rounded = (200 * ways + out_of) // (2 * out_of)
    if 0 < ways < out_of and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


@lru_cache(maxsize=256)
def odds(count: int, sides: int, needed: int) -> Odds:
    """Of a roll that needs this much on the dice themselves."""
    totals = (count @ icepool.d(sides)).items()
    return Odds(tuple(Bar(n, ways, reaches(n, count, sides, needed)) for n, ways in totals))


def reaches(natural: int, count: int, sides: int, needed: int) -> bool:
    """The lowest natural roll always fails, and the highest always succeeds."""
    return natural == count * sides or (natural != count and natural >= needed)
