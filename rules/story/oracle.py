"""The oracle, which answers a solo player's yes-or-no questions. Its answers follow FU."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.actions import Outcome, StoryRoll
from rules.base.values import LongLine
from rules.dice import Dice
from rules.dice.throws import Roll
from rules.hero import Hero
from rules.parts.house_rules import OracleYes

# From the worst to the best.
ANSWERS = ("No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and")
# The face of a d6 that gives each of them.
FACES: dict[OracleYes, tuple[int, ...]] = {"high": (1, 2, 3, 4, 5, 6), "even": (1, 3, 5, 2, 4, 6)}


class Likelihood(NamedTuple):
    """Each step from 0 adds a die. Above 0 the best answer counts, and below it the worst."""

    step: int
    name: str

    @property
    def dice(self) -> int:
        return 1 + abs(self.step)

    @property
    def chance(self) -> Fraction:
        """Of any kind of yes."""
        all_on_one_side = Fraction(1, 2) ** self.dice
        return 1 - all_on_one_side if self.step > 0 else all_on_one_side

    @property
    def percent(self) -> int:
        return int(self.chance * 100 + Fraction(1, 2))

    def answer(self, faces: tuple[int, ...], yes: OracleYes) -> str:
        ranks = map(FACES[yes].index, faces)
        return ANSWERS[max(ranks) if self.step > 0 else min(ranks)]


LIKELIHOODS = {
    step: Likelihood(step, name)
    for step, name in enumerate(("Very unlikely", "Unlikely", "Even", "Likely", "Very likely"), -2)
}


class AskOracle(StoryRoll):
    """Ask a yes-or-no `question`. The answer is the roll's `outcome`, such as `No, but`."""

    question: LongLine = ""
    likelihood: Annotated[
        int, Field(ge=-2, le=2, description="Of a yes: from −2, very unlikely, to 2, very likely.")
    ] = 0

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        likelihood = LIKELIHOODS[self.likelihood]
        faces = dice.roll(likelihood.dice, len(ANSWERS), "The oracle")
        answer = likelihood.answer(faces, hero.rules.oracle_yes)
        roll = Roll(label=likelihood.name, sides=len(ANSWERS), faces=faces, outcome=answer)
        return Outcome(hero, self.question or "Asked the oracle", rolls=(roll,))
