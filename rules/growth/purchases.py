"""Spending trait points in play, and correcting a purchase."""

from rules.actions import Action, Outcome
from rules.base.short_names import fitted
from rules.base.typed import Typed
from rules.base.values import Line, PartId
from rules.building.creation import with_new_trait
from rules.dice import Dice
from rules.hero import MAX_TWO_WEAPON_RANK, Hero, Purchase, find
from rules.notation import read_trait
from rules.parts.traits import Side, Trait
from rules.parts.two_weapons import TWO_WEAPONS
from rules.refusals import Refusal
from rules.sheet.twins import wording


class Spend(Typed):
    """One point: on a `trait`, on a `new` trait of that name, or on two-weapon training."""

    trait: PartId | None = None
    side: Side = "positive"
    new: Line | None = None
    two_weapons: bool = False
    reason: Line = ""

    @property
    def is_kept(self) -> bool:
        return self.trait is None and self.new is None and not self.two_weapons


def why_not_raised(hero: Hero, trait: Trait, side: Side) -> str:
    """Empty if a point can go on this side of the trait."""
    raised = trait.stepped(1, side).positive
    if trait.is_archetype or raised <= max(hero.rules.cap, trait.positive):
        return ""
    name = hero.short_name(trait)
    return f"“{name}” is at the cap of {hero.rules.cap}. Spend the point on something else."


def room_to_raise(hero: Hero, trait: Trait, side: Side) -> int | None:
    """How many points this side of the trait can take, or None if there is no limit."""
    if trait.is_split and side == "negative":
        return -trait.negative
    return None if trait.is_archetype else max(0, hero.rules.cap - trait.value(side))


def ids_at_cap(hero: Hero) -> set[int]:
    """The traits that can take a point on no side."""
    return {t.id for t in hero.traits if all(room_to_raise(hero, t, s) == 0 for s in t.sides)}


def buy(hero: Hero, spend: Spend) -> tuple[Hero, str]:
    """The hero with one point spent, and what it bought."""
    # A form sends its empty box for a new name beside whatever was chosen.
    if spend.is_kept or (spend.trait is not None) + bool(spend.new) + spend.two_weapons > 1:
        raise Refusal("Choose one thing to spend the point on.")
    if hero.bank < 1:
        raise Refusal("There are no points to spend. The next level brings more.")
    record = Purchase(id=0, level=hero.level, trait=None, name=TWO_WEAPONS, reason=spend.reason)
    hero = hero.replace(bank=hero.bank - 1)
    if spend.two_weapons:
        if hero.two_weapon_rank == MAX_TWO_WEAPON_RANK:
            raise Refusal(f"Two-weapon training stops at rank {MAX_TWO_WEAPON_RANK}.")
        rank = hero.two_weapon_rank + 1
        return hero.replace(two_weapon_rank=rank).add(record), f"{TWO_WEAPONS} to rank {rank}"
    if spend.trait is None:
        hero, trait = _named_trait(hero, spend.new or "")
    else:
        trait = hero.trait(spend.trait)
    if spend.side == "negative" and trait.positive and not trait.negative:
        raise Refusal(f"“{hero.short_name(trait)}” has no negative side left to buy off.")
    side = trait.side_for(spend.side)
    if reason := why_not_raised(hero, trait, side):
        raise Refusal(reason)
    raised = trait.stepped(1, side)
    record = record.replace(trait=trait.id, name=trait.name, side=side, split=trait.is_split)
    return hero.put(raised).add(record), f"{hero.short_name(raised)} to {raised.score}"


def _named_trait(hero: Hero, line: str) -> tuple[Hero, Trait]:
    """A new trait at 0, or the one that has this name, so that two points can go on it."""
    if not line:
        raise Refusal("Give the new trait a name.")
    typed = read_trait(line)
    if (typed.positive, typed.negative) != (1, 0):
        raise Refusal(
            f"A point buys a new trait at +1, not {typed.score}. Spend another point to raise it; "
            "a new negative is a story change."
        )
    for held in hero.traits:
        if wording(held.name) == wording(typed.name):
            return hero, held
    hero = with_new_trait(hero, typed.replace(positive=0, origin="bought"))
    return hero, hero.traits[-1]


def require_reason(spend: Spend) -> None:
    if not spend.reason:
        raise Refusal("Each point needs a reason from play. Say what the hero did to earn it.")


def is_lost(hero: Hero, purchase: Purchase) -> bool:
    """Whether the story has since taken away what the point bought."""
    if purchase.trait is None:
        return False
    trait = next((trait for trait in hero.traits if trait.id == purchase.trait), None)
    if trait is None:
        return True
    stops_at_zero = trait.is_archetype or purchase.split
    return purchase.side == "positive" and stops_at_zero and trait.positive == 0


def unbuy(hero: Hero, purchase: Purchase) -> Hero:
    """Take the purchase's step off, if it is still there, and return its point."""
    lost = is_lost(hero, purchase)
    hero = hero.drop(purchase).replace(bank=hero.bank + 1)
    if purchase.trait is None:
        return hero.replace(two_weapon_rank=hero.two_weapon_rank - 1)
    if lost:
        return hero
    trait = hero.trait(purchase.trait)
    if purchase.side == "negative" and purchase.split:
        # That side may have been bought off altogether.
        trait = trait.replace(negative=trait.negative - 1)
    else:
        trait = trait.stepped(-1, trait.side_for(purchase.side))
    never_had = trait.origin == "bought" and not trait.positive and not trait.negative
    if never_had and all(other.trait != trait.id for other in hero.purchases):
        return hero.drop(trait)
    return hero.put(trait)


def bought_name(hero: Hero, purchase: Purchase) -> str:
    """The trait's short name, or its last wording if it is gone."""
    held = (hero.short_name(trait) for trait in hero.traits if trait.id == purchase.trait)
    return next(held, fitted(purchase.name))


class SpendPoint(Action, Spend):
    """Spend a kept point."""

    phase = "play"
    topic = "growth"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        hero, bought = buy(hero, self)
        require_reason(self)
        return Outcome(hero, f"Spent a point: {bought}", self.reason)


class CorrectPurchase(Action):
    """Take back one past purchase, and nothing else."""

    phase = "play"
    topic = "growth"
    purchase: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        purchase = find(hero.purchases, self.purchase, "purchase")
        name = bought_name(hero, purchase)
        if is_lost(hero, purchase):
            raise Refusal(f"The story has since taken “{name}”, and the story gives no refunds.")
        return Outcome(unbuy(hero, purchase), f"Took back a point spent on {name}")
