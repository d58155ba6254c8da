"""`traitsheet backup` and `traitsheet restore`, on whichever database the suite is run."""

import shutil
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.commands import first_release
from tests.commands.callers import Caller
from tests.commands.first_release import HERO, TOKEN
from tests.commands.places import (
    FROM_THE_FUTURE,
    Place,
    in_sqlite,
    needs_sqlite,
    rows_in,
)

RENAME = f"UPDATE characters_character SET name = 'Renamed' WHERE id = '{HERO}'"
NAME = f"SELECT name FROM characters_character WHERE id = '{HERO}'"


def test_every_row_comes_back_exactly(place, backup, tmp_path):
    assert place.run("restore", backup).startswith("Restored 2 heroes into ")
    again = tmp_path / "a copy, 100% #1?.db"
    assert place.run("backup", again) == f"Backed up to {again}\n"
    assert rows_in(again) == rows_in(backup)
    assert len(rows_in(again)["characters_entry"]) == 29
    assert stat.S_IMODE(again.stat().st_mode) == 0o600
    Place(tmp_path / "elsewhere").run("restore", again)
    assert rows_in(tmp_path / "elsewhere" / "traitsheet.sqlite3") == rows_in(backup)


def test_a_players_tables_people_and_threads_come_back(place, backup, tmp_path):
    player, hero = Caller(token=TOKEN), f"/heroes/{HERO}"
    place.run("restore", backup)
    with place.server() as server:
        player.api(server, f"{hero}/do/save_table", {"text": "d6 Road\n1-3 wolves\n4-6 rain"})
        for kind, name in (("person", "Brother Anselm"), ("thread", "Who lit the lamp?")):
            player.api(server, f"{hero}/do/add_to_roster", {"kind": kind, "name": name})
        (card,) = player.api(server, "/tables")["tables"]
        paths = f"/tables/{card['id']}", f"{hero}/roster"
        table, roster = (player.api(server, path) for path in paths)
    assert len(table["rows"]) == 2 and len(roster["people"]) == len(roster["threads"]) == 1
    place.run("backup", tmp_path / "with tables")
    elsewhere = Place(tmp_path / "elsewhere")
    elsewhere.run("restore", tmp_path / "with tables")
    with elsewhere.server() as server:
        assert [player.api(server, path) for path in paths] == [table, roster]


def test_a_backup_during_play_is_one_moment_and_a_restore_is_refused(place, backup, tmp_path):
    place.run("restore", backup)
    done, acknowledged = threading.Event(), []

    def play():
        while not done.is_set():
            Caller(token=TOKEN).api(server, f"/heroes/{HERO}/do/gain_coin", {"amount": 1})
            acknowledged.append(1)

    with place.server() as server, ThreadPoolExecutor() as pool:
        players = [pool.submit(play) for _ in range(2)]
        try:
            place.run("backup", tmp_path / "first")
            before_second = len(acknowledged)
            place.run("backup", tmp_path / "second")
        finally:
            done.set()
        for player in players:
            player.result()
        assert "Stop every server" in place.refusal("restore", backup, "--replace")
        if place.url:
            elsewhere = Place(tmp_path / "elsewhere", place.url)
            assert "Stop every server" in elsewhere.refusal("restore", backup, "--replace")

    def progress(file):
        (figures,) = in_sqlite(
            file,
            "SELECT version, state ->> 'coin', count(*) FROM characters_character c"
            f" JOIN characters_entry ON character_id = c.id WHERE c.id = '{HERO}'",
        )
        return figures

    for name in ("first", "second"):
        (gained,) = {b - a for a, b in zip(*map(progress, [backup, tmp_path / name]), strict=True)}
    assert 0 < before_second <= gained < len(acknowledged)


def test_a_backup_is_named_for_you_and_overwrites_nothing(place, backup, tmp_path):
    place.run("restore", backup)
    place.run("backup")
    (dated,) = place.kept("traitsheet")
    content = dated.read_bytes()
    assert "already exists" in place.refusal("backup", dated)
    place.run("backup", dated.parent)
    assert len(list(dated.parent.iterdir())) == 2 and dated.read_bytes() == content
    nowhere = tmp_path / "no folder" / "heroes"
    assert place.refusal("backup", nowhere).endswith(f"{nowhere}: No such file or directory")


def test_a_mistyped_place_gives_no_empty_backup(place, tmp_path):
    line = place.refusal("backup", tmp_path / "heroes")
    assert "nothing to back up" in line if place.url else "There are no heroes" in line
    assert not (tmp_path / "heroes").exists()


def test_heroes_are_replaced_only_when_asked_and_are_kept(place, backup):
    place.run("restore", backup)
    place.sql(RENAME)
    assert "--replace" in place.refusal("restore", backup)
    assert place.sql(NAME) == [("Renamed",)]
    said = place.run("restore", backup, "--replace")
    assert place.sql(NAME) == in_sqlite(backup, NAME)
    (kept,) = place.kept("before-restore")
    assert str(kept) in said
    place.run("restore", kept, "--replace")
    assert place.sql(NAME) == [("Renamed",)]


def spoilt_copies(backup, folder):
    content = backup.read_bytes()
    for name, spoilt, advice in [
        ("empty", b"", "not a Traitsheet backup"),
        ("hero.json", b'{"format": "traitsheet-hero"}', "not a Traitsheet backup"),
        ("header", content[:17], "cut off or damaged"),
        ("one byte short", content[:-1], "cut off or damaged"),
        ("one page short", content[:-4096], "cut off or damaged"),
        ("hole", content[:8192] + bytes(8192) + content[16384:], "cut off or damaged"),
    ]:
        (folder / name).write_bytes(spoilt)
        yield folder / name, advice
    for name, statement, advice in [
        ("foreign", "DROP TABLE django_migrations", "not a Traitsheet backup"),
        ("no portraits", "DROP TABLE characters_portrait", "characters_portrait"),
        ("orphans", "DELETE FROM accounts_player", "cut off or damaged"),
        ("newer", FROM_THE_FUTURE, "from a newer release"),
    ]:
        in_sqlite(shutil.copy(backup, folder / name), statement)
        yield folder / name, advice
    yield folder / "missing", "No such file"


def test_a_bad_file_gets_one_line_and_changes_nothing(place, backup, tmp_path):
    place.run("restore", backup)
    place.sql(RENAME)
    files = set(place.folder.iterdir())
    for file, advice in spoilt_copies(backup, tmp_path):
        line = place.refusal("restore", file, "--replace")
        assert str(file) in line and advice in line
    assert place.sql(NAME) == [("Renamed",)]
    assert set(place.folder.iterdir()) == files


@needs_sqlite
@pytest.mark.parametrize("trouble", ["damaged", "newer"])
def test_a_database_that_cannot_be_used_can_be_replaced(place, backup, trouble):
    place.folder.mkdir()
    if trouble == "damaged":
        place.file.write_text("not a database " * 100)
    else:
        in_sqlite(shutil.copy(backup, place.file), FROM_THE_FUTURE)
    assert "--replace" in place.refusal("restore", backup)
    old = place.file.read_bytes()
    place.run("restore", backup, "--replace")
    assert rows_in(place.file) == rows_in(backup)
    assert [file.read_bytes() for file in place.kept("before-restore")] == [old]


@needs_sqlite
def test_writes_still_in_the_log_are_kept_and_not_replayed(place, backup, tmp_path):
    place.folder.mkdir()
    with closing(sqlite3.connect(shutil.copy(backup, tmp_path / "live"))) as live:
        live.executescript(f"PRAGMA journal_mode=WAL; {RENAME}")
        # As a killed server leaves them.
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / f"live{ending}", f"{place.file}{ending}")
    place.run("restore", backup, "--replace")
    assert rows_in(place.file) == rows_in(backup)
    assert in_sqlite(*place.kept("before-restore"), NAME) == [("Renamed",)]


@needs_sqlite
def test_a_database_open_in_another_program_is_not_swapped(place, backup):
    place.run("restore", backup)
    with closing(sqlite3.connect(place.file)) as other:
        other.executescript(f"PRAGMA journal_mode=WAL; {RENAME}")
        assert "open in another program" in place.refusal("restore", backup, "--replace")
    assert place.sql(NAME) == [("Renamed",)]


@pytest.mark.needs_postgresql
def test_a_row_that_postgresql_refuses_leaves_all_as_it_was(place, backup, tmp_path):
    place.run("restore", backup)
    place.sql(RENAME)
    place.sql("SELECT setval('characters_entry_id_seq', 5000)")
    odd = shutil.copy(backup, tmp_path / "odd")
    in_sqlite(odd, f"UPDATE parties_party SET name = '{'x' * 300}'")
    assert "A row of parties_party cannot be copied" in place.refusal("restore", odd, "--replace")
    assert place.sql(NAME) == [("Renamed",)]
    assert place.sql("SELECT nextval('characters_entry_id_seq')") == [(5001,)]


@pytest.mark.needs_postgresql
def test_moving_to_postgresql_as_the_manual_says(place, tmp_path):
    before = Place(place.folder)
    first_release.database(before.file)
    before.run("backup", tmp_path / "move.sqlite3")
    assert place.run("restore", tmp_path / "move.sqlite3") == "Restored 2 heroes into PostgreSQL\n"
    for table, column in [("characters_entry", "at"), ("accounts_player", "created_at")]:
        times = place.sql(f"SELECT {column} AT TIME ZONE 'UTC' FROM {table} ORDER BY id")
        old_times = before.sql(f"SELECT {column} FROM {table} ORDER BY id")
        assert [(str(time),) for (time,) in times] == old_times
    with place.server() as server:
        first_release.check_that_play_goes_on(server)
    assert rows_in(before.file) == rows_in(tmp_path / "move.sqlite3")
