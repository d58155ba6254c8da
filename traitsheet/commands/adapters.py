"""This computer's own addresses, read from its network adapters. Nothing is sent."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

IPAddress = IPv4Address | IPv6Address

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their adapters.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d|cni|flannel|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|docker|hyper-v|ipsec|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
# The ranges that home routers hand out, the commonest first.
_HOME_RANGES = [ip_network(cidr) for cidr in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def own_addresses() -> list[IPAddress]:
    """Addresses that another device might reach, the likeliest on a home network first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            # A link-local IPv6 address needs a zone, which browsers do not accept.
            if address.is_loopback or (address.version == 6 and address.is_link_local):
                continue
            ranks[address] = (
                address.is_link_local,
                bool(_VIRTUAL.search(adapter.nice_name)),
                address.version,
                [address not in home for home in _HOME_RANGES],
            )
    return sorted(ranks, key=ranks.__getitem__)
