"""The addresses at which guests might reach this computer."""

import re
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

_ANYWHERE_ELSE = "192.0.2.1"  # Set aside for examples, so only the default route leads to it.
_VIRTUAL = re.compile(
    r"virtual|vbox|vmware|vmnet|vethernet|hyper-v|docker|tailscale|wireguard|vpn"
    r"|^(br-|veth|virbr|lxc|lxd|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)


def network_addresses() -> list[str]:
    """The default route's first, then those of real adapters, and those of virtual ones last."""
    default = _address_of_the_default_route()
    found = {
        ip.ip: bool(_VIRTUAL.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback
    }
    return sorted(found, key=lambda ip: (ip != default, ip_address(ip).is_link_local, found[ip]))


def _address_of_the_default_route() -> str | None:
    # Connecting a datagram socket only looks the route up. It sends nothing.
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((_ANYWHERE_ELSE, 9))
        return str(probe.getsockname()[0])
    return None
