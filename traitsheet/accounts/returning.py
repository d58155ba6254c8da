"""The way back to the page that sent a visitor to sign in, carried along as `?next=`."""

import re

from django.http import HttpRequest
from django.urls import reverse

# A plain path of this site, which needs no escaping and can name no other host.
_PATH = re.compile(r"(?:/[\w-]+)+/", re.ASCII)
_WAYS_IN = ("/account/", "/key/")


def _way_back(request: HttpRequest) -> str:
    on_the_way_in = request.path.startswith(_WAYS_IN)
    path = request.GET.get("next", "") if on_the_way_in else request.path
    return path if _PATH.fullmatch(path) else ""


def onward(request: HttpRequest, otherwise: str = "home") -> str:
    """Where to go once the visitor is known."""
    return _way_back(request) or reverse(otherwise)


def url_and_back(request: HttpRequest, route: str) -> str:
    """The address of a sign-in page, with `next` set to this page or to this page's own `next`."""
    back = _way_back(request)
    return reverse(route) + (f"?next={back}" if back else "")
