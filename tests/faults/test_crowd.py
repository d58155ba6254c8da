"""Many clients change one hero at once."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.faults.players import Player, new_key

CLIENTS = range(1, 17)
ACTIONS = 100


def test_sixteen_clients_send_a_hundred_actions_each_and_each_counts_once(server):
    player = Player(server)

    def play(client):
        """The amount tells whose action an entry is."""
        send = player.tap if client % 2 else player.call
        with ThreadPoolExecutor(2) as lines:
            for turn in range(ACTIONS):
                # Every tenth is sent again before its answer has come.
                keys = [new_key()] * (1 if turn % 10 else 2)
                for answer in lines.map(lambda key: send("change_xp", key, amount=client), keys):
                    assert answer.status == 200, answer.text

    with ThreadPoolExecutor(len(CLIENTS)) as clients:
        list(clients.map(play, CLIENTS))

    hero, entries = player.saved()
    amounts = Counter(entry["action"]["amount"] for entry in entries)
    assert amounts == dict.fromkeys(CLIENTS, ACTIONS)
    assert hero.xp == sum(CLIENTS) * ACTIONS
