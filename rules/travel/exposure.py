"""Hazards such as cold and thirst, and the saves, collapse and remedies that starving shares."""

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import Name, PartId, signed
from rules.dice import Dice
from rules.hero import Condition, Hero
from rules.parts.picks import Pick
from rules.parts.tracks import STARVING, Due, Severity, Track
from rules.play.checks import Trial
from rules.play.conditions import alarm, called, stepped
from rules.refusals import Refusal
from rules.travel.repeated_rolls import Event, remembered_net, track_of, tracked

HAZARD_DC = 9
STARVING_DC = 13
WHEN: dict[Due, str] = {"turn": "each turn", "day": "each day", "hand": "by hand"}


def _wearing(condition: Condition) -> Track:
    return track_of(condition, "hazard", "starving")


def next_save(hero: Hero, condition: Condition) -> Trial:
    track = _wearing(condition)
    if track.kind == "starving":
        dc = STARVING_DC - condition.value
    else:
        dc = HAZARD_DC + track.severity + track.rises
    return Trial(remembered_net(hero, track.picks, Pick(part=condition.id)), dc, hero.level)


def has_felled(hero: Hero, condition: Condition) -> bool:
    """A collapse lasts until the net is back above the limit."""
    if condition.track is None or not condition.track.collapsed:
        return False
    return next_save(hero, condition).net.total <= hero.rules.collapse_at


def warning(hero: Hero, condition: Condition) -> str:
    """Empty unless the hero has collapsed, or would at the next failure."""
    total = next_save(hero, condition).net.total
    if has_felled(hero, condition):
        return (
            f"Collapsed at net {signed(total)}: incapacitated, badly hurt or dead, as you decide."
        )
    if total - 1 <= hero.rules.collapse_at:
        return f"At net {signed(total)}, one more failure means collapse."
    return ""


def endure(hero: Hero, condition: Condition, dice: Dice) -> Event:
    roll = next_save(hero, condition).roll(dice, f"Save against {condition.name}")
    track = _wearing(condition)
    if track.kind == "hazard":
        track = track.after(roll.success, hero.rules)
    if not roll.success:
        condition = condition.replace(value=max(-limits.VALUE, condition.value - 1))
    felled = next_save(hero.put(condition), condition).net.total <= hero.rules.collapse_at
    track = track.replace(collapsed=felled and (track.collapsed or not roll.success))
    condition = condition.replace(track=track)
    hero = hero.put(condition)
    name = condition.name[:1].upper() + condition.name[1:]
    fate = "stays at" if roll.success else "worsens to"
    words = [f"{name} {fate} {signed(condition.value)} (next DC {next_save(hero, condition).dc})."]
    if not roll.success:
        words += [warning(hero, condition), alarm(condition) and f"{alarm(condition)}."]
    return Event(hero, " ".join(filter(None, words)), (roll,))


def relieve(hero: Hero, condition: Condition) -> Event:
    """One point off. Starving that is already at 0 is erased."""
    if _wearing(condition).kind == "starving" and condition.value == 0:
        return Event(hero.drop(condition), f"No longer {condition.name}.")
    eased = stepped(condition, 1)
    return Event(hero.put(eased), f"Eased {eased.name} to {signed(eased.value)}.")


def _terms(hero: Hero, hazard: Condition) -> str:
    track = _wearing(hazard)
    dc = next_save(hero, hazard).dc
    return f"Severity {track.severity}, checked {WHEN[track.due]}; next save DC {dc}"


class AddHazard(Action):
    """Face a hazard. A plain condition of that name becomes its condition."""

    phase = "play"
    name: Name
    severity: Severity = 1
    due: Due = "day"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        track = Track(kind="hazard", severity=self.severity, due=self.due)
        if self.name.casefold() == STARVING:
            raise Refusal("Starving has rules of its own. Add it as a condition, or track rations.")
        held = called(hero, self.name)
        if held is None:
            hero = hero.add(Condition(id=0, name=self.name, track=track))
            hazard = hero.conditions[-1]
        elif held.track:
            raise Refusal(f"“{held.name}” is already tracked. Change it, or use another name.")
        elif held.value > 0:
            raise Refusal(
                f"A hazard never rises above 0, and “{held.name}” is at {signed(held.value)}. "
                "Use another name."
            )
        else:
            hazard = held.replace(track=track)
            hero = hero.put(hazard)
        return Outcome(hero, f"Began tracking {hazard.name}", _terms(hero, hazard))


class ChangeHazard(Action):
    """Change a hazard's severity or when it is checked, or start its DC `afresh`."""

    phase = "play"
    condition: PartId
    severity: Severity | None = None
    due: Due | None = None
    afresh: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        hazard = hero.condition(self.condition)
        track = track_of(hazard, "hazard")
        track = track.replace(
            severity=self.severity or track.severity,
            due=self.due or track.due,
            rises=0 if self.afresh else track.rises,
        )
        hazard = hazard.replace(track=track)
        hero = hero.put(hazard)
        return Outcome(hero, f"Changed {hazard.name}", _terms(hero, hazard))


class SaveAgainstHazard(Action):
    """Make one hazard's save now."""

    phase = "play"
    topic = "roll"
    condition: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        hazard = hero.condition(self.condition)
        track_of(hazard, "hazard")
        return endure(hero, hazard, dice).as_outcome(f"Save against {hazard.name}")


class Remedy(Action):
    """Take a point off a hazard or, with food, off starving."""

    phase = "play"
    condition: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = hero.condition(self.condition)
        starving = _wearing(condition).kind == "starving"
        return relieve(hero, condition).as_outcome("Ate well" if starving else "Used a remedy")


def suffered(hero: Hero) -> tuple[Condition, ...]:
    return tuple(hazard for hazard in tracked(hero, "hazard") if hazard.value < 0)


class Recuperate(Action):
    """A good night's rest or a day of recuperation: a point off each hazard, none off starving."""

    phase = "play"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not suffered(hero):
            raise Refusal("No hazard is below 0, and only food helps against starving.")
        words = []
        for hazard in suffered(hero):
            hero, eased, _ = relieve(hero, hazard)
            words.append(eased)
        return Outcome(hero, "Recuperated", " ".join(words))
