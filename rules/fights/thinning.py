"""Fewer states for the forecast of a mixed crowd, at next to no cost in accuracy."""

import random
from itertools import compress

from rules.fights.losses import Losses


class Thinner:
    """Joins unlikely states to their neighbours. A state is the HD that each foe has left.

    With as many HD left in all, states differ most in how many of those are `tough`: beyond the
    Fray die. So each joining is chosen to cancel what the earlier ones did to the mean of that.
    """

    def __init__(self, most: int, tough: list[bool]) -> None:
        self._most, self._tough = most, tough
        self._drift = 0.0
        self._chance = random.Random(0)

    def thinned(self, states: dict[bytes, int]) -> dict[bytes, int]:
        """From each state to its packed `Losses`, whose sum stays the same."""
        if len(states) <= self._most:
            return states
        weights = {state: Losses.chance(losses) for state, losses in states.items()}
        enough = self._enough(list(weights.values()))
        kept = {state: states[state] for state in states if weights[state] >= enough}
        light = [(sum(compress(s, self._tough)), s) for s in states if s not in kept]
        held, losses, weight = (0, b""), 0, 0.0
        for tough, state in sorted(light):
            if not losses or self._moves(tough - held[0], weight, weights[state]):
                held = tough, state
            losses, weight = losses + states[state], weight + weights[state]
            if weight >= enough:
                kept[held[1]], losses, weight = losses, 0, 0.0
        return kept | ({held[1]: losses} if losses else {})

    def _enough(self, weights: list[float]) -> float:
        """The weight at which a state has a place to itself."""
        rest, places = sum(weights), self._most
        for weight in sorted(weights, reverse=True):
            if weight * places <= rest or places == 1:
                break
            rest, places = rest - weight, places - 1
        return rest / places

    def _moves(self, gap: int, held: float, met: float) -> bool:
        """Whether the weight that is held goes to the state met, and not the other way."""
        if not gap:
            return self._chance.random() * (held + met) <= met
        moved, stayed = self._drift + gap * held, self._drift - gap * met
        self._drift = min(moved, stayed, key=abs)
        return self._drift == moved
