"""The ways in for someone with a checkout: manage.py and make."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError

import pytest

from tests.commands.visits import Visitor
from tests.server import PATIENCE, free_port, own_environment, wait_until

CHECKOUT = Path(__file__).resolve().parents[2]


def test_runserver_sets_up_a_database_and_serves_pages_and_styles(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    player = Visitor(f"http://{address}")
    command = [sys.executable, CHECKOUT / "manage.py", "runserver", "--noreload", address]
    environment = own_environment(TRAITSHEET_DATA_DIR=tmp_path)

    def answers():
        assert server.poll() is None, "runserver exited."
        with suppress(URLError):
            return player.get("/healthz") == "ok"

    with subprocess.Popen(command, env=environment) as server:
        try:
            wait_until(answers, lambda: "runserver never answered.")
            player.paste_hero("Wren Underbough")
            assert "Wren Underbough" in player.get("/")
            assert ".masthead" in player.get("/static/css/site.css")
        finally:
            server.terminate()


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed.")
def test_make_says_when_python_is_missing(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    result = subprocess.run(
        ["make", "run", f"PYTHON={tmp_path / 'python'}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert result.returncode != 0
    assert "needs Python 3.11 or newer" in result.stderr
    assert not (tmp_path / ".venv").exists()
