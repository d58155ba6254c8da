"""Works on SQLite files other than the database in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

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


def snapshot(source: Path, target: Path) -> None:
    """Copy one moment of a database, with its write-ahead log, and keep no writer waiting."""
    address = f"{source.absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True, timeout=20)) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        database.execute("VACUUM INTO ?", [str(target)])
