"""May this visitor see or change this hero? If not, there is no such hero: the answer is 404."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player
from traitsheet.accounts.visitors import visitor_key
from traitsheet.characters import store
from traitsheet.characters.models import Character, Shelf
from traitsheet.lib.prepared import Prepared


def _own(hero_id: str, key_digest: str) -> QuerySet[Character]:
    return Character.objects.filter(id=hero_id, player__keys=key_digest)


def _shared(token: str) -> QuerySet[Character]:
    return Character.objects.exclude(shelf=Shelf.DELETED).filter(share_token=token)


_OWN = Prepared(_own)
_OWN_LOCKED = Prepared(lambda id_, key: _own(id_, key).select_for_update(of=["self"]))
_OWN_VERSION = Prepared(lambda id_, key: _own(id_, key).values_list("version"))
_SHARED = Prepared(_shared)
_SHARED_VERSION = Prepared(lambda token: _shared(token).values_list("version"))


def _found(character: Character | None) -> Character:
    if character is None:
        raise Http404
    return character


def owned(request: HttpRequest, hero_id: str) -> Character:
    return _found(_OWN.one(hero_id, digest(visitor_key(request))))


@contextmanager
def changing(request: HttpRequest, hero_id: str) -> Iterator[Character]:
    """The visitor's own character, locked for the length of the block."""
    key = digest(visitor_key(request))
    with transaction.atomic():
        # On PostgreSQL, a hero that a merge moved while this waited for it is missed once.
        yield _found(_OWN_LOCKED.one(hero_id, key) or _OWN_LOCKED.one(hero_id, key))


def owned_by(player: Player, hero_id: str) -> Character:
    return get_object_or_404(player.characters, id=hero_id)


@contextmanager
def changing_by(player: Player, hero_id: str) -> Iterator[Character]:
    """As `changing`, for a player who is known by something other than a cookie."""
    try:
        with store.locked(player.characters.filter(id=hero_id)) as character:
            yield character
    except Character.DoesNotExist:
        raise Http404 from None


def shared(token: str) -> Character:
    return _found(_SHARED.one(token))


def own_version(request: HttpRequest, hero_id: str) -> object:
    return _OWN_VERSION.value(hero_id, digest(visitor_key(request)))


def shared_version(token: str) -> object:
    return _SHARED_VERSION.value(token)
