"""What was sent to be imported, a hero file or a zip, as files to be read a little at a time."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from rules.refusals import Refusal
from traitsheet.characters.store import HEROES_PER_PLAYER
from traitsheet.files import extras
from traitsheet.files.format import MEGABYTE

_ZIP_SIGNATURE = b"PK"
_TOO_MANY = f"A zip can hold at most {HEROES_PER_PLAYER} heroes."
_LONGEST_DIRECTORY = 2 * MEGABYTE


class Member(NamedTuple):
    """`name` is empty for a file that came by itself, and `extra` is None for a hero."""

    name: str
    size: int
    chunks: Iterator[bytes]
    extra: extras.Extra | None = None


def most_bytes() -> int:
    return int(settings.IMPORT_MEGABYTES * MEGABYTE)


def too_large() -> str:
    return (
        f"The file is too large. This server imports at most {settings.IMPORT_MEGABYTES:,} MB at "
        "a time, once unpacked. Unpack a zip and import its heroes one by one, or ask whoever runs "
        "the server to raise the limit."
    )


class NamelessFileHandler(FileUploadHandler):
    """Django's own temporary file has a name, so a killed worker would leave it behind."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = TemporaryFile()  # noqa: SIM115 (Django closes it)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        # Only as much as shows that the file is too large.
        if start <= most_bytes():
            self.file.write(raw_data)

    def file_complete(self, file_size: int) -> "UploadedFile[bytes]":
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, self.content_type, file_size)


class _ShortReads(io.BufferedReader):
    """Opening a zip reads its directory whole and lists it, and it could name millions."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > _LONGEST_DIRECTORY:
            raise Refusal(_TOO_MANY)
        return super().read(size)


@contextmanager
def opened(upload: IO[bytes]) -> Iterator[list[Member]]:
    size = upload.seek(0, io.SEEK_END)
    _refuse_oversized(size)
    upload.seek(0)
    is_zip = upload.read(len(_ZIP_SIGNATURE)) == _ZIP_SIGNATURE
    upload.seek(0)
    if not is_zip:
        yield [Member("", size, _chunks(upload))]
        return
    with _ShortReads(upload) as guarded:  # type: ignore[arg-type]
        with _refusing_damage():
            archive = zipfile.ZipFile(guarded)
        with archive:
            yield _members(archive)


def _members(archive: zipfile.ZipFile) -> list[Member]:
    members = [
        Member(one.filename, one.file_size, _unpacked(archive, one), _extra(one))
        for one in archive.infolist()
        if not _is_clutter(one.filename)
    ]
    if not members:
        raise Refusal("The zip holds no heroes.")
    if sum(not member.extra for member in members) > HEROES_PER_PLAYER:
        raise Refusal(_TOO_MANY)
    if sum(member.size for member in members if member.extra) > extras.MOST_BYTES * len(
        extras.EXTRAS
    ):
        raise Refusal(f"The zip’s folder “{extras.FOLDER}” is too large.")
    _refuse_oversized(sum(member.size for member in members))
    return members


def _extra(member: zipfile.ZipInfo) -> extras.Extra | None:
    path = PurePosixPath(member.filename)
    return extras.EXTRAS.get(path.name) if path.parent.name == extras.FOLDER else None


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    # The other methods unpack without a bound.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("The zip uses an unusual compression. Make it again with Deflate.")
    with _refusing_damage(), archive.open(member) as file:
        yield from _chunks(file)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(MEGABYTE), b"")


def _refuse_oversized(size: int) -> None:
    if size > most_bytes():
        raise Refusal(too_large())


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
