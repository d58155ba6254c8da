"""Tries an installed `traitsheet`, named by the first argument, away from the checkout."""

import json
import re
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from tests.server import Server, run_traitsheet

HERO = """\
Wren
Archetype: thief +2
"""


def try_serving(command: list[str], folder: Path) -> None:
    with Server(folder / "data", command=command) as server:
        page = server.get("/").decode()
        assert "New hero" in page, page
        stylesheets = re.findall(r"/static/[\w/-]+\.[0-9a-f]{12}\.css", page)
        assert stylesheets, "The home page links no hashed stylesheet."
        fonts = [
            urljoin(path, font)
            for path in stylesheets
            for font in re.findall(r"[\w./-]+\.[0-9a-f]{12}\.woff2", server.get(path).decode())
        ]
        assert fonts, "The stylesheets name no hashed font."
        for font in fonts:
            assert server.get(font).startswith(b"wOF2"), font
        assert server.stop() == 0, server.output


def try_checking(command: list[str], folder: Path) -> None:
    (folder / "hero.txt").write_text(HERO, encoding="utf-8")
    result = run_traitsheet("check", "--json", "hero.txt", command=command, cwd=folder)
    assert result.returncode == 0, result.stdout + result.stderr
    assert json.loads(result.stdout) and "Wren" in result.stdout, result.stdout


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_serving([sys.argv[1]], Path(scratch))
        try_checking([sys.argv[1]], Path(scratch))
    print("It serves a page, its stylesheet and its fonts, and checks a hero.")
