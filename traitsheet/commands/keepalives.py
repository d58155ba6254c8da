"""Drops a silent connection to PostgreSQL in seconds, where the system would take hours."""

from django.db import connection

# Keepalives cover the wait for an answer, and the timeout (in ms) a query that never arrived.
_DEFAULTS = {
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 5,
    "tcp_user_timeout": 15_000,
}


def use_keepalives() -> None:
    """For connections made from now on. Values in DATABASE_URL win."""
    if connection.vendor == "postgresql":
        connection.settings_dict["OPTIONS"] = _DEFAULTS | connection.settings_dict["OPTIONS"]
