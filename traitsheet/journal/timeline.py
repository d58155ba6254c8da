"""The campaign, a row a session. What follows a session, up to the next, counts as part of it."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.events import Counted, of_kind
from rules.growth.ledger import strands
from rules.hero import Hero
from traitsheet.characters.models import Character
from traitsheet.journal.sessions import STANDING, STARTS, Session, sessions


class Raise(NamedTuple):
    """`before` is None for a new trait."""

    name: str
    before: int | None
    after: int


class Row(NamedTuple):
    """`xp` is what was gained, and `levels` are those reached."""

    session: Session
    xp: int
    levels: tuple[int, ...]
    raises: tuple[Raise, ...]


def timeline(character: Character, hero: Hero) -> list[Row]:
    """The sessions that have ended, the latest first, in at most two queries."""
    ended = sessions(character) if hero.session else []
    if not ended:
        return []
    openings = dict(_openings(character))
    closings = dict(zip(openings, [*openings.values(), hero][1:], strict=True))
    return [
        _row(one, openings.get(one.start, hero), closings.get(one.start, hero))
        for one in reversed(ended)
    ]


def _openings(character: Character) -> Iterator[tuple[int, Hero]]:
    """The hero as each session began, by the number of its first entry, in order."""
    starts = character.entries.filter(
        verb__in=(*STARTS, "log_session"), standing__in=STANDING, snapshot__isnull=False
    )
    rows = starts.order_by("number").values_list("number", "snapshot", "events")
    for number, snapshot, events in rows:
        hero = Hero.model_validate(snapshot)
        # A logged session's one entry holds the hero with its XP already given.
        for moved in of_kind(Counted, events):
            if moved.counter == "xp":
                hero = hero.replace(xp=moved.before)
        yield number, hero


def _row(session: Session, opening: Hero, closing: Hero) -> Row:
    levels = tuple(range(opening.level + 1, closing.level + 1))
    return Row(session, closing.xp - opening.xp, levels, tuple(_raises(opening, closing)))


def _raises(opening: Hero, closing: Hero) -> Iterator[Raise]:
    if (opening.traits, opening.two_weapon_rank) == (closing.traits, closing.two_weapon_rank):
        return
    for strand in strands(opening, closing):
        before, after = strand.value(opening), strand.value(closing)
        if after is not None and after > (before or 0):
            yield Raise(strand.name, before, after)
