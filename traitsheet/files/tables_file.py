"""A player's own tables, as a file of their zip."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base.values import Several, Value
from rules.refusals import Refusal, refusing_invalid
from rules.tables.account import Choices
from traitsheet.accounts.models import Player
from traitsheet.characters.models import OwnTable
from traitsheet.files.parsing import decoded
from traitsheet.journal import own_tables
from traitsheet.lib.json_size import has_more

# Far above the limit on making tables, which merges and imports can take a player past.
_MOST_TABLES = 10_000


class _TablesFile(Value):
    format: Literal["traitsheet-tables"] = "traitsheet-tables"
    version: Literal[1] = 1
    tables: Annotated[Several[own_tables.PastedTable], Field(max_length=_MOST_TABLES)]


def write(player: Player) -> bytes | None:
    tables = tuple(
        own_tables.PastedTable(name=one.name, text=one.text, **one.choices)
        for one in player.tables.order_by("pk")
    )
    file = _TablesFile.model_construct(tables=tables)
    return file.model_dump_json(indent=2, exclude_none=True).encode() if tables else None


def read(content: bytes) -> list[OwnTable]:
    if has_more(b",[{", content, than=8 * _MOST_TABLES):
        raise Refusal(f"A zip can hold at most {_MOST_TABLES:,} tables.")
    text = decoded(content)
    with refusing_invalid():
        file = _TablesFile.model_validate_json(text)
    return [_as_row(table) for table in file.tables]


def add_missing(player: Player, tables: list[OwnTable]) -> None:
    held = set(map(_identity, player.tables.all())) if tables else set()
    new = [row for row in tables if _identity(row) not in held]
    for row in new:
        row.player = player
    OwnTable.objects.bulk_create(new, batch_size=20)


def _identity(table: OwnTable) -> tuple[str, str, Choices]:
    return table.name, table.text, Choices(**table.choices)


def _as_row(table: own_tables.PastedTable) -> OwnTable:
    try:
        return table.as_row(was_stored=True)
    except Refusal as why:
        raise Refusal(f"The table “{table.name}” cannot be read. {why}") from why
