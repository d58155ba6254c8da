"""How a hero's story ended."""

from typing import Literal

from rules.base.values import Line, Value

Fate = Literal["died", "retired"]


class Ending(Value):
    """`how` is the player's line on it, which a share link shows."""

    fate: Fate
    how: Line = ""

    @property
    def words(self) -> str:
        return f"{self.fate.capitalize()}: {self.how}" if self.how else self.fate.capitalize()
