"""A worker's pool of PostgreSQL connections.

Commands connect directly instead: a pool hides why it cannot connect, and does not survive a fork.
"""

from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created

from traitsheet.commands.keepalives import use_keepalives

_SECONDS_TO_WAIT = 2


def use_pool(size: int) -> None:
    if connection.vendor != "postgresql":
        return
    # A worker that was not forked has read the settings afresh.
    use_keepalives()
    connection.settings_dict["CONN_MAX_AGE"] = 0
    connection.settings_dict["OPTIONS"]["pool"] = {
        # By the one that stays, `restore` sees that a server is running.
        "min_size": 1,
        "max_size": size,
        "timeout": _SECONDS_TO_WAIT,
        # Otherwise the pauses between tries grow to minutes, and outlast the outage.
        "reconnect_timeout": _SECONDS_TO_WAIT / 2,
    }
    connection_created.connect(_replace_if_dead)


def _replace_if_dead(connection: Any, **signal: Any) -> None:
    """After PostgreSQL restarts. The pool's own check costs a query, and sleeps between tries."""
    try:
        # The first read may find the database's farewell, and the second the closed socket.
        connection.connection.pgconn.consume_input()
        connection.connection.pgconn.consume_input()
    except connection.Database.OperationalError:
        connection.close()
        connection.connect()
