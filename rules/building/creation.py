"""Building a draft, and beginning play with it."""

import random
from typing import Literal

from rules.actions import Action, Outcome
from rules.base.values import Count, LevelNumber, Name, PartId, Prose, Score, counted
from rules.building import idea_class
from rules.dice import Dice
from rules.hero import MAX_TWO_WEAPON_RANK, Arrival, Hero, HitPoints, Level
from rules.ideas import fill_in, find_idea
from rules.notation import read_trait_field
from rules.parts.traits import Kind, Side, Trait
from rules.refusals import Refusal
from rules.sheet.budget import points_kept, problems
from rules.sheet.derived import starting_hp
from rules.sheet.twins import refuse_twin


def with_new_trait(hero: Hero, trait: Trait) -> Hero:
    """Add a trait. If it is earmarked for attack, it takes that mark from any other."""
    if trait.is_archetype and any(held.kind == trait.kind for held in hero.traits):
        which = "an archetype" if trait.kind == "archetype" else "a second archetype"
        raise Refusal(f"This hero has {which} already. Reword it instead.")
    refuse_twin(hero, trait)
    if trait.attack:
        hero = hero.replace(traits=tuple(held.replace(attack=False) for held in hero.traits))
    return hero.add(trait)


def as_negative(trait: Trait) -> Trait:
    """For keypads with no minus key."""
    if trait.negative or trait.is_archetype:
        return trait
    return trait.with_values(0, -trait.positive)


def _within_cap(trait: Trait, cap: int) -> Trait:
    if trait.is_archetype or max(trait.positive, -trait.negative) <= cap:
        return trait
    return trait.replace(positive=min(trait.positive, cap), negative=max(trait.negative, -cap))


class _DraftAction(Action):
    phase = "draft"


class AddTrait(_DraftAction):
    """Add what is typed on one line, such as `wiry +2 [hp]`, or a list of traits."""

    line: Prose = ""
    kind: Kind = "regular"
    negative: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        def add(to: Hero, trait: Trait) -> Hero:
            return with_new_trait(to, as_negative(trait) if self.negative else trait)

        after, traits, others, remarks = read_trait_field(hero, self.line, add, self.kind)
        if after == hero:
            raise Refusal(f"That is read as {', '.join(others)}, which changes nothing.")
        added = f"Added {', '.join(map(after.short_label, traits))}" if traits else ""
        summary = f"{added}; read {', '.join(others)}" if added and others else added
        # The player has said what the sign is, so nothing of it was guessed.
        told = "" if self.negative and not others else " ".join(remarks)
        return Outcome(after, summary or f"Read {', '.join(others)}", told)


class TakeIdea(_DraftAction):
    """Add an archetype or a trait from the list of ideas, with its marks."""

    name: Name

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        idea = find_idea(self.name)
        if idea is None:
            raise Refusal(f"“{self.name}” is not among the ideas. Type it as a trait instead.")
        trait = _within_cap(idea.trait(), hero.rules.cap)
        if not hero.fray and (fray := getattr(idea, "fray", None)):
            hero = hero.replace(fray=fray, fray_from_idea=True)
        return Outcome(with_new_trait(hero, trait), f"Added {hero.short_label(trait)}")


class StepTrait(_DraftAction):
    """Raise or lower a trait, or one side of a split trait."""

    trait: PartId
    by: Score
    side: Side = "positive"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        trait = hero.trait(self.trait).stepped(self.by, self.side)
        verb = "Raised" if self.by > 0 else "Lowered"
        return Outcome(hero.put(trait), f"{verb} {hero.short_name(trait)} to {trait.score}")


class ReshapeTrait(_DraftAction):
    """Split a trait, turn it to the opposite sign, make it the archetype, or drop a side at 0."""

    trait: PartId
    how: Literal["split", "flip", "archetype", "unsplit"]

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        trait = hero.trait(self.trait)
        if trait.is_archetype:
            raise Refusal("An archetype is always positive.")
        if self.how == "archetype":
            if hero.archetype:
                raise Refusal("This hero has an archetype already. Remove that one first.")
            trait = trait.replace(kind="archetype", split_at_zero=False)
            return Outcome(hero.put(trait), f"Made {hero.short_name(trait)} the archetype")
        if self.how == "split":
            positive, negative = trait.positive or 1, trait.negative or -1
            trait = trait.replace(positive=positive, negative=negative, split_at_zero=False)
        elif self.how == "unsplit":
            if not trait.split_at_zero:
                raise Refusal(f"“{trait.name}” has no side at 0 to drop.")
            trait = trait.replace(split_at_zero=False)
        else:
            trait = trait.with_values(-trait.negative, -trait.positive)
        return Outcome(hero.put(trait), f"Made {hero.short_label(trait)}")


class RemoveTrait(_DraftAction):
    """Take a trait out of the draft."""

    trait: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        trait = hero.trait(self.trait)
        if trait.kind == "archetype":
            hero = idea_class.after_removal(hero, trait)
        return Outcome(hero.drop(trait), f"Removed {hero.short_label(trait)}")


class TrainTwoWeapons(_DraftAction):
    """Buy or give back ranks of two-weapon training, at a point each."""

    by: Score

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        rank = hero.two_weapon_rank + self.by
        if not 0 <= rank <= MAX_TWO_WEAPON_RANK:
            raise Refusal(f"Two-weapon training runs from rank 0 to rank {MAX_TWO_WEAPON_RANK}.")
        return Outcome(hero.replace(two_weapon_rank=rank), f"Set two-weapon rank {rank}")


class FillIn(_DraftAction):
    """Keep what is there, and complete the draft from the list of ideas.

    An empty description is written too, unless `backstory` is false.
    """

    backstory: bool = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        (seed,) = dice.roll(1, 2**32)
        filled = fill_in(hero, random.Random(seed), backstory=self.backstory)
        if filled == hero:
            raise Refusal("There is nothing left to fill in. Remove or lower a trait to make room.")
        traits = [filled.short_label(trait) for trait in filled.traits if trait.id >= hero.next_id]
        abilities = [ability.name for ability in filled.abilities if ability.id >= hero.next_id]
        added = [] if hero.name else [f"The name is {filled.name}."]
        if traits:
            added.append(f"Traits: {'; '.join(traits)}.")
        if abilities:
            added.append(f"Abilities: {'; '.join(abilities)}.")
        if filled.fray != hero.fray:
            added.append(f"Fray class: {filled.fray}.")
        if filled.description != hero.description:
            added.append("Wrote a backstory.")
        return Outcome(filled, "Filled in the rest", " ".join(added))


class SetArrival(_DraftAction):
    """Say that the hero is already in play elsewhere, and where they stand."""

    elsewhere: bool = True
    level: LevelNumber | None = None
    max_hp: HitPoints | None = None
    hp: Count | None = None
    points: Count | None = None

    @property
    def field_edited(self) -> str | None:
        return ",".join(sorted(self.model_fields_set - {"elsewhere"})) or None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not self.elsewhere:
            return Outcome(hero.replace(arrival=None), "Went back to building within the budget")
        given = self.model_dump(exclude_unset=True, exclude={"elsewhere"})
        stated = (hero.arrival or Arrival()).model_dump() | given
        # A field that is emptied returns to its default.
        arrival = Arrival(**{field: value for field, value in stated.items() if value is not None})
        hero = hero.replace(arrival=arrival)
        most = starting_hp(hero).total
        now = most if arrival.hp is None else arrival.hp
        summary = f"Set to come in at level {arrival.level} with {now} of {most} HP"
        return Outcome(hero, summary, f"{counted(arrival.points, 'point')} kept")


class BeginPlay(_DraftAction):
    """Fix the starting HP, and bank the points left."""

    topic = "growth"
    milestone = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if broken := problems(hero):
            raise Refusal(f"Not yet. {' '.join(problem.message for problem in broken)}")
        hp, arrival = starting_hp(hero), hero.arrival
        current = hp.total if arrival is None or arrival.hp is None else arrival.hp
        if current > hp.total:
            raise Refusal(f"Current HP is {current}, which is above the maximum of {hp.total}.")
        bank = points_kept(hero)
        next_xp = arrival.next_xp if arrival and arrival.next_xp != "none" else None
        first = Level(id=0, number=hero.level, hp=hp.total, working=hp.working, next_xp=next_xp)
        return Outcome(
            hero.add(first).replace(
                hp=current, bank=bank, fray=hero.fray_class, fray_from_idea=False
            ),
            f"Came in from another table at level {hero.level}" if arrival else "Began play",
            f"{hp.total} HP, {counted(bank, 'point')} kept",
        )
