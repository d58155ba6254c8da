"""Databases and backups from other releases."""

import json
import re

from tests.commands import first_release, mill_wardens
from tests.commands.callers import Caller
from tests.commands.places import (
    FROM_THE_FUTURE,
    Place,
    in_sqlite,
    needs_sqlite,
    new_place,
    rows_in,
)
from tests.server import free_port

MIGRATIONS = "SELECT app, name FROM django_migrations ORDER BY 1, 2"


def go_back(place):
    """To before hosting's tables, and the history's index by verb."""
    place.migrate_back("accounts", "0002")
    place.migrate_back("characters", "0004")


@needs_sqlite
def test_the_first_releases_database_opens_and_undo_works(place):
    first_release.database(place.file)
    with place.server() as server:
        first_release.check_that_play_goes_on(server)


def test_the_first_releases_backup_restores_and_undo_works(place, tmp_path):
    place.run("restore", first_release.database(tmp_path / "old.sqlite3"))
    with place.server() as server:
        first_release.check_that_play_goes_on(server)


@needs_sqlite
def test_a_campaigns_database_opens_whole(place):
    mill_wardens.database(place.file)
    with place.server() as server:
        mill_wardens.check_the_campaign(server)


def test_a_campaigns_backup_restores_whole(place, tmp_path):
    place.run("restore", mill_wardens.backup(tmp_path / "old.sqlite3"))
    with place.server() as server:
        mill_wardens.check_the_campaign(server)


def test_a_campaigns_hero_file_imports_whole(place):
    with place.server() as server:
        player = Caller()
        player.paste_hero(server, "Wren")
        page = player.send(server, "/tokens/", name="Bot").body.decode()
        program = Caller(token=re.search(r"traitsheet_[0-9a-f]{40}", page)[0])
        answer = program.ask(server, "/api/v1/heroes/import", mill_wardens.HERO_FILE)
        assert answer.status == 201, answer.body
        (hero,) = json.loads(answer.body)["heroes"]
        mill_wardens.check_the_hero(server, player, program, f"/heroes/{hero['id']}")


def test_an_older_database_is_backed_up_as_it_is_and_upgraded_on_restoring(place, backup, tmp_path):
    place.run("restore", backup)
    go_back(place)
    older, file = place.sql(MIGRATIONS), tmp_path / "older.sqlite3"
    place.run("backup", file)
    assert place.sql(MIGRATIONS) == older and {*in_sqlite(file, MIGRATIONS)} == {*older}
    content = file.read_bytes()
    place.run("restore", file, "--replace")
    assert {*place.sql(MIGRATIONS)} == {*in_sqlite(backup, MIGRATIONS)} > {*older}
    assert place.sql("SELECT count(*) FROM characters_entry") == [(29,)]
    assert file.read_bytes() == content


def test_a_database_is_backed_up_before_an_upgrade_or_not_upgraded(place, backup, tmp_path):
    place.run("restore", backup)
    go_back(place)
    place.run("backup", by_hand := tmp_path / "by-hand.sqlite3")
    older, rows = place.sql(MIGRATIONS), rows_in(by_hand)
    (place.folder / "backups").touch()
    assert "Cannot write" in place.refusal("recover", "jinx")
    assert place.sql(MIGRATIONS) == older
    (place.folder / "backups").unlink()

    # An upgrade that fails, again and again, leaves one backup.
    place.sql("CREATE TABLE accounts_tally (x integer)")
    assert [place.attempt("recover", "jinx").returncode for _ in range(3)] == [1, 1, 1]
    failed = place.kept("before-upgrade")
    assert len(failed) == 1 and {*in_sqlite(failed[0], MIGRATIONS)} == {*older}
    place.sql("DROP TABLE accounts_tally")
    # The next backup differs, so it takes the place of none.
    place.sql("UPDATE characters_character SET notes = 'later'")
    for hero in rows["characters_character"]:
        hero["notes"] = "later"

    said = place.attempt("recover", "jinx").stderr
    (kept,) = {*place.kept("before-upgrade")} - {*failed}
    assert str(kept) in said
    assert rows_in(kept) == rows and {*in_sqlite(kept, MIGRATIONS)} < {*place.sql(MIGRATIONS)}
    place.run("recover", "jinx")
    assert len(place.kept("before-upgrade")) == len(failed) + 1

    with new_place(tmp_path / "elsewhere") as elsewhere:
        elsewhere.run("restore", kept)
        assert elsewhere.sql("SELECT count(*) FROM characters_entry") == [(29,)]


def test_a_database_from_a_newer_release_is_refused(place, backup):
    place.run("restore", backup)
    place.sql(FROM_THE_FUTURE)
    for command in (["--no-browser", "--port", free_port()], ["recover", "jinx"], ["backup"]):
        line = place.refusal(*command)
        assert "from a newer release" in line and "characters.9999_wings" in line


def test_another_programs_database_is_left_alone(place):
    place.folder.mkdir()
    place.sql("CREATE TABLE django_migrations (id integer, app text, name text, applied date)")
    place.sql("INSERT INTO django_migrations (id, app, name) VALUES (1, 'shop', '0001_initial')")
    assert "belongs to another program" in place.refusal("recover", "jinx")
    assert place.sql(MIGRATIONS) == [("shop", "0001_initial")]


def test_a_new_database_needs_no_backup(tmp_path):
    place = Place(tmp_path)
    place.file.touch()
    assert "No hero has" in place.refusal("recover", "jinx")
    assert not place.kept("before-upgrade")
