"""Writes backups. Whichever the database, a backup is one SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django import db
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model

from traitsheet.commands import sqlite_files
from traitsheet.commands.copying import copy_rows
from traitsheet.commands.schema import Schema
from traitsheet.lib.failure import Failure, first_line


def new_path(label: str, folder: Path | None = None) -> Path:
    """A dated name that no file has, by default in the data folder's `backups`."""
    if folder is None:
        folder = settings.DATA_DIR / "backups"
        folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{label}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())


def models_to_back_up(schema: Schema) -> list[type[Model]]:
    """All but the secret key, with which a backup's holder could forge reset links."""
    return [model for model in schema.models() if model._meta.label != "accounts.SharedSecret"]


def write_backup(path: Path) -> None:
    try:
        with writing_atomically(path) as draft:
            if connection.vendor == "sqlite":
                sqlite_files.snapshot(Path(connection.settings_dict["NAME"]), draft)
            else:
                _copy_from_postgresql(draft)
    except (OSError, sqlite3.Error, db.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else first_line(error)
        raise Failure(f"Cannot back up to {path}: {cause}") from error


@contextmanager
def writing_atomically(path: Path) -> Iterator[Path]:
    """A private file that takes this name only once it is whole and on the disk."""
    with TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as scratch:
        draft = Path(scratch) / "draft"
        yield draft
        draft.chmod(0o600)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def _copy_from_postgresql(draft: Path) -> None:
    holds_its_own_locks = connection.in_atomic_block
    with transaction.atomic():
        if not holds_its_own_locks:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        schema = Schema()
        with sqlite_files.opened(draft, "default"):
            Schema().migrate(like=schema)
        with sqlite_files.opened(draft, "backup"), transaction.atomic("backup"):
            copy_rows(models_to_back_up(schema), "default", "backup")
