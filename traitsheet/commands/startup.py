"""Gets the data folder, Django and the database ready for a command."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dj_database_url
import django
from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from traitsheet.commands.failure import Failure
from traitsheet.data_folder import data_folder, data_folder_path, secret_key


def choose_data_folder(data_dir: Path | None) -> Path:
    if data_dir is not None:
        os.environ["TRAITSHEET_DATA_DIR"] = str(data_dir)
    return data_folder_path()


def start_django() -> None:
    """Load the settings and bring the database up to date. Set the environment first."""
    with explaining_folder_errors():
        secret_key(data_folder())
        tempfile.TemporaryFile(dir=data_folder()).close()
    _check_database_url()
    os.environ["DJANGO_SETTINGS_MODULE"] = "traitsheet.settings"
    # Debug pages show the settings to any visitor, so they are for manage.py alone.
    os.environ.pop("TRAITSHEET_DEBUG", None)
    os.environ.setdefault("PGCONNECT_TIMEOUT", "10")
    django.setup()
    with explaining_database_errors():
        call_command("migrate", interactive=False, verbosity=0)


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
    except db.Error as error:
        name = settings.DATABASES["default"]["NAME"]
        cause = " ".join(str(error).partition("\n")[0].split())
        raise Failure(f"Cannot use the database {name}: {cause}") from error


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
