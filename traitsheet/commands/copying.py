"""Copies rows from one database to another, of either kind."""

from itertools import islice

from django import db
from django.db import connections
from django.db.models import Model

from traitsheet.lib.failure import Failure, first_line

_ROWS_AT_ONCE = 500


def copy_rows(models: list[type[Model]], source: str, target: str) -> None:
    """The caller holds a transaction on the target, so the order of tables does not matter.

    Django's own ways would not do: `dumpdata` rounds times, and `bulk_create` renews some.
    """
    for model in models:
        try:
            _copy_table(model, source, target)
        except (db.DataError, db.IntegrityError) as error:
            raise Failure(
                f"A row of {model._meta.db_table} cannot be copied ({first_line(error)}). "
                "No data was changed."
            ) from error
    connections[target].check_constraints()


def _copy_table(model: type[Model], source: str, target: str) -> None:
    connection = connections[target]
    quoted = connection.ops.quote_name
    fields = model._meta.concrete_fields
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({places})"
    stored = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    rows = (
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in stored.iterator(_ROWS_AT_ONCE)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)
