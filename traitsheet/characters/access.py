"""May this visitor see or change this hero? If not, there is no such hero: the answer is 404."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from traitsheet.accounts.credentials import Secret, credential_of
from traitsheet.characters import party_seam
from traitsheet.characters.models import Character, Shelf
from traitsheet.lib.prepared import Prepared


class _OwnHeroQueries:
    """Each takes a hero's id and the digest of one kind of secret."""

    def __init__(self, kind: Secret) -> None:
        def own(hero_id: str, digest: str) -> QuerySet[Character]:
            return Character.objects.filter(id=hero_id, **{f"player__{kind}": digest})

        self.read = Prepared(own)
        self.lock = Prepared(lambda id_, digest: own(id_, digest).select_for_update(of=["self"]))
        self.version = Prepared(
            lambda id_, digest: party_seam.with_pulse(own(id_, digest), "version")
        )


def _shared(token: str) -> QuerySet[Character]:
    return Character.objects.exclude(shelf=Shelf.DELETED).filter(share_token=token)


_OWN = {kind: _OwnHeroQueries(kind) for kind in Secret}
_SHARED = Prepared(_shared)
_SHARED_VERSION = Prepared(lambda token: _shared(token).values_list("version"))


def _or_404(character: Character | None) -> Character:
    if character is None:
        raise Http404
    return character


def owned(request: HttpRequest, hero_id: str) -> Character:
    kind, digest = credential_of(request)
    return _or_404(_OWN[kind].read.one(hero_id, digest))


@contextmanager
def changing(request: HttpRequest, hero_id: str) -> Iterator[Character]:
    """The visitor's own character, locked for the length of the block."""
    kind, digest = credential_of(request)
    lock = _OWN[kind].lock
    with transaction.atomic():
        # Twice, since PostgreSQL misses a row that a merge moved while we waited for its lock.
        yield _or_404(lock.one(hero_id, digest) or lock.one(hero_id, digest))


def shared(token: str) -> Character:
    return _or_404(_SHARED.one(token))


def own_version(request: HttpRequest, hero_id: str) -> object:
    kind, digest = credential_of(request)
    found = _OWN[kind].version.rows(hero_id, digest)
    return party_seam.page_version(found[0][0], found[0][1:]) if found else None


def shared_version(token: str) -> object:
    return _SHARED_VERSION.value(token)
