"""Special abilities and their slots."""

from rules.actions import Action, Outcome
from rules.base.values import Line, Name, PartId
from rules.dice import Dice
from rules.hero import Ability, Hero
from rules.ideas import find_ability
from rules.refusals import Refusal
from rules.sheet.twins import refuse_twin


class AddAbility(Action):
    """Fill a slot. A well-known ability brings its class and restriction along."""

    name: Name
    source: Line = ""
    restriction: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.in_play and len(hero.abilities) >= hero.ability_slots:
            raise Refusal(
                "Every special ability slot is full. Remove one, take a second archetype, "
                "or allow more in the house rules."
            )
        known = find_ability(self.name)
        ability = known.ability() if known else Ability(id=0, name=self.name)
        ability = ability.replace(**self.model_dump(exclude_defaults=True))
        refuse_twin(hero, ability)
        return Outcome(hero.add(ability), f"Took the special ability {self.name}")


class RestrictAbility(Action):
    """Say whether an ability forbids heavy armour."""

    ability: PartId
    no_heavy_armour: bool

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        ability = hero.ability(self.ability).replace(no_heavy_armour=self.no_heavy_armour)
        verb = "Barred" if self.no_heavy_armour else "Allowed"
        return Outcome(hero.put(ability), f"{verb} {ability.name} in heavy armour")


class RemoveAbility(Action):
    """Empty a slot."""

    ability: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        ability = hero.ability(self.ability)
        return Outcome(hero.drop(ability), f"Gave up the special ability {ability.name}")
