"""One request at a time on a kept connection, with the servers taking turns."""

import json
import socket
import subprocess
import time
from collections import defaultdict
from statistics import median
from types import SimpleNamespace

from tests.bench.tab import Answer, Tab, read_head
from tests.server import own_environment

_WARM_UP = 20
_SEED = """
import json, pathlib, sys
from traitsheet.commands import startup
startup.choose_data_folder(pathlib.Path(sys.argv[1]))
startup.start_django()
from tests.bench.seed import usual_hero
print(json.dumps([usual_hero()._asdict(), usual_hero(in_play=False)._asdict()]))
"""


def seeded_by(checkout, python, folder):
    """A hero in play and a draft. Each checkout stores its own, since their schemas may differ."""
    command = [python, "-c", _SEED, folder]
    printed = subprocess.check_output(command, cwd=checkout, env=own_environment())
    return [SimpleNamespace(**hero) for hero in json.loads(printed.splitlines()[-1])]


class Player:
    """Has a sheet and a builder open on one server."""

    def __init__(self, server, hero, draft):
        self._socket = socket.create_connection((server.host, server.port), timeout=30)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._sheet, self._builder = Tab(hero), Tab(draft)

    def close(self):
        self._socket.close()

    def _timed(self, sent):
        """Milliseconds until the last byte of the answer, and the answer."""
        start, received = time.perf_counter(), b""
        self._socket.sendall(sent)
        while b"\r\n\r\n" not in received:
            received += self._receive()
        end = time.perf_counter()
        head, _, body = received.partition(b"\r\n\r\n")
        status, headers, length = read_head(head)
        while len(body) < length:
            body += self._receive()
            end = time.perf_counter()
        return 1000 * (end - start), Answer(status, headers, body)

    def _receive(self):
        piece = self._socket.recv(1 << 20)
        assert piece, "The server closed the connection."
        return piece

    def play_a_round(self):
        sheet, builder = self._sheet, self._builder
        for tab in (sheet, builder):
            if not tab.panels:
                tab.see(self._timed(tab.page())[1])
        for measure, tab, make in (
            ("hp", sheet, sheet.change_hp),
            ("page", sheet, sheet.page),
            ("step", builder, builder.step_trait),
            ("pick", sheet, sheet.pick),
            ("roll", sheet, sheet.roll),
        ):
            took, answer = self._timed(make())
            tab.see(answer)
            yield measure, took


def medians(players, rounds):
    """For each player, the median milliseconds of each measure."""
    times = [defaultdict(list) for _ in players]
    for _ in range(_WARM_UP + rounds):
        for player, taken in zip(players, times, strict=True):
            for measure, took in player.play_a_round():
                taken[measure].append(took)
    return [{name: median(ms[_WARM_UP:]) for name, ms in taken.items()} for taken in times]
