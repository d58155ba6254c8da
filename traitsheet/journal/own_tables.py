"""A player's own tables, which serve all of their heroes."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.base import limits
from rules.base.values import Line, Value, without_control_characters
from rules.refusals import Refusal
from rules.tables.account import Choices, Reading
from rules.tables.grid import MOST_COLUMNS
from rules.tables.reading import read_stored_table, read_table
from traitsheet.characters.models import OwnTable
from traitsheet.lib.folding import folded


class TableChoices(Value):
    """How to read a table. What is left out is left to the reader."""

    roll_column: Annotated[int, Field(ge=0, le=MOST_COLUMNS)] | None = Field(
        None, description="The column with the rolls or weights, from 1. With 0, there is none."
    )
    result_column: Annotated[int, Field(ge=1, le=MOST_COLUMNS)] | None = Field(
        None, description="The one column with the results, from 1."
    )
    heading: bool | None = Field(None, description="Whether the first row is a heading.")
    weights: bool | None = Field(None, description="Whether the numbers are weights.")

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(include=set(Choices._fields), exclude_none=True)

    def read(self, text: str) -> Reading:
        return read_table(text, Choices(**self.chosen()))


class PastedTable(TableChoices):
    name: Line = Field("", description="If empty, it is taken from the table’s heading.")
    text: Annotated[str, BeforeValidator(without_control_characters)] = Field(
        examples=["1-3 2d4 wolves\n4-5 a pedlar\n6 rain"]
    )

    def as_row(self, *, was_stored: bool = False) -> OwnTable:
        """Not yet stored. Refuses a text with a gap or other problem, unless it `was_stored`."""
        read = read_stored_table if was_stored else read_table
        reading = read(self.text, Choices(**self.chosen()))
        table = reading.sound_table()
        name = self.name or reading.name or f"{table.rows[0].text[:30]}…"
        return OwnTable(
            name=name, text=self.text, die=table.die, results=len(table.rows), choices=self.chosen()
        )


def reading_of(table: OwnTable) -> Reading:
    return read_stored_table(table.text, Choices(**table.choices))


def listed(player_id: int) -> list[OwnTable]:
    """By name, without their texts."""
    tables = OwnTable.objects.filter(player=player_id).defer("text")
    return sorted(tables, key=lambda table: (folded(table.name), table.pk))


def find(player_id: int, table_id: int) -> OwnTable | None:
    return OwnTable.objects.filter(player=player_id, pk=table_id).first()


def add(player_id: int, tables: list[OwnTable]) -> None:
    if OwnTable.objects.filter(player=player_id).count() + len(tables) > limits.TABLES:
        raise Refusal(f"A player can have at most {limits.TABLES} tables. Remove some first.")
    for table in tables:
        table.player_id = player_id
    OwnTable.objects.bulk_create(tables, batch_size=20)


def add_once(player_id: int, pasted: PastedTable, key: str | None) -> OwnTable:
    """A repeat of the key gives the same table."""
    if key and (made := OwnTable.objects.filter(player=player_id, creation_key=key).first()):
        return made
    table = pasted.as_row()
    table.creation_key = key
    add(player_id, [table])
    return table


def replace(table: OwnTable, pasted: PastedTable, revision: int | None) -> None:
    """With a `revision`, only if nobody has changed the table since."""
    new, rows = pasted.as_row(), OwnTable.objects.filter(pk=table.pk)
    if (new.name, new.text, new.choices) == (table.name, table.text, table.choices):
        return
    fields = {name: getattr(new, name) for name in ("name", "text", "choices", "die", "results")}
    rows = rows if revision is None else rows.filter(revision=revision)
    if not rows.update(**fields, revision=table.revision + 1):
        raise Refusal("This table was changed somewhere else meanwhile. Save again to replace it.")
