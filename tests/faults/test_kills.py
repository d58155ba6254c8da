"""The server dies in the middle of its writes."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.faults.players import Player, new_key
from tests.server import wait_until

KILLS = 20


class Climber:
    """Gains level 2 and gives it up, over and over. Each writes four tables."""

    def __init__(self, server):
        self.player = Player(server)
        self._key = new_key()
        self.acknowledged = 0

    def step(self):
        """The key changes only with an answer, so a step that got none is sent again."""
        verb = "go_back_level" if self.acknowledged % 2 else "level_up"
        answer = self.player.call(verb, self._key, level=2)
        assert answer.status == 200, answer.text
        self.acknowledged += 1
        assert answer.json()["entry"]["number"] == 2 + self.acknowledged
        self._key = new_key()

    def climb_until_cut_off(self):
        try:
            while True:
                self.step()
        except (OSError, HTTPException):
            return


def kill_during_writes(server, climbers, pause):
    had = [climber.acknowledged for climber in climbers]
    with ThreadPoolExecutor(len(climbers)) as pool:
        runs = [pool.submit(climber.climb_until_cut_off) for climber in climbers]
        try:
            wait_until(
                lambda: (
                    all(c.acknowledged > n for c, n in zip(climbers, had, strict=True))
                    or any(run.done() for run in runs)
                ),
                lambda: server.output,
            )
            time.sleep(pause)
            ended_early = any(run.done() for run in runs)
        finally:
            os.killpg(server.process.pid, signal.SIGKILL)
    for run in runs:
        run.result()
    assert not ended_early, server.output
    server.process.wait()
    wait_until(lambda: not server.is_listening(), lambda: "A worker outlived the kill.")


def test_twenty_kills_lose_nothing_acknowledged_and_leave_nothing_half_done(server):
    climbers = [Climber(server) for _ in range(4)]
    pauses = random.Random(0)
    for _ in range(KILLS):
        kill_during_writes(server, climbers, pauses.uniform(0, 0.05))
        server.start()
        for climber in climbers:
            # A new server remembers nothing, so this hero comes from the tables.
            hero, entries = climber.player.saved()
            assert len(entries) - climber.acknowledged in (0, 1)
            assert hero.level == 1 + len(entries) % 2
    for climber in climbers:
        climber.step()
        assert len(climber.player.saved()[1]) == climber.acknowledged
