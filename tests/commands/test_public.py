"""The settings of a public host. tests/browser/test_proxy.py tries them behind nginx."""

import sys
from pathlib import Path

import pytest

from tests.server import free_port, run_traitsheet
from traitsheet.lib.environment import public_url

MANAGE = (sys.executable, Path(__file__).resolve().parents[2] / "manage.py")


@pytest.mark.parametrize(("url", "clean"), [("https://heroes.example.org", True), ("", False)])
def test_the_public_url_satisfies_the_deployment_check(tmp_path, url, clean):
    variables = {"TRAITSHEET_DATA_DIR": tmp_path, "TRAITSHEET_PUBLIC_URL": url}
    run = run_traitsheet("check", "--deploy", "--fail-level=WARNING", command=MANAGE, **variables)
    assert (run.returncode == 0) == clean, run.stderr


def test_the_public_url_is_read_as_a_browser_would_write_it(monkeypatch):
    monkeypatch.setenv("TRAITSHEET_PUBLIC_URL", " HTTPS://Heroes.Example.org:443/")
    assert public_url() == "https://heroes.example.org"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TRAITSHEET_PUBLIC_URL", "http://heroes.example.org"),
        ("TRAITSHEET_PUBLIC_URL", "https://example.org/heroes"),
        ("TRAITSHEET_GUESTS", "off"),
        ("TRAITSHEET_RATE_FACTOR", "0"),
    ],
)
def test_a_slip_stops_the_start_with_one_line(tmp_path, name, value):
    options = ("--no-browser", "--port", free_port(), "--data-dir", tmp_path)
    run = run_traitsheet(*options, **{name: value})
    assert run.returncode == 1 and run.stderr.startswith(name) and run.stderr.count("\n") == 1
