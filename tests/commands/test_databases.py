"""What Traitsheet asks of each kind of database."""

import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from django.db import connection

from tests.commands.places import in_sqlite, needs_sqlite, new_place
from tests.server import PATIENCE, free_port, own_environment
from traitsheet.commands.sqlite_files import read_only

STARTS = {
    "command": "from traitsheet.commands.startup import load_django; load_django()",
    "spawned worker": "from traitsheet.commands.pooling import use_pool; use_pool(1)",
}
SHOW_SOCKET = """
from socket import *
from django.db import connection
connection.ensure_connection()
with fromfd(connection.connection.fileno(), AF_INET, SOCK_STREAM) as line:
    print(line.getsockopt(SOL_SOCKET, SO_KEEPALIVE))
    for option in TCP_KEEPIDLE, TCP_KEEPINTVL, TCP_KEEPCNT, TCP_USER_TIMEOUT:
        print(line.getsockopt(IPPROTO_TCP, option))
"""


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


@pytest.mark.needs_postgresql
@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
@pytest.mark.parametrize(
    ("query", "expected"),
    [("", "1 5 2 5 15000"), ("keepalives_idle=60&tcp_user_timeout=0", "1 60 2 5 0")],
)
def test_a_silent_line_to_postgresql_is_given_up(place, start, query, expected):
    variables = own_environment(
        DATABASE_URL=f"{place.url}{'&' if '?' in place.url else '?'}{query}",
        DJANGO_SETTINGS_MODULE="traitsheet.settings",
        TRAITSHEET_DATA_DIR=place.folder,
    )
    command = [sys.executable, "-c", start + SHOW_SOCKET]
    shown = subprocess.check_output(command, env=variables, text=True, timeout=PATIENCE)
    assert shown.split() == expected.split()


@pytest.mark.skipif(sys.platform == "win32", reason="There the names would be real places.")
@pytest.mark.parametrize("name", [r"\\nas\safe\heroes.sqlite3", r"C:\50% of #1?\影.sqlite3"])
def test_sqlite_is_given_a_windows_path_as_it_is(tmp_path, monkeypatch, name):
    """Here the whole path is the name of one file, which opens only if nothing in it is changed."""
    monkeypatch.chdir(tmp_path)
    in_sqlite(tmp_path / name, "CREATE TABLE heroes AS SELECT 'Jinx'")
    with closing(read_only(PureWindowsPath(name))) as database:
        assert database.execute("SELECT * FROM heroes").fetchall() == [("Jinx",)]
