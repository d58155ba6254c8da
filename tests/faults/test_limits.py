"""What one worker takes and sends: many connections, large bodies and large downloads."""

import json
import resource
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.faults.players import Player, new_key
from tests.server import PATIENCE, Server

MB = 2**20
# As macOS starts a program.
FEW_FILES = """
import resource, sys
from traitsheet.cli import main
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
sys.exit(main())
"""
LONG_MARKDOWN = """
import sys
from unittest.mock import patch
from traitsheet.cli import main
from traitsheet.commands import web_server
def serve_long(*arguments, serve=web_server.serve, **options):
    with patch("traitsheet.files.views.to_markdown", return_value="word " * 4_000_000):
        serve(*arguments, **options)
web_server.serve = serve_long
sys.exit(main())
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, command = tmp_path_factory.mktemp("limits"), (sys.executable, "-c", FEW_FILES)
    with Server(folder, command=command, TRAITSHEET_IMPORT_MB=50) as running:
        yield running
        assert running.output.endswith("Press Ctrl-C to stop.\n")


def connect(server):
    return closing(HTTPConnection(server.host, server.port, PATIENCE))


def test_550_connections_stay_open_and_are_all_answered(server):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))
    with ExitStack() as stack:
        lines = [stack.enter_context(connect(server)) for _ in range(550)]
        for _ in range(2):
            for line in lines:
                line.request("GET", "/healthz")
            assert {line.getresponse().read() for line in lines} == {b"ok"}


def test_a_body_past_the_largest_import_is_refused_before_it_is_sent(server):
    with connect(server) as line:
        line.request("POST", "/heroes/import/", headers={"Content-Length": 52 * MB})
        assert line.getresponse().status == 413


def test_the_api_refuses_a_large_body_in_json_whichever_limit_it_meets(server):
    answer = Player(server).call("edit_notes", new_key(), text="x" * 5 * MB)
    assert (answer.status, answer.json()["error"]["code"]) == (400, "unreadable")
    with connect(server) as line:
        line.request("POST", "/api/v1/heroes/from-text", headers={"Content-Length": 52 * MB})
        response = line.getresponse()
        assert response.headers["Content-Type"] == "application/json"
        assert (response.status, json.load(response)) == (400, answer.json())


def test_head_is_answered_with_no_body(server):
    with socket.create_connection((server.host, server.port), PATIENCE) as line:
        line.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        with line.makefile("rb") as answer:
            headers, _, body = answer.read().partition(b"\r\n\r\n")
    assert b" 200 " in headers and body == b""


@pytest.mark.skipif(sys.platform != "linux", reason="Only a forked worker has the long text.")
def test_a_markdown_download_of_20_mb_comes_whole(tmp_path):
    with Server(tmp_path, command=(sys.executable, "-c", LONG_MARKDOWN)) as server:
        player = Player(server)
        answer = player.get(f"{player.home}export.md")
    assert (answer.status, len(answer.text)) == (200, 20_000_000)
