"""Lights and darkness: lighting, burning down, and wind and rain."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import Line, PartId, signed
from rules.dice import DIFFICULTIES, Dice
from rules.hero import Condition, Hero
from rules.parts.tracks import Track
from rules.play.checks import Trial
from rules.play.conditions import called
from rules.refusals import Refusal
from rules.sheet.net import Net
from rules.travel.repeated_rolls import Event, remembered_net, track_of

SOURCES = {"torch": 1, "candle": 2, "mage_light": 2, "lantern": 3}
_NAMES = {"mage_light": "mage light", "spell": "light spell", "darkness": "magical darkness"}

_Category = Literal[9, 11, 13, 15, 17]


def _burning(light: Condition) -> Track:
    track = track_of(light, "light")
    if light.value < 0:
        raise Refusal("Darkness does not burn down or blow out. Clear it when it lifts.")
    return track


def light_check(light: Condition) -> Trial:
    track = _burning(light)
    ladder = [dc for dc in DIFFICULTIES.values() if dc >= track.first_dc] or [track.first_dc]
    return Trial(Net(), ladder[min(track.rises, len(ladder) - 1)])


def weather_check(hero: Hero, light: Condition) -> Trial:
    return Trial(remembered_net(hero, _burning(light).picks), light_check(light).dc)


def burn(hero: Hero, light: Condition, dice: Dice) -> Event:
    roll = light_check(light).roll(dice, f"Light check, {light.name}")
    if not roll.success and light.value == 0:
        return Event(hero.drop(light), f"The {light.name} goes out.", (roll,))
    track = _burning(light).after(roll.success, hero.rules)
    light = light.replace(value=light.value - (not roll.success), track=track)
    fate = "holds at" if roll.success else "dims to"
    words = f"The {light.name} {fate} {signed(light.value)} (next DC {light_check(light).dc})."
    return Event(hero.put(light), words, (roll,))


class AddLight(Action):
    """Light something. A spell or darkness has a `level`; a `steady` light does not burn down."""

    phase = "play"
    source: Literal["torch", "candle", "mage_light", "lantern", "spell", "darkness"] = "torch"
    name: Line = ""
    level: Annotated[int, Field(ge=1, le=limits.VALUE)] = 1
    steady: bool = False
    dc: _Category = 9

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        dark = self.source == "darkness"
        value = -self.level if dark else SOURCES.get(self.source, self.level)
        track = Track(
            kind="light",
            due="hand" if dark or self.steady else "turn",
            first_dc=self.dc,
            full=max(0, value),
        )
        name = wanted = self.name or _NAMES.get(self.source, self.source)
        copy = 1
        while (held := called(hero, name)) and held.track:
            copy += 1
            name = f"{wanted} ({copy})"
        if held:
            hero = hero.put(held.replace(value=value, track=track))
        else:
            hero = hero.add(Condition(id=0, name=name, value=value, track=track))
        return Outcome(hero, f"{'Entered' if dark else 'Lit'} {name} {signed(value)}")


class ChangeLight(Action):
    """Set a light's DC, or whether it `burns` down."""

    phase = "play"
    condition: PartId
    dc: _Category | None = None
    burns: bool | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        light = hero.condition(self.condition)
        track = _burning(light)
        if self.dc is not None:
            track = track.replace(first_dc=self.dc, rises=0)
        if self.burns is not None:
            track = track.replace(due="turn" if self.burns else "hand")
        light = light.replace(track=track)
        burning = "burns down" if track.due == "turn" else "does not burn down"
        detail = f"DC {light_check(light).dc}; it {burning}"
        return Outcome(hero.put(light), f"Changed {light.name}", detail)


class CheckLight(Action):
    """Make one light's check, without a turn passing."""

    phase = "play"
    topic = "roll"
    condition: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        light = hero.condition(self.condition)
        return burn(hero, light, dice).as_outcome(f"Light check, {light.name}")


class ShieldLight(Action):
    """Keep a light going in wind or rain: a check at its DC, with traits."""

    phase = "play"
    topic = "roll"
    condition: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        light = hero.condition(self.condition)
        label = f"Wind or rain, {light.name}"
        roll = weather_check(hero, light).roll(dice, label)
        if roll.success:
            return Outcome(hero, label, f"The {light.name} stays lit.", (roll,))
        return Outcome(hero.drop(light), label, f"The {light.name} goes out.", (roll,))
