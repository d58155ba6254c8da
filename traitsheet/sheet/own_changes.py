"""A player's change to their own hero, with the locks that it needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest

from rules.actions import Action, Outcome, perform
from rules.dice import Dice
from rules.fights.shared import Step, take_step
from rules.hero import Hero
from rules.parts.foes import Blow
from traitsheet.characters import access, party_seam, rows, store
from traitsheet.characters.changes.base import Change
from traitsheet.characters.changes.pipeline import apply_change
from traitsheet.characters.models import Character, Entry
from traitsheet.journal import recaps

Adjustment = Callable[[Hero, Action], Action]


@contextmanager
def changed(
    request: HttpRequest,
    hero_id: str,
    read_change: Callable[[], Change],
    adjust: Adjustment = lambda hero, action: action,
    **how: Any,
) -> Iterator[tuple[Character, Entry | None]]:
    """The hero, still locked, and the entry. `how` is as for `apply_change`.

    `adjust` fits an action to the hero as they are when its turn comes.
    """

    def alone(hero: Hero, action: Action, dice: Dice | None) -> Outcome:
        outcome = perform(hero, adjust(hero, action), dice)
        return recaps.completed(character, action, outcome)

    with access.changing(request, hero_id) as character:
        change = read_change()
        if not isinstance(change, Step) or rows.load(character).fight:
            yield character, apply_change(character, change, performer=alone, **how)
            return
    # With no fight of their own, it may be the party's, whose lock comes before the hero's.
    with (
        party_seam.parties().locked_fight(hero_id) as shared,
        access.changing(request, hero_id) as character,
    ):
        yield character, _strike(character, change, shared, adjust, how)


def erase(request: HttpRequest, hero_id: str) -> None:
    """It settles the hero's blows in their party's fight, so that is locked first."""
    with party_seam.parties().locked_fight(hero_id), access.changing(request, hero_id) as character:
        store.erase(character)


def _strike(
    character: Character,
    step: Step,
    shared: party_seam.SharedFight,
    adjust: Adjustment,
    how: dict[str, Any],
) -> Entry | None:
    # None unless the step is taken now, and in the party's fight.
    blows: tuple[Blow, ...] | None = None

    def at_the_table(hero: Hero, action: Action, dice: Dice | None) -> Outcome:
        nonlocal blows
        fight, action = shared.as_faced_by(character), adjust(hero, action)
        if fight is None or hero.fight or not hero.in_play:
            return perform(hero, action, dice)
        assert isinstance(action, Step)
        outcome, blows = take_step(hero, fight, action, dice)
        return outcome

    entry = apply_change(character, step, performer=at_the_table, **how)
    if entry and blows is not None:
        shared.add_blows(blows, entry)
    return entry
