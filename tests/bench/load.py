"""Viewers who poll and players who act, all at once, each on a connection of their own."""

import asyncio
import random
import subprocess
import time
from statistics import quantiles
from typing import NamedTuple

from tests.bench.tab import Answer, Tab, read_head

_VIEWERS_EACH = 10
_POLL_SECONDS = 2
_ACT_SECONDS = 1


class Result(NamedTuple):
    requests: int
    errors: list[str]
    p95: float
    # Of the largest worker, in MB, after each stretch.
    memory: list[float]


def worker_memory(server):
    listing = ["ps", "-o", "rss=", "--ppid", str(server.process.pid)]
    sizes = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.split()
    return max(map(int, sizes)) / 1024


class _Crowd:
    def __init__(self, server):
        self._server = server
        self._random = random.Random(1)
        self.times, self.errors = [], []
        self.measuring = False

    async def _ask(self, line, tab, sent):
        reader, writer = line
        start = time.perf_counter()
        writer.write(sent)
        status, headers, length = read_head(await reader.readuntil(b"\r\n\r\n"))
        answer = Answer(status, headers, await reader.readexactly(length))
        if self.measuring:
            self.times.append(1000 * (time.perf_counter() - start))
        tab.see(answer)
        return status

    async def _watch(self, line, tab, turn):
        if await self._ask(line, tab, tab.poll()) == 205:
            await self._ask(line, tab, tab.refresh())

    async def _play(self, line, tab, turn):
        await self._ask(line, tab, tab.roll() if turn % 2 else tab.change_hp())

    async def visit(self, hero, viewer):
        tab, step = Tab(hero, viewer), self._watch if viewer else self._play
        pause = _POLL_SECONDS if viewer else _ACT_SECONDS
        await asyncio.sleep(self._random.uniform(0, 2 * _POLL_SECONDS))
        line = await asyncio.open_connection(self._server.host, self._server.port)
        try:
            await self._ask(line, tab, tab.page())
            began = time.perf_counter()
            for turn in range(1, 10_000):
                # By the clock, so that a slow server is not given less to do.
                await asyncio.sleep(began + turn * pause - time.perf_counter())
                # On Python 3.11, wait_for can swallow the cancellation that ends the run.
                async with asyncio.timeout(30):
                    await step(line, tab, turn)
        except Exception as error:
            self.errors.append(repr(error))
        finally:
            line[1].close()


async def _run(server, heroes, seconds, stretches):
    crowd, memory = _Crowd(server), []
    visits = [
        asyncio.create_task(crowd.visit(hero, viewer=place > 0))
        for hero in heroes
        for place in range(1 + _VIEWERS_EACH)
    ]
    await asyncio.sleep(4 * _POLL_SECONDS)
    crowd.measuring = True
    for _ in range(stretches):
        await asyncio.sleep(seconds / stretches)
        memory.append(await asyncio.to_thread(worker_memory, server))
    for visit in visits:
        visit.cancel()
    await asyncio.gather(*visits, return_exceptions=True)
    return Result(len(crowd.times), crowd.errors, quantiles(crowd.times, n=20)[-1], memory)


def run(server, heroes, seconds, stretches=4):
    return asyncio.run(_run(server, heroes, seconds, stretches))
