"""Runs Granian, from claiming the port to the last worker's exit."""

import errno
import gc
import multiprocessing
import os
import platform
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from ctypes import CDLL, c_bool
from functools import partial
from http.client import HTTPConnection, HTTPException

from django.db import connections
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels

from traitsheet.commands.addresses import Addresses
from traitsheet.commands.gateway import THREADS, Gateway
from traitsheet.commands.pooling import use_pool
from traitsheet.lib import outages
from traitsheet.lib.failure import Failure

_APPLICATION = "traitsheet.wsgi.application"
_SECONDS_TO_FINISH = 2
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def claim_port(addresses: Addresses) -> socket.socket:
    """Hold the port until Granian takes it, or say why it cannot be had.

    Granian binds with SO_REUSEPORT, so it would share a port with another Traitsheet unawares.
    """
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


def serve(
    addresses: Addresses, claim: socket.socket, workers: int, on_ready: Callable[[], None]
) -> None:
    """Serve until told to stop. `on_ready` is called once the server answers."""
    _give_memory_back()
    # Forked workers then start at once, and must each open their own connection.
    import_string(_APPLICATION)
    connections.close_all()
    # Otherwise each full garbage collection would walk all of Django while requests wait.
    gc.freeze()
    server = Granian(
        _APPLICATION,
        address=str(addresses.bind),
        port=addresses.port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        runtime_mode=RuntimeModes.st,
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    if hasattr(signal, "SIGHUP"):
        # Granian takes a hang-up as "reload", and would outlive a closed terminal.
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    watcher = threading.Thread(target=_await_answer, args=(addresses, on_ready), daemon=True)
    server.on_startup(watcher.start)
    claim.close()
    server.serve(target_loader=partial(_load_in_worker, multiprocessing.RawValue(c_bool)))


def _load_in_worker(cannot_write: c_bool, target: str) -> Gateway:
    """A worker may be spawned, not forked, and then shares only what it is handed."""
    _give_memory_back()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    application = import_string(target)
    outages.cannot_write = cannot_write
    use_pool(THREADS)
    sweep = import_string("traitsheet.files.staging.sweep_for_ever")
    threading.Thread(target=sweep, daemon=True).start()
    return Gateway(application)


def _give_memory_back() -> None:
    """Left to itself, glibc keeps for each thread what its largest request once took."""
    if platform.libc_ver()[0] == "glibc":
        CDLL(None).mallopt(_M_ARENA_MAX, 1)
        CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**17)


def _exit_with_parent() -> None:
    """A worker whose parent was killed would otherwise hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _await_answer(addresses: Addresses, on_ready: Callable[[], None]) -> None:
    while True:
        time.sleep(0.05)
        connection = HTTPConnection(str(addresses.own_ip), addresses.port, timeout=5)
        with suppress(OSError, HTTPException), closing(connection):
            connection.request("GET", "/healthz")
            connection.getresponse().read()
            break
    on_ready()
