"""Gets the data folder, Django and the database ready for a command."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dj_database_url
import django
from django import db
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from traitsheet.commands import locks
from traitsheet.commands.keepalives import use_keepalives
from traitsheet.commands.upgrading import upgrade
from traitsheet.lib.data_folder import data_folder, data_folder_path, secret_key
from traitsheet.lib.failure import Failure, first_line

# The name of our connections in pg_stat_activity.
APPLICATION_NAME = "traitsheet"
# The first version that has RETURNING.
_OLDEST_SQLITE = (3, 35)


def choose_data_folder(data_dir: Path | None) -> Path:
    if data_dir is not None:
        os.environ["TRAITSHEET_DATA_DIR"] = str(data_dir)
    return data_folder_path()


def require_database(folder: Path) -> None:
    """For a command that should not make an empty database in a mistyped folder."""
    with explaining_folder_errors():
        if not os.environ.get("DATABASE_URL") and not (folder / "traitsheet.sqlite3").exists():
            raise Failure(f"There are no heroes in {folder}. Name their folder with --data-dir.")


def start_django() -> None:
    """Load the settings and bring the database up to date. Set the environment first."""
    load_django()
    with explaining_folder_errors(), explaining_database_errors():
        locks.mark_in_use()
        upgrade()
        if db.connection.vendor == "postgresql" and not os.environ.get("TRAITSHEET_SECRET_KEY"):
            _share_secret_key()


def load_django() -> None:
    """Load the settings, and leave the database as it is."""
    _check_sqlite()
    with explaining_folder_errors():
        secret_key(data_folder())
        tempfile.TemporaryFile(dir=data_folder()).close()
    _check_database_url()
    os.environ["DJANGO_SETTINGS_MODULE"] = "traitsheet.settings"
    # Debug pages show the settings to any visitor, so they are for manage.py alone.
    os.environ.pop("TRAITSHEET_DEBUG", None)
    os.environ.setdefault("PGCONNECT_TIMEOUT", "10")
    os.environ["PGAPPNAME"] = APPLICATION_NAME
    django.setup()
    use_keepalives()


def _share_secret_key() -> None:
    """Every server on the database takes the key of the first."""
    secrets = apps.get_model("accounts.SharedSecret").objects
    shared, _ = secrets.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
    # Workers that are not forked read the settings afresh.
    settings.SECRET_KEY = os.environ["TRAITSHEET_SECRET_KEY"] = shared.key


@contextmanager
def explaining_folder_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(
            f"Cannot write to the data folder {data_folder_path()} ({error.strerror}). "
            "Choose another with --data-dir."
        ) from error


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except (db.Error, sqlite3.Error) as error:
        name = settings.DATABASES["default"]["NAME"]
        raise Failure(f"Cannot use the database {name}: {first_line(error)}") from error


def _check_sqlite() -> None:
    if not os.environ.get("DATABASE_URL") and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise Failure(
            f"Traitsheet needs SQLite {needed} or newer, and this Python has "
            f"{sqlite3.sqlite_version}. Use a newer Python, or PostgreSQL."
        )


def _check_database_url() -> None:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return
    # The address holds a password, so no message repeats it.
    malformed = Failure("DATABASE_URL must look like postgres://user:password@host:5432/database")
    try:
        database = dj_database_url.parse(url)
    except ValueError:
        raise malformed from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise malformed
    try:
        import django.db.backends.postgresql.base  # noqa: F401
    except ImproperlyConfigured as error:
        raise Failure(
            "DATABASE_URL needs the PostgreSQL driver. "
            'Install it beside Traitsheet: pip install "psycopg[binary]"'
        ) from error
