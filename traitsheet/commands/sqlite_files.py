"""Works on SQLite files other than the database in use."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path, PurePath
from urllib.parse import quote

from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper


@contextmanager
def opened(path: Path, alias: str) -> Iterator[None]:
    """Let Django reach the file by this alias. Migrations expect it to be "default"."""
    options = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    usual = connections[alias] if alias == "default" else None
    connections[alias] = DatabaseWrapper(connections.configure_settings(options)["default"], alias)
    try:
        yield
    finally:
        connections[alias].close()
        if usual:
            connections[alias] = usual
        else:
            del connections[alias]


def read_only(path: PurePath) -> sqlite3.Connection:
    # Not `as_uri`, which makes a Windows network path's server a host, and SQLite refuses that.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=ro"
    return sqlite3.connect(address, uri=True, timeout=20)


def snapshot(source: Path, target: Path) -> None:
    """Copy one moment of a database, with its write-ahead log, and keep no writer waiting."""
    with closing(read_only(source)) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        database.execute("VACUUM INTO ?", [str(target)])


def have_same_contents(one: Path, other: Path) -> bool:
    """Whether two backups have the same migrations and rows. False if either is damaged."""
    try:
        with closing(read_only(one)) as first, closing(read_only(other)) as second:
            return all(a == b for a, b in zip_longest(_contents(first), _contents(second)))
    except sqlite3.Error:
        return False


def _contents(database: sqlite3.Connection) -> Iterator[object]:
    # Without the times, which in a copy from PostgreSQL are those of the copying.
    yield from database.execute("SELECT app, name FROM django_migrations ORDER BY 1, 2")
    tables = database.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'django_migrations'"
    )
    for (table,) in sorted(tables):
        yield table
        yield from database.execute(f'SELECT * FROM "{table}" ORDER BY 1')
