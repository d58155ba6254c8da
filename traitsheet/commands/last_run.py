"""Remembers where the server last ran, for the links that `recover` prints."""

from collections.abc import Iterable
from pathlib import Path

from traitsheet.lib.data_folder import write_atomically

_FILE = "last-address"


def remember_urls(folder: Path, urls: Iterable[str]) -> None:
    write_atomically(folder / _FILE, "".join(f"{url}\n" for url in dict.fromkeys(urls) if url))


def last_urls(folder: Path) -> list[str]:
    path = folder / _FILE
    return path.read_text(encoding="utf-8").split() if path.exists() else []
