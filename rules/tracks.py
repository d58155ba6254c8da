"""What a condition remembers when the road keeps checking it."""

from typing import Literal

from rules.picks import Picks
from rules.values import Value


class Track(Value):
    kind: Literal["light", "hazard", "starving", "load"]
    picks: Picks = ()
