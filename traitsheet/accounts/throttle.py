"""Limits guesses. Each name and address has its own count, so nobody locks out another."""

from typing import Literal

from axes.handlers.proxy import AxesProxyHandler
from django.conf import settings
from django.http import HttpRequest

from traitsheet.accounts import rates
from traitsheet.accounts.client_address import client_address
from traitsheet.accounts.names import folded
from traitsheet.lib.refusals import TooMany

# Counted apart, so that a forgotten password does not close the ways to reset it.
Kind = Literal["password", "code", "mail"]


def _credentials(kind: Kind, name: str) -> dict[str, str]:
    return {"username": f"{kind}:{folded(name)}"}


def count_try(request: HttpRequest, kind: Kind, name: str) -> None:
    """Call before the slow check, so that tries sent together are counted too."""
    credentials = _credentials(kind, name)
    if not AxesProxyHandler.is_allowed(request, credentials):
        raise TooMany("tries", settings.AXES_COOLOFF_TIME)
    # Whatever the name, so that one address cannot work through a list of them.
    rates.count(request, "reset mails" if kind == "mail" else "tries")
    AxesProxyHandler.user_login_failed(__name__, credentials, request)


def forgive(request: HttpRequest, kind: Kind, name: str) -> None:
    username = _credentials(kind, name)["username"]
    AxesProxyHandler.reset_attempts(ip_address=client_address(request), username=username)
