"""Hero files become new private heroes: all of them, or none."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction
from django.http import HttpRequest

from rules.hero import Hero
from rules.refusals import Refusal
from traitsheet.accounts import rates
from traitsheet.accounts.models import Player
from traitsheet.characters import rows, store
from traitsheet.characters.models import Character, Entry, OwnTable
from traitsheet.files import tables_file, uploads
from traitsheet.files.format import MEGABYTE
from traitsheet.files.reading import CheckedHero, read_hero_file
from traitsheet.journal import roster
from traitsheet.lib.refusals import TooMany
from traitsheet.portraits import storage

_SMALL_BYTES = 2 * MEGABYTE
# An import needs many times its size in memory, so a worker runs one large one at a time.
_large_import = threading.Lock()


class Upload(NamedTuple):
    heroes: list[CheckedHero]
    tables: list[OwnTable]


@contextmanager
def checked_upload(content: bytes, request: HttpRequest | None = None) -> Iterator[Upload]:
    """Check a hero file or a zip, storing nothing. It counts towards the rates of `request`."""
    files = uploads.unpacked(content)
    size = sum(len(file.content) for file in files)
    with _one_at_a_time() if size > _SMALL_BYTES else nullcontext():
        if request and size > max(_SMALL_BYTES, len(content)):
            # The bytes that were sent are counted already.
            rates.count(request, "large imports", (size - len(content)) // 1024)
        upload = Upload([], [])
        for file in files:
            with _naming_file(file.name):
                if uploads.is_tables_file(file.name):
                    upload.tables.extend(tables_file.read(file.content))
                else:
                    upload.heroes.append(read_hero_file(file.content))
        if request:
            rates.count(request, "new heroes", len(upload.heroes))
        yield upload


@transaction.atomic
def save_upload(upload: Upload, key: str | None, get_player: Callable[[], Player]) -> list[str]:
    """The ids of the new heroes, or of those already made with this key.

    `get_player` may make a guest, who is then not kept if the import fails. Like a merge, this can
    pass the limit on making heroes, or a merged player's zips would not fit.
    """
    player = store.locked_player(get_player())
    ids = []
    for place, checked in enumerate(upload.heroes):
        own_key = _creation_key(key, place, checked.file.hero) if key else None
        made = player.characters.filter(creation_key=own_key).first() if own_key else None
        ids.append((made or _create(player, checked, own_key)).id)
    tables_file.add_missing(player, upload.tables)
    return ids


def _creation_key(key: str, place: int, hero: Hero) -> str:
    # The hero is part of it, so that the same form can be sent with another file.
    digest = sha256(hero.model_dump_json().encode()).hexdigest()
    return sha256(f"{key} {place} {digest}".encode()).hexdigest()


def _create(player: Player, checked: CheckedHero, key: str | None) -> Character:
    file, entries, portrait = checked
    character = Character.objects.create(
        player=player,
        creation_key=key,
        notes=file.notes,
        shelf=file.shelf,
        redo=list(file.redo),
        version=entries[-1].number + 1,
        **file.lineage.columns,
    )
    rows.save(character, Hero(), file.hero)
    roster.fill(character, file.roster)
    if portrait:
        storage.save_portrait(character, portrait)
    for entry in entries:
        entry.character_id = character.id
    Entry.objects.bulk_create(entries, batch_size=500)
    return character


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if not _large_import.acquire(blocking=False):
        raise TooMany("large imports on this server", timedelta(minutes=1))
    try:
        yield
    finally:
        _large_import.release()


@contextmanager
def _naming_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        if not name:
            raise
        raise Refusal(f"In “{name[:100]}”: {why}") from why
