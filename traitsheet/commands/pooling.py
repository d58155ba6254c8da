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
        # One connection stays open, so that `restore` can tell that a server is running.
        "min_size": 1,
        "max_size": size,
        "timeout": _SECONDS_TO_WAIT,
        # Otherwise the pauses between tries grow to minutes, and outlast the outage.
        "reconnect_timeout": _SECONDS_TO_WAIT / 2,
    }
    connection_created.connect(_replace_if_dead)


def _replace_if_dead(connection: Any, **signal: Any) -> None:
    """CONN_HEALTH_CHECKS sleeps after each dead connection, and so times out after a restart."""
    try:
        connection.pool.check_connection(connection.connection)
    except connection.Database.Error:
        connection.close()
        connection.connect()
