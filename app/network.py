"""The address that phones on the local network can reach, found without contacting anyone."""

import re
import subprocess
import sys
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr
from cachetools.func import ttl_cache

EVERYWHERE = ("0.0.0.0", "::")
TUNNELS = ("tun", "utun", "wg", "tail", "ppp", "ipsec")
VIRTUAL_BRIDGES = ("docker", "podman", "br-", "bridge", "veth", "virbr", "vmnet", "vnic", "vbox", "lxc", "lxd", "cni")


def lan_addresses() -> list[str]:
    """The likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        addresses = [IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)]
        found += [(_unlikeliness(adapter.nice_name, each), each) for each in addresses if not each.is_loopback]
    return [str(address) for _rank, address in sorted(found)]


@ttl_cache(ttl=30)
def default_interface() -> str | None:
    """The interface of the default route, from the system's routing table."""
    try:
        if sys.platform == "linux":
            routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
            name, metric, mask = 0, 6, 7  # Its columns.
            defaults = [(int(route[metric]), route[name]) for route in routes if route[mask] == "00000000"]
            return min(defaults)[1] if defaults else None
        route = subprocess.run(["/sbin/route", "-n", "get", "default"], capture_output=True, text=True).stdout
    except OSError:
        return None
    return found[1] if (found := re.search(r"interface: (\S+)", route)) else None


def _unlikeliness(interface: str, address: IPv4Address) -> tuple[bool, ...]:
    """The reasons to doubt that phones can reach it, strongest first."""
    return (
        interface.startswith(TUNNELS),  # A VPN often has the default route, but phones are not on it.
        interface != default_interface(),
        interface.startswith(VIRTUAL_BRIDGES),
        address.is_link_local,
        not address.is_private,
        not str(address).startswith("192.168."),
    )


def is_this_machine_only(host: str) -> bool:
    """Whether another device would fail to reach us under this host name."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
