"""One server process. Waitress reads each request whole before it gives it to a thread."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
from ctypes import c_bool
from typing import Any

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from traitsheet.commands.pooling import use_pool
from traitsheet.lib import json_errors, outages
from traitsheet.portraits import pictures
from traitsheet.wsgi import application

_THREADS = 4
_SECONDS_OF_SILENCE = 60
# Windows has only select(), which takes 512 sockets.
_MOST_CONNECTIONS = 500 if sys.platform == "win32" else 1000


def run(listener: socket.socket, cannot_write: c_bool) -> None:
    """A worker may be spawned, not forked, and then shares only these arguments."""
    # Ctrl-C reaches every process. The parent answers it, by terminating the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    outages.cannot_write = cannot_write
    use_pool(_THREADS)
    server: Any = create_server(
        _application,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_MOST_CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=_SECONDS_OF_SILENCE,
        max_request_body_size=(max(settings.IMPORT_MEGABYTES, pictures.MEGABYTES) + 1) * 2**20,
        # The settings and `client_address` decide when to believe a proxy.
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = _Channel
    server.run()


def _application(environ: Any, start_response: Any) -> Any:
    """Django and Waitress each leave it to the other to drop the body of an answer to HEAD."""
    response = application(environ, start_response)
    if environ["REQUEST_METHOD"] != "HEAD":
        return response
    response.close()
    return []


def _exit_with_parent() -> None:
    """A worker whose parent was killed would otherwise hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _TooLargeForApi(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        body = json_errors.error(400).content
        return "400 Bad Request", [("Content-Type", "application/json")], body


class _ErrorTask(ErrorTask):
    def execute(self) -> None:
        request: Any = self.request
        if isinstance(request.error, RequestEntityTooLarge) and request.path.startswith("/api/"):
            request.error = _TooLargeForApi("")
        super().execute()


class _Channel(HTTPChannel):
    error_task_class = _ErrorTask
