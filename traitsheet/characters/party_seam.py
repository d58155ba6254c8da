"""All that a hero's pages ask of their party. The parties app connects itself at start."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol

from django.db.models import Q

from rules.dice.throws import Roll
from rules.parts.foes import Blow, Fight
from traitsheet.characters.models import Character, Entry


class Membership(NamedTuple):
    party_id: str
    party_name: str
    consents: bool
    # Differs whenever the party, or any hero in it, has changed.
    version: str


class Event(NamedTuple):
    """A line of a party's log. `by` names the giver of a gift."""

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
    offline: bool = False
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
        """The other heroes' latest events, newest first."""

    @property
    def call(self) -> CalledSave | None: ...

    @property
    def fight(self) -> Fight | None:
        """Includes the referee's secrets, so draw it only through `rules.fights.view`."""

    @property
    def has_attacked(self) -> bool:
        """Whether the hero has attacked in this round of the party's fight."""

    @property
    def last_fight(self) -> Event | None:
        """The summary of the fight that was last ended since the hero joined."""


class SharedFight(Protocol):
    """The fight of a locked party, if there is one."""

    def as_faced_by(self, character: Character) -> Fight | None:
        """Call this only once the hero is locked too."""

    def add_blows(self, blows: Sequence[Blow], entry: Entry) -> None: ...


class Parties(Protocol):
    def read_with_membership(self, character: Q, field: str) -> tuple[Any, Membership | None]:
        """A field of the one character and its membership, in one query. None where absent."""

    def place_of(self, character: Character) -> Place | None: ...

    def locked_fight(self, hero_id: str) -> AbstractContextManager[SharedFight]: ...


_parties: Parties


def connect(implementation: Parties) -> None:
    global _parties
    _parties = implementation


def parties() -> Parties:
    return _parties


def page_version(version: int, membership: Membership | None) -> str:
    """It starts with the hero's own version, which the story's script reads."""
    return f"{version}.{membership.version}" if membership else str(version)
