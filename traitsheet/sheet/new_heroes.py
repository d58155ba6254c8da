"""The ways that a hero comes to be, which the pages and the API share."""

import random
from typing import Any, NamedTuple

from django.db import transaction

from rules.base import limits
from rules.hero import Hero
from rules.ideas import random_hero
from rules.notation import read_hero
from rules.parts.house_rules import HouseRules
from rules.refusals import Refusal
from rules.story import heirs
from traitsheet.accounts.models import Player
from traitsheet.characters import lineage, rows, store
from traitsheet.characters.models import Character
from traitsheet.journal import roster
from traitsheet.journal.growth import hero_at
from traitsheet.portraits import storage
from traitsheet.sharing.public import public_hero


class StartingHero(NamedTuple):
    """`summary` is the first line of the history. `reading` says how a typed hero was read."""

    hero: Hero
    summary: str
    portrait: bytes | None = None
    notes: str = ""
    reading: dict[str, Any] | None = None
    people_and_threads: tuple[roster.Noted, ...] = ()
    predecessor_id: str = ""

    @transaction.atomic
    def give_to(self, player: Player, key: str | None) -> Character:
        """A repeat of the same key gives the same character."""
        columns = {"notes": self.notes, "reading": self.reading}
        character = store.create(player, self.hero, self.summary, key=key, **columns)
        if self.portrait and not character.portrait_tag:
            storage.save_portrait(character, self.portrait)
        if not character.roster_tag:
            roster.fill(character, self.people_and_threads)
        if self.predecessor_id and not character.lineage_follows:
            lineage.link(character, self.predecessor_id)
        return character


def empty(rules: HouseRules) -> StartingHero:
    return StartingHero(Hero(rules=rules), "Started a new hero")


def empty_for_party(rules: HouseRules) -> StartingHero:
    return StartingHero(Hero(rules=rules), "Started a new hero under a party’s rules")


def drawn_at_random(rules: HouseRules) -> StartingHero:
    return StartingHero(random_hero(rules, random.Random()), "Drew a random hero")


def from_text(text: str) -> StartingHero:
    reading = read_hero(text)
    report = reading.model_dump(mode="json", include={"lines", "remarks"}, exclude_defaults=True)
    return StartingHero(reading.hero, "Read a pasted hero", notes=reading.notes, reading=report)


def duplicate(original: Character, at: int | None) -> StartingHero:
    """`at` is the number of a past milestone."""
    hero, suffix = rows.load(original), " (copy)"
    if at is not None:
        if not (past := hero_at(original, at)):
            raise Refusal("That moment was undone, or is not in the history.")
        hero, suffix = past[1], f" (level {past[1].level})"
    copy = hero.replace(name=hero.title[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix)
    portrait = storage.portrait_bytes(original)
    return StartingHero(
        copy,
        f"Copied from {hero.title}",
        portrait,
        original.notes,
        people_and_threads=roster.noted(original),
    )


def successor(predecessor: Character, bequest: heirs.Bequest) -> StartingHero:
    hero = rows.load(predecessor)
    passed_on = (one for one in roster.noted(predecessor) if one.kind == "person" or not one.closed)
    return StartingHero(
        heirs.successor(hero, bequest),
        f"Took up the story of {hero.title}",
        people_and_threads=tuple(passed_on),
        predecessor_id=predecessor.id,
    )


def from_shared(original: Character) -> StartingHero:
    portrait = storage.portrait_bytes(original)
    return StartingHero(public_hero(rows.load(original)), "Copied from a shared sheet", portrait)
