"""The chances of having lost 0, 1, 2... HP, packed into one integer for the forecast.

Each chance is a fixed-point number in a 64-bit lane of its own. Adding two such integers adds the
chances, and multiplying them gives the chances of the two losses together, at the speed of C.
"""

from collections.abc import Iterable

_LANE = 64
_POINT = 31
CERTAIN = 1 << _POINT


def fixed(chance: float) -> int:
    return round(chance * CERTAIN)


class Losses:
    """The arithmetic for a hero with this much HP. A loss of all of it drops out."""

    def __init__(self, hp: int) -> None:
        self._hp = hp
        self._alive = int.from_bytes((2 * CERTAIN - 1).to_bytes(_LANE // 8) * hp)

    def of(self, chances: Iterable[tuple[int, float]]) -> int:
        return sum(fixed(chance) << lost * _LANE for lost, chance in chances if lost < self._hp)

    def settled(self, product: int) -> int:
        """A product, or a sum of products, as plain chances again."""
        return product >> _POINT & self._alive

    def both(self, first: int, second: int) -> int:
        # Late in a fight the small losses have no chance left, and need not be multiplied.
        empty = max(0, (first & -first).bit_length() - 1)
        return self.settled((first >> empty) * second << empty)

    def repeated(self, once: int, again: float) -> int:
        """A loss that is taken once, and each time with this chance once more."""
        total, step = self.both(once, fixed(1 - again)), self.both(once, fixed(again))
        # 1 + x + x² + x³... is (1 + x)(1 + x²)(1 + x⁴)...
        while self.chance(step) > 1e-7:
            total, step = total + self.both(total, step), self.both(step, step)
        return total

    @staticmethod
    def chance(losses: int) -> float:
        """Of being alive: the sum of the lanes."""
        # Adding the upper half to the lower is far quicker than dividing so long a number.
        while (half := losses.bit_length() // (2 * _LANE) * _LANE) > 8 * _LANE:
            losses = (losses >> half) + (losses & (1 << half) - 1)
        return losses % ((1 << _LANE) - 1) / CERTAIN

    @staticmethod
    def width(losses: int) -> int:
        return losses.bit_length() // _LANE + 1
