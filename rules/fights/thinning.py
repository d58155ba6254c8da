"""Fewer states for the forecast of a mixed crowd, at next to no cost in accuracy."""

import random
from itertools import compress
from operator import mul
from typing import NamedTuple

from rules.fights.losses import Losses

# States with unlike tough HD are joined only below this part of the weight that earns a place.
_SLIGHT = 1 / 8


class _Ranked(NamedTuple):
    tough: int
    effort: float
    state: bytes


class Thinner:
    """Joins unlikely states to their neighbours. A state is the HD that each foe has left.

    With as many HD left in all, states differ most in how many of those are `tough`: beyond the
    Fray die. So those are kept apart. Next they differ in the `effort` that each HD takes, and
    each joining is chosen to cancel what the earlier ones did to the mean of that.
    """

    def __init__(self, most: int, tough: list[bool], effort: list[float]) -> None:
        self._most, self._tough, self._effort = most, tough, effort
        self._drift = 0.0
        self._chance = random.Random(0)

    def thinned(self, states: dict[bytes, int]) -> dict[bytes, int]:
        """From each state to its packed `Losses`, whose sum stays the same."""
        if len(states) <= self._most:
            return states
        weights = {state: Losses.chance(losses) for state, losses in states.items()}
        enough = self._enough(list(weights.values()))
        kept = {state: states[state] for state in states if weights[state] >= enough}
        held, losses, weight = _Ranked(0, 0, b""), 0, 0.0
        for met in sorted(self._ranked(state) for state in states if state not in kept):
            if losses and weight >= enough * (1 if met.tough == held.tough else _SLIGHT):
                kept[held.state], losses, weight = losses, 0, 0.0
            gap = met.effort - held.effort if met.tough == held.tough else 0
            if not losses or self._moves(gap, weight, weights[met.state]):
                held = met
            losses, weight = losses + states[met.state], weight + weights[met.state]
        return kept | ({held.state: losses} if losses else {})

    def _ranked(self, state: bytes) -> _Ranked:
        return _Ranked(sum(compress(state, self._tough)), sum(map(mul, state, self._effort)), state)

    def _enough(self, weights: list[float]) -> float:
        """The weight at which a state has a place to itself."""
        rest, places = sum(weights), self._most
        for weight in sorted(weights, reverse=True):
            if weight * places <= rest or places == 1:
                break
            rest, places = rest - weight, places - 1
        return rest / places

    def _moves(self, gap: float, held: float, met: float) -> bool:
        """Whether the weight that is held goes to the state met, and not the other way."""
        if not gap:
            return self._chance.random() * (held + met) <= met
        moved, stayed = self._drift + gap * held, self._drift - gap * met
        self._drift = min(moved, stayed, key=abs)
        return self._drift == moved
