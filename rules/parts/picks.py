"""What the player says applies to a roll."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base import limits
from rules.base.typed import Typed
from rules.base.values import PartId
from rules.parts.traits import Side

# What a roll is for decides whether light helps or hinders.
Purpose = Literal["other", "spotting", "stealth", "wandering"]


class Pick(Typed):
    """One side of a trait, or a condition. `half` and `bonus` are for positive traits."""

    part: PartId
    side: Side = "positive"
    flip: bool = False
    half: bool = False
    bonus: bool = False


Picks = Annotated[
    tuple[Pick, ...],
    Field(max_length=2 * limits.TRAITS + limits.CONDITIONS + limits.LIST_LENGTH, fail_fast=True),
]
