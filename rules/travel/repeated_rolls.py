"""What the road's repeated rolls share, such as the picks that each remembers."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.actions import Action, Outcome
from rules.base.values import PartId
from rules.dice import Dice
from rules.dice.throws import Roll
from rules.hero import Condition, Hero, find
from rules.parts.picks import Pick
from rules.parts.tracks import Track
from rules.parts.traits import Side, Trait
from rules.refusals import Refusal
from rules.sheet.effects import conditions_in_play
from rules.sheet.net import Net, net, standing_picks, still_held


class Event(NamedTuple):
    """One thing that the road did to the hero, told in a sentence or two."""

    hero: Hero
    words: str = ""
    rolls: tuple[Roll, ...] = ()

    def as_outcome(self, summary: str) -> Outcome:
        return Outcome(self.hero, summary, self.words, self.rolls)


def tracked(hero: Hero, kind: str) -> tuple[Condition, ...]:
    return tuple(held for held in hero.conditions if held.track and held.track.kind == kind)


def track_of(condition: Condition, *kinds: str) -> Track:
    if condition.track is None or condition.track.kind not in kinds:
        raise Refusal(f"“{condition.name}” is not tracked as a {kinds[0]}.")
    return condition.track


def remembered_net(hero: Hero, picks: Iterable[Pick], *own: Pick) -> Net:
    """The net of what a track remembers, of what applies to every roll, and of its `own` picks."""
    return net(hero, (*standing_picks(hero), *still_held(hero, picks), *own))


def remembered(hero: Hero, picks: Iterable[Pick], part: int, side: Side) -> Pick | None:
    """The pick of that condition, or of that side of a trait."""
    trait = next((trait for trait in hero.traits if trait.id == part), None)
    for pick in picks:
        if pick.part == part and (not trait or trait.side_for(pick.side) == trait.side_for(side)):
            return pick
    return None


class RememberPick(Action):
    """Say whether a trait or condition applies to a `condition`'s rolls, or to a food `roll`."""

    phase = "play"
    condition: PartId | None = None
    roll: Literal["rations", "forage"] = "rations"
    part: PartId
    side: Side = "positive"
    on: bool = True
    how: Literal["full", "flip", "half", "bonus"] = "full"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        parts: tuple[Trait | Condition, ...] = (*hero.traits, *conditions_in_play(hero))
        part = find(parts, self.part, "trait or condition")
        name = hero.short_name(part) if isinstance(part, Trait) else part.name
        if self.condition is not None:
            held = hero.condition(self.condition)
            track = track_of(held, "hazard", "light", "starving")
            picks, about = self._changed(hero, track.picks), held.name
            hero = hero.put(held.replace(track=track.replace(picks=picks)))
        else:
            field = "picks" if self.roll == "rations" else "forage_picks"
            picks = self._changed(hero, getattr(hero.food, field))
            about = "the ration save" if self.roll == "rations" else "foraging"
            hero = hero.replace(food=hero.food.replace(**{field: picks}))
        how = f" ({self.how})" if self.on and self.how != "full" else ""
        verb = "Counted" if self.on else "Stopped counting"
        return Outcome(hero, f"{verb} {name}{how} for {about}")

    def _changed(self, hero: Hero, picks: tuple[Pick, ...]) -> tuple[Pick, ...]:
        old = remembered(hero, picks, self.part, self.side)
        kept = tuple(pick for pick in picks if pick != old)
        how = {} if self.how == "full" else {self.how: True}
        return (*kept, Pick(part=self.part, side=self.side, **how)) if self.on else kept
