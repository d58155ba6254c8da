"""A database of release 1.0 may hold an import that its server never finished."""

import pytest

from tests.commands import first_release

HEROES = "SELECT id, player_id FROM characters_character ORDER BY id"
ENTRIES = "SELECT count(*) FROM characters_entry"
HOLDER = 9000


@pytest.fixture
def unfinished(place):
    """The stored heroes, and a bare copy of the first under a holder, with its history."""
    if place.url:
        pytest.skip("The stored database is SQLite's.")
    first_release.database(place.file)
    place.migrate_back("characters", "0012")
    place.migrate_back("files", "0001")
    real = place.sql(HEROES)
    hero, player = real[0]
    copy_rows(place, "accounts_player", f"id = {player}", id=HOLDER, user_id="NULL")
    staged = {"id": "'staged'", "player_id": HOLDER, "share_token": "NULL", "creation_key": "'k'"}
    copy_rows(place, "characters_character", f"id = '{hero}'", **staged)
    for table in ("characters_entry", "characters_trait"):
        copy_rows(place, table, f"character_id = '{hero}'", id="NULL", character_id="'staged'")
    place.sql(f"INSERT INTO files_staging VALUES (1, '2026-01-01', 0, {HOLDER}, NULL)")
    return real


def copy_rows(place, table, where, **changed):
    names = [name for (name,) in place.sql(f"SELECT name FROM pragma_table_info('{table}')")]
    values = ", ".join(str(changed.get(name, f'"{name}"')) for name in names)
    place.sql(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}")


def test_a_half_written_import_is_erased_and_real_heroes_stay(place, unfinished):
    place.migrate_back("files", "0003")
    assert place.sql(HEROES) == unfinished and place.sql(ENTRIES) == [(29,)]
    assert not place.sql(f"SELECT id FROM accounts_player WHERE id = {HOLDER}")


def test_an_import_that_had_succeeded_reaches_its_player(place, unfinished):
    _, player = unfinished[0]
    entries = place.sql(ENTRIES)
    place.sql(f"UPDATE files_staging SET closed = 1, recipient_id = {player}")
    place.migrate_back("files", "0003")
    assert place.sql(HEROES) == sorted([*unfinished, ("staged", player)])
    assert place.sql(ENTRIES) == entries
