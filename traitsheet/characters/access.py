"""May this visitor see or change this hero? If not, there is no such hero: the answer is 404."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player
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
    return get_object_or_404(Character.objects.exclude(shelf=Shelf.DELETED), share_token=token)


# Polls are most of what a server answers, and building an ORM query costs more than running it.
_OWN_VERSION = """SELECT version FROM characters_character JOIN accounts_playerkey
    USING (player_id) WHERE characters_character.id = %s AND digest = %s"""
_SHARED_VERSION = "SELECT version FROM characters_character WHERE share_token = %s AND shelf <> %s"


def own_version(request: HttpRequest, hero_id: str) -> int | None:
    return _version(_OWN_VERSION, hero_id, digest(visitor_key(request)))


def shared_version(token: str) -> int | None:
    return _version(_SHARED_VERSION, token, "deleted")


def _version(query: str, *values: str) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        row = cursor.fetchone()
    return row[0] if row else None
