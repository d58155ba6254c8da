"""The network address that a request is counted against."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    address = _parsed(request.META["REMOTE_ADDR"])
    if settings.PUBLIC_URL and not address.is_global:
        # Our proxy wrote the last entry. Any before it are the client's own claims.
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        with suppress(ValueError):
            address = _parsed(forwarded)
    if isinstance(address, IPv6Address):
        # A household is given a whole /64, and can pick any address in it.
        address = IPv6Network((int(address), 64), strict=False).network_address
    return str(address)


def _parsed(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip())
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
