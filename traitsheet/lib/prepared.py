"""The few queries that every tap makes, compiled once.

The ORM takes some ten times as long to build one of these as the database takes to run it.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

_M = TypeVar("_M", bound=Model)


class _Compiled(NamedTuple):
    sql: str
    parameters: Sequence[Any]
    # For each parameter, which of the caller's values goes there, if one does.
    places: list[int | None]
    converters: dict[int, Any]


def _run(sql: str, parameters: Sequence[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


class Prepared(Generic[_M]):
    """`build` makes the query from its text values, which it must only compare with columns."""

    def __init__(self, build: Callable[..., QuerySet[_M, Any]]) -> None:
        self._build = build
        self._blanks = [f"<value {place}>" for place in range(build.__code__.co_argcount)]

    @cached_property
    def _query(self) -> QuerySet[_M, Any]:
        return self._build(*self._blanks)

    @cached_property
    def _compiled(self) -> _Compiled:
        compiler = self._query.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        places = [self._blanks.index(p) if p in self._blanks else None for p in parameters]
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return _Compiled(sql, parameters, places, converters)

    def rows(self, *values: str) -> list[Any]:
        sql, fixed, places, converters = self._compiled
        rows = _run(
            sql, [p if at is None else values[at] for p, at in zip(fixed, places, strict=True)]
        )
        if not converters:
            return rows
        connection, rows = connections[DEFAULT_DB_ALIAS], [list(row) for row in rows]
        for at, (steps, column) in converters.items():
            for convert in steps:
                for row in rows:
                    row[at] = convert(row[at], column, connection)
        return rows

    def value(self, *values: str) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(*values)), None)

    def one(self, *values: str) -> _M | None:
        """For a query of whole objects."""
        model = self._query.model
        return next(
            (model.from_db(DEFAULT_DB_ALIAS, _names(model), row) for row in self.rows(*values)),
            None,
        )


@cache
def _names(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _statement(model: type[Model], names: tuple[str, ...], new: bool) -> tuple[str, list[Any]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields: list[Any] = [field for field in meta.concrete_fields if field.attname in names]
    table, key = quote(meta.db_table), quote(str(meta.pk.column))
    columns = [quote(field.column) for field in fields]
    if new:
        blanks = ", ".join(["%s"] * len(fields))
        return (
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks}) RETURNING {key}",
            fields,
        )
    changes = ", ".join(f"{column} = %s" for column in columns)
    return f"UPDATE {table} SET {changes} WHERE {key} = %s", [*fields, meta.pk]


def _write(row: Model, names: tuple[str, ...], new: bool) -> list[Any]:
    sql, fields = _statement(type(row), names, new)
    connection = connections[DEFAULT_DB_ALIAS]
    return _run(sql, [f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields])


def insert(row: Model) -> None:
    """Like `row.save()` for a new row with an automatic id, but with no signals."""
    ((row.pk,),) = _write(row, _names(type(row))[1:], new=True)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    _write(row, names, new=False)


def delete(model: type[Model], **columns: str | int) -> None:
    """For rows that no others refer to."""
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    matching = " AND ".join(f"{quote(column)} = %s" for column in columns)
    _run(f"DELETE FROM {quote(model._meta.db_table)} WHERE {matching}", list(columns.values()))
