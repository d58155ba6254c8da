"""Limits guesses. Each name and address has its own count, so nobody locks out another."""

from typing import Literal

from axes.handlers.proxy import AxesProxyHandler
from django.conf import settings
from django.http import HttpRequest

from traitsheet.accounts.names import folded

# Counted apart, so that a forgotten password does not close the ways to reset it.
Kind = Literal["password", "code", "mail"]


class Throttled(Exception):
    def __str__(self) -> str:
        minutes = settings.AXES_COOLOFF_TIME.seconds // 60
        return (
            f"That is too many tries for now. Wait {minutes} minutes, then try again. "
            "Your heroes are safe."
        )


def _credentials(kind: Kind, name: str) -> dict[str, str]:
    return {"username": f"{kind}:{folded(name)}"}


def count_try(request: HttpRequest, kind: Kind, name: str) -> None:
    """Call before the slow check, so that tries sent together are counted too."""
    credentials = _credentials(kind, name)
    if not AxesProxyHandler.is_allowed(request, credentials):
        raise Throttled
    AxesProxyHandler.user_login_failed(__name__, credentials, request)


def forgive(request: HttpRequest, kind: Kind, name: str) -> None:
    username = _credentials(kind, name)["username"]
    AxesProxyHandler.reset_attempts(ip_address=request.META["REMOTE_ADDR"], username=username)
