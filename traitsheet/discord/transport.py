"""One HTTP call to `TRAITSHEET_DISCORD_API`. It follows no redirect, and ends on time."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from importlib.metadata import version
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from traitsheet.discord.failures import Failed

SECONDS = 8.0
_MOST_BYTES = 256 * 1024
# A socket's own timeout is for each read, so it bounds neither a name's lookup nor a slow answer.
_callers = ThreadPoolExecutor(4, "discord")


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: dict[str, Any]


def call(method: str, path: str, payload: dict[str, Any]) -> Answer:
    api = urlsplit(settings.DISCORD_API)
    kind = HTTPSConnection if api.scheme == "https" else HTTPConnection
    connection = kind(api.netloc, timeout=SECONDS)
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('traitsheet')})"
    headers = {"User-Agent": f"{agent} Traitsheet", "Content-Type": "application/json"}
    deadline = time.monotonic() + SECONDS
    opened: list[socket.socket] = []

    def exchange() -> Answer:
        with closing(connection):
            connection.connect()
            opened.append(connection.sock)
            if time.monotonic() >= deadline:
                raise TimeoutError
            connection.request(method, api.path + path, json.dumps(payload).encode(), headers)
            with connection.getresponse() as response:
                return Answer(response.status, response.msg, _object(response.read(_MOST_BYTES)))

    exchanging = _callers.submit(exchange)
    try:
        return exchanging.result(SECONDS)
    except (OSError, HTTPException):
        exchanging.cancel()
        if not opened:
            raise Failed("Discord could not be reached. Is the server online?") from None
        with suppress(OSError):
            opened[0].shutdown(socket.SHUT_RDWR)
        raise Failed("Discord did not answer in time. The post may still have arrived.") from None


def _object(content: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(body := json.loads(content), dict):
            return body
    return {}
