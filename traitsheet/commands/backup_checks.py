"""Checks a backup and brings a copy of it up to date, before any database is touched."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django import db
from django.apps import apps
from django.db import connection

from traitsheet.commands import sqlite_files
from traitsheet.commands.schema import Schema
from traitsheet.lib.failure import Failure, first_line

_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def checked_copy(file: Path, folder: Path) -> Iterator[tuple[Path, str]]:
    """A scratch copy in the folder, and what it holds, in words."""
    try:
        with file.open("rb") as stream:
            header = stream.read(18)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}") from error
    if not header.startswith(_SQLITE_HEADER):
        raise _foreign(file)
    # SQLite would read a file that ends inside its last page as if the rest were zeros.
    page_size = int.from_bytes(header[16:]) or 1
    if file.stat().st_size % page_size:
        raise _unusable(file, ValueError("it ends in the middle of a page"))
    with TemporaryDirectory(dir=folder, prefix=".unfinished-") as scratch:
        copy = Path(scratch) / "copy"
        try:
            sqlite_files.snapshot(file, copy)
            with sqlite_files.opened(copy, "default"):
                contents = _bring_up_to_date(file)
        except (sqlite3.Error, db.Error) as error:
            raise _unusable(file, error) from error
        yield copy, contents


def _bring_up_to_date(file: Path) -> str:
    schema = Schema()
    if not schema.is_ours:
        raise _foreign(file)
    schema.refuse_if_newer(file)
    for model in schema.models():
        # Fails if a table or a column is missing.
        model._base_manager.first()
    connection.check_constraints()
    schema.migrate()
    heroes = apps.get_model("characters.Character").objects.count()
    return f"{heroes:,} {'hero' if heroes == 1 else 'heroes'}"


def _foreign(file: Path) -> Failure:
    return Failure(
        f"{file} is not a Traitsheet backup. Give a file that `traitsheet backup` made, "
        "unpacked if it was compressed."
    )


def _unusable(file: Path, error: Exception) -> Failure:
    code = getattr(error.__cause__ or error, "sqlite_errorname", "")
    disk_at_fault = code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANT", "SQLITE_READ"))
    trouble = "cannot be copied into the data folder" if disk_at_fault else "is cut off or damaged"
    return Failure(f"{file} {trouble} ({first_line(error)}). Nothing was restored.")
