"""Where die results come from: chance, a script, or the player's own dice."""

import random
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from rules.base.values import counted
from rules.refusals import Refusal

CHECK_DICE = (2, 8)
DIFFICULTIES = {"easy": 9, "average": 11, "hard": 13, "extreme": 15, "heroic": 17}
_HIGHEST_SHOWN_AS_ZERO = (10, 100, 1000)


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]: ...


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]:
        return tuple(self._random.randint(1, sides) for _ in range(count))


class Shown(NamedTuple):
    """Dice that the player has rolled already."""

    purpose: str
    sides: int
    faces: tuple[int, ...]


class DiceNeeded(Refusal):
    """The dice given have run out. The message says what to roll next."""

    def __init__(
        self, count: int, sides: int, purpose: str = "", so_far: Iterable[Shown] = ()
    ) -> None:
        super().__init__(f"{purpose + ': roll' if purpose else 'Roll'} {count}d{sides}.")
        self.count = count
        self.sides = sides
        self.so_far = tuple(so_far)


class GivenDice:
    """Results in the order that the rules ask for them.

    With `like_dice_together`, foes' d20s come before their damage, as a handful is rolled.
    When the faces run out, `rest` throws the others. Without it, they are asked for.
    """

    def __init__(
        self, faces: Iterable[int], *, like_dice_together: bool = False, rest: Dice | None = None
    ) -> None:
        self._rest = rest
        self.like_dice_together = like_dice_together
        self._shown: list[Shown] = []
        self.unused = list(faces)

    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]:
        faces, self.unused = self.unused[:count], self.unused[count:]
        if sides in _HIGHEST_SHOWN_AS_ZERO:
            faces = [face or sides for face in faces]
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} shows 1 to {sides}, so it cannot show {face}.")
        if faces:
            self._shown.append(Shown(purpose, sides, tuple(faces)))
        if len(faces) < count and self._rest:
            faces += self._rest.roll(count - len(faces), sides, purpose)
        if len(faces) < count:
            raise DiceNeeded(count - len(faces), sides, purpose, self._shown)
        return tuple(faces)

    def tell_outcome(self, words: str) -> None:
        """Says what the last throw came to, among the dice rolled so far."""
        if self._shown:
            last = self._shown[-1]
            self._shown[-1] = last._replace(purpose=f"{last.purpose}: {words}")

    @property
    def any_used(self) -> bool:
        return bool(self._shown)

    def refuse_leftovers(self) -> None:
        if self.unused:
            raise Refusal(f"That is {counted(len(self.unused), 'die', 'dice')} too many.")
