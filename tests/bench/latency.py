"""One request at a time on a kept connection, taking turns with /healthz."""

import socket
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from statistics import median

from tests.bench.tab import Answer, read_head, request

_WARM_UP = 20


class Line:
    def __init__(self, server):
        self._socket = socket.create_connection((server.host, server.port), timeout=30)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def close(self):
        self._socket.close()

    def timed(self, sent):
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

    def use(self, tab, sent):
        took, answer = self.timed(sent)
        tab.see(answer)
        return took


def medians(cases, rounds):
    """`cases` maps a name to a line and to the tabs on it: the sheet, the builder and a viewer."""
    times = defaultdict(list)
    for _ in range(_WARM_UP + rounds):
        for name, (line, sheet, builder, viewer) in cases.items():
            # Each is followed by healthz, so that the two meet the same conditions.
            for measure, tab, make in (
                ("hp", sheet, sheet.change_hp),
                ("page", sheet, sheet.page),
                ("step", builder, builder.step_trait),
                ("pick", sheet, sheet.pick),
                ("next", sheet, sheet.next_picks),
                ("roll", sheet, sheet.roll),
                ("changed", viewer, viewer.refresh),
                ("poll", viewer, viewer.poll),
            ):
                times[name, measure].append(line.use(tab, make()))
                took, answer = line.timed(request("/healthz"))
                assert answer.status == 200
                times[name, "healthz"].append(took)
    return {key: median(taken[_WARM_UP:]) for key, taken in times.items()}


def commit_time(folder, rounds):
    """What SQLite takes to make one small write durable on this disk, in milliseconds."""
    taken = []
    with closing(sqlite3.connect(folder / "commit.sqlite3")) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t(x)"
        )
        for number in range(rounds):
            database.execute("INSERT INTO t VALUES (?)", [number])
            start = time.perf_counter()
            database.commit()
            taken.append(1000 * (time.perf_counter() - start))
    return median(taken)
