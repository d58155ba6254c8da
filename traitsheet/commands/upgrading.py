"""Brings the database up to date, if that is safe."""

import sys

from django.db import connection

from traitsheet.commands import backup_files, locks, sqlite_files
from traitsheet.commands.schema import Schema
from traitsheet.lib.failure import Failure


def database_name() -> str:
    return f"The database {connection.settings_dict['NAME']}"


def upgrade() -> None:
    if connection.vendor == "postgresql":
        _require_utf8()
    with locks.one_upgrade_at_a_time():
        schema = Schema()
        schema.refuse_if_newer(database_name())
        if schema.is_behind:
            if schema.is_ours:
                _back_up()
            schema.migrate()


def _require_utf8() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    if encoding != "UTF8":
        raise Failure(
            f"{database_name()} is in {encoding}, and Traitsheet needs UTF-8. Make another with "
            "createdb --encoding UTF8 --template template0, and move any heroes with "
            "traitsheet backup and traitsheet restore."
        )


def _back_up() -> None:
    path = backup_files.new_path("before-upgrade")
    earlier = max(path.parent.glob("before-upgrade-*.sqlite3"), default=None)
    backup_files.write_backup(path)
    # A service that keeps failing to upgrade, and restarting, must not fill the disk.
    if earlier and sqlite_files.have_same_contents(earlier, path):
        earlier.unlink()
    print(f"Upgrading the database. It was first backed up to {path}", file=sys.stderr)
