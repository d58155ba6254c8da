"""Casting a spell: what it costs, and who pays."""

from typing import Annotated, NamedTuple

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base.values import Line, PartId, counted
from rules.dice import Dice
from rules.events import SpellCast
from rules.hero import Hero, Pool, find
from rules.notation import read_conditions
from rules.parts.magic import HIGHEST_SPELL_LEVEL, Casting, LastSaves, Specialty, SpellLevel
from rules.play.health import hp_change
from rules.play.pools import pool_change, spent
from rules.refusals import Refusal
from rules.sheet.twins import wording

COST_PER_LEVEL = 2
SPECIALTY_SAVES = 1
LEAST_COST = 1
HP_PER_POINT = 2
LAST_SAVES_DC = 9
_USUAL_LEVELS = 6

Overruling = Annotated[int, Field(ge=0, le=99_999)]


class Step(NamedTuple):
    """A line of a spell's arithmetic, and the cost so far."""

    words: str
    cost: int


class Bill(NamedTuple):
    """`hp` is what the spell costs in HP, which may be more than the caster has."""

    steps: tuple[Step, ...]
    hp: int
    payment: str
    after: Hero

    @property
    def cost(self) -> int:
        return self.steps[-1].cost

    @property
    def working(self) -> str:
        return "; ".join(f"{words} = {cost}" for words, cost in self.steps)


def magic_pool(hero: Hero) -> Pool | None:
    return next((pool for pool in hero.pools if pool.magic), None)


def is_caster(hero: Hero) -> bool:
    return bool(hero.casting or hero.specialties or magic_pool(hero))


class Cast(Action):
    """Cast a spell with a magic `trait`, and pay: from the magic pool, then in HP.

    A `cost` overrules the one worked out. If the spell takes the last HP, `last_saves` are due.
    """

    phase = "play"
    spell: Line = ""
    trait: PartId
    level: SpellLevel = 1
    specialty: PartId | None = None
    outside_scope: bool = False
    cost: Overruling | None = None

    def steps(self, hero: Hero) -> tuple[Step, ...]:
        trait = hero.trait(self.trait)
        skill, known = trait.positive, f"{hero.short_name(trait)} {trait.positive}"
        specialty = None
        if self.specialty is not None:
            specialty = find(hero.specialties, self.specialty, "specialty")
            skill += specialty.rating
            known += f" + {specialty.name} {specialty.rating}"
        steps = [Step(f"{COST_PER_LEVEL} × level {self.level}", COST_PER_LEVEL * self.level)]
        if (above := self.level - skill) > 0:
            words = f"× {2**above} for {counted(above, 'level')} above {known}"
            steps.append(Step(words, steps[-1].cost * 2**above))
        if specialty and steps[-1].cost:
            words = f"− {SPECIALTY_SAVES} for {specialty.name}"
            steps.append(Step(words, steps[-1].cost - SPECIALTY_SAVES))
        if self.outside_scope:
            steps.append(Step("× 2 outside its scope", steps[-1].cost * 2))
        if steps[-1].cost < LEAST_COST:
            steps.append(Step(f"at least {LEAST_COST}", LEAST_COST))
        if self.cost is not None:
            steps.append(Step("overruled", self.cost))
        return tuple(steps)

    def bill(self, hero: Hero) -> Bill:
        if hero.last_saves:
            raise Refusal("Settle the two saves of the last spell first.")
        if not hero.hp:
            raise Refusal("A caster at 0 HP cannot cast.")
        steps = self.steps(hero)
        after, hp, notes = hero, steps[-1].cost, []
        if pool := magic_pool(hero):
            paid = spent(hero, pool, min(hp, pool.current))
            lacking = hp - (pool.current - paid.current)
            after, hp = hero.put(paid), lacking * HP_PER_POINT
            notes += [pool_change(hero, pool, paid)] if paid != pool else []
            notes += [f"{lacking} short × {HP_PER_POINT} = {hp} HP"] if lacking else []
        if hp:
            after = after.with_hp(hero.hp - hp)
            notes.append(hp_change(hero, after))
        if not after.hp:
            after = after.replace(last_saves=LastSaves(dc=LAST_SAVES_DC + hp))
        return Bill(steps, hp, ". ".join(notes), after)

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        bill = self.bill(hero)
        after = bill.after.replace(casting=Casting(**self.model_dump(exclude={"cost"})))
        due = f"Two saves against {after.last_saves.dc} are due" if after.last_saves else ""
        name = (
            f"{self.spell} at level {self.level}" if self.spell else f"a level {self.level} spell"
        )
        # On one line, "= 2. 8 → 6 HP" would read as 2.8.
        paid = "\n".join(filter(None, (bill.working, bill.payment)))
        detail = ". ".join(filter(None, (paid, due)))
        cast = SpellCast(spell=self.spell, level=self.level)
        return Outcome(after, f"Cast {name} for {bill.cost}", detail, events=(cast,))


def usual_cast(hero: Hero) -> Cast:
    """The latest spell, as far as the sheet still allows. A first is with the likeliest trait."""
    pool = magic_pool(hero)
    chosen = [t for t in hero.traits if pool and t.id in pool.traits and t.positive]
    likeliest = max(chosen or hero.archetypes, key=lambda trait: trait.positive)
    if not (last := hero.casting):
        return Cast(trait=likeliest.id)
    cast = Cast(**last.model_dump())
    if all(trait.id != last.trait for trait in hero.traits):
        cast = cast.replace(trait=likeliest.id)
    if all(specialty.id != last.specialty for specialty in hero.specialties):
        cast = cast.replace(specialty=None)
    return cast


def levels_offered(hero: Hero) -> range:
    """Those worth a button: to just past the hero's reach, and the latest spell's."""
    latest = hero.casting.level if hero.casting else 1
    reach = max(trait.positive for trait in hero.traits)
    reach += max((specialty.rating for specialty in hero.specialties), default=0)
    return range(
        min(latest, 1), min(max(_USUAL_LEVELS, latest, reach + 1), HIGHEST_SPELL_LEVEL) + 1
    )


class AddSpecialty(Action):
    """Add a specialty as typed, such as `healing 1`. One already held takes the new rating."""

    phase = "play"
    line: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not self.line:
            raise Refusal("Type a specialty and its rating, such as “healing 1”.")
        (read, _, _), *more = read_conditions(self.line)
        if more:
            raise Refusal("Add one specialty at a time.")
        specialty = Specialty(id=0, name=read.name, rating=read.value)
        label = f"{specialty.name} {specialty.rating}"
        for held in hero.specialties:
            if wording(held.name) == wording(specialty.name):
                changed = hero.put(specialty.replace(id=held.id))
                return Outcome(changed, f"Changed the specialty to {label}")
        return Outcome(hero.add(specialty), f"Added the specialty {label}")


class RemoveSpecialty(Action):
    """Take a specialty off the sheet."""

    phase = "play"
    specialty: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        specialty = find(hero.specialties, self.specialty, "specialty")
        return Outcome(hero.drop(specialty), f"Removed the specialty {specialty.name}")


class StopCasting(Action):
    """Forget the latest spell, its saves and the specialties. No pool pays for spells."""

    phase = "play"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not is_caster(hero):
            raise Refusal("This hero casts no spells.")
        if pool := magic_pool(hero):
            hero = hero.put(pool.replace(magic=False))
        return Outcome(
            hero.replace(casting=None, last_saves=None, specialties=()), "Gave up spells"
        )
