"""The numbers that a table may change, and the three presets."""

from typing import Literal

from rules.base.values import Points, Value
from rules.parts.xp_track import XpTrack

Preset = Literal["standard", "generous", "flat"]
# Which faces of the oracle's die mean yes.
OracleYes = Literal["high", "even"]
COLLAPSE_CHOICES = (-4, -3)


class HouseRules(Value):
    starting_points: Points = 5
    cap: Points = 3
    negative_allowance: Points = 0
    attribute_points: Points = 6
    abilities: Points = 2
    attack_bonus: Literal["full", "half"] = "full"
    collapse_at: Literal[-4, -3] = -4
    dc_after_failure: Literal["stays", "resets"] = "stays"
    armour_encumbers: bool = False
    xp_track: XpTrack = "usual"
    oracle_yes: OracleYes = "high"

    @property
    def points(self) -> int:
        return self.starting_points + self.attribute_points

    @property
    def negatives_allowed(self) -> int:
        return self.negative_allowance + self.attribute_points

    @property
    def preset(self) -> Preset | None:
        """The preset with these four budget numbers; the further settings do not matter."""
        return next((name for name in PRESETS if self.with_preset(name) == self), None)

    def with_preset(self, name: Preset) -> "HouseRules":
        return self.replace(**{field: getattr(PRESETS[name], field) for field in BUDGET_FIELDS})


def setting_name(setting: str) -> str:
    """What a sentence calls a field of `HouseRules`."""
    if setting == "oracle_yes":
        return "oracle says yes on"
    return setting.replace("_", " ").replace("dc ", "DC ").replace("xp ", "XP ")


BUDGET_FIELDS = ("starting_points", "cap", "negative_allowance", "attribute_points")

PRESETS: dict[Preset, HouseRules] = {
    "standard": HouseRules(),
    "generous": HouseRules(starting_points=10, cap=5, negative_allowance=5),
    "flat": HouseRules(starting_points=10, cap=5, negative_allowance=5, attribute_points=0),
}
