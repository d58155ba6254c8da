"""The real server, in a process of its own."""

import os
import re
import signal
import socket
import sqlite3
import stat
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from tests.commands.visits import Visitor
from tests.faults.databases import workers_of
from tests.server import PATIENCE, Server, free_port, new_visitor, run_traitsheet, wait_until


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("first start")
    browser = scratch / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > "$0.opened"\n')
    browser.chmod(0o700)
    with Server(
        scratch / "not yet" / "héros", browser=True, BROWSER=browser, TRAITSHEET_DEBUG=1
    ) as server:
        yield server, browser.with_suffix(".opened")


@pytest.fixture
def server(first_start):
    return first_start[0]


def refusal_of(result):
    assert (result.returncode, result.stdout) == (1, ""), result.stderr
    (line,) = result.stderr.splitlines()
    return line


def try_serving(folder, *options, **variables):
    arguments = ("--no-browser", "--data-dir", folder, "--port", free_port(), *options)
    return run_traitsheet(*arguments, **variables)


def test_the_first_start_makes_a_private_folder_a_key_and_a_database(server):
    key = server.data_dir / "secret-key"
    assert stat.S_IMODE(server.data_dir.stat().st_mode) == 0o700
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert len(key.read_text()) >= 50
    with closing(sqlite3.connect(server.data_dir / "traitsheet.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM characters_character").fetchone() == (0,)


def test_it_prints_the_address_and_opens_a_browser_there(first_start):
    server, opened = first_start
    assert server.output.splitlines()[:3] == [
        f"Traitsheet is running at {server.url}/",
        f"Heroes are kept in {server.data_dir}",
        "Press Ctrl-C to stop.",
    ]
    wait_until(lambda: opened.exists() and opened.read_text(), lambda: "No browser was opened.")
    assert opened.read_text() == f"{server.url}/\n"


def test_static_files_are_hashed_compressed_and_cached(server):
    path = re.search(r"/static/css/site\.[0-9a-f]{12}\.css", server.get("/").decode())[0]
    request = Request(server.url + path, headers={"Accept-Encoding": "br"})
    with new_visitor().open(request) as response:
        assert response.headers["Server"] == "waitress"
        assert response.headers["Content-Encoding"] == "br"
        assert "immutable" in response.headers["Cache-Control"]


def test_debug_pages_stay_off_whatever_the_environment_says(server):
    with pytest.raises(HTTPError) as refused:
        server.get("/no-such-page/")
    with refused.value as response:
        assert response.code == 404
        assert b"URLconf" not in response.read()


def test_it_answers_only_to_its_own_names(server):
    with pytest.raises(HTTPError) as refused:
        new_visitor().open(Request(server.url, headers={"Host": "elsewhere.example"}))
    with refused.value as response:
        assert response.code == 400


def test_a_second_traitsheet_does_not_share_the_port(server, tmp_path):
    line = refusal_of(try_serving(tmp_path, "--port", server.port))
    assert line.startswith(f"Port {server.port} is in use.")
    assert server.get("/healthz") == b"ok"


def test_a_restart_keeps_the_heroes_the_key_and_the_static_files(tmp_path):
    kept = [tmp_path / "secret-key", tmp_path / "static" / "staticfiles.json"]
    with Server(tmp_path) as server:
        player = Visitor(server.url)
        player.paste_hero("Wren Underbough")
        written = [path.stat().st_mtime_ns for path in kept]
        assert server.stop(signal.SIGINT) == 0
        assert "Traceback" not in server.output
        server.start()
        assert "Wren Underbough" in player.get("/")
        assert [path.stat().st_mtime_ns for path in kept] == written


@pytest.fixture
def heeding_hang_ups():
    """Under nohup, a server would inherit the order to ignore them."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


def test_a_killed_server_frees_its_port_and_loses_nothing(tmp_path, heeding_hang_ups):
    with Server(tmp_path, "--workers", "2") as server:
        player = Visitor(server.url)
        player.paste_hero("Wren Underbough")
        server.stop(signal.SIGKILL)
        wait_until(lambda: not server.is_listening(), lambda: "A worker still holds the port.")
        server.start()
        assert "Wren Underbough" in player.get("/")
        assert server.stop(signal.SIGHUP) == 0, "Closing the terminal should stop it."


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /proc.")
def test_a_dead_worker_is_replaced_and_ctrl_c_quietly_stops_all(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        for worker in workers_of(server):
            os.kill(worker, signal.SIGKILL)
        assert server.get("/healthz") == b"ok"
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert server.output.endswith("Press Ctrl-C to stop.\n") and not server.is_listening()


def test_a_fault_is_printed_for_the_host_and_hidden_from_the_visitor(tmp_path):
    with Server(tmp_path) as server:
        player = Visitor(server.url)
        player.paste_hero("Wren")
        with closing(sqlite3.connect(tmp_path / "traitsheet.sqlite3")) as database:
            database.execute("DROP TABLE characters_character")
        with pytest.raises(HTTPError, match="500") as failed:
            player.get("/")
        with failed.value as response:
            assert b"characters_character" not in response.read()
        assert "no such table: characters_character" in server.output
        assert server.output.count("Internal Server Error") == 1


def test_host_serves_that_address_and_links_carry_it(tmp_path):
    if sys.platform == "darwin":
        pytest.skip("macOS has only one loopback address.")
    with Server(tmp_path, host="127.0.0.2") as server:
        player = Visitor(server.url)
        player.paste_hero("Wren")
        assert f"On your network, open {server.url}/" in server.output
        assert f"{server.url}/key/#" in player.get("/key/")


def test_a_busy_port_gets_one_line_and_nothing_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        line = refusal_of(try_serving(tmp_path / "data", "--port", port))
    assert f"Port {port} is in use" in line and "--port" in line
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("folder", ["a file", "a file/data"])
def test_an_unwritable_folder_gets_one_line(tmp_path, folder):
    # Permissions would not stop root, but a file in the way stops anyone.
    (tmp_path / "a file").touch()
    line = refusal_of(try_serving(tmp_path / folder))
    assert line.startswith(f"Cannot write to the data folder {tmp_path / folder} (")
    assert "--data-dir" in line


def test_a_damaged_database_gets_one_line_and_is_left_alone(tmp_path):
    database = tmp_path / "traitsheet.sqlite3"
    database.write_text("not a database " * 100)
    line = refusal_of(try_serving(tmp_path))
    assert line == f"Cannot use the database {database}: file is not a database"
    assert database.read_text() == "not a database " * 100


@pytest.mark.parametrize("url", ["hunter2", "mysql://me:hunter2@127.0.0.1/heroes"])
def test_a_wrong_database_url_gets_one_line_without_its_password(tmp_path, url):
    line = refusal_of(try_serving(tmp_path, DATABASE_URL=url))
    assert line.startswith("DATABASE_URL must look like postgres://")
    assert "hunter2" not in line


def test_a_database_that_is_down_gets_one_line_without_its_password(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgres://me:hunter2@127.0.0.1:{not_listening.getsockname()[1]}/heroes"
        line = refusal_of(try_serving(tmp_path, DATABASE_URL=url))
    assert line.startswith("Cannot use the database heroes: ")
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value", "blamed"),
    [
        ("SMTP_PORT", "smtp", "SMTP_PORT"),
        ("SMTP_PORT", "65536", "SMTP_PORT"),
        ("SMTP_HOST", "127.0.0.1:587", "SMTP_HOST"),
        ("SMTP_USER", "apikey", "MAIL_FROM"),
    ],
)
def test_a_wrong_mail_setting_gets_one_line(tmp_path, name, value, blamed):
    variables = {"TRAITSHEET_SMTP_HOST": "127.0.0.1", f"TRAITSHEET_{name}": value}
    assert refusal_of(try_serving(tmp_path, **variables)).startswith(f"TRAITSHEET_{blamed} must ")


def test_an_old_sqlite_gets_one_line(tmp_path):
    old = (
        "import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1);"
        "sqlite3.sqlite_version = '3.34.1'; import traitsheet.cli as cli; exit(cli.main())"
    )
    line = refusal_of(try_serving(tmp_path, command=(sys.executable, "-c", old)))
    assert line.startswith("Traitsheet needs SQLite 3.35 or newer, and this Python has 3.34.1.")
