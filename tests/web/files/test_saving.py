"""Imports that fail midway, meet another, or unpack to far more than was sent."""

from django.db import OperationalError

from tests.web.files.test_import import zipped
from tests.web.filled import VERSION_1, upload
from tests.web.visitors import everything_stored
from traitsheet.accounts import rates
from traitsheet.files import importing

SMALL = VERSION_1.read_bytes()
LARGE = SMALL.ljust(3_000_000)


def test_an_import_that_fails_midway_leaves_nothing(newcomer, monkeypatch):
    def fail(*_):
        raise OperationalError

    before = everything_stored()
    monkeypatch.setattr(importing.tables_file, "add_missing", fail)
    assert upload(newcomer, zipped(a=SMALL, b=SMALL)).status_code == 503
    assert everything_stored() == before


def test_a_worker_runs_one_large_import_at_a_time(owner):
    with importing.checked_upload(LARGE):
        assert upload(owner, LARGE).status_code == 429
        assert upload(owner, SMALL).status_code == 302
    assert upload(owner, LARGE).status_code == 302


def test_a_zip_counts_towards_the_hourly_limit_as_unpacked(owner, settings, monkeypatch):
    settings.IMPORT_MEGABYTES, settings.RATE_FACTOR = 3, 1
    monkeypatch.setitem(rates.HOURLY, "large imports", 0)
    assert [upload(owner, zipped(a=LARGE)).status_code for _ in range(2)] == [302, 429]
