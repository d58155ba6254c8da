"""The two databases, each with its ways of failing."""

import os
import resource
import secrets
from contextlib import contextmanager, nullcontext
from pathlib import Path
from urllib.parse import urlsplit

from tests.commands.places import in_postgresql
from tests.faults.relay import Relay


def new_database(folder):
    url = os.environ.get("DATABASE_URL")
    return PostgreSQL(folder, url) if url else nullcontext(SQLite(folder))


def workers_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for children in lists for pid in children.read_text().split()]


class SQLite:
    variables = {}

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def full(self, server):
        """There is room for one more page of the log, so a write stops part of the way."""
        room = (self.folder / "traitsheet.sqlite3-wal").stat().st_size + 6000
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        for worker in workers_of(server):
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (room, usual[1]))
        try:
            yield
        finally:
            for worker in workers_of(server):
                resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)


_FILL = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON characters_entry
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_room();
CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON accounts_player
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_room();
"""


class PostgreSQL:
    """A new database beside the one at `url`. The server reaches it through a relay."""

    def __init__(self, folder, url):
        self.folder, self._url = folder, urlsplit(url)
        self._name = f"faults_{secrets.token_hex(4)}"

    def __enter__(self):
        url = self._url
        self._run(f"CREATE DATABASE {self._name}", dbname=url.path[1:])
        self.relay = Relay((url.hostname, url.port or 5432))
        user = "".join(url.netloc.rpartition("@")[:2])
        relayed = f"{user}127.0.0.1:{self.relay.server_address[1]}/{self._name}"
        self.variables = {"DATABASE_URL": f"postgres://{relayed}?sslmode=disable"}
        return self

    def __exit__(self, *exception):
        self.relay.shutdown()
        self.relay.server_close()
        self._run(f"DROP DATABASE {self._name} WITH (FORCE)", dbname=self._url.path[1:])

    def _run(self, sql, dbname=None):
        import psycopg

        with psycopg.connect(self._url.geturl(), dbname=dbname or self._name) as connection:
            connection.autocommit = True
            connection.execute(sql)

    @contextmanager
    def full(self, server):
        """The cluster is not ours to fill, so a trigger raises a full disk's error at COMMIT."""
        self._run(_FILL)
        try:
            yield
        finally:
            self._run("DROP FUNCTION no_room CASCADE")

    @contextmanager
    def away(self):
        self.relay.cut()
        try:
            yield
        finally:
            self.relay.is_cut = False

    def end_sessions(self):
        """As a restart does."""
        self._run(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )

    def sessions(self):
        """The state of each of the server's connections."""
        rows = in_postgresql(
            self._url.geturl(), f"SELECT state FROM pg_stat_activity WHERE datname = '{self._name}'"
        )
        return [state for (state,) in rows]
