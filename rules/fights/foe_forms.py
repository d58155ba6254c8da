"""Foes as they are given: as stat lines, or in the small form that a reading fills in."""

from textwrap import shorten
from typing import Annotated

from pydantic import Field

from rules.base import limits
from rules.base.plurals import singular
from rules.base.typed import Typed
from rules.base.values import Line, Name, Prose, Score
from rules.fights.stat_attacks import read_attacks
from rules.fights.stat_lines import read_foes, read_stat_blocks, refuse_ascending
from rules.fights.stat_reading import FoeReading
from rules.parts.foes import USUAL_ATTACK, Band, FoeKind, HitDice, Morale, as_read

_PASSED_OVER_LENGTH = 200


class FoeForm(Typed):
    """One kind of foe, field by field. Left out, the `bonus` equals the HD."""

    name: Name = "Foe"
    count: Annotated[int, Field(ge=1, le=limits.FOES)] = 1
    hd: HitDice
    ac: Score
    bonus: Score | None = None
    attacks: Line = USUAL_ATTACK
    morale: Morale | None = None

    def band(self) -> Band:
        refuse_ascending(self.ac)
        kind = FoeKind(
            name=singular(self.name) if self.count > 1 else self.name,
            hd=self.hd,
            ac=self.ac,
            bonus=self.hd if self.bonus is None else self.bonus,
            attacks=read_attacks(self.attacks),
            morale=self.morale,
        )
        return Band(self.count, kind)


class GivenFoes(Typed):
    """Stat lines, filled forms, or both."""

    line: Prose = ""
    kinds: Annotated[tuple[FoeForm, ...], Field(max_length=limits.FOES, fail_fast=True)] = ()

    def bands(self) -> list[Band]:
        read = read_foes(self.line) if self.line or not self.kinds else ()
        return [*read, *(form.band() for form in self.kinds)]

    def told(self, bands: list[Band]) -> tuple[str, str]:
        """Their names; and their figures, with all that was guessed or passed over in `line`."""
        names, figures = as_read(bands)
        readings = read_stat_blocks(self.line) if self.line else ()
        doubts = [
            f"{reading.name.text}: {said}" if bands[1:] else said
            for reading in readings
            if (said := _doubts(reading))
        ]
        return names, "\n".join([figures, *doubts])


def _doubts(reading: FoeReading) -> str:
    passed = shorten("; ".join(reading.passed_over), _PASSED_OVER_LENGTH, placeholder="…")
    guesses = (f"Guessed: {why}" for why in reading.guesses)
    return " ".join([*guesses, *reading.remarks, *[f"Passed over: {passed}"] * bool(passed)])
