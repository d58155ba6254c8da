"""May this visitor see or change this hero? If not, there is no such hero: the answer is 404."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from traitsheet.accounts.keys import digest
from traitsheet.accounts.visitors import visitor_key
from traitsheet.characters import store
from traitsheet.characters.models import Character, Shelf


def _own(request: HttpRequest, hero_id: str) -> QuerySet[Character]:
    return Character.objects.filter(id=hero_id, player__keys=digest(visitor_key(request)))


def owned(request: HttpRequest, hero_id: str) -> Character:
    return get_object_or_404(_own(request, hero_id).select_related("player"))


@contextmanager
def changing(request: HttpRequest, hero_id: str) -> Iterator[Character]:
    """The visitor's own character, locked for the length of the block."""
    try:
        with store.locked(_own(request, hero_id)) as character:
            yield character
    except Character.DoesNotExist:
        raise Http404 from None


def shared(token: str) -> Character:
    return get_object_or_404(Character.objects.exclude(shelf=Shelf.DELETED), share_token=token)
