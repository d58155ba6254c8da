"""The rolls and deeds that give a reason to raise each trait at a level-up."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.text import Truncator

from rules.base import limits
from rules.hero import Hero
from rules.story.sessions import session_told
from traitsheet.characters import history, rows
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.lib.caches import VersionCache
from traitsheet.lib.markdown import as_words

_MOST_DEEDS = 200


class Deed(NamedTuple):
    number: int
    reason: str
    traits: frozenset[int]
    since_last_level: bool
    # Tells apart the deeds of one logged session.
    place: int = 0


class TraitEvidence(NamedTuple):
    """`rolled` counts the rolls since the last level, by trait id. The newest deed is first."""

    rolled: Counter[int]
    deeds: tuple[Deed, ...]

    def deeds_of(self, trait: int) -> list[Deed]:
        return [deed for deed in self.deeds if trait in deed.traits]

    @property
    def deeds_of_no_trait(self) -> list[Deed]:
        return self.deeds_of_none_but(())

    def deeds_of_none_but(self, traits: Iterable[int]) -> list[Deed]:
        allowed = frozenset(traits)
        return [deed for deed in self.deeds if deed.traits <= allowed]


# The level-up form is drawn again at each keystroke, and a version never changes.
_backings: VersionCache[TraitEvidence] = VersionCache(megabytes=4)


def backing(character: Character, hero: Hero) -> TraitEvidence:
    stamp = rows.stamp(character)
    return _backings.get(stamp) or _backings.put(stamp, _read(character, hero))


def _read(character: Character, hero: Hero) -> TraitEvidence:
    done = character.entries.filter(standing=Standing.DONE)
    reached = done.filter(verb="level_up", action__level=hero.level).order_by("-number")
    since = reached.values_list("number", flat=True).first() or 0
    rolled: Counter[int] = Counter()
    for rolls in done.filter(number__gt=since, topic="roll").values_list("rolls", flat=True):
        rolled.update({part for roll in rolls for part in roll.get("parts", ())})
    held = frozenset(trait.id for trait in hero.traits)
    marked = history.lines(character).filter(deed=True).exclude(standing=Standing.UNDONE)
    deeds = (
        Deed(entry.number, reason, held.intersection(entry.deed_traits), entry.number > since)
        for entry in marked[:_MOST_DEEDS]
        if (reason := as_reason(entry))
    )
    logs = done.filter(verb="log_session").order_by("-number").values_list("number", "events")
    logged = (
        Deed(number, reason, frozenset(), number > since, place)
        for number, events in logs[:_MOST_DEEDS]
        for place, reason in enumerate(session_told(events).recap.deeds, 1)
    )
    newest_first = sorted((*deeds, *logged), key=lambda deed: -deed.number)
    return TraitEvidence(rolled, tuple(newest_first[:_MOST_DEEDS]))


def as_reason(entry: Entry) -> str:
    if entry.topic == "journal":
        words = as_words(entry.text)
    else:
        outcome = entry.rolls[0].get("outcome") if entry.rolls else ""
        words = f"{entry.summary} ({outcome.rstrip('.')})" if outcome else entry.summary
    return Truncator(words).chars(limits.NAME_LENGTH)[: limits.NAME_LENGTH]
