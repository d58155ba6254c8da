"""A data folder with a database of its own, for tests of the real commands."""

import json
import os
import secrets
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.server import PATIENCE, Server, own_environment, run_traitsheet

POSTGRESQL = os.environ.get("DATABASE_URL", "")
FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied)"
    " VALUES ('characters', '9999_wings', '2040-01-01')"
)
needs_sqlite = pytest.mark.skipif(bool(POSTGRESQL), reason="It is about SQLite alone.")


class Place:
    def __init__(self, folder, url=""):
        self.folder, self.url = folder, url
        self.file = folder / "traitsheet.sqlite3"

    def attempt(self, *arguments):
        return run_traitsheet(*arguments, "--data-dir", self.folder, DATABASE_URL=self.url)

    def run(self, *arguments):
        result = self.attempt(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def refusal(self, *arguments):
        result = self.attempt(*arguments)
        assert result.returncode == 1, result.stdout + result.stderr
        (line,) = result.stderr.splitlines()
        return line

    def server(self, *options, **variables):
        return Server(self.folder, *options, DATABASE_URL=self.url, **variables)

    def migrate_back(self, app, migration):
        subprocess.run(
            [sys.executable, Path(__file__).parents[2] / "manage.py", "migrate", app, migration],
            env=own_environment(TRAITSHEET_DATA_DIR=self.folder, DATABASE_URL=self.url),
            capture_output=True,
            check=True,
            timeout=PATIENCE,
        )

    def sql(self, statement):
        return in_postgresql(self.url, statement) if self.url else in_sqlite(self.file, statement)

    def kept(self, label):
        return sorted(self.folder.glob(f"backups/{label}-*.sqlite3"))


def in_sqlite(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def in_postgresql(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


@contextmanager
def new_place(folder, options=""):
    """On a new database beside the one at DATABASE_URL, or else on SQLite."""
    if not POSTGRESQL:
        yield Place(folder)
        return
    name = f"traitsheet_{secrets.token_hex(4)}"
    in_postgresql(POSTGRESQL, f"CREATE DATABASE {name} {options}")
    try:
        yield Place(folder, urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl())
    finally:
        in_postgresql(POSTGRESQL, f"DROP DATABASE {name} WITH (FORCE)")


def rows_in(file):
    """Every table of a SQLite file that has rows, but for the database's own bookkeeping."""
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
            " AND name NOT IN ('django_migrations', 'sqlite_sequence')"
        ).fetchall()
        return {
            table: [{column: _read(row[column]) for column in row.keys()} for row in rows]  # noqa: SIM118
            for (table,) in tables
            if (rows := database.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall())
        }


def _read(value):
    """PostgreSQL keeps the keys of JSON in an order of its own."""
    return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value
