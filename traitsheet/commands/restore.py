"""`traitsheet restore`: make the database what a backup says, wholly or not at all."""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from django import db
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from traitsheet.commands import backup_files, locks, sqlite_files, startup
from traitsheet.commands.backup_checks import checked_copy
from traitsheet.commands.copying import copy_rows
from traitsheet.commands.schema import Schema
from traitsheet.commands.upgrading import database_name, upgrade
from traitsheet.lib.failure import Failure


def run(file: Path, *, data_dir: Path | None, replace: bool) -> int:
    folder = startup.choose_data_folder(data_dir)
    startup.load_django()
    into = _into_sqlite if connection.vendor == "sqlite" else _into_postgresql
    with (
        startup.explaining_folder_errors(),
        startup.explaining_database_errors(),
        locks.exclusive_use(),
        checked_copy(file, folder) as (copy, contents),
    ):
        into(copy, replace)
    place = folder if connection.vendor == "sqlite" else "PostgreSQL"
    print(f"Restored {contents} into {place}")
    return 0


def _has_players() -> bool:
    """A database with no player has nothing worth keeping."""
    return Schema().is_ours and apps.get_model("accounts.Player").objects.exists()


def _not_empty() -> Failure:
    return Failure(
        f"{database_name()} is not empty, so nothing was restored. "
        "Add --replace to put the backup in its place; a copy of it is kept."
    )


def _say_kept(path: Path) -> None:
    print(f"The present database is kept as {path}", flush=True)


def _into_sqlite(copy: Path, replace: bool) -> None:
    """The file is swapped, so the old one may be damaged or from a newer release."""
    database = Path(connection.settings_dict["NAME"])
    log, log_index = (Path(f"{database}-{ending}") for ending in ("wal", "shm"))
    if database.exists() and _may_hold_data(log):
        if not replace:
            raise _not_empty()
        kept = backup_files.new_path("before-restore")
        for source, target in ((log, Path(f"{kept}-wal")), (database, kept)):
            if source.exists():
                with backup_files.writing_atomically(target) as draft:
                    shutil.copyfile(source, draft)
        _say_kept(kept)
    with backup_files.writing_atomically(database) as draft:
        copy.replace(draft)
        # SQLite would replay the old file's log over the new one.
        log.unlink(missing_ok=True)
        log_index.unlink(missing_ok=True)


def _may_hold_data(log: Path) -> bool:
    with suppress(db.Error, sqlite3.Error):
        try:
            is_foreign = connection.introspection.table_names() and not Schema().is_ours
            matters = bool(is_foreign) or _has_players()
        finally:
            connection.close()
        # The last connection to close folds the log in, so some other program has one open.
        if log.exists():
            raise Failure(f"{database_name()} is open in another program. Close that first.")
        return matters
    return True


def _into_postgresql(copy: Path, replace: bool) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = %s AND pid <> pg_backend_pid()",
            [startup.APPLICATION_NAME],
        )
        if cursor.fetchone():
            raise locks.still_running()
    Schema().refuse_if_newer(database_name())
    # Also asked before the upgrade, so that a refusal changes nothing.
    if not replace and _has_players():
        raise _not_empty()
    upgrade()
    models = backup_files.models_to_back_up(Schema())
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
    with transaction.atomic(), connection.cursor() as cursor:
        # Even a server that went unnoticed can lose no write between the copy and the swap.
        cursor.execute(f"LOCK TABLE {tables}")
        if _has_players():
            if not replace:
                raise _not_empty()
            backup_files.write_backup(kept := backup_files.new_path("before-restore"))
            _say_kept(kept)
        cursor.execute(f"TRUNCATE {tables} RESTART IDENTITY")
        with sqlite_files.opened(copy, "backup"):
            copy_rows(models, "backup", "default")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {tables}")
