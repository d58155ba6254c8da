"""The two saves of a caster who spends their last HP: one for the spell, one for the caster."""

from typing import Literal

from rules.actions import Action, Outcome
from rules.dice import Dice
from rules.events import SavesSplit, SpellSettled
from rules.hero import Hero
from rules.parts.magic import LastSaves
from rules.parts.picks import Pick
from rules.play.checks import ONE_OFF, Picking, Trial
from rules.refusals import Refusal
from rules.sheet.net import net, standing_picks, still_held

WAKING_HP = 1


def usual_save_picks(hero: Hero) -> tuple[Pick, ...]:
    """The spell's trait, and what applies to every roll."""
    magic = [Pick(part=hero.casting.trait)] if hero.casting else []
    return still_held(hero, (*magic, *standing_picks(hero)))


def _due(hero: Hero) -> LastSaves:
    if not hero.last_saves:
        raise Refusal("No spell is waiting for its saves.")
    return hero.last_saves


def _settled(hero: Hero, *, spell: bool, caster: bool) -> Outcome:
    after = hero.with_hp(max(hero.hp, WAKING_HP)) if caster else hero
    fate = SpellSettled(works=spell, caster_wakes=caster)
    summary = f"{fate.words} with {after.hp} HP" if caster else fate.words
    return Outcome(after.replace(last_saves=None), summary, events=(fate,))


class RollLastSaves(Picking):
    """Roll both saves. Two like results settle it; else `give_success` is next."""

    phase = "play"
    topic = "roll"

    def trial(self, hero: Hero) -> Trial:
        picked = net(hero, self.all_picks(hero))
        return Trial(picked.plus(ONE_OFF, self.modifier), _due(hero).dc, hero.level)

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if (due := _due(hero)).rolled:
            raise Refusal("The saves are rolled. Give the success to the spell or to the caster.")
        trial = self.trial(hero)
        rolls = trial.roll(dice, "First save"), trial.roll(dice, "Second save")
        first, second = (bool(roll.success) for roll in rolls)
        if first == second:
            result = _settled(hero, spell=first, caster=first)
        else:
            after = hero.replace(last_saves=due.replace(rolled=True))
            split = "One success, for the spell or for the caster"
            result = Outcome(after, split, events=(SavesSplit(),))
        return result._replace(
            summary="Saves for the last spell", detail=result.summary, rolls=rolls
        )


class GiveSuccess(Action):
    """Give the save that succeeded `to` the spell or the caster. The other takes the failure."""

    phase = "play"
    to: Literal["spell", "caster"]

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not _due(hero).rolled:
            raise Refusal("Roll the two saves first.")
        return _settled(hero, spell=self.to == "spell", caster=self.to == "caster")
