"""All that a player has, as a zip of hero files and extras."""

import io
import re
import shutil
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from traitsheet.accounts.models import Player
from traitsheet.characters.models import Character, Entry, RosterItem
from traitsheet.characters.rows import Erased
from traitsheet.characters.store import HEROES_PER_PLAYER
from traitsheet.files import extras, uploads
from traitsheet.files.exporting import export
from traitsheet.files.sizes import characters_in

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]')
# File systems allow 255 bytes, and a character takes up to four.
_LONGEST_NAME = 50
_BYTES_OF_A_CHARACTER = 4
# Generous allowances for what is not measured: a hero's portrait and tables, and field names.
_HERO_OVERHEAD = 250_000
_ENTRY_OVERHEAD = 300


class Part(NamedTuple):
    """The heroes whose ids are from `first` and below `stop`. An empty bound is no bound.

    However the heroes change between downloads, the parts of one list leave none out.
    """

    first: str = ""
    stop: str = ""

    def holds(self, hero_id: str) -> bool:
        return self.first <= hero_id and (not self.stop or hero_id < self.stop)


def file_stem(name: str) -> str:
    return re.sub(r"[/\\]", "-", name)[:_LONGEST_NAME].strip(". ") or "Unnamed hero"


def parts_of(player: Player) -> list[Part]:
    """One zip, or several if one might be too large to import. An outsize hero has their own."""
    sizes = _characters_by_hero(player)
    firsts, count = [""], 0
    total = sum(len(extra.write(player) or b"") for extra in extras.EXTRAS.values())
    for hero_id in sorted(sizes):
        size = _BYTES_OF_A_CHARACTER * sizes[hero_id]
        if count and (total + size > uploads.most_bytes() or count == HEROES_PER_PLAYER):
            firsts.append(hero_id)
            count = total = 0
        count, total = count + 1, total + size
    return [Part(*bounds) for bounds in zip(firsts, [*firsts[1:], ""], strict=True)]


def _characters_by_hero(player: Player) -> dict[str, int]:
    sizes = dict(player.characters.values_list("id", characters_in(Character, _HERO_OVERHEAD)))
    for model in (Entry, RosterItem):
        rows = model.objects.filter(character__in=list(sizes))
        sized = rows.values_list("character", characters_in(model, _ENTRY_OVERHEAD))
        # Summed here: to group them, SQLite sorts whole rows, and each may hold a whole hero.
        for hero_id, size in sized.iterator():
            sizes[hero_id] += size
    return sizes


def write_zip(player: Player, part: Part, file: IO[bytes]) -> None:
    heroes = player.characters.order_by("updated_at", "id").values_list("id", "name")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        _add_heroes(archive, [(id_, name) for id_, name in heroes if part.holds(id_)])
        if not part.first:
            for name, extra in extras.EXTRAS.items():
                if (content := extra.write(player)) is not None:
                    archive.writestr(f"{extras.FOLDER}/{name}", content)


def _add_heroes(archive: zipfile.ZipFile, heroes: Sequence[tuple[str, str]]) -> None:
    for place, (hero_id, name) in enumerate(heroes, 1):
        stem = _NOT_IN_A_FILE_NAME.sub("_", file_stem(name))
        with suppress(Erased), export(hero_id) as content:
            member = zipfile.ZipInfo(f"{place:03} {stem}.json", time.gmtime()[:6])
            member.compress_type, member.file_size = (
                zipfile.ZIP_DEFLATED,
                content.seek(0, io.SEEK_END),
            )
            content.seek(0)
            with archive.open(member, "w") as packed:
                shutil.copyfileobj(content, packed)
