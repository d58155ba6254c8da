"""A real server exports a hero who is never still."""

import threading

from tests.commands.test_size_limits import Player
from tests.server import Server


def test_each_export_of_a_hero_in_play_ends_and_fits_its_history(tmp_path):
    with Server(tmp_path) as server, Player(server) as player, Player(server) as tab:
        hero = player.paste("Name: Wren\nArchetype: thief +2")
        assert player.submit(f"{hero}do/begin_play/").ok
        tab.cookies.update(player.cookies), tab.headers.update(player.headers)
        enough = threading.Event()

        def play():
            while not enough.is_set():
                tab.submit(f"{hero}do/gain_coin/", {"amount": 1})

        (thread := threading.Thread(target=play)).start()
        try:
            files = [player.get(f"{server.url}{hero}export.json").json() for _ in range(40)]
        finally:
            enough.set()
            thread.join()
    coins = [file["hero"]["coin"] for file in files]
    gains = [sum(entry["verb"] == "gain_coin" for entry in file["history"]) for file in files]
    assert coins == gains and coins[0] < coins[-1]
