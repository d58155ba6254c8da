"""Adding foes to a hero's own fight, and changing one by hand."""

from abc import abstractmethod
from functools import reduce

from rules.actions import Action, Outcome
from rules.base.values import Name, PartId
from rules.dice import Dice
from rules.events import FoesFaced
from rules.fights.fighting import FightAction
from rules.fights.foe_forms import FoeForm, GivenFoes
from rules.hero import Hero
from rules.parts.foes import Band, Blow, Fight, FightFoe, HitDice, as_read
from rules.refusals import Refusal


class AddingFoes(Action):
    phase = "play"

    @abstractmethod
    def bands(self) -> list[Band]: ...

    def told(self, bands: list[Band]) -> tuple[str, str]:
        return as_read(bands)

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        bands = self.bands()
        if (fight := hero.fight) is None:
            # Not even Undo gives out a hero's id twice.
            fight, hero = Fight(id=f"own-{hero.next_id}"), hero.replace(next_id=hero.next_id + 1)
        fight = reduce(Fight.joined_by, bands, fight)
        names, figures = self.told(bands)
        faced = tuple(FoesFaced(count=size, foe=kind) for size, kind in bands)
        return Outcome(hero.replace(fight=fight), f"Faced {names}", figures, events=faced)


class AddFoes(GivenFoes, AddingFoes):
    """Begin a fight, or add to it, from a `line` such as `4 ghouls HD 3, AC 7`, or from `kinds`."""


class EnterFoes(FoeForm, AddingFoes):
    """The same as `add_foes`, field by field. Left out, the `bonus` equals the HD."""

    def bands(self) -> list[Band]:
        return [self.band()]


class _FoeAction(FightAction):
    foe: PartId

    @abstractmethod
    def change(self, fight: Fight, foe: FightFoe) -> tuple[Fight, str]: ...

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = self.fight_of(hero)
        after, summary = self.change(fight, fight.foe(self.foe))
        return Outcome(hero.replace(fight=after if after.foes else None), summary)


class WoundFoe(_FoeAction):
    """Take HD off one foe. Nothing goes on to the next."""

    amount: HitDice = 1

    def change(self, fight: Fight, foe: FightFoe) -> tuple[Fight, str]:
        if not foe.left:
            raise Refusal(f"{foe.name} has fallen already.")
        after = fight.struck([Blow(foe.id, self.amount)])
        left = after.foe(foe.id).left
        return after, f"Wounded {foe.name}: {left} HD left" if left else f"Felled {foe.name}"


class HealFoe(_FoeAction):
    """Give HD back to one foe, even a fallen one."""

    amount: HitDice = 1

    def change(self, fight: Fight, foe: FightFoe) -> tuple[Fight, str]:
        if foe.left == foe.kind.hd:
            raise Refusal(f"{foe.name} is unhurt.")
        after = fight.struck([Blow(foe.id, -self.amount)])
        return after, f"Healed {foe.name}: {after.foe(foe.id).left} HD left"


class RenameFoe(_FoeAction):
    """Give one foe a name of its own."""

    name: Name

    def change(self, fight: Fight, foe: FightFoe) -> tuple[Fight, str]:
        return fight.put(foe.replace(name=self.name)), f"Renamed {foe.name} as {self.name}"


class SendOffFoe(_FoeAction):
    """Have one foe flee or yield, or with `back` return to the fight."""

    back: bool = False

    def change(self, fight: Fight, foe: FightFoe) -> tuple[Fight, str]:
        if not foe.left:
            raise Refusal(f"{foe.name} has fallen already.")
        verb = "came back" if self.back else "fled"
        return fight.put(foe.replace(fled=not self.back)), f"{foe.name} {verb}"


class RemoveFoe(_FoeAction):
    """Take a foe off the list, as if it had never come. With the last, the fight goes too."""

    def change(self, fight: Fight, foe: FightFoe) -> tuple[Fight, str]:
        return fight.without(foe), f"Removed {foe.name} from the fight"
