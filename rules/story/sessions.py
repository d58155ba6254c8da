"""Game sessions, and what is left to do between them."""

from collections.abc import Iterator

from rules.actions import Action, Outcome
from rules.base.values import Count, counted, signed
from rules.dice import Dice
from rules.hero import Hero
from rules.refusals import Refusal


class StartSession(Action):
    """Start the next game session."""

    phase = "play"
    topic = "session"
    milestone = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.in_session:
            raise Refusal(f"Session {hero.session} is already under way.")
        hero = hero.replace(session=hero.session + 1, in_session=True)
        return Outcome(hero, f"Started session {hero.session}")


class EndSession(Action):
    """End the game session, and take `xp` for it."""

    phase = "play"
    topic = "session"
    milestone = True
    xp: Count = 0

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not hero.in_session:
            raise Refusal("No session is under way. Start one first.")
        hero = hero.replace(in_session=False, xp=hero.xp + self.xp)
        return Outcome(hero, f"Ended session {hero.session}")


def still_open(hero: Hero) -> list[str]:
    """What a returning player has yet to spend, fill or shake off."""
    things = [counted(hero.bank, "kept point")] if hero.bank else []
    things += [f"{held.name} {signed(held.value)}" for held in hero.conditions]
    if (empty := hero.ability_slots - len(hero.abilities)) > 0:
        things.append(counted(empty, "empty ability slot"))
    return things


def what_changed(opening: Hero, closing: Hero) -> Iterator[str]:
    """A sentence for each way in which the hero ends a session other than they began it."""
    if closing.level != opening.level:
        yield f"Level {opening.level} → {closing.level}."
    if closing.xp != opening.xp:
        yield f"XP {opening.xp} → {closing.xp}."
    if (closing.hp, closing.max_hp) != (opening.hp, opening.max_hp):
        yield f"HP {opening.hp}/{opening.max_hp} → {closing.hp}/{closing.max_hp}."
    old, new = _lists(opening), _lists(closing)
    for noun in old:
        yield from _compared(noun, old[noun], new[noun])
    if closing.two_weapon_rank != opening.two_weapon_rank:
        yield f"Two-weapon rank {opening.two_weapon_rank} → {closing.two_weapon_rank}."
    if closing.coin != opening.coin:
        yield f"Coin {opening.coin} → {closing.coin}."


# By id, so that a new wording is not taken for a loss and a gain: each part's name and number.
_Listed = dict[int, tuple[str, str]]


def _lists(hero: Hero) -> dict[str, _Listed]:
    return {
        "Traits": {trait.id: (hero.short_name(trait), trait.score) for trait in hero.traits},
        "Conditions": {held.id: (held.name, signed(held.value)) for held in hero.conditions},
        "Abilities": {ability.id: (ability.name, "") for ability in hero.abilities},
        "Gear": {item.id: (item.name, "") for item in hero.items},
    }


def _compared(noun: str, old: _Listed, new: _Listed) -> Iterator[str]:
    groups = {
        "gained": [" ".join(new[part]).strip() for part in new if part not in old],
        "changed": [
            f"{name} {old[part][1]} → {score}"
            for part, (name, score) in new.items()
            if part in old and old[part][1] != score
        ],
        "lost": [" ".join(old[part]).strip() for part in old if part not in new],
    }
    for how, parts in groups.items():
        if parts:
            yield f"{noun} {how}: {'; '.join(parts)}."
