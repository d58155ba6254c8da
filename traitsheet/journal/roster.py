"""A hero's people and threads. Their names are cached, so a tap does not read them.

They are rows outside `Hero`, so no patch or snapshot holds them.
"""

import re
import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.base import limits
from rules.base.values import Count, Name, Prose, Value
from rules.refusals import Refusal
from traitsheet.characters.models import Character, RosterItem
from traitsheet.lib.caches import MemoryCache
from traitsheet.lib.folding import folded
from traitsheet.lib.names import WORD, Calling, Names

Kind = Literal["person", "thread"]
Note = Annotated[Prose, Field(max_length=limits.ROSTER_NOTE_LENGTH)]
PLURALS = {"person": "people", "thread": "threads"}
_TITLES = re.compile(
    "the|old|young|little|big|sir|dame|lady|lord|king|queen|prince|princess|duke|captain|"
    "sergeant|doctor|master|mistress|brother|sister|father|mother|aunt|uncle|widow|saint|mrs"
)
_LONGEST_WITH_SHORT_FORM = 3


class Noted(Value):
    """A person or a thread."""

    kind: Kind
    name: Name
    note: Note = ""
    closed: bool = False


class Filed(Noted):
    """A person or a thread, with the sessions in which it was noted and closed, or 0."""

    noted_in: Count = 0
    closed_in: Count = 0


class Listed(NamedTuple):
    id: int
    kind: str
    name: str
    closed: bool


class Roster(NamedTuple):
    listed: tuple[Listed, ...]
    names: Names

    def still_open(self, kind: str) -> list[Listed]:
        return [one for one in self.listed if one.kind == kind and not one.closed]

    def has_person(self, name: str) -> bool:
        return any(one.name == name and one.kind == "person" for one in self.listed)


_NOBODY = Roster((), Names())
_rosters: MemoryCache[tuple[str, str], Roster] = MemoryCache(megabytes=4)


def roster_of(character_id: str, tag: str) -> Roster:
    """`tag` is the character's `roster_tag`."""
    if not tag:
        return _NOBODY
    if known := _rosters.get((character_id, tag)):
        return known
    rows = RosterItem.objects.filter(character=character_id).order_by("-pk")
    listed = tuple(map(Listed._make, rows.values_list(*Listed._fields)))
    return _rosters.put((character_id, tag), Roster(listed, Names.of(_callings(listed))))


def _callings(listed: tuple[Listed, ...]) -> list[Calling]:
    """A person also goes by their first name, if it is theirs alone."""
    callings, short = [], []
    for one in listed:
        typed = WORD.findall(one.name)
        if words := tuple(map(folded, typed)):
            callings.append(Calling(words, len(words) == 1 and typed[0][0].isupper(), one.id))
        if one.kind == "person" and 1 < len(words) <= _LONGEST_WITH_SHORT_FORM:
            first = next((word for word in typed if not _TITLES.fullmatch(folded(word))), "")
            if len(first) > 2 and first[0].isupper():
                short.append(Calling((folded(first),), True, one.id))
    uses = Counter(calling.words for calling in (*callings, *short))
    return callings + [calling for calling in short if uses[calling.words] == 1]


def mark_names_changed(character: Character) -> None:
    """After any change but to a note. The caller saves the character."""
    character.roster_tag = secrets.token_hex(8)


def refuse_too_many(kind: str, count: int) -> None:
    if count > limits.ROSTER:
        raise Refusal(f"A hero can have at most {limits.ROSTER} {PLURALS[kind]}.")


def noted(character: Character) -> tuple[Noted, ...]:
    """All of them, oldest first."""
    rows = character.roster.order_by("pk").values(*Noted.model_fields)
    return tuple(map(Noted.model_validate, rows)) if character.roster_tag else ()


def filed(character: Character) -> tuple[Filed, ...]:
    """As `noted`, for a file, which also has the hero's sessions."""
    rows = character.roster.order_by("pk").values(*Filed.model_fields)
    return tuple(map(Filed.model_validate, rows)) if character.roster_tag else ()


def fill(character: Character, items: Iterable[Noted]) -> None:
    """For a new character."""
    if rows := [RosterItem(character=character, **dict(item)) for item in items]:
        RosterItem.objects.bulk_create(rows)
        mark_names_changed(character)
        character.save(update_fields=["roster_tag"])
