"""The database fills up or goes away. The server says so, and recovers with no restart."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.databases import workers_of
from tests.faults.players import Player, new_key
from tests.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit and /proc.")

SPAWNING = """
import multiprocessing, sys
from traitsheet.cli import main
multiprocessing.set_start_method("spawn")
sys.exit(main())
"""


@pytest.fixture
def player(server):
    workers = workers_of(server)
    yield Player(server)
    assert workers_of(server) == workers
    assert "Traceback" not in server.output


def everywhere(ask):
    """Enough requests at once to reach each worker and its threads."""
    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(lambda _: ask(), range(32)))


def health(player):
    return {(answer.status, answer.text) for answer in everywhere(lambda: player.get("/healthz"))}


def see_every_door_name(cause, player, key):
    tap = player.tap("lose_hp", key, amount=1)
    assert tap.status == 503
    assert cause in tap.headers["Outage"]
    assert health(player) == {(503, tap.headers["Outage"])}

    page = player.submit("/heroes/new/", key=new_key())
    assert (page.status, page.headers.get_content_type()) == (503, "text/html")
    assert cause in page.text

    call = player.call("lose_hp", key, amount=1)
    assert (call.status, call.json()["error"]["code"]) == (503, "unavailable")
    assert cause in call.json()["error"]["message"]


def see_one_wound_after_retries(player, key):
    assert {tap.status for tap in everywhere(lambda: player.tap("lose_hp", key, amount=1))} == {200}
    assert health(player) == {(200, "ok")}
    hero, entries = player.saved()
    assert (hero.max_hp - hero.hp, len(entries)) == (1, 1)


def test_a_full_disk_is_named_and_heroes_can_still_be_read(server, database, player):
    key, before = new_key(), player.saved()
    with database.full(server):
        see_every_door_name("disk is full", player, key)
        assert player.saved() == before
        for path in ("/", player.home, f"{player.home}print/"):
            assert "Mara Voss" in player.get(path).text
    assert "disk is full" in server.output
    see_one_wound_after_retries(player, key)


def test_no_worker_shows_a_change_that_was_rolled_back(server, database, player):
    def pages():
        return [page.text for page in everywhere(lambda: player.get(player.home))]

    pages()
    with database.full(server):
        taps = everywhere(lambda: player.tap("add_condition", new_key(), line="phantom itch -1"))
        assert {tap.status for tap in taps} == {503}
        assert not any("phantom itch" in page for page in pages())
    # One worker now gives the same version number to another change.
    assert player.tap("add_condition", new_key(), line="real bruise -1").status == 200
    assert all("real bruise" in page and "phantom itch" not in page for page in pages())


@pytest.mark.needs_postgresql
def test_a_database_that_goes_away_is_named_and_found_again(database, player):
    key = new_key()
    assert health(player) == {(200, "ok")}
    with database.away():
        see_every_door_name("cannot reach its database", player, key)
        assert player.get(player.home).status == 503
    see_one_wound_after_retries(player, key)


@pytest.mark.needs_postgresql
def test_connections_that_died_while_idle_fail_no_request(database, player):
    assert health(player) == {(200, "ok")}
    database.end_sessions()
    assert health(player) == {(200, "ok")}
    with database.away():
        pass
    see_one_wound_after_retries(player, new_key())


@pytest.mark.needs_postgresql
def test_a_commit_that_was_never_confirmed_is_not_repeated(database, player):
    key = new_key()
    database.relay.loses_commit = True
    assert player.tap("lose_hp", key, amount=1).status == 503
    assert len(player.saved()[1]) == 1
    see_one_wound_after_retries(player, key)


def test_spawned_workers_all_know_of_a_failed_write(database):
    spawning = (sys.executable, "-c", SPAWNING)
    with Server(
        database.folder, "--workers", "2", command=spawning, **database.variables
    ) as server:
        player = Player(server)
        assert health(player) == {(200, "ok")}
        with database.full(server):
            tap = player.tap("lose_hp", new_key(), amount=1)
            assert health(player) == {(503, tap.headers["Outage"])}
        assert health(player) == {(200, "ok")}


@pytest.mark.needs_postgresql
def test_connections_are_few_and_go_back_to_the_pool(database, player):
    for _ in range(3):
        assert health(player) == {(200, "ok")}
    assert 2 <= len(database.sessions()) <= 2 * 4
    assert set(database.sessions()) == {"idle"}
