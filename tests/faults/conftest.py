"""Real servers with two workers, on a database of their own."""

import pytest

from tests.faults.databases import new_database
from tests.server import Server


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    with new_database(tmp_path_factory.mktemp("faults")) as made:
        yield made


@pytest.fixture(scope="module")
def server(database):
    with Server(database.folder, "--workers", "2", **database.variables) as running:
        yield running
