"""Writes and reads the JSON of rows as bytes.

The ORM would encode it while holding SQLite's lock, and need twelve bytes for one emoji in each
of several copies.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import BinaryField, F, Field, Func, JSONField
from django.db.models.expressions import RawSQL
from pydantic_core import to_json

from traitsheet.characters.models import Entry

_FIELDS = {field.attname: field for field in Entry._meta.concrete_fields if not field.primary_key}
_JSON = {name for name, field in _FIELDS.items() if isinstance(field, JSONField)}
_ROW_BYTES = 2000


def encoded(columns: dict[str, Any]) -> dict[str, Any]:
    """Some columns of an entry, with those of JSON as bytes."""
    return {
        name: to_json(value) if name in _JSON and value is not None else value
        for name, value in columns.items()
    }


def size(row: dict[str, Any]) -> int:
    """Roughly what a row costs to write, as bytes."""
    return _ROW_BYTES + sum(len(value) for value in row.values() if isinstance(value, str | bytes))


def json_value(content: bytes) -> RawSQL:
    return RawSQL(_json_place(), [content])


def json_bytes(column: str) -> Func:
    is_sqlite = connection.vendor == "sqlite"
    sql = (
        "CAST(%(expressions)s AS BLOB)"
        if is_sqlite
        else "convert_to(%(expressions)s::text, 'UTF8')"
    )
    return Func(F(column), template=sql, output_field=BinaryField())


def entry_values(character_id: str, row: dict[str, Any]) -> list[Any]:
    """What `insert_entries` takes for an `encoded` entry."""
    given = row | {"character_id": character_id}
    given["at"] = connection.ops.adapt_datetimefield_value(row["at"])
    return [given[name] if name in given else _default(field) for name, field in _FIELDS.items()]


def insert_entries(rows: Sequence[list[Any]]) -> None:
    quoted = connection.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in _FIELDS.values())
    places = ", ".join(_json_place() if name in _JSON else "%s" for name in _FIELDS)
    with connection.cursor() as cursor:
        table = quoted(Entry._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", rows)


def _default(field: "Field[Any, Any]") -> Any:
    return encoded({field.attname: field.get_default()})[field.attname]


def _json_place() -> str:
    is_sqlite = connection.vendor == "sqlite"
    return "CAST(%s AS TEXT)" if is_sqlite else "convert_from(%s, 'UTF8')::jsonb"
