import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

_SLOW_FOLDERS = {"browser", "commands", "faults"}
# Each of these follows DATABASE_URL. A `Server` alone does not: it has a SQLite file of its own.
_DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "place", "database"}
_DATABASE_MARKS = {"django_db", "needs_postgresql"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


# First, so that -m sees the marks.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        folder = item.path.relative_to(Path(__file__).parent).parts[0]
        marks = {mark.name for mark in item.iter_markers()}
        uses_database = marks & _DATABASE_MARKS or _DATABASE_FIXTURES & {*item.fixturenames}
        if folder not in _SLOW_FOLDERS:
            item.add_marker("quick")
        if uses_database and folder != "browser":
            item.add_marker("database")
        if "needs_postgresql" in marks and not os.environ.get("DATABASE_URL"):
            item.add_marker(pytest.mark.skip(reason="DATABASE_URL is not set."))
