"""XP and levels."""

from typing import Annotated, NamedTuple

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.terms import Sum
from rules.base.typed import Typed
from rules.base.values import Change, Count, LevelNumber, PartId, counted
from rules.dice import Dice
from rules.growth.purchases import Spend, bought_name, buy, require_reason, unbuy
from rules.hero import Hero, Level
from rules.parts.traits import Side
from rules.play.health import with_wounds_of
from rules.refusals import Refusal
from rules.sheet.derived import hp_gain

POINTS_PER_LEVEL = 2
XP_PER_SESSION = 1


class ChangeXp(Action):
    """Add to the XP counter, or take from it."""

    phase = "play"
    amount: Change

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        xp = hero.xp + self.amount
        verb = "Gained" if self.amount > 0 else "Took back"
        return Outcome(hero.replace(xp=xp), f"{verb} {abs(self.amount)} XP", f"{hero.xp} → {xp} XP")


class SetNextXp(Action):
    """Set the XP at which the next level is due. A null leaves it to the XP track."""

    phase = "play"
    next_xp: Count | None = None

    @property
    def field_edited(self) -> str:
        return "next_xp"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        hero = hero.put(hero.levels[-1].replace(next_xp=self.next_xp))
        if hero.next_xp is None:
            return Outcome(hero, "Cleared the XP for the next level")
        return Outcome(hero, f"Set level {hero.level + 1} at {hero.next_xp} XP")


class HpMark(Typed):
    """A revised mark. With no side, the trait does not count for HP."""

    trait: PartId
    side: Side | None = None


class Advance(NamedTuple):
    """What a level makes of the hero."""

    hero: Hero
    raises: tuple[str, ...]
    hp: Sum


class LevelUp(Action):
    """Reach the next level. `level` names it, so that a stale form cannot add another."""

    phase = "play"
    topic = "growth"
    milestone = True
    level: LevelNumber
    points: Annotated[tuple[Spend, ...], Field(max_length=limits.LIST_LENGTH)] = ()
    hp_marks: Annotated[tuple[HpMark, ...], Field(max_length=limits.TRAITS)] = ()
    # New traits that count for HP, by their place in `points`.
    hp_points: Annotated[tuple[int, ...], Field(max_length=limits.LIST_LENGTH)] = ()
    hp_conditions: Annotated[tuple[PartId, ...], Field(max_length=limits.CONDITIONS)] = ()
    next_xp: Count | None = None

    def preview(self, hero: Hero) -> Advance:
        """The result, before the reasons have been given."""
        if self.level != hero.level + 1:
            raise Refusal(
                f"{hero.title} is at level {hero.level}, so the next is {hero.level + 1}."
            )
        assert hero.archetype is not None
        archetype = hero.archetype.stepped(1)
        grown = hero.put(archetype).replace(bank=hero.bank + POINTS_PER_LEVEL)
        grown = grown.add(Level(id=0, number=self.level, hp=1, next_xp=self.next_xp))
        for mark in self.hp_marks:
            trait = grown.trait(mark.trait)
            side = trait.side_for(mark.side) if mark.side else None
            if side != trait.marked_side("hp"):
                grown = grown.put(trait.replace(hp=side))
        free = f"{hero.short_name(archetype)} to {archetype.score}, free"
        # Points on one thing for one reason are told once, by where they end.
        told: dict[Spend, str] = {}
        for place, spend in enumerate(self.points):
            if spend.is_kept:
                continue
            grown, bought = buy(grown, spend)
            told[spend] = f"{bought} ({spend.reason})" if spend.reason else bought
            if place in self.hp_points and (trait_id := grown.purchases[-1].trait):
                trait = grown.trait(trait_id)
                grown = grown.put(trait.replace(hp=trait.sides[0]))
        gain = hp_gain(grown, map(grown.condition, dict.fromkeys(self.hp_conditions)))
        grown = grown.put(grown.levels[-1].replace(hp=gain.total, working=gain.working))
        return Advance(grown.with_hp(hero.hp + gain.total), (free, *told.values()), gain)

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        advance = self.preview(hero)
        for spend in self.points:
            if not spend.is_kept:
                require_reason(spend)
        gains = [*advance.raises, f"+{advance.hp.total} HP ({advance.hp.working})"]
        if advance.hero.bank:
            gains.append(f"{counted(advance.hero.bank, 'point')} kept")
        return Outcome(advance.hero, f"Reached level {self.level}", "; ".join(gains))


class GoBackLevel(Action):
    """Give up `level`, the current one: its HP, its free point and its trait points."""

    phase = "play"
    topic = "growth"
    level: LevelNumber

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if self.level != hero.level:
            raise Refusal(f"{hero.title} is at level {hero.level}, not {self.level}.")
        if len(hero.levels) == 1:
            raise Refusal(f"Play began at level {hero.level}, so there is none to go back to.")
        assert hero.archetype is not None
        losses = [f"{hero.levels[-1].hp} HP", "the free archetype point"]
        back = hero.drop(hero.levels[-1]).replace(bank=hero.bank - POINTS_PER_LEVEL)
        while back.bank < 0 and back.purchases:
            losses.append(f"a point of {bought_name(back, back.purchases[-1])}")
            back = unbuy(back, back.purchases[-1])
        archetype = back.trait(hero.archetype.id)
        back = back.put(archetype.replace(positive=max(0, archetype.positive - 1)))
        if hero.bank > back.bank:
            losses.append(counted(hero.bank - back.bank, "kept point"))
        # What stays bought was paid for with earlier points.
        purchases = tuple(p.replace(level=min(p.level, back.level)) for p in back.purchases)
        return Outcome(
            with_wounds_of(hero, back.replace(purchases=purchases)),
            f"Went back to level {back.level}",
            f"Gave up {', '.join(losses)}",
        )
