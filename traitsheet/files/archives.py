"""All that a player has, as a zip of hero files and their tables."""

import io
import re
import zipfile
from contextlib import suppress
from typing import NamedTuple

from traitsheet.accounts.models import Player
from traitsheet.characters.rows import Erased
from traitsheet.characters.store import HEROES_PER_PLAYER
from traitsheet.files import tables_file
from traitsheet.files.exporting import export, higher_limit_for, importable_bytes
from traitsheet.files.format import TABLES_PATH

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]')
# File systems allow 255 bytes, and a character takes up to four.
_LONGEST_NAME = 50


class Part(NamedTuple):
    """The heroes whose ids are from `first` and below `stop`. An empty bound is no bound.

    However the heroes change between downloads, the parts of one list leave none out.
    """

    first: str = ""
    stop: str = ""
    higher_limit: int | None = None

    def holds(self, hero_id: str) -> bool:
        return self.first <= hero_id and (not self.stop or hero_id < self.stop)


def file_stem(name: str) -> str:
    return re.sub(r"[/\\]", "-", name)[:_LONGEST_NAME].strip(". ") or "Unnamed hero"


def parts_of(player: Player) -> list[Part]:
    """One zip, or several if one would be too large to import. An outsize hero has their own."""
    firsts, sizes, count = [""], [len(tables_file.write(player) or b"")], 0
    for hero_id in sorted(player.characters.values_list("id", flat=True)):
        with suppress(Erased):
            size = len(export(hero_id))
            if sizes[-1] and (sizes[-1] + size > importable_bytes() or count == HEROES_PER_PLAYER):
                firsts.append(hero_id)
                sizes.append(0)
                count = 0
            sizes[-1] += size
            count += 1
    return list(map(Part, firsts, [*firsts[1:], ""], map(higher_limit_for, sizes)))


def zipped(player: Player, part: Part) -> bytes:
    heroes = player.characters.order_by("updated_at", "id").values_list("id", "name")
    held = [(hero_id, name) for hero_id, name in heroes if part.holds(hero_id)]
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for place, (hero_id, name) in enumerate(held, 1):
            stem = _NOT_IN_A_FILE_NAME.sub("_", file_stem(name))
            with suppress(Erased):
                archive.writestr(f"{place:03} {stem}.json", export(hero_id))
        if not part.first and (tables := tables_file.write(player)):
            archive.writestr(TABLES_PATH, tables)
    return file.getvalue()
