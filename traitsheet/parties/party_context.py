"""What a party's page knows: the public side of each hero, and their rolls. Nothing else."""

from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from rules.hero import Hero
from rules.play.gear import GainCoin, SpendCoin
from traitsheet.accounts.keys import digest
from traitsheet.characters import history, rows
from traitsheet.characters.models import Entry, Shelf
from traitsheet.characters.public import public_hero
from traitsheet.lib.links import Link, link_to
from traitsheet.lib.numerals import whole_number
from traitsheet.live.panels import Panels
from traitsheet.parties.access import Seat
from traitsheet.parties.models import Member

_LOG_LENGTH = 40


class Card(NamedTuple):
    id: int
    hero: Hero
    portrait: str
    consents: bool
    retired: bool
    # The address of the sheet, for the hero's own player only.
    sheet: str


class LoggedRoll(NamedTuple):
    who: str
    id: int
    at: datetime
    standing: str
    summary: str
    detail: str
    rolls: list[dict[str, Any]]
    own_dice: bool


def version(seat: Seat) -> str:
    """Differs whenever the page would."""
    heroes = [(member.pk, member.character.version, seat.owns(member)) for member in seat.members]
    return digest(repr((seat.party.version, seat.is_referee, heroes)))[:16]


class PartyContext:
    phase = "party"

    def __init__(self, request: HttpRequest, seat: Seat, view: QueryDict) -> None:
        self._request = request
        self._seat = seat
        self._view = view
        self.is_referee = seat.is_referee
        self.version = version(seat)

    @cached_property
    def panels(self) -> Panels:
        return Panels("parties/panels", overview=self, party=self._seat.party)

    @cached_property
    def cards(self) -> list[Card]:
        members = self._seat.members
        heroes = dict(rows.with_heroes([member.character for member in members]))
        return [
            self._card(one, heroes[one.character]) for one in members if one.character in heroes
        ]

    def _card(self, member: Member, hero: Hero) -> Card:
        character = member.character
        portrait = reverse("party_portrait", args=[member.party_id, member.pk])
        return Card(
            id=member.pk,
            hero=public_hero(hero),
            portrait=character.portrait_tag and f"{portrait}?v={character.portrait_tag}",
            consents=member.consents,
            retired=character.shelf == Shelf.RETIRED,
            sheet=reverse("hero", args=[character.id]) if self._seat.owns(member) else "",
        )

    @property
    def chosen(self) -> Card | None:
        """The card that a dialog is about, if its hero is still here."""
        wanted = whole_number(self._view.get("member"))
        return next((card for card in self.cards if card.id == wanted), None)

    @cached_property
    def log(self) -> list[LoggedRoll]:
        """The latest rolls that the heroes have made since they joined."""
        names = {card.id: card.hero.title for card in self.cards}
        entries = (
            Entry.objects.filter(
                character__membership__in=list(names),
                number__gt=F("character__membership__since"),
            )
            .exclude(rolls=[])
            .exclude(history.OF_THE_JOURNAL)
            # The purse is not on a hero's card.
            .exclude(verb__in=(GainCoin.verb(), SpendCoin.verb()))
            .order_by("-at", "-pk")
            .values_list("character__membership", *LoggedRoll._fields[1:])
        )
        return [LoggedRoll(names[member], *rest) for member, *rest in entries[:_LOG_LENGTH]]

    @cached_property
    def invite(self) -> Link | None:
        path = reverse("join", args=[self._seat.party.invite_token])
        return link_to(self._request, path) if self.is_referee else None
