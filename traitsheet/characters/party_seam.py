"""All that a hero's pages ask of their party. The parties app lies above, and connects at start."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol

from django.db.models import Count, Max, QuerySet, Sum

from rules.dice.throws import Roll
from rules.parts.foes import Blow, Fight
from traitsheet.characters.models import Character, Entry

# Numbers that differ whenever the party, or any hero in it, has changed. With no party, the
# first is None.
Pulse = tuple[int | None, ...]


class Event(NamedTuple):
    """A line of a party's log. `by` signs a gift."""

    kind: Literal["roll", "gift", "undo", "referee"]
    id: int
    who: str
    at: datetime
    summary: str
    detail: str
    rolls: tuple[Roll, ...]
    standing: str
    verb: str
    own_dice: bool = False
    by: str = ""
    secret: bool = False


class CalledSave(Protocol):
    @property
    def dc(self) -> int: ...

    @property
    def about(self) -> str: ...


class Place(Protocol):
    """What one hero's player may see of their party."""

    referee: str
    consents_widely: bool

    @property
    def events(self) -> list[Event]:
        """The latest of the others, newest first."""

    @property
    def call(self) -> CalledSave | None: ...

    @property
    def fight(self) -> Fight | None:
        """With its secrets, so a page draws it only through `rules.fights.view`."""

    @property
    def has_attacked(self) -> bool:
        """In this round of that fight."""

    @property
    def last_fight(self) -> Event | None:
        """The summary of the fight that was last ended since the hero joined."""


class SharedFight(Protocol):
    """The fight of a locked party, if there is one."""

    def as_faced_by(self, character: Character) -> Fight | None:
        """Ask once the hero is locked too."""

    def add_blows(self, blows: Sequence[Blow], entry: Entry) -> None: ...


class Parties(Protocol):
    def place_of(self, character: Character) -> Place | None: ...

    def locked_fight(self, hero_id: str) -> AbstractContextManager[SharedFight]: ...


_parties: Parties


def connect(implementation: Parties) -> None:
    global _parties
    _parties = implementation


def parties() -> Parties:
    return _parties


def with_pulse(characters: QuerySet[Character], *fields: str) -> QuerySet[Character, Any]:
    """Rows of these fields and then the `Pulse`, in one query."""
    members = "membership__party__members"
    # A hero's version only rises, and one who joins has the highest id so far.
    return characters.values_list(*fields, "membership__party__version").annotate(
        Count(members), Max(members), Sum(f"{members}__character__version")
    )


def page_version(version: int, pulse: Pulse) -> str:
    """It starts with the hero's own version, which the story's script reads."""
    return str(version) if pulse[0] is None else ".".join(map(str, (version, *pulse)))
