"""Adding foes to a hero's own fight, and changing one by hand."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import reduce
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.plurals import singular
from rules.base.values import Line, Name, PartId, Prose, Score
from rules.dice import Dice
from rules.events import FoesFaced
from rules.fights.fighting import FightAction
from rules.fights.stat_attacks import DICE_OR_RANGE, read_attacks
from rules.fights.stat_lines import read_foes, refuse_ascending
from rules.hero import Hero
from rules.parts.foes import (
    USUAL_ATTACK,
    Band,
    Blow,
    Fight,
    FightFoe,
    FoeKind,
    HitDice,
    Morale,
    as_read,
)
from rules.refusals import Refusal


class AddingFoes(Action):
    phase = "play"

    @abstractmethod
    def bands(self) -> Sequence[Band]: ...

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        bands = self.bands()
        if (fight := hero.fight) is None:
            # Not even Undo gives out a hero's id twice.
            fight, hero = Fight(id=f"own-{hero.next_id}"), hero.replace(next_id=hero.next_id + 1)
        fight = reduce(Fight.joined_by, bands, fight)
        names, figures = as_read(bands)
        faced = tuple(FoesFaced(count=size, foe=kind) for size, kind in bands)
        return Outcome(hero.replace(fight=fight), f"Faced {names}", figures, events=faced)


class AddFoes(AddingFoes):
    """Begin a fight, or add to it, from stat lines: `4 ghouls HD 3, AC 7, +3, 2 x d4, ML 8`."""

    line: Prose

    def bands(self) -> Sequence[Band]:
        return read_foes(self.line)


class EnterFoes(AddingFoes):
    """The same as `add_foes`, field by field. Left out, the `bonus` equals the HD."""

    name: Name = "Foe"
    count: Annotated[int, Field(ge=1, le=limits.FOES)] = 1
    hd: HitDice
    ac: Score
    bonus: Score | None = None
    attacks: Line = USUAL_ATTACK
    morale: Morale | None = None

    def bands(self) -> Sequence[Band]:
        if self.attacks and not DICE_OR_RANGE.search(self.attacks):
            raise Refusal("Write the attacks as their dice, such as d8 or 2 x d4, d6.")
        refuse_ascending(self.ac)
        kind = FoeKind(
            name=singular(self.name) if self.count > 1 else self.name,
            hd=self.hd,
            ac=self.ac,
            bonus=self.hd if self.bonus is None else self.bonus,
            attacks=read_attacks(self.attacks),
            morale=self.morale,
        )
        return [Band(self.count, kind)]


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
