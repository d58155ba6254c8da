"""What was sent to be imported: a hero file, or a zip of them."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import NamedTuple

from django.conf import settings

from rules.refusals import Refusal
from traitsheet.characters.store import HEROES_PER_PLAYER
from traitsheet.files.format import MEGABYTE, TABLES_PATH

_ZIP_SIGNATURE = b"PK"
_LISTED_FILE_SIGNATURE = b"PK\1\2"
# Room for the folders and hidden files that a desktop adds.
_MOST_LISTED_FILES = 20_000
_TOO_MANY = f"A zip can hold at most {HEROES_PER_PLAYER} heroes."


class File(NamedTuple):
    """`name` is empty for a file that came by itself."""

    name: str
    content: bytes


def most_bytes() -> int:
    return int(settings.IMPORT_MEGABYTES * MEGABYTE)


def too_large(size: int | None = None) -> str:
    value = f", to {math.ceil(size / MEGABYTE)}" if size else ""
    return (
        f"The file is too large. This server imports at most {settings.IMPORT_MEGABYTES:,} MB at "
        "a time, once unpacked. Unpack a zip and import its heroes one by one, or ask whoever runs "
        f"the server to raise the limit, TRAITSHEET_IMPORT_MB{value}."
    )


def is_tables_file(name: str) -> bool:
    return PurePosixPath(name).match(TABLES_PATH)


def unpacked(upload: bytes) -> list[File]:
    if len(upload) > most_bytes():
        raise Refusal(too_large())
    if not upload.startswith(_ZIP_SIGNATURE):
        return [File("", upload)]
    # Opening a zip lists its files in memory, and it could name a million.
    if upload.count(_LISTED_FILE_SIGNATURE) > _MOST_LISTED_FILES:
        raise Refusal(_TOO_MANY)
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(upload)) as archive:
        members = [one for one in archive.infolist() if not _is_clutter(one.filename)]
        if not members:
            raise Refusal("The zip holds no heroes.")
        if sum(not is_tables_file(one.filename) for one in members) > HEROES_PER_PLAYER:
            raise Refusal(_TOO_MANY)
        if (size := sum(one.file_size for one in members)) > most_bytes():
            raise Refusal(too_large(size))
        return [File(one.filename, _read(archive, one)) for one in members]


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Unpacks no more than the size that the zip claims. Other methods cannot be held to that."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("The zip uses an unusual compression. Make it again with Deflate.")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _is_clutter(name: str) -> bool:
    """Folders, and what macOS and Windows add to them."""
    last = PurePosixPath(name).name
    return name.endswith("/") or last.startswith(".") or last in ("Thumbs.db", "desktop.ini")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError) as error:
        raise Refusal("The zip is cut off or damaged. Download or copy it again.") from error
    except RuntimeError as error:
        raise Refusal("The zip is damaged, or has a password. Make it again with none.") from error
