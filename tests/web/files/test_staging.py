"""Imports and exports that meet other requests, fail midway, or are killed."""

import json
import threading
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from tests.web.files.test_import import version_1, zipped
from tests.web.filled import exported, imported, upload
from tests.web.visitors import Sheet, everything_stored, forget_heroes
from traitsheet.accounts.models import Player
from traitsheet.characters.models import Character
from traitsheet.commands.lost_players import recover_player
from traitsheet.files import importing, raw_rows, staging
from traitsheet.files.models import Staging
from traitsheet.lib.failure import Failure

THREE = zipped(**dict.fromkeys("abc", json.dumps(version_1())))


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(staging, "BATCH_BYTES", 20_000)


def after_batches(patch, count, happen):
    """Have something happen just before a batch of entries is written."""
    insert, counter = raw_rows.insert_entries, iter(range(10**6))

    def insert_later(rows):
        if next(counter) == count:
            happen()
        insert(rows)

    patch.setattr(raw_rows, "insert_entries", insert_later)


def raising(error):
    def happen(*_):
        raise error

    return happen


def much_later():
    long_ago = timezone.now() - staging.ABANDONED_AFTER - timedelta(seconds=1)
    Staging.objects.update(touched_at=long_ago)


def test_an_import_that_fails_midway_leaves_nothing(owner, sheet, monkeypatch):
    before = everything_stored()
    after_batches(monkeypatch, 8, raising(OperationalError()))
    assert upload(owner, THREE).status_code == 503
    assert everything_stored() == before


def test_a_killed_import_is_never_seen_and_is_swept_away(owner, sheet, monkeypatch):
    before = everything_stored()
    with monkeypatch.context() as patch, pytest.raises(Killed):
        after_batches(patch, 8, raising(Killed))
        patch.setattr(staging.Stage, "finish", lambda _: None)
        upload(owner, THREE)
    assert "Jinx" not in owner.read("/")
    with pytest.raises(Failure, match="No hero"):
        recover_player("Jinx", [])
    staging.sweep()
    assert Character.objects.count() > 2, "It might still be running."
    much_later()
    staging.sweep()
    assert everything_stored() == before


def test_an_import_killed_while_handing_over_is_completed(owner, sheet, monkeypatch):
    monkeypatch.setattr(staging, "HANDED_OVER_AT_ONCE", 1)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(staging.Stage, "finish", raising(Killed))
        upload(owner, THREE)
    heroes = sheet.character.player.characters
    assert heroes.count() == 2
    much_later()
    staging.sweep()
    forget_heroes()
    files = [exported(Sheet(owner, f"/heroes/{one.id}/")) for one in heroes.exclude(id=sheet.id)]
    assert files == [exported(imported(owner, version_1()))] * 3 and Player.objects.count() == 1


def test_an_import_that_was_given_up_for_dead_stops(owner, sheet, monkeypatch):
    before = everything_stored()
    after_batches(monkeypatch, 2, lambda: Staging.objects.update(closed=True))
    assert "stood still for too long" in upload(owner, THREE).text
    assert everything_stored() == before


def test_a_repeat_that_overtakes_the_first_import_makes_no_twins(owner, sheet, monkeypatch):
    repeats = []
    after_batches(monkeypatch, 1, lambda: repeats.append(imported(owner, version_1(), key="k")))
    assert imported(owner, version_1(), key="k").id == repeats[0].id
    assert Character.objects.count() == 2 and not Staging.objects.exists()


def test_large_imports_never_take_every_thread(owner, monkeypatch):
    monkeypatch.setattr(importing, "_places", threading.Semaphore(0))
    small = json.dumps(version_1()).encode()
    assert upload(owner, small + b" " * 3_000_000).status_code == 429
    assert upload(owner, small).status_code == 302


def test_a_writer_gets_a_gap_once_the_import_has_had_its_turn(monkeypatch):
    clock, gaps = [1000.0], []
    monkeypatch.setattr(staging.connection, "vendor", "sqlite")
    monkeypatch.setattr(staging.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(
        staging.time,
        "sleep",
        lambda wait: (gaps.append(wait), clock.insert(0, clock[0] + wait + 0.001)),
    )
    turns = staging._Turns()
    for _ in range(7):
        with turns.take():
            clock[0] += 0.04
    assert gaps == pytest.approx([0.12, 0.12])
