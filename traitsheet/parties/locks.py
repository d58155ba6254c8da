"""A party is locked before any hero, and several heroes in the order of their ids."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from rules.refusals import Refusal
from traitsheet.characters.models import Character, Shelf
from traitsheet.parties.models import Member, Party

GONE = "That hero is no longer in the party."


@contextmanager
def locked_party(party: Party) -> Iterator[Party]:
    with transaction.atomic():
        fresh = Party.objects.select_for_update().filter(pk=party.pk).first()
        if fresh is None:
            raise Refusal("This party has been disbanded.")
        yield fresh


@contextmanager
def locked_member(member: Member) -> Iterator[Member]:
    """Read again with its hero locked, so that a hero who has just left gets no gift."""
    with transaction.atomic():
        character = Character.objects.select_for_update().filter(pk=member.character_id).first()
        fresh = Member.objects.filter(pk=member.pk).select_related("party").first()
        if character is None or fresh is None:
            raise Refusal(GONE)
        fresh.character = character
        yield fresh


def lock_members(party: Party) -> list[Member]:
    """All but the deleted heroes of a locked party, in the order of their cards."""
    heroes = Character.objects.filter(membership__party=party).exclude(shelf=Shelf.DELETED)
    locked = {hero.pk: hero for hero in heroes.order_by("pk").select_for_update(of=["self"])}
    members = list(party.members.filter(character__in=locked).order_by("pk"))
    for member in members:
        member.character = locked[member.character_id]
    return members
