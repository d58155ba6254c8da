"""Keeps commands that share a database out of each other's way."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache

from django.conf import settings
from django.db import connection

from traitsheet.lib.failure import Failure

_LONGEST_WAIT = 24 * 60 * 60
# Names an advisory lock in PostgreSQL. Every release must use the same number.
_UPGRADING = 0x7472616974


def still_running() -> Failure:
    return Failure("Traitsheet is still running. Stop every server, then restore again.")


def _lock_file(name: str, wait: float) -> sqlite3.Connection:
    """SQLite's file locks work on every system, and are released when their process ends."""
    return sqlite3.connect(settings.DATA_DIR / f"{name}.lock", timeout=wait, isolation_level=None)


@cache
def mark_in_use() -> sqlite3.Connection:
    """Make `exclusive_use` of the data folder fail until this process ends."""
    lock = _lock_file("in-use", _LONGEST_WAIT)
    lock.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
    return lock


@contextmanager
def exclusive_use() -> Iterator[None]:
    """Refuse if a server runs in the data folder, and make one that starts wait."""
    with closing(_lock_file("in-use", 1)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise still_running() from error
            raise
        yield


@contextmanager
def one_upgrade_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with closing(_lock_file("upgrade", _LONGEST_WAIT)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_UPGRADING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_UPGRADING])
