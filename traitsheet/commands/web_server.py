"""Opens the port, and keeps the workers that share it running."""

import errno
import gc
import multiprocessing
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_bool

from django.db import connections

from traitsheet.commands.addresses import Addresses
from traitsheet.lib.failure import Failure

_SECONDS_TO_FINISH = 2
# A connection takes one, and another while its body waits on the disk. macOS starts with 256.
_OPEN_FILES = 4096


def listen(addresses: Addresses) -> socket.socket:
    bind, port = addresses.bind, addresses.port
    try:
        return socket.create_server(
            (str(bind), port),
            family=socket.AF_INET6 if bind.version == 6 else socket.AF_INET,
            dualstack_ipv6=bind.version == 6
            and bind.is_unspecified
            and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use. Is Traitsheet already running? "
            "Stop that program, or choose another port with --port.",
            errno.EACCES: f"You are not allowed to use port {port}. Choose another with --port.",
            errno.EADDRNOTAVAIL: f"{bind} is not an address of this computer. "
            "Use --host on its own to serve your home network.",
        }
        other = f"Cannot listen on {bind}, port {port}: {error.strerror}"
        raise Failure(reasons.get(error.errno, other)) from error


def serve(listener: socket.socket, workers: int, on_ready: Callable[[], None]) -> None:
    """Serve until told to stop, replacing any worker that dies."""
    # This loads the site, so it must wait for the settings. Forked workers then start at once.
    from traitsheet.commands import worker

    connections.close_all()
    # Otherwise each full garbage collection would walk all of Django while requests wait.
    gc.freeze()
    _allow_open_files()
    shared = (listener, multiprocessing.RawValue(c_bool))

    def start_worker() -> multiprocessing.Process:
        process = multiprocessing.Process(target=worker.run, args=shared)
        process.start()
        return process

    stopping = _catch_stop_signals()
    running = [start_worker() for _ in range(workers)]
    # In a thread, since opening a browser may not return until it is closed.
    threading.Thread(target=on_ready, daemon=True).start()
    while not stopping:
        running = [process if process.is_alive() else start_worker() for process in running]
        time.sleep(0.2)
    for process in running:
        process.terminate()
    for process in running:
        process.join(_SECONDS_TO_FINISH)
        process.kill()


def _catch_stop_signals() -> list[int]:
    """Returns a list, to which each signal is added as it comes."""
    caught: list[int] = []
    numbers = [signal.SIGINT, signal.SIGTERM]
    # A closed terminal stops the server, except under nohup.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda received, _: caught.append(received))
    return caught


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
