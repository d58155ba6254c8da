"""What a party's page knows: the public side of each hero, the log and the fight."""

from functools import cached_property
from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from rules.hero import Hero
from rules.parts.traits import Trait
from traitsheet.accounts.keys import digest
from traitsheet.characters import rows
from traitsheet.characters.models import Shelf
from traitsheet.characters.party_seam import Event
from traitsheet.lib.links import Link, link_to
from traitsheet.lib.numerals import whole_number
from traitsheet.live.panels import Panels
from traitsheet.parties import calls, fight, fight_context, foe_attacks, log
from traitsheet.parties.access import Seat
from traitsheet.parties.models import Member
from traitsheet.sharing.public import public_hero

# In a form, in place of a member's id.
EVERYONE = "everyone"


class Card(NamedTuple):
    id: int
    hero: Hero
    portrait: str
    consents: bool
    consents_widely: bool
    # Empty unless the visitor is a referee who may read them.
    traits: tuple[Trait, ...]
    call: calls.Call | None
    retired: bool
    # The address of the sheet, for the hero's own player only.
    sheet: str


def version(seat: Seat) -> str:
    """Differs whenever the page would."""
    heroes = [(member.pk, member.character.version, seat.owns(member)) for member in seat.members]
    secret = seat.party.secret_version if seat.is_referee else None
    return digest(repr((seat.party.version, secret, heroes)))[:16]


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
        may_read = self.is_referee and member.allows_wide_changes
        portrait = reverse("party_portrait", args=[member.party_id, member.pk])
        return Card(
            id=member.pk,
            hero=public_hero(hero),
            portrait=character.portrait_tag and f"{portrait}?v={character.portrait_tag}",
            consents=member.allows_changes,
            consents_widely=member.allows_wide_changes,
            traits=hero.archetypes + hero.regular_traits if may_read else (),
            call=calls.unanswered(member),
            retired=character.shelf == Shelf.RETIRED,
            sheet=reverse("hero", args=[character.id]) if self._seat.owns(member) else "",
        )

    @property
    def chosen(self) -> Card | None:
        """The card that a dialog is about, if its hero is still here."""
        wanted = whole_number(self._view.get("member"))
        return next((card for card in self.cards if card.id == wanted), None)

    @property
    def to_everyone(self) -> bool:
        return self._view.get("member") == EVERYONE

    @cached_property
    def log(self) -> list[Event]:
        return log.of_party(self._seat.party, self._seat.members, secrets=self.is_referee)

    @cached_property
    def fight(self) -> fight_context.SeenFight:
        return fight_context.seen(self._seat.party, is_referee=self.is_referee)

    @property
    def chosen_foe(self) -> fight_context.SeenFoe | None:
        """The foe that the referee's dialog is about, if it is still in the fight."""
        wanted = whole_number(self._view.get("part")) if self.is_referee else None
        return next((foe for foe in self.fight.foes if foe.id == wanted), None)

    @property
    def chosen_hidden_foe(self) -> fight_context.SeenFoe | None:
        wanted = whole_number(self._view.get("part"))
        hidden = (foe for kind in self.fight.hidden for foe in kind.foes)
        return next((foe for foe in hidden if foe.id == wanted), None)

    @cached_property
    def standing(self) -> list[Card]:
        active = (card for card in self.cards if not card.retired)
        return [card for card in active if card.hero.in_play and card.hero.hp]

    @cached_property
    def yet_to_attack(self) -> list[Card]:
        done = fight.have_attacked(self._seat.party, self.fight.round)
        return [card for card in self.standing if card.id not in done]

    @cached_property
    def open_to_attack(self) -> list[Card]:
        return [card for card in self.standing if card.consents]

    def usual_target(self, foe_id: int) -> int:
        return foe_attacks.usual_target(foe_id, [card.id for card in self.open_to_attack])

    @cached_property
    def invite(self) -> Link | None:
        path = reverse("join", args=[self._seat.party.invite_token])
        return link_to(self._request, path) if self.is_referee else None
