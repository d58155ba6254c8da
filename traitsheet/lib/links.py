"""Whole addresses, for links that will be opened on another device."""

from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from markupsafe import Markup


class Link(NamedTuple):
    url: str
    only_this_computer: bool

    @property
    def port(self) -> int:
        return urlsplit(self.url).port or 80

    @property
    def only_this_network(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return not ip_address(host).is_global
        except ValueError:
            return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))

    @property
    def qr_code(self) -> Markup:
        """Empty where no phone could open the link."""
        return Markup() if self.only_this_computer else _qr_code(self.url)


def link_to(request: HttpRequest, path: str) -> Link:
    """The address that the visitor came by, unless the host has a better one."""
    if settings.PUBLIC_URL:
        return Link(settings.PUBLIC_URL + path, False)
    host, _ = split_domain_port(request.get_host())
    loopback = host in ("localhost", "[::1]") or host.startswith("127.")
    if loopback and settings.NETWORK_URL:
        return Link(settings.NETWORK_URL + path, False)
    return Link(f"{request.scheme}://{request.get_host()}{path}", loopback)


@lru_cache(maxsize=128)
def _qr_code(url: str) -> Markup:
    """Black on white in either theme, since not every camera reads it the other way."""
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(light="#fff", border=3, omitsize=True, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR code of the link" ', 1))
