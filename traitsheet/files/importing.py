"""Hero files become new private heroes: all of them, or none."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from hashlib import sha256
from typing import IO, NamedTuple

from django.db import connection
from django.http import HttpRequest

from rules.refusals import Refusal
from traitsheet.accounts import rates
from traitsheet.accounts.models import Player
from traitsheet.characters import store
from traitsheet.files import extras, reading, staging, uploads
from traitsheet.files.format import MEGABYTE
from traitsheet.files.spool import SpooledHero, new_spool
from traitsheet.lib.refusals import TooMany

_SMALL_BYTES = 2 * MEGABYTE
_BYTES_OF_ONE_IMPORT = 100 * MEGABYTE
# In each worker, one large import runs and one may wait. The other threads are left for play.
_places = threading.BoundedSemaphore(2)
_turn = threading.Lock()


class Upload(NamedTuple):
    """The sound contents of a file or a zip."""

    heroes: list[SpooledHero]
    extras: list[extras.Restore]


@contextmanager
def checked_upload(file: IO[bytes], request: HttpRequest | None = None) -> Iterator[Upload]:
    """Check a hero file or a zip, storing nothing. It counts towards the rates of `request`."""
    with uploads.opened(file) as members, new_spool() as spool:
        size = sum(member.size for member in members)
        if request and size > _BYTES_OF_ONE_IMPORT:
            rates.count(request, "imports", size // _BYTES_OF_ONE_IMPORT)
        with _large_import() if size > _SMALL_BYTES else nullcontext():
            upload = Upload([], [])
            for place, member in enumerate(members):
                with _blaming_file(member.name):
                    if member.extra:
                        upload.extras.append(member.extra.read(b"".join(member.chunks)))
                    else:
                        upload.heroes.append(hero := SpooledHero(spool, place))
                        reading.read(member.chunks, into=hero)
            if request:
                rates.count(request, "new heroes", len(upload.heroes))
            yield upload


def restore(
    upload: Upload, key: str | None, known: Player | None, hold: Callable[[], Player]
) -> list[str]:
    """The ids of the new heroes, or of those already made with this key.

    `known` is the player, if there is one yet. `hold` finds or makes them in the last transaction.
    Like a merge, this can pass the limit on making heroes, or a merged player's zips would not fit.
    """
    # The hero is part of the key, so that the same form can be sent with another file.
    keys = [
        sha256(f"{key} {place} {hero.digest}".encode()).hexdigest() if key else None
        for place, hero in enumerate(upload.heroes)
    ]
    made = _made_already(known, keys) if known else {}
    with staging.new_stage() as stage:
        ids = [
            made.get(own) or stage.add(hero, own)
            for hero, own in zip(upload.heroes, keys, strict=True)
        ]
        first_lot = next(iter(stage.lots()), [])
        with stage.writing():
            player = store.locked_player(hold())
            made = _made_already(player, keys)
            stage.give_to(player, first_lot)
            for restore_extra in upload.extras:
                restore_extra(player)
    return [made.get(own, id_) for own, id_ in zip(keys, ids, strict=True)]


def _made_already(player: Player, keys: list[str | None]) -> dict[str | None, str]:
    """The ids of heroes by their keys."""
    return dict(player.characters.filter(creation_key__in=keys).values_list("creation_key", "id"))


@contextmanager
def _large_import() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise TooMany("large imports on this server", timedelta(minutes=1))
    try:
        with _turn:
            yield
    finally:
        _places.release()
        # SQLite's prepared statements keep the last values that they were given.
        if not connection.in_atomic_block:
            connection.close()


@contextmanager
def _blaming_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        if not name:
            raise
        raise Refusal(f"In “{name[:100]}”: {why}") from why
