"""Checked heroes wait on disk until all of an upload is known to be sound."""

import io
import pickle
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from pydantic_core import to_json

from rules.sheet.patches import Patch
from traitsheet.characters.search_words import search_words
from traitsheet.files import raw_rows
from traitsheet.files.format import HeroFile, HistoryEntry

# `patches` and `row` are places in the file of values.
_TABLE = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE entries (hero, number, place, standing, patches, row, PRIMARY KEY (hero, number));
"""


class Spool(NamedTuple):
    """`values` holds only what this process pickled."""

    index_of_entries: sqlite3.Connection
    values: IO[bytes]


class Step(NamedTuple):
    """An entry as Undo and Redo see it. `place` is its index in the file's history."""

    number: int
    place: int
    patches: dict[str, Patch]


class SpooledHero:
    def __init__(self, spool: Spool, place: int) -> None:
        self._run, self._values, self._id = spool.index_of_entries.execute, spool.values, place
        self._kept = self.last_number = 0
        self.digest = ""

    def put_aside(self, value: object) -> int:
        """Returns what to `fetch` it by."""
        place = self._values.seek(0, io.SEEK_END)
        pickle.dump(value, self._values)
        return place

    def fetch(self, place: int) -> Any:
        self._values.seek(place)
        return pickle.load(self._values)

    def add_entry(self, place: int, entry: HistoryEntry) -> None:
        columns = dict(entry, search_words=search_words(entry))
        patches = {way: columns.pop(way) for way in ("before", "after")}
        row = self.put_aside(raw_rows.encoded(columns))
        patched = self.put_aside(patches) if any(patches.values()) else None
        values = self._id, entry.number, place, entry.standing, patched, row
        self._run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", values)
        self.last_number = entry.number

    def to_undo(self) -> Iterator[Step]:
        return self._steps("standing = 'done' ORDER BY number DESC")

    def undone(self, number: int) -> Step | None:
        return next(self._steps("standing = 'undone' AND number = ?", number), None)

    def mend(self, number: int, patches: dict[str, Patch]) -> None:
        values = self.put_aside(patches), self._id, number
        self._run("UPDATE entries SET patches = ? WHERE hero = ? AND number = ?", values)

    def keep(self, file: HeroFile, portrait: bytes | None) -> None:
        """Everything but the history."""
        self.digest = sha256(to_json(file.hero)).hexdigest()
        self._kept = self.put_aside((file, portrait))

    def kept(self) -> tuple[HeroFile, bytes | None]:
        file, portrait = self.fetch(self._kept)
        return file, portrait

    def entries(self) -> Iterator[dict[str, Any]]:
        """Oldest first, as `raw_rows.encoded` gives them."""
        query = "SELECT patches, row FROM entries WHERE hero = ? ORDER BY number"
        for patches, row in self._run(query, (self._id,)):
            yield raw_rows.encoded(self._patches(patches)) | self.fetch(row)

    def _steps(self, condition: str, *values: int) -> Iterator[Step]:
        query = f"SELECT number, place, patches FROM entries WHERE hero = ? AND {condition}"
        for number, place, patches in self._run(query, (self._id, *values)):
            yield Step(number, place, self._patches(patches))

    def _patches(self, place: int | None) -> dict[str, Patch]:
        return {"before": {}, "after": {}} if place is None else self.fetch(place)


@contextmanager
def new_spool() -> Iterator[Spool]:
    """Neither file has a name, so both go with the process, even one that is killed."""
    with closing(sqlite3.connect("")) as index, TemporaryFile() as values:
        index.executescript(_TABLE)
        yield Spool(index, values)
