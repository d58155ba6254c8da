"""May this visitor see or change this party? If not, there is no such party: the answer is 404."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from rules.refusals import Refusal
from traitsheet.accounts.credentials import credential_of
from traitsheet.accounts.models import Player
from traitsheet.characters.models import Shelf
from traitsheet.parties.locks import GONE
from traitsheet.parties.models import Member, Party

_DELETED = Q(character__shelf=Shelf.DELETED)


@dataclass(frozen=True)
class Seat:
    """One player's place in a party, as its referee or with a hero in it."""

    party: Party
    members: list[Member]
    player_id: int

    @property
    def is_referee(self) -> bool:
        return self.party.referee_id == self.player_id

    def owns(self, member: Member) -> bool:
        return member.character.player_id == self.player_id

    def find(self, member_id: int | None) -> Member | None:
        return next((member for member in self.members if member.pk == member_id), None)


def visible_members() -> QuerySet[Member]:
    """Leaves out deleted heroes, who give their players no access until they are restored."""
    return Member.objects.exclude(_DELETED)


def parties_of(player: Player) -> QuerySet[Party]:
    joined = visible_members().filter(character__player=player).values("party")
    return Party.objects.filter(Q(referee=player) | Q(id__in=joined))


def seated(request: HttpRequest, party_id: str) -> Seat:
    """In two queries, since every open page asks every few seconds."""
    visitor = credential_of(request).players().values("pk")
    party = Party.objects.annotate(visitor=Subquery(visitor)).filter(id=party_id).first()
    if party is None:
        raise Http404
    # Read through the party, so that each member knows it without another query.
    members = party.members.exclude(_DELETED).select_related("character").order_by("pk")
    seat = Seat(party, list(members.defer("character__notes", "character__reading")), party.visitor)
    if not seat.is_referee and not any(map(seat.owns, seat.members)):
        raise Http404
    return seat


def refereed(seat: Seat) -> Party:
    if not seat.is_referee:
        raise Http404
    return seat.party


def _member_or_refusal(seat: Seat, member_id: int | None) -> Member:
    if member := seat.find(member_id):
        return member
    raise Refusal(GONE)


def refereed_member(seat: Seat, member_id: int | None) -> Member:
    refereed(seat)
    return _member_or_refusal(seat, member_id)


def own_member(seat: Seat, member_id: int | None) -> Member:
    member = _member_or_refusal(seat, member_id)
    if not seat.owns(member):
        raise Http404
    return member


def invited(invite: str) -> Party:
    return get_object_or_404(Party, invite_token=invite)
