"""A player's own tables, as a file of their zip."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from rules.base.values import Several, Value
from rules.refusals import Refusal, refusing_invalid
from traitsheet.accounts.models import Player
from traitsheet.characters.models import OwnTable
from traitsheet.journal import own_tables
from traitsheet.lib.json_size import has_more

# Far above the limit on making tables, which merges and imports can take a player past.
_MOST_TABLES = 10_000


class _TablesFile(Value):
    format: Literal["traitsheet-tables"] = "traitsheet-tables"
    version: Literal[1] = 1
    tables: Annotated[Several[own_tables.PastedTable], Field(max_length=_MOST_TABLES)]


def write(player: Player) -> bytes | None:
    stored = player.tables.order_by("pk").values("name", "text")
    tables = tuple(own_tables.PastedTable(**one) for one in stored)
    file = _TablesFile.model_construct(tables=tables)
    return file.model_dump_json(indent=2).encode() if tables else None


def read(content: bytes) -> Callable[[Player], None]:
    if has_more(b",[{", content, than=4 * _MOST_TABLES):
        raise Refusal(f"A zip can hold at most {_MOST_TABLES:,} tables.")
    with refusing_invalid():
        file = _TablesFile.model_validate_json(content.decode("utf-8-sig", "replace"))
    rows = list(map(_as_row, file.tables))

    def restore(player: Player) -> None:
        held = set(player.tables.values_list("name", "text"))
        new = [row for row in rows if (row.name, row.text) not in held]
        for row in new:
            row.player = player
        OwnTable.objects.bulk_create(new, batch_size=20)

    return restore


def _as_row(table: own_tables.PastedTable) -> OwnTable:
    try:
        return table.as_row()
    except Refusal as why:
        raise Refusal(f"The table “{table.name}” cannot be read. {why}") from why
