"""What Traitsheet asks of each kind of database."""

import pytest
from django.db import connection

from tests.commands.places import needs_sqlite, new_place
from tests.server import free_port


@needs_sqlite
@pytest.mark.django_db
def test_sqlite_waits_for_the_drive_itself():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.needs_postgresql
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_postgresql_in_another_encoding_gets_one_line_and_no_tables(tmp_path, backup, encoding):
    with new_place(tmp_path, f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0") as place:
        for command in (["--no-browser", "--port", free_port()], ["restore", backup]):
            assert f"is in {encoding}, and Traitsheet needs UTF-8." in place.refusal(*command)
        assert place.sql("SELECT count(*) FROM pg_stat_user_tables") == [(0,)]
