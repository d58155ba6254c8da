"""`traitsheet backup`: the whole database in one file, while servers go on."""

from pathlib import Path

from traitsheet.commands import backup_files, startup
from traitsheet.commands.schema import Schema
from traitsheet.commands.upgrading import database_name
from traitsheet.lib.failure import Failure


def run(file: Path | None, *, data_dir: Path | None) -> int:
    startup.require_database(startup.choose_data_folder(data_dir))
    # With no upgrade, since the server may be of an older release.
    startup.load_django()
    with startup.explaining_database_errors():
        schema = Schema()
    if not schema.is_ours:
        raise Failure(
            f"{database_name()} has no Traitsheet tables, so there is nothing to back up."
        )
    schema.refuse_if_newer(database_name())
    try:
        path = backup_files.new_path("traitsheet", file) if file is None or file.is_dir() else file
        if path.exists():
            raise Failure(f"{path} already exists. Give a new name, or a folder.")
    except OSError as error:
        raise Failure(f"Cannot back up to {error.filename}: {error.strerror}") from error
    backup_files.write_backup(path)
    print(f"Backed up to {path}")
    return 0
