import pytest

from traitsheet.cli import main
from traitsheet.commands import serve

USUAL = {"host": "127.0.0.1", "port": 8000, "data_dir": None, "workers": 1, "open_browser": True}


@pytest.fixture
def served(monkeypatch):
    options = {}
    monkeypatch.setattr(serve, "run", lambda **given: options.update(given) or 0)
    return options


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("", {}),
        ("serve", {}),
        ("--host", {"host": "0.0.0.0"}),
        ("--host --port 8080", {"host": "0.0.0.0", "port": 8080}),
        ("serve --no-browser --workers 3", {"open_browser": False, "workers": 3}),
    ],
)
def test_serving_is_the_default_command(served, words, changes):
    assert main(words.split()) == 0
    assert served == USUAL | changes


@pytest.mark.parametrize("port", ["0", "65536", "eighty"])
def test_a_bad_port_is_named(served, capsys, port):
    with pytest.raises(SystemExit, match="2"):
        main(["--port", port])
    assert f"'{port}' is not a number from 1 to 65535" in capsys.readouterr().err
    assert not served


@pytest.mark.parametrize(
    ("system", "asked", "used", "said"),
    [
        ("Windows", 3, 1, "--workers 3 is ignored: on Windows there is one worker.\n"),
        ("Windows", 1, 1, ""),
        ("Linux", 3, 3, ""),
    ],
)
def test_windows_says_that_it_has_one_worker(monkeypatch, capsys, system, asked, used, said):
    monkeypatch.setattr("platform.system", lambda: system)
    assert (serve.usable_workers(asked), capsys.readouterr().err) == (used, said)
