"""The parties' side of `characters.party_seam`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from rules.parts.foes import Blow, Fight
from traitsheet.characters.models import Character, Entry
from traitsheet.characters.party_seam import Event, Membership
from traitsheet.parties import calls, fight, log
from traitsheet.parties.access import visible_members
from traitsheet.parties.foes import EndSharedFight
from traitsheet.parties.models import Member, Party


class Place:
    def __init__(self, member: Member, others: list[Member]) -> None:
        self._member = member
        self._others = others
        self.referee = member.party.signature
        self.consents_widely = member.consents_widely

    @cached_property
    def events(self) -> list[Event]:
        return log.beside_a_sheet(self._member.party, self._others)

    @cached_property
    def call(self) -> calls.Call | None:
        return calls.unanswered(self._member)

    @cached_property
    def fight(self) -> Fight | None:
        return _under_way(self._member.party)

    @cached_property
    def has_attacked(self) -> bool:
        now, party = self.fight, self._member.party
        return now is not None and self._member.pk in fight.have_attacked(party, now.round)

    @cached_property
    def last_fight(self) -> Event | None:
        ends = self._member.party.entries.filter(verb=EndSharedFight.verb())
        if joined_at := self._member.joined_at:
            ends = ends.filter(at__gte=joined_at)
        ended = ends.order_by("pk").last()
        return log.as_event(ended) if ended else None


def _under_way(party: Party) -> Fight | None:
    shown = fight.shown(party)
    return shown if shown.foes else None


class SharedFight:
    def __init__(self, party: Party | None) -> None:
        self._party = party
        self._member: Member | None = None

    def as_faced_by(self, character: Character) -> Fight | None:
        # Joining another party takes a hero out of this one without its lock.
        self._member = visible_members().filter(party=self._party, character=character).first()
        return _under_way(self._party) if self._party and self._member else None

    def add_blows(self, blows: Sequence[Blow], entry: Entry) -> None:
        assert self._party
        fight.add_blows(self._party, blows, self._member, entry)


@cache
def _with_each_member(field: str) -> QuerySet[Character, Any]:
    """A row for each member of a character's party. Built once, since every poll filters it."""
    return Character.objects.values_list(
        field,
        "membership__party",
        "membership__party__name",
        "membership__consents",
        "membership__party__version",
        "membership__party__members",
        "membership__party__members__character__version",
    )


class Parties:
    def read_with_membership(self, character: Q, field: str) -> tuple[Any, Membership | None]:
        rows = _with_each_member(field).filter(character)
        if not rows:
            return None, None
        value, party_id, name, consents, party_version, *_ = rows[0]
        if party_id is None:
            return value, None
        *_, member_ids, hero_versions = zip(*rows, strict=True)
        # A hero's version only rises, and one who joins has the highest id so far.
        version = f"{party_version}.{len(rows)}.{max(member_ids)}.{sum(hero_versions)}"
        return value, Membership(party_id, name, consents, version)

    @contextmanager
    def locked_fight(self, hero_id: str) -> Iterator[SharedFight]:
        parties = Party.objects.filter(members__character=hero_id)
        with transaction.atomic():
            yield SharedFight(parties.select_for_update(of=["self"]).first())

    def place_of(self, character: Character) -> Place | None:
        table = visible_members().filter(party__members__character=character)
        members = table.select_related("party", "character").defer(
            "character__notes", "character__reading", "character__state", "character__receipts"
        )
        own = next((member for member in members if member.character_id == character.id), None)
        return Place(own, [member for member in members if member != own]) if own else None
