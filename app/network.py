"""The address that phones on the local network can reach, found without contacting anyone."""

from ipaddress import IPv4Address, ip_address

import ifaddr

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "cni", "tun", "utun", "wg", "tail")


def lan_address() -> str | None:
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), _unlikeliness(address), address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not address.is_loopback
    ]
    return str(min(found)[2]) if found else None


def _unlikeliness(address: IPv4Address) -> tuple[bool, bool, bool]:
    return address.is_link_local, not address.is_private, not str(address).startswith("192.168.")


def is_this_machine_only(host: str) -> bool:
    """Whether another device would fail to reach us under this host name."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
