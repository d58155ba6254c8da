"""May this visitor see or change this hero? If not, there is no such hero: the answer is 404."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from traitsheet.accounts.credentials import credential_of
from traitsheet.characters import party_seam
from traitsheet.characters.models import Character, Shelf


def _own(request: HttpRequest, hero_id: str) -> Q:
    kind, digest = credential_of(request)
    return Q(id=hero_id, **{f"player__{kind}": digest})


def _shared(token: str) -> QuerySet[Character]:
    return Character.objects.exclude(shelf=Shelf.DELETED).filter(share_token=token)


def owned(request: HttpRequest, hero_id: str) -> Character:
    return get_object_or_404(Character, _own(request, hero_id))


@contextmanager
def changing(request: HttpRequest, hero_id: str) -> Iterator[Character]:
    """The visitor's own character, locked for the length of the block."""
    locking = Character.objects.filter(_own(request, hero_id)).select_for_update(of=["self"])
    with transaction.atomic():
        # Twice, since PostgreSQL misses a row that a merge moved while we waited for its lock.
        yield next(iter(locking), None) or get_object_or_404(locking)


def shared(token: str) -> Character:
    return get_object_or_404(_shared(token))


def own_version(request: HttpRequest, hero_id: str) -> str | None:
    version, membership = party_seam.parties().read_with_membership(
        _own(request, hero_id), "version"
    )
    return None if version is None else party_seam.page_version(version, membership)


def shared_version(token: str) -> int | None:
    return next(iter(_shared(token).values_list("version", flat=True)), None)
