"""What --host works out, on made-up network adapters. Nothing here opens a socket."""

from pathlib import Path

import ifaddr
import pytest

from traitsheet.commands.addresses import addresses_for, base_url
from traitsheet.commands.serve import _with_environment, greeting
from traitsheet.lib.failure import Failure


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(**adapters):
        made = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        monkeypatch.setattr("socket.gethostname", lambda: "Attic.home")

    return plug_in


def test_by_default_no_other_device_is_served():
    addresses = addresses_for("127.0.0.1", 8000)
    assert (addresses.local_url, addresses.network_url) == ("http://127.0.0.1:8000", "")


def test_links_prefer_the_home_network_to_containers_and_tunnels(plug_in):
    plug_in(lo="127.0.0.1", docker0="172.17.0.1", wg0="192.168.9.2", wlan0="10.0.0.7")
    addresses = addresses_for("0.0.0.0", 8000)
    assert addresses.network_url == "http://10.0.0.7:8000"
    assert addresses.local_url == "http://127.0.0.1:8000"
    assert {"10.0.0.7", "192.168.9.2", "attic", "attic.local"} <= set(addresses.hosts)
    assert "On your network, open http://10.0.0.7:8000/" in greeting(addresses, Path("data"))


def test_with_no_network_the_greeting_says_so(plug_in):
    plug_in(lo="127.0.0.1")
    assert "No network was found" in greeting(addresses_for("0.0.0.0", 8000), Path("data"))


def test_an_ipv6_address_is_bracketed():
    assert addresses_for("::1", 8000).local_url == "http://[::1]:8000"


@pytest.mark.parametrize("host", ["", "http://attic", "192.168.1.300", "attic:8000"])
def test_a_malformed_host_is_refused(host):
    with pytest.raises(Failure, match="is not a name or address of this computer"):
        addresses_for(host, 8000)


def test_the_environment_adds_names_and_chooses_the_address_for_links(monkeypatch):
    monkeypatch.setenv("TRAITSHEET_HOSTS", "attic cellar")
    monkeypatch.setenv("TRAITSHEET_NETWORK_URL", "HTTP://Heroes.example:8000/")
    addresses = _with_environment(addresses_for("127.0.0.1", 8000))
    assert addresses.hosts == ("127.0.0.1", "attic", "cellar", "heroes.example")
    assert addresses.network_url == "http://heroes.example:8000"


@pytest.mark.parametrize("url", ["attic:8000", "ftp://attic", "http://attic/heroes"])
def test_an_address_for_links_must_be_a_bare_web_address(url):
    with pytest.raises(Failure, match="--url must look like http://"):
        base_url(url, "--url")
