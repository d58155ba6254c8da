"""`traitsheet recover`: a new private key link for a player who has lost theirs."""

import os
from pathlib import Path

from traitsheet.commands import startup
from traitsheet.commands.addresses import base_url
from traitsheet.commands.failure import Failure
from traitsheet.commands.last_run import last_urls

_USUAL_URL = "http://127.0.0.1:8000"


def run(name: str, *, data_dir: Path | None, url: str | None) -> int:
    folder = startup.choose_data_folder(data_dir)
    chosen_urls = [base_url(url, "--url")] if url else []
    with startup.explaining_folder_errors():
        if not os.environ.get("DATABASE_URL") and not (folder / "traitsheet.sqlite3").exists():
            raise Failure(f"There are no heroes in {folder}. Name their folder with --data-dir.")
        urls = chosen_urls or last_urls(folder) or [_USUAL_URL]
    startup.start_django()
    # Models can be imported only once Django has started.
    from traitsheet.commands.recovery import recover_player

    with startup.explaining_database_errors():
        print(recover_player(name, urls))
    return 0
