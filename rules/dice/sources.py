"""Where die results come from: chance, a script, or the player's own dice."""

import random
from collections.abc import Iterable
from typing import Protocol

from rules.base.values import counted
from rules.refusals import Refusal

CHECK_DICE = (2, 8)
DIFFICULTIES = {"easy": 9, "average": 11, "hard": 13, "extreme": 15, "heroic": 17}


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]: ...


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]:
        return tuple(self._random.randint(1, sides) for _ in range(count))


class DiceNeeded(Refusal):
    """The dice given have run out. The message says what to roll next."""

    def __init__(self, count: int, sides: int, purpose: str = "") -> None:
        super().__init__(f"{purpose + ': roll' if purpose else 'Roll'} {count}d{sides}.")
        self.count = count
        self.sides = sides


class GivenDice:
    """Results in the order that the rules ask for them."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.unused = list(faces)

    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]:
        faces, self.unused = self.unused[:count], self.unused[count:]
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} shows 1 to {sides}, so it cannot show {face}.")
        if len(faces) < count:
            raise DiceNeeded(count - len(faces), sides, purpose)
        return tuple(faces)

    def refuse_leftovers(self) -> None:
        if self.unused:
            raise Refusal(f"That is {counted(len(self.unused), 'die', 'dice')} too many.")
