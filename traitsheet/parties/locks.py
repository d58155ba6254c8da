"""A party is locked before any hero, and several of either in the order of their ids.

That holds for whatever deletes a `Member` too, since its blows change.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from rules.refusals import Refusal
from traitsheet.characters import store
from traitsheet.characters.models import Character, Shelf
from traitsheet.parties.models import Member, Party

GONE = "That hero is no longer in the party."
_DISBANDED = "This party has been disbanded."


@contextmanager
def locked_party(party: Party) -> Iterator[Party]:
    with transaction.atomic():
        fresh = Party.objects.select_for_update().filter(pk=party.pk).first()
        if fresh is None:
            raise Refusal(_DISBANDED)
        yield fresh


@contextmanager
def locked_move(hero_id: str, to: Party) -> Iterator[tuple[Character, Party | None, Party]]:
    """The hero, the party that they are in, and the one that they are going to."""
    present = Member.objects.filter(character=hero_id).values_list("party", flat=True)
    while True:
        with transaction.atomic():
            wanted = Party.objects.filter(pk__in=[to.pk, *present.all()]).order_by("pk")
            parties = {party.pk: party for party in wanted.select_for_update()}
            if to.pk not in parties:
                raise Refusal(_DISBANDED)
            with store.locked(Character.objects.filter(pk=hero_id)) as character:
                now = present.first()
                if now is None or now in parties:
                    yield character, parties[now] if now else None, parties[to.pk]
                    return
            # They joined a third party while we waited. Let go, and lock that one.
            transaction.set_rollback(True)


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
