"""Viewers who poll and players who act, all at once, each on a connection of their own."""

import asyncio
import random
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


class _Line:
    """A connection that is opened again when the server has said that it will close it."""

    def __init__(self, server):
        self._server = server
        self._reader = self._writer = None

    async def ask(self, sent):
        if not self._writer:
            address = self._server.host, self._server.port
            self._reader, self._writer = await asyncio.open_connection(*address)
        self._writer.write(sent)
        status, headers, length = read_head(await self._reader.readuntil(b"\r\n\r\n"))
        answer = Answer(status, headers, await self._reader.readexactly(length))
        if headers.get("connection") == "close":
            self.close()
        return answer

    def close(self):
        if self._writer:
            self._writer.close()
        self._writer = None


class _Crowd:
    def __init__(self, server):
        self._server = server
        self._random = random.Random(1)
        self.times, self.errors = [], []
        self.measuring = False

    async def _ask(self, line, tab, sent):
        start = time.perf_counter()
        answer = await line.ask(sent)
        if self.measuring:
            self.times.append(1000 * (time.perf_counter() - start))
        tab.see(answer)
        return answer.status

    async def _watch(self, line, tab, turn):
        if await self._ask(line, tab, tab.poll()) == 205:
            await self._ask(line, tab, tab.refresh())

    async def _play(self, line, tab, turn):
        await self._ask(line, tab, tab.roll() if turn % 2 else tab.change_hp())

    async def visit(self, hero, viewer):
        tab, step = Tab(hero, viewer), self._watch if viewer else self._play
        pause = _POLL_SECONDS if viewer else _ACT_SECONDS
        await asyncio.sleep(self._random.uniform(0, 2 * _POLL_SECONDS))
        line = _Line(self._server)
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
            line.close()


async def _run(server, heroes, seconds):
    crowd = _Crowd(server)
    visits = [
        asyncio.create_task(crowd.visit(hero, viewer=place > 0))
        for hero in heroes
        for place in range(1 + _VIEWERS_EACH)
    ]
    await asyncio.sleep(4 * _POLL_SECONDS)
    crowd.measuring = True
    await asyncio.sleep(seconds)
    for visit in visits:
        visit.cancel()
    await asyncio.gather(*visits, return_exceptions=True)
    return Result(len(crowd.times), crowd.errors, quantiles(crowd.times, n=20)[-1])


def run(server, heroes, seconds):
    return asyncio.run(_run(server, heroes, seconds))
