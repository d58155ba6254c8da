"""All of a player's heroes as a zip of hero files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from rules.refusals import Refusal
from traitsheet.accounts.models import Player
from traitsheet.characters.rows import Erased
from traitsheet.characters.store import HEROES_PER_PLAYER
from traitsheet.files import format
from traitsheet.files.exporting import export, to_bytes

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]')
# File systems allow 255 bytes, and a character takes up to four.
_LONGEST_NAME = 50
_TOO_MANY = f"A zip can hold at most {HEROES_PER_PLAYER} heroes."
_MEMBER_SIGNATURE = b"PK\x01\x02"


def file_stem(name: str) -> str:
    return re.sub(r"[/\\]", "-", name)[:_LONGEST_NAME].strip(". ") or "Unnamed hero"


def zips_of(player: Player) -> Iterator[bytes]:
    """One zip, or several if one would be too large to import."""
    members: dict[str, bytes] = {}
    # The rest is room for the zip's own records.
    room = most = format.ZIP_BYTES * 99 // 100
    for place, character in enumerate(player.characters.order_by("updated_at", "id"), 1):
        try:
            content = to_bytes(export(character))
        except Erased:
            continue
        if members and (len(content) > room or len(members) == HEROES_PER_PLAYER):
            yield _zipped(members)
            members, room = {}, most
        name = _NOT_IN_A_FILE_NAME.sub("_", file_stem(character.name))
        members[f"{place:03} {name}.json"] = content
        room -= len(content)
    yield _zipped(members)


def _zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def refuse_oversized(size: int) -> None:
    if size > format.ZIP_BYTES:
        raise Refusal(
            f"The zip is too large. It can hold at most {format.ZIP_BYTES // format.MEGABYTE} MB "
            "once unpacked. Unpack it, and import the heroes one at a time."
        )


def files_in(upload: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. Nothing is read far past the size limit of a hero."""
    # Opening a zip lists every member, and there could be millions. Some are only clutter.
    chunks = iter(lambda: upload.read(format.MEGABYTE), b"")
    if sum(chunk.count(_MEMBER_SIGNATURE) for chunk in chunks) > 10 * HEROES_PER_PLAYER:
        raise Refusal(_TOO_MANY)
    with _refusing_damage(), zipfile.ZipFile(upload) as archive:
        members = [one for one in archive.infolist() if not _is_clutter(one.filename)]
        if not members:
            raise Refusal("The zip holds no heroes.")
        if len(members) > HEROES_PER_PLAYER:
            raise Refusal(_TOO_MANY)
        refuse_oversized(sum(member.file_size for member in members))
        for member in members:
            # The other methods unpack without a bound.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal("The zip uses an unusual compression. Make it again with Deflate.")
            with archive.open(member) as file:
                content = file.read(min(member.file_size, format.HERO_BYTES) + 1)
            yield member.filename, content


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
