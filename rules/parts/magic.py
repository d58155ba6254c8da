"""Powers, specialties, and what a caster's sheet remembers."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base import limits
from rules.base.values import Count, Line, LongLine, Name, Part, PartId, Value

HIGHEST_SPELL_LEVEL = 12

# What sets a pool's maximum: the player, level × a trait, or the sum for a magic pool.
Follows = Literal["number", "level", "magic"]
TraitIds = Annotated[tuple[PartId, ...], Field(max_length=limits.TRAITS, fail_fast=True)]
SpellLevel = Annotated[int, Field(ge=0, le=HIGHEST_SPELL_LEVEL)]


class Power(Part):
    """A named use of a `pool`."""

    name: Name
    pool: PartId
    cost: Count = 1
    # It gives a condition worth this trait until the scene ends, which may count for `ac`.
    trait: PartId | None = None
    ac: bool = False
    # Dice, read on the damage table.
    heals: Line = ""
    note: LongLine = ""


class Specialty(Part):
    """A kind of spell that comes easily."""

    name: Name
    rating: Annotated[int, Field(ge=1, le=limits.VALUE)] = 1


class Casting(Value):
    """How the latest spell was cast."""

    spell: Line = ""
    trait: PartId
    level: SpellLevel = 1
    specialty: PartId | None = None
    outside_scope: bool = False


class LastSaves(Value):
    """Due after a spell that took the last HP. Once `rolled`, one succeeded and one failed."""

    dc: Count
    rolled: bool = False
