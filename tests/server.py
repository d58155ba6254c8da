"""Runs the real `traitsheet` command in a process of its own, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

TRAITSHEET = (sys.executable, "-m", "traitsheet")
PATIENCE = 60  # Seconds after which a process is taken to have hung.


def free_port(host="127.0.0.1"):
    with socket.create_server((host, 0)) as listener:
        return listener.getsockname()[1]


def own_environment(**variables):
    """The environment without the test suite's settings, database and data folder."""
    ours = ("TRAITSHEET_", "DJANGO_", "DATABASE_URL", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in variables.items()}


def run_traitsheet(*arguments, command=TRAITSHEET, cwd=None, **variables):
    """Runs a command that is expected to end by itself."""
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=own_environment(**variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def new_visitor(*handlers):
    """An HTTP client with cookies of its own."""
    return build_opener(ProxyHandler({}), HTTPCookieProcessor(), *handlers)


def wait_until(condition, describe_failure):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, describe_failure()
        time.sleep(0.05)


class Server:
    """`with Server(folder) as server:` serves at `server.url`, with SQLite in that folder.

    After `stop()`, `start()` brings it back at the same address.
    """

    def __init__(
        self, data_dir, *options, host="127.0.0.1", command=TRAITSHEET, browser=False, **variables
    ):
        self.data_dir = Path(data_dir)
        self.host = host
        self.port = free_port(host)
        self.url = f"http://{host}:{self.port}"
        self.process = None
        self._variables = variables
        self._arguments = [
            *command,
            *("--host", host, "--port", str(self.port), "--data-dir", str(data_dir)),
            *([] if browser else ["--no-browser"]),
            *options,
        ]

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        try:
            self.stop()
        finally:
            self._discard()

    @property
    def output(self):
        """All that the server has printed since it last started."""
        return (Path(self._scratch.name) / "output").read_text()

    def start(self):
        self._discard()
        self._scratch = tempfile.TemporaryDirectory(prefix="traitsheet-server-")
        with (Path(self._scratch.name) / "output").open("w") as output:
            self.process = subprocess.Popen(
                self._arguments,
                cwd=self._scratch.name,
                env=own_environment(**self._variables),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        try:
            wait_until(self._has_started, lambda: f"The server did not start:\n{self.output}")
        except BaseException:
            self._discard()
            raise
        return self

    def stop(self, with_signal=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(with_signal)
        return self.process.wait(PATIENCE)

    def get(self, path):
        with new_visitor().open(self.url + path, timeout=PATIENCE) as response:
            return response.read()

    def is_listening(self):
        with socket.socket() as client:
            return client.connect_ex((self.host, self.port)) == 0

    def _has_started(self):
        assert self.process.poll() is None, f"The server exited:\n{self.output}"
        return "Press Ctrl-C to stop." in self.output

    def _discard(self):
        if self.process is not None:
            if self.process.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(self.process.pid, signal.SIGKILL)
                self.process.wait()
            self._scratch.cleanup()
