"""What a condition remembers when the road keeps checking it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.base.values import Count, Points, Value
from rules.dice import DIFFICULTIES
from rules.parts.house_rules import HouseRules
from rules.parts.picks import Picks

SEVERITIES = range(1, 11)
STARVING = "starving"

Due = Literal["turn", "day", "hand"]
Severity = Annotated[int, Field(ge=SEVERITIES[0], le=SEVERITIES[-1])]


class Rising(Value):
    """A repeated roll whose DC rises with each success. `picks` are what applies to it."""

    picks: Picks = ()
    rises: Count = 0

    def after(self, success: bool | None, house: HouseRules) -> Self:
        if success:
            return self.replace(rises=self.rises + 1)
        return self.replace(rises=0) if house.dc_after_failure == "resets" else self


class Track(Rising):
    kind: Literal["light", "hazard", "starving", "load"]
    # When a light or a hazard is checked. A light that is left to "hand" does not burn down.
    due: Due = "hand"
    # A light's first DC, and how bright it was when lit.
    first_dc: Points = DIFFICULTIES["easy"]
    full: Points = 0
    severity: Severity = SEVERITIES[0]
    # Whether the last failed save felled the hero.
    collapsed: bool = False
    # The day on which starving began.
    since: Count = 0
