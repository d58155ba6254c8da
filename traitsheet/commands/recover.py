"""`traitsheet recover` and `traitsheet account`: links that the host hands to a player."""

from pathlib import Path

from traitsheet.commands import startup
from traitsheet.commands.addresses import base_url
from traitsheet.commands.last_run import last_urls
from traitsheet.lib.environment import public_url

_USUAL_URL = "http://127.0.0.1:8000"


def run(name: str, *, data_dir: Path | None, url: str | None) -> int:
    urls = _start(data_dir, url)
    # Models can be imported only once Django has started.
    from traitsheet.commands.lost_players import recover_player

    with startup.explaining_database_errors():
        print(recover_player(name, urls))
    return 0


def account(name: str, *, reset: bool, data_dir: Path | None, url: str | None) -> int:
    urls = _start(data_dir, url)
    from traitsheet.commands.new_account import offer_account

    with startup.explaining_database_errors():
        print(offer_account(name, urls, reset=reset))
    return 0


def _start(data_dir: Path | None, url: str | None) -> list[str]:
    """Starts Django, and gives the addresses that a link can begin with."""
    folder = startup.choose_data_folder(data_dir)
    chosen = base_url(url, "--url") if url else public_url()
    startup.require_database(folder)
    with startup.explaining_folder_errors():
        urls = [chosen] if chosen else last_urls(folder) or [_USUAL_URL]
    startup.start_django()
    return urls
