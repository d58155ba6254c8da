"""Whole addresses, for links that will be opened on another device."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


class Link(NamedTuple):
    url: str
    only_this_computer: bool


def link_to(request: HttpRequest, path: str) -> Link:
    """The address that the visitor came by, unless it is loopback and there is a better one."""
    host, _ = split_domain_port(request.get_host())
    loopback = host in ("localhost", "[::1]") or host.startswith("127.")
    if loopback and settings.NETWORK_URL:
        return Link(settings.NETWORK_URL + path, False)
    return Link(f"{request.scheme}://{request.get_host()}{path}", loopback)
