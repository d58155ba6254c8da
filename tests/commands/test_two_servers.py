"""Two real servers, each with a data folder of its own, on one PostgreSQL."""

import io
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import deepcopy

import pytest
from PIL import Image

from tests.commands.callers import Caller
from tests.commands.places import Place, new_place

pytestmark = pytest.mark.needs_postgresql
PASSWORD = "reeds at low water"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with new_place(tmp_path_factory.mktemp("host")) as place:
        yield place


@pytest.fixture(scope="module")
def servers(shared, tmp_path_factory):
    """Started at the same moment, on an empty database."""
    both = [Place(tmp_path_factory.mktemp("server"), shared.url).server() for _ in range(2)]
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        for start in [pool.submit(running.enter_context, server) for server in both]:
            start.result()
        yield both


def signed_up(server, name):
    player = Caller()
    player.paste_hero(server, name)
    assert player.send(server, "/account/sign-up/", name=name, new_password=PASSWORD).status == 200
    return player


def test_starting_together_runs_each_migration_once(servers, shared):
    assert shared.sql(
        "SELECT max(n) FROM (SELECT count(*) n FROM django_migrations GROUP BY app, name) counts"
    ) == [(1,)]
    assert not any("Traceback" in server.output for server in servers)


def test_a_page_from_one_finds_its_files_on_the_other(servers):
    one, other = servers
    files = re.findall(r'"(/static/[^"]+)"', one.get("/").decode())
    assert files and all(one.get(file) == other.get(file) for file in files)


def test_changes_polls_and_portraits_are_seen_by_both(servers, shared):
    one, other = servers
    player = Caller()
    hero = player.paste_hero(one, "Wren")
    assert b"Wren" in player.read(other, hero)
    ((version,),) = shared.sql("SELECT version FROM characters_character WHERE name = 'Wren'")
    assert player.ask(other, f"{hero}poll/?v={version}").status == 204
    rename = {"field": "name", "was": "Wren", "text": "Odile"}
    assert player.send(one, f"{hero}do/edit_text/", **rename).status == 200
    assert player.ask(other, f"{hero}poll/?v={version}").status == 205
    assert b"Odile" in player.read(other, hero)
    assert player.send(other, f"{hero}do/undo/").status == 200
    assert b"Odile" not in player.read(one, f"{hero}print/")

    Image.new("RGB", (32, 32), "teal").save(picture := io.BytesIO(), "PNG")
    assert player.ask(one, f"{hero}portrait/", picture.getvalue(), "image/png").status == 204
    assert player.read(other, f"{hero}portrait.jpg").startswith(b"\xff\xd8")


def test_a_double_click_split_between_them_makes_one_guest_and_one_hero(servers):
    first = Caller()
    second, key = deepcopy(first), secrets.token_hex(8)
    made = first.paste_hero(servers[0], "Tam", key=key)
    assert second.paste_hero(servers[1], "Tam", key=key) == made
    assert len(first.cookies) == 2
    assert first.cookies.output(attrs=["path"]) == second.cookies.output(attrs=["path"])


def test_a_reset_link_from_a_third_folder_works(servers, shared):
    signed_up(servers[0], "Brannoch")
    (link,) = re.findall(r"http\S+", shared.run("recover", "Brannoch"))
    reset = Caller().send(servers[1], "/account/reset/", link=link, new_password="a newer secret")
    assert reset.status == 302


def test_wrong_passwords_are_counted_across_both(servers):
    signed_up(servers[0], "Isolde")
    for turn in range(5):
        Caller().send(servers[turn % 2], "/account/sign-in/", name="Isolde", password="wrong")
    for server in servers:
        answer = Caller().send(server, "/account/sign-in/", name="Isolde", password=PASSWORD)
        assert b"too many tries" in answer.body


def test_an_address_has_one_tally_on_both(servers, shared):
    Caller().paste_hero(servers[0], "First")
    tallies = dict(shared.sql("SELECT key, count FROM accounts_tally"))
    Caller().paste_hero(servers[1], "Second")
    later = dict(shared.sql("SELECT key, count FROM accounts_tally"))
    assert later.keys() == tallies.keys() and sum(later.values()) > sum(tallies.values())


def test_a_backup_leaves_out_the_secret_key(servers, shared, tmp_path):
    ((key,),) = shared.sql("SELECT key FROM accounts_sharedsecret")
    shared.run("backup", tmp_path / "backup")
    assert key.encode() not in (tmp_path / "backup").read_bytes()
