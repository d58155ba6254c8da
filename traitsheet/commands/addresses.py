"""Works out from --host where to listen, which names to answer to and what links should say."""

import re
import socket
import sys
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

from traitsheet.commands.adapters import IPAddress, own_addresses
from traitsheet.lib.failure import Failure

_HOST_NAME = re.compile(r"([a-z0-9-]{1,63}\.)*[a-z][a-z0-9-]{0,62}", re.IGNORECASE | re.ASCII)
_BASE_URL = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?")
_LOCALHOST = IPv4Address("127.0.0.1")
_ONLY_THIS_COMPUTER = {_LOCALHOST, ip_address("::1")}


@dataclass(frozen=True)
class Addresses:
    bind: IPAddress
    port: int
    hosts: tuple[str, ...]
    local_url: str
    network_url: str  # Empty when no other device can reach the server.

    @property
    def own_ip(self) -> IPAddress:
        """Where this computer reaches the server."""
        return _LOCALHOST if self.bind.is_unspecified else self.bind


def addresses_for(host: str, port: int) -> Addresses:
    try:
        address = ip_address(host.removeprefix("[").removesuffix("]"))
    except ValueError:
        return _named(host, port)
    if address.is_unspecified:
        return _home_network(address, port)
    url = _url(address, port)
    network_url = "" if address in _ONLY_THIS_COMPUTER else url
    return Addresses(address, port, (_url_host(address),), url, network_url)


def base_url(text: str, source: str) -> str:
    """A typed address, such as http://192.168.1.20:8000, made ready to have a path added."""
    url = text.strip().lower()
    if not _BASE_URL.fullmatch(url):
        raise Failure(f"{source} must look like http://192.168.1.20:8000, not {text!r}.")
    return url.removesuffix("/")


def _home_network(bind: IPAddress, port: int) -> Addresses:
    if sys.platform == "win32":
        # On Windows, listening on :: would shut out IPv4, which home networks use.
        bind = ip_address("0.0.0.0")
    reachable = [address for address in own_addresses() if address.version <= bind.version]
    name = socket.gethostname().lower()
    short_name = name.partition(".")[0]
    hosts = dict.fromkeys([*map(_url_host, reachable), name, short_name, f"{short_name}.local"])
    network_url = _url(reachable[0], port) if reachable else ""
    return Addresses(bind, port, tuple(hosts), _url(_LOCALHOST, port), network_url)


def _named(host: str, port: int) -> Addresses:
    unknown = Failure(
        f"{host!r} is not a name or address of this computer. "
        "Use --host on its own to serve your home network."
    )
    if not _HOST_NAME.fullmatch(host):
        raise unknown
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except socket.gaierror as error:
        raise unknown from error
    bind = min((ip_address(entry[4][0]) for entry in found), key=lambda ip: ip.version)
    name = host.lower()
    url = f"http://{name}:{port}"
    return Addresses(bind, port, (name, _url_host(bind)), url, "" if bind.is_loopback else url)


def _url(address: IPAddress, port: int) -> str:
    return f"http://{_url_host(address)}:{port}"


def _url_host(address: IPAddress) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
