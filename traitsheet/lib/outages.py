"""When the database cannot do its work: say why with a 503, and carry on once it can."""

import sqlite3
from collections.abc import Callable
from ctypes import c_bool
from enum import StrEnum

from django import db
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response

from traitsheet.lib.error_pages import error_page
from traitsheet.lib.json_errors import error, is_for_api


class Outage(StrEnum):
    AWAY = "The server cannot reach its database."
    BUSY = "The database is too busy."
    FULL = "The server cannot save, because its disk is full."
    FAILING = "The server cannot save, because its disk is full or faulty."
    READ_ONLY = "The server cannot save, because its database is read-only."


_SQLITE = {
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_CANTOPEN: Outage.AWAY,
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR: Outage.FAILING,
    sqlite3.SQLITE_READONLY: Outage.READ_ONLY,
}
# By SQLSTATE, or else by its class.
_POSTGRESQL = {
    "08": Outage.AWAY,
    "25006": Outage.READ_ONLY,
    "40": Outage.BUSY,
    "53": Outage.BUSY,
    "53100": Outage.FULL,
    "55P03": Outage.BUSY,
    "57": Outage.AWAY,
    "57014": Outage.BUSY,
    "58030": Outage.FAILING,
}
_ADVICE = "All that was saved before is safe. Try again in a moment, or tell whoever runs it."

# True from a failed write until `/healthz` has made a good one. Workers swap in a shared one.
cannot_write = c_bool()


def outage_behind(fault: Exception) -> Outage | None:
    """None for a fault of our own, such as a query that is wrong."""
    if not isinstance(fault, db.Error):
        return None
    if code := getattr(fault.__cause__, "sqlite_errorcode", None):
        return _SQLITE.get(code & 0xFF)
    if state := getattr(fault.__cause__, "sqlstate", None):
        return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2])
    # The database gave no code, so it never answered.
    return Outage.AWAY if isinstance(fault, db.OperationalError) else None


class ExplainOutages:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        if (outage := outage_behind(fault)) is None:
            return None
        if outage not in (Outage.AWAY, Outage.BUSY):
            cannot_write.value = True
        response = _answer(request, outage)
        # For the page's scripts, which show no body that they did not expect.
        response["Outage"] = outage
        response["Retry-After"] = 3
        detail = str(fault).partition("\n")[0]
        log_response("%s (%s)", outage.value, detail, response=response, request=request)
        return response


def _answer(request: HttpRequest, outage: Outage) -> HttpResponse:
    if request.path == "/healthz":
        return HttpResponse(outage.value, status=503, content_type="text/plain")
    if is_for_api(request):
        return error(503, f"{outage} Try again with the same Idempotency-Key.")
    return error_page(request, 503, "That cannot be done just now", f"{outage} {_ADVICE}")
