"""What the story does to a hero: no cost, no refund and no cap."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import Line, Name, PartId, Prose
from rules.building.creation import as_negative, with_new_trait
from rules.dice import Dice
from rules.events import StoryChanged
from rules.hero import Hero
from rules.notation import read_trait
from rules.parts.traits import Side, Trait
from rules.refusals import Refusal


class StoryChange(Action):
    """Gain the trait typed in `line`, or raise, lower or lose the `trait` with that id."""

    phase = "play"
    topic = "growth"
    change: Literal["gain", "raise", "lower", "lose"]
    reason: Name
    line: Prose = ""
    negative: bool = False
    trait: PartId | None = None
    side: Side = "positive"
    by: Annotated[int, Field(ge=1, le=limits.VALUE)] = 1

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        hero, trait, what = self._gain(hero) if self.change == "gain" else self._alter(hero)
        changed = StoryChanged(change=self.change, trait=trait.name, reason=self.reason)
        return Outcome(hero, f"Story: {what}", self.reason, events=(changed,))

    def _gain(self, hero: Hero) -> tuple[Hero, Trait, str]:
        trait = read_trait(self.line).replace(origin="story")
        trait = as_negative(trait) if self.negative else trait
        return with_new_trait(hero, trait), trait, f"gained {hero.short_label(trait)}"

    def _alter(self, hero: Hero) -> tuple[Hero, Trait, str]:
        if self.trait is None:
            raise Refusal("Choose the trait that the story changed.")
        trait = hero.trait(self.trait)
        if self.change == "lose":
            if trait.is_archetype:
                raise Refusal("An archetype can be reworded or lowered to 0, but never removed.")
            return hero.drop(trait), trait, f"lost {hero.short_label(trait)}"
        moved = trait.stepped(self.by if self.change == "raise" else -self.by, self.side)
        what = f"{hero.short_name(trait)} went from {trait.score} to {moved.score}"
        return hero.put(moved), trait, what


class TakeSecondArchetype(Action):
    """Take the second archetype in play. It starts at 0."""

    phase = "play"
    topic = "growth"
    name: Name
    reason: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        typed = read_trait(self.name, kind="second_archetype")
        trait = typed.replace(positive=0, negative=0, origin="story")
        summary = f"Took the second archetype {hero.short_name(trait)}, which starts at 0"
        gained = StoryChanged(change="gain", trait=trait.name, reason=self.reason)
        return Outcome(with_new_trait(hero, trait), summary, self.reason, events=(gained,))
