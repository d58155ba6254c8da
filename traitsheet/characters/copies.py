"""What a duplicate of a hero begins as."""

from rules import limits
from rules.hero import Hero
from rules.refusals import Refusal
from traitsheet.characters import rows
from traitsheet.characters.growth import hero_at
from traitsheet.characters.models import Character


def copy_of(original: Character, at: int | None = None) -> tuple[Hero, str]:
    """The copy, and the first line of its history. `at` is the number of a past milestone."""
    hero, suffix = rows.load(original), " (copy)"
    if at is not None:
        if not (past := hero_at(original, at)):
            raise Refusal("That moment was undone, or is not in the history.")
        hero, suffix = past[1], f" (level {past[1].level})"
    copy = hero.replace(name=hero.title[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix)
    return copy, f"Copied from {hero.title}"
