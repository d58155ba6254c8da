"""Hero files become new private heroes: all of them, or none."""

import base64
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import IO, NamedTuple

from django.db import transaction
from pydantic_core import to_jsonable_python

from rules.refusals import Refusal
from traitsheet.accounts.models import Player
from traitsheet.characters import store
from traitsheet.characters.models import Character, Entry
from traitsheet.characters.portraits import restore_portrait
from traitsheet.files import archives, reading
from traitsheet.files.faults import fault
from traitsheet.files.format import HeroFile, HistoryEntry

_ZIP_SIGNATURE = b"PK"


class UploadedHero(NamedTuple):
    """A sound hero file, and its name if it came in a zip."""

    name: str
    file: HeroFile


def read_upload(upload: IO[bytes]) -> list[UploadedHero]:
    """Check a hero file or a zip of them. This is the slow half, and it holds no lock."""
    size = upload.seek(0, io.SEEK_END)
    upload.seek(0)
    is_zip = upload.read(len(_ZIP_SIGNATURE)) == _ZIP_SIGNATURE
    upload.seek(0)
    if not is_zip:
        reading.refuse_oversized(size)
        return [UploadedHero("", reading.read(upload.read()))]
    archives.refuse_oversized(size)
    found = []
    for name, content in archives.files_in(upload):
        with _blaming_file(name):
            found.append(UploadedHero(name, reading.read(content)))
    return found


@transaction.atomic
def restore(
    player: Player, found: Sequence[UploadedHero], key: str | None = None
) -> list[Character]:
    """The new characters, or those already made with this key."""
    Player.objects.select_for_update().get(pk=player.pk)
    characters = []
    for place, (name, file) in enumerate(found):
        # The hero is part of the key, so that the same form can be sent with another file.
        own_key = key and sha256(f"{key} {place} {file.hero!r}".encode()).hexdigest()
        made = player.characters.filter(creation_key=own_key).first() if own_key else None
        with _blaming_file(name):
            characters.append(made or _restore_one(player, file, own_key))
    return characters


def _restore_one(player: Player, file: HeroFile, key: str | None) -> Character:
    character = store.create(
        player, file.hero, "Imported from a file", key=key, notes=file.notes, shelf=file.shelf
    )
    if file.history:
        character.entries.all().delete()
        Entry.objects.bulk_create((_row(character, one) for one in file.history), batch_size=500)
        character.version, character.redo = file.history[-1].number, list(file.redo)
        store.save_new_version(character, "redo")
    if file.portrait is not None:
        try:
            restore_portrait(character, base64.b64decode(file.portrait, validate=True))
        except ValueError as error:
            raise fault(("portrait",), "must be an image in Base64") from error
        except Refusal as why:
            raise fault(("portrait",), f"is not valid: {why}") from why
    return character


def _row(character: Character, entry: HistoryEntry) -> Entry:
    return Entry(character_id=character.id, **to_jsonable_python(entry) | {"at": entry.at})


@contextmanager
def _blaming_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        if not name:
            raise
        raise Refusal(f"In “{name[:100]}”: {why}") from why
