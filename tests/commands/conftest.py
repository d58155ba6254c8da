import pytest

from tests.commands import first_release
from tests.commands.places import Place, new_place


@pytest.fixture
def place(tmp_path):
    with new_place(tmp_path / "data") as made:
        yield made


@pytest.fixture(scope="session")
def backup(tmp_path_factory):
    """The heroes of the first release, in a backup made by this one. Copy it to change it."""
    folder = tmp_path_factory.mktemp("backup")
    source = Place(folder / "data")
    source.run("restore", first_release.database(folder / "first.sqlite3"))
    source.run("backup", folder / "heroes.sqlite3")
    return folder / "heroes.sqlite3"
