"""Requests that come slowly, or never finish, keep no one else waiting."""

import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.faults.players import Player, new_key
from tests.server import PATIENCE, Server

IMPATIENT = """
import sys
from waitress import server
from traitsheet.cli import main
create = server.create_server
brief = {"channel_timeout": 1, "cleanup_interval": 1}
server.create_server = lambda site, **options: create(site, **options | brief)
sys.exit(main())
"""
FORM = "Content-Type: application/x-www-form-urlencoded"


@pytest.fixture(scope="module")
def server(database):
    """With one worker, as by default."""
    with Server(database.folder, **database.variables) as running:
        yield running
        assert running.output.endswith("Press Ctrl-C to stop.\n")


def begin(server, player, path, headers, start):
    line = socket.create_connection((server.host, server.port), PATIENCE)
    line.sendall(
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nX-CSRFToken: {'c' * 32}\r\n"
        f"Cookie: traitsheet_csrf={'c' * 32}; traitsheet_key={player.cookie}\r\n"
        f"{headers}\r\n\r\n{start}".encode()
    )
    return line


def status_on(line):
    with closing(HTTPResponse(line)) as response:
        response.begin()
        return response.status


def test_play_goes_on_beside_stalled_bodies_of_every_kind(server):
    player = Player(server)
    multipart = "Content-Type: multipart/form-data; boundary=b"
    kinds = [
        (f"{player.home}portrait/", "Content-Length: 5000000", "x" * 100_000),
        ("/heroes/import/", f"{multipart}\r\nContent-Length: 5000000", "--b\r\n"),
        (f"{player.home}do/edit_notes/", f"{FORM}\r\nContent-Length: 20", "text="),
        ("/heroes/paste/", f"{FORM}\r\nContent-Length: 20", ""),
        ("/heroes/paste/", f"{FORM}\r\nTransfer-Encoding: chunked", "5\r\ntext=\r\n"),
    ]
    with ExitStack() as lines:
        for kind in kinds * 30:
            lines.enter_context(begin(server, player, *kind))
        assert player.get("/healthz").text == "ok"
        assert player.tap("lose_hp", new_key(), amount=1).status == 200


@pytest.mark.parametrize(
    ("size", "start", "rest"),
    [
        ("Content-Length: 14", "amount=1", "&key=k"),
        ("Transfer-Encoding: chunked", "8\r\namount=1\r\n", "0\r\n\r\n"),
    ],
)
def test_only_a_body_that_came_whole_is_acted_on(server, size, start, rest):
    player = Player(server)
    request = (server, player, f"{player.home}do/lose_hp/", f"{FORM}\r\n{size}", start)
    with begin(*request) as slow, begin(*request) as cut:
        assert player.saved()[1] == []
        cut.shutdown(socket.SHUT_WR)
        assert b" 200 " not in cut.recv(20)
        assert player.saved()[1] == []
        slow.sendall(rest.encode())
        assert status_on(slow) == 200
    assert len(player.saved()[1]) == 1


def test_a_body_that_falls_silent_is_given_up(tmp_path):
    with (
        Server(tmp_path, command=(sys.executable, "-c", IMPATIENT)) as server,
        begin(server, Player(server), "/heroes/paste/", "Content-Length: 9", "text") as line,
    ):
        assert line.recv(20) == b""


def test_odd_headers_and_addresses_arrive_as_they_were_sent(server):
    player = Player(server)
    with closing(HTTPConnection(server.host, server.port, PATIENCE)) as line:
        line.putrequest("GET", player.home.replace("heroes", "%68eroes"))
        line.putheader("Cookie", f"another_site=é; traitsheet_key={player.cookie}".encode())
        line.endheaders()
        assert b"Mara Voss" in line.getresponse().read()
    assert player.get("/%FF%C3%A9").status == 404
