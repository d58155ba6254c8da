"""Release 1.0's databases hold the tables and migrations of django-axes, which is gone."""

import pytest

from tests.commands import first_release
from tests.commands.places import in_sqlite

AXES_MIGRATIONS = "SELECT app, name, applied FROM django_migrations WHERE app = 'axes'"
ENTRIES = "SELECT count(*) FROM characters_entry"


def axes_tables(place):
    catalogue = "pg_tables" if place.url else "sqlite_master WHERE type = 'table'"
    names = place.sql(f"SELECT {'tablename' if place.url else 'name'} FROM {catalogue}")
    return [name for (name,) in names if name.startswith("axes_")]


@pytest.fixture
def released(place, tmp_path):
    if not place.url:
        first_release.database(place.file)
        return place
    # The stored database is SQLite's, so PostgreSQL gets its rows, and axes' traces by hand.
    file = first_release.database(tmp_path / "first.sqlite3")
    place.run("restore", file)
    place.migrate_back("accounts", "0005")
    place.sql("DELETE FROM django_migrations WHERE name = '0005_drop_axes'")
    for row in in_sqlite(file, AXES_MIGRATIONS):
        place.sql(f"INSERT INTO django_migrations (app, name, applied) VALUES {row}")
    for table in ("accessattempt", "accessfailurelog", "accesslog"):
        place.sql(f"CREATE TABLE axes_{table} (id integer PRIMARY KEY)")
    place.sql("CREATE TABLE axes_accessattemptexpiration (id int REFERENCES axes_accessattempt)")
    return place


def test_an_upgrade_drops_what_axes_left(released):
    assert len(axes_tables(released)) == 4
    released.run("recover", "jinx")
    assert not axes_tables(released) and not released.sql(AXES_MIGRATIONS)
    assert released.sql(ENTRIES) == [(29,)]
    (kept,) = released.kept("before-upgrade")
    assert in_sqlite(kept, ENTRIES) == [(29,)]
    if not released.url:
        assert len(in_sqlite(kept, AXES_MIGRATIONS)) == 10


def test_a_backup_from_before_the_upgrade_restores(released, tmp_path):
    released.run("backup", file := tmp_path / "before.sqlite3")
    assert len(axes_tables(released)) == 4 and len(released.sql(AXES_MIGRATIONS)) == 10
    released.run("restore", file, "--replace")
    assert not axes_tables(released) and not released.sql(AXES_MIGRATIONS)
    assert released.sql(ENTRIES) == [(29,)]
