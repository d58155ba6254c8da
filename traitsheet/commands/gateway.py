"""Hands requests from Granian to Django, each only once its whole body has come.

Granian's own WSGI interface reads a body in the thread that answers it, with no time limit, so a
few stalled uploads would hold every thread. Here they wait in the event loop and hold none.
"""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from django.conf import settings

from traitsheet.lib.outages import Outage

THREADS = 4
SECONDS_OF_SILENCE = 60
# For all but the longest imports, far above the site's own limits, which have better words.
_MOST_BYTES = 2**30
_BYTES_IN_MEMORY = 2**16
_BYTES_AT_ONCE = 2**20

_Message = dict[str, Any]
_Receive = Callable[[], Awaitable[_Message]]
_Send = Callable[[_Message], Awaitable[None]]


class _NotReceived(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class Gateway:
    """An ASGI application that runs Django's WSGI one."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(THREADS)

    async def __call__(self, scope: _Message, receive: _Receive, send: _Send) -> None:
        environ = _environ(scope)
        rest: Iterable[_Message]
        with SpooledTemporaryFile(_BYTES_IN_MEMORY) as body:
            try:
                if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
                    environ["CONTENT_LENGTH"] = str(await _receive_into(body, receive))
            except _NotReceived as fault:
                headers = [("Content-Type", "text/plain"), ("Connection", "close")]
                rest = [_start(fault.status, headers), _piece(fault.reason.encode(), more=False)]
            else:
                environ["wsgi.input"] = body
                loop = asyncio.get_running_loop()
                rest = await loop.run_in_executor(self._threads, self._answer, environ, send, loop)
        await _send_all(rest, send)

    def _answer(
        self, environ: _Message, send: _Send, loop: asyncio.AbstractEventLoop
    ) -> Iterable[_Message]:
        """Returns what is still to be sent, which is all of it unless it is a long stream."""
        unsent: list[_Message] = []

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            unsent.append(_start(int(status[:3]), headers))

        content = bytearray()
        with closing(self._application(environ, start_response)) as response:
            if file := getattr(response, "whole_file", None):
                # A copy that outlives the response, so that a slow download holds no thread.
                return _with_file(unsent, os.fdopen(os.dup(file.fileno()), "rb"))
            for chunk in response:
                if len(content) >= _BYTES_AT_ONCE:
                    sending = _send_all([*unsent, _piece(bytes(content), more=True)], send)
                    asyncio.run_coroutine_threadsafe(sending, loop).result(SECONDS_OF_SILENCE)
                    unsent.clear()
                    content.clear()
                content += chunk
        return [*unsent, _piece(bytes(content), more=False)]


def _with_file(start: list[_Message], file: IO[bytes]) -> Iterator[_Message]:
    with file:
        yield from start
        file.seek(0)
        while content := file.read(_BYTES_AT_ONCE):
            yield _piece(content, more=True)
    yield _piece(b"", more=False)


async def _receive_into(body: IO[bytes], receive: _Receive) -> int:
    """Returns the size."""
    size, more = 0, True
    try:
        while more:
            async with asyncio.timeout(SECONDS_OF_SILENCE):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise _NotReceived(400, "The request was cut off.")
            size += body.write(message["body"])
            if size > max(_MOST_BYTES, (settings.IMPORT_MEGABYTES + 1) * 2**20):
                raise _NotReceived(413, "The request is too large.")
            more = message["more_body"]
        body.seek(0)
    except TimeoutError:
        raise _NotReceived(408, "The rest of the request never came. Send it again.") from None
    except OSError:
        raise _NotReceived(503, Outage.FAILING) from None
    return size


def _environ(scope: _Message) -> _Message:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_For must not pass for the proxy's X-Forwarded-For.
        if b"_" in raw_name:
            continue
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if name not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            name = f"HTTP_{name}"
        if name in environ:
            value = environ[name] + ("; " if name == "HTTP_COOKIE" else ",") + value
        environ[name] = value
    return environ


def _start(status: int, headers: Iterable[tuple[str, str]]) -> _Message:
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


def _piece(content: bytes, *, more: bool) -> _Message:
    return {"type": "http.response.body", "body": content, "more_body": more}


async def _send_all(messages: Iterable[_Message], send: _Send) -> None:
    for message in messages:
        await send(message)
