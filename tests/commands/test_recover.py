import re

import pytest

from rules.hero import Hero
from tests.commands.visits import Visitor
from tests.server import Server, run_traitsheet
from traitsheet.accounts.keys import issue_key, player_with
from traitsheet.accounts.models import Player, PlayerKey
from traitsheet.characters import store
from traitsheet.commands.lost_players import recover_player
from traitsheet.lib.failure import Failure


def hero_of_a_new_player(name):
    return store.create(Player.objects.create(), Hero(name=name), "Started a new hero")


def recovered(name):
    return player_with(recover_player(name, ["http://127.0.0.1:8000"]).rpartition("#")[2])


def test_the_printed_link_opens_the_heroes_on_the_running_server(tmp_path):
    with Server(tmp_path) as server:
        Visitor(server.url).paste_hero("Wren Underbough")
        result = run_traitsheet("recover", "wren", "under", "--data-dir", tmp_path)
        assert result.returncode == 0, result.stderr
        (link,) = re.findall(r"http\S+", result.stdout)
        assert link.startswith(f"{server.url}/key/#")
        newcomer = Visitor(server.url)
        assert "Wren Underbough" not in newcomer.get("/")
        newcomer.open_key(link)
        assert "Wren Underbough" in newcomer.get("/")
        assert link.partition("#")[2] not in server.output
    elsewhere = run_traitsheet(
        "recover", "wren", "--url", "http://127.0.0.2:9000/", TRAITSHEET_DATA_DIR=tmp_path
    )
    assert re.findall(r"(http\S+)#", elsewhere.stdout) == ["http://127.0.0.2:9000/key/"]


def test_a_folder_without_heroes_is_named_and_not_made(tmp_path):
    result = run_traitsheet("recover", "Wren", "--data-dir", tmp_path / "typo")
    assert result.returncode == 1
    assert result.stderr.startswith(f"There are no heroes in {tmp_path / 'typo'}.")
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("name", ["éowyn", "ÉOWYN  o'dell", "Dell"])
def test_part_of_a_name_in_any_case_will_do(db, name):
    hero_of_a_new_player("Wren")
    hero = hero_of_a_new_player("Éowyn O’Dell")
    assert recovered(name) == hero.player


def test_the_old_key_still_works(db):
    player = hero_of_a_new_player("Wren").player
    old_key = issue_key(player)
    assert recovered("Wren") == player_with(old_key) == player


def test_a_name_that_two_players_use_gives_no_key_until_an_id_settles_it(db):
    heroes = [hero_of_a_new_player("Wren"), hero_of_a_new_player("Wren")]
    with pytest.raises(Failure, match="several players") as failure:
        recovered("Wren")
    assert not PlayerKey.objects.exists()
    for hero in heroes:
        assert hero.id in str(failure.value)
        assert recovered(hero.id) == hero.player


@pytest.mark.parametrize(("name", "advice"), [("Odile", "No hero has"), (" ", "Give part of")])
def test_no_match_gives_no_key(db, name, advice):
    hero_of_a_new_player("Wren")
    with pytest.raises(Failure, match=advice):
        recovered(name)
    assert not PlayerKey.objects.exists()
