"""The few queries that every tap makes, compiled once.

The ORM takes some ten times as long to build one of these as the database takes to run it.
Whatever would not give the ORM's result raises `NeedsTheOrm`.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.models import Model, QuerySet, signals
from django.db.models.deletion import Collector
from django.db.transaction import TransactionManagementError

_M = TypeVar("_M", bound=Model)


class NeedsTheOrm(Exception):
    """This query or write cannot be prepared."""


class _Compiled(NamedTuple):
    sql: str
    parameters: Sequence[Any]
    # For each parameter, which of the caller's values goes there, if one does.
    places: list[int | None]
    converters: dict[int, Any]

    def filled(self, values: Sequence[str]) -> list[Any]:
        pairs = zip(self.parameters, self.places, strict=True)
        return [fixed if place is None else values[place] for fixed, place in pairs]


class Prepared(Generic[_M]):
    """`build` makes the query from its text values, which it must only compare with columns."""

    def __init__(self, build: Callable[..., QuerySet[_M, Any]]) -> None:
        self._build = build
        # Escaping, trimming or a change of case would alter these, and so be noticed.
        self._placeholders = [f" <Value {n}> %_\\ " for n in range(build.__code__.co_argcount)]

    @cached_property
    def _query(self) -> QuerySet[_M, Any]:
        return self._build(*self._placeholders)

    @cached_property
    def _compiled(self) -> _Compiled:
        compiler = self._query.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if compiler.has_extra_select:
            raise NeedsTheOrm(f"The query's order adds columns to its rows: {sql}")
        marks = self._placeholders
        places = [marks.index(p) if p in marks else None for p in parameters]
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiled = _Compiled(sql, parameters, places, converters)
        for sample in ([""] * len(marks), [str(n) for n in range(len(marks))]):
            wanted = self._build(*sample).query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
            if (wanted[0], list(wanted[1])) != (sql, compiled.filled(sample)):
                raise NeedsTheOrm(f"The query alters its values, or varies between calls: {sql}")
        return compiled

    def rows(self, *values: str) -> list[Any]:
        if len(values) != len(self._placeholders) or not all(isinstance(v, str) for v in values):
            raise TypeError(f"The query takes {len(self._placeholders)} values, all of them text.")
        connection = connections[DEFAULT_DB_ALIAS]
        if self._query.query.select_for_update and not connection.in_atomic_block:
            raise TransactionManagementError("A query that locks rows needs a transaction.")
        compiled = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(compiled.sql, compiled.filled(values))
            rows: list[Any] = cursor.fetchall()
        if not compiled.converters:
            return rows
        rows = [list(row) for row in rows]
        for at, (steps, column) in compiled.converters.items():
            for convert in steps:
                for row in rows:
                    row[at] = convert(row[at], column, connection)
        return list(map(tuple, rows))

    def value(self, *values: str) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(*values)), None)

    @cached_property
    def _object_fields(self) -> tuple[str, ...]:
        query = self._query.query
        if (
            not query.default_cols
            or query.deferred_loading[0]
            or query.select_related
            or query.annotation_select
            or query.extra_select
            or self._query._prefetch_related_lookups  # type: ignore[attr-defined]
        ):
            raise NeedsTheOrm("`one` needs a query of whole objects, with nothing added.")
        return tuple(field.attname for field in self._query.model._meta.concrete_fields)

    def one(self, *values: str) -> _M | None:
        """The first object, or None."""
        model, names = self._query.model, self._object_fields
        objects = (model.from_db(DEFAULT_DB_ALIAS, names, row) for row in self.rows(*values))
        return next(objects, None)


def _quoted(name: object) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(str(name))


def _fields(model: type[Model], names: Sequence[str]) -> list[Any]:
    fields = [model._meta.get_field(name) for name in names]
    if not fields or any(field not in model._meta.local_concrete_fields for field in fields):
        raise NeedsTheOrm(f"Name one or more of the columns of {model.__name__}, not {names}.")
    return fields


def _require_plain_save(model: type[Model]) -> None:
    listened_to = signals.pre_save.has_listeners(model) or signals.post_save.has_listeners(model)
    if listened_to or model.save is not Model.save or model._meta.parents:
        raise NeedsTheOrm(f"Saving a {model.__name__} does more than write one row.")


@cache
def _insert_statement(model: type[Model]) -> tuple[str, list[Any]]:
    _require_plain_save(model)
    meta = model._meta
    fields: list[Any] = [field for field in meta.concrete_fields if field is not meta.pk]
    if meta.pk is not meta.auto_field or any(field.db_returning for field in fields):
        raise NeedsTheOrm(f"The database must choose the key of a {model.__name__}, and no more.")
    columns = ", ".join(_quoted(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    table, key = _quoted(meta.db_table), _quoted(meta.pk.column)
    return f"INSERT INTO {table} ({columns}) VALUES ({places}) RETURNING {key}", fields


@cache
def _update_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    _require_plain_save(model)
    meta, fields = model._meta, _fields(model, names)
    if meta.pk in fields:
        raise NeedsTheOrm(f"The key of a {model.__name__} cannot be updated.")
    changes = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    table, key = _quoted(meta.db_table), _quoted(meta.pk.column)
    return f"UPDATE {table} SET {changes} WHERE {key} = %s", [*fields, meta.pk]


@cache
def _delete_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    if not Collector(DEFAULT_DB_ALIAS).can_fast_delete(model):  # type: ignore[arg-type]
        raise NeedsTheOrm(f"Other rows or signals depend on a {model.__name__}.")
    fields = _fields(model, names)
    matching = " AND ".join(f"{_quoted(field.column)} = %s" for field in fields)
    return f"DELETE FROM {_quoted(model._meta.db_table)} WHERE {matching}", fields


def _values_to_save(row: Model, fields: list[Any], *, adding: bool) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    # As in `save`: takes the keys of related objects, and refuses one that is not saved.
    if related := [field for field in fields if field.is_relation]:
        row._prepare_related_fields_for_save("save", None if adding else related)  # type: ignore[attr-defined]
    return [field.get_db_prep_save(field.pre_save(row, adding), connection) for field in fields]


def insert(row: Model) -> None:
    """`row.save()`, for a new row with an automatic key."""
    sql, fields = _insert_statement(type(row))
    if row.pk is not None:
        raise NeedsTheOrm(f"This {type(row).__name__} has a key already.")
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _values_to_save(row, fields, adding=True))
        ((row.pk,),) = cursor.fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """`row.save(update_fields=names)`."""
    sql, fields = _update_statement(type(row), names)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _values_to_save(row, fields, adding=False))
        if not cursor.rowcount:
            raise DatabaseError(f"There is no {type(row).__name__} {row.pk} to update.")


def delete(model: type[Model], **columns: str | int) -> None:
    """`model.objects.filter(**columns).delete()`, for rows that no others refer to."""
    sql, fields = _delete_statement(model, tuple(columns))
    if None in columns.values():
        raise NeedsTheOrm("A prepared delete cannot match None.")
    connection = connections[DEFAULT_DB_ALIAS]
    pairs = zip(fields, columns.values(), strict=True)
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_value(value, connection) for field, value in pairs])
