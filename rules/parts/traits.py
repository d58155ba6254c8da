"""A trait: a name, a value on one side or both, its marks and its note."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base import limits
from rules.base.short_names import shortened
from rules.base.values import Line, LongLine, Name, Part, Points, signed
from rules.refusals import Refusal

Side = Literal["positive", "negative"]
Kind = Literal["archetype", "second_archetype", "regular"]
Stat = Literal["hp", "ac"]

FREE_ARCHETYPE_POINTS = 2
STATS: tuple[Stat, ...] = ("hp", "ac")


class Trait(Part):
    """`hp` and `ac` name the side that is marked for that number, if either is."""

    name: Name
    kind: Kind = "regular"
    positive: Points = 0
    negative: Annotated[int, Field(ge=-limits.VALUE, le=0)] = 0
    hp: Side | None = None
    ac: Side | None = None
    attack: bool = False
    quick_death: bool = False
    origin: Literal["creation", "bought", "story"] = "creation"
    # It is split, and its positive side stands at 0.
    split_at_zero: bool = False
    note: LongLine = ""
    own_short_name: Line = ""

    @property
    def short_name(self) -> str:
        """The player's own, else the name's first words. `Hero.short_name` tells twins apart."""
        return self.own_short_name or shortened(self.name)

    @property
    def is_archetype(self) -> bool:
        return self.kind != "regular"

    @property
    def is_split(self) -> bool:
        return bool(self.negative and (self.positive or self.is_archetype or self.split_at_zero))

    @property
    def sides(self) -> tuple[Side, ...]:
        """The sides to show. A trait at 0 has a positive side."""
        if self.is_split:
            return ("positive", "negative")
        return ("negative",) if self.negative else ("positive",)

    @property
    def score(self) -> str:
        """`+2`, `−1` or `+2/−1`."""
        return "/".join(signed(self.value(side)) for side in self.sides)

    @property
    def label(self) -> str:
        return f"{self.name} {self.score}"

    def value(self, side: Side) -> int:
        return self.positive if side == "positive" else self.negative

    def side_for(self, wanted: Side | None) -> Side:
        """That side if the trait has it, else its first."""
        return wanted if wanted is not None and wanted in self.sides else self.sides[0]

    def marked_side(self, stat: Stat) -> Side | None:
        """The marked side, unless that side has since been bought off."""
        side = self.hp if stat == "hp" else self.ac
        return side if side in self.sides else None

    def with_values(self, positive: int, negative: int) -> "Trait":
        """Its marks move to its first side."""
        changed = self.replace(positive=positive, negative=negative, split_at_zero=False)
        return changed.replace(**{s: changed.sides[0] for s in STATS if self.marked_side(s)})

    def stepped(self, by: int, side: Side = "positive") -> "Trait":
        """Move the value. A plain trait passes through 0; one side of a split trait stops there."""
        if side == "negative" and not self.negative:
            raise Refusal(f"“{self.short_name}” has no negative side left.")
        if self.is_split and side == "negative":
            negative = min(0, self.negative + by)
            return self.replace(
                negative=negative, split_at_zero=self.split_at_zero and negative < 0
            )
        if self.is_split or self.is_archetype:
            if self.positive == 0 and by < 0:
                what = "An archetype" if self.is_archetype else "The positive side of a split trait"
                raise Refusal(f"{what} cannot go below 0.")
            positive = max(0, self.positive + by)
            at_zero = not positive and not self.is_archetype
            return self.replace(positive=positive, split_at_zero=at_zero)
        value = self.positive + self.negative + by
        return self.with_values(max(0, value), min(0, value))
