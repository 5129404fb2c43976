"""Which of the machine's addresses phones are told to open."""

import subprocess
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

from app import config, network
from app.server.launch import address_for_phones

LINUX_ROUTES = """\
Iface	Destination	Gateway 	Flags	RefCnt	Use	Metric	Mask		MTU	Window	IRTT
podman0	0000580A	00000000	0001	0	0	0	0000FFFF	0	0	0
eth1	00000000	0101A8C0	0003	0	0	1002	00000000	0	0	0
wlan0	00000000	0100000A	0003	0	0	600	00000000	0	0	0
"""
MACOS_ROUTE = "   route to: default\ndestination: default\n    gateway: 10.0.0.1\n  interface: wlan0\n"


@pytest.fixture
def machine(monkeypatch):
    def with_adapters(default, **addresses):
        addresses["lo"] = "127.0.0.1"
        adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(network, "default_interface", lambda: default)

    return with_adapters


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_default_route_is_read_from_the_routing_table(monkeypatch, platform):
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(Path, "read_text", lambda _: LINUX_ROUTES)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=MACOS_ROUTE))
    assert network.default_interface.__wrapped__() == "wlan0"


@pytest.mark.parametrize(
    ("other", "default"),
    [
        ("eth1", "wlan0"),
        ("utun3", "utun3"),
        *((bridge, None) for bridge in ("bridge100", "podman0", "vnic0", "docker0")),
    ],
)
def test_the_address_that_phones_can_reach_comes_first_and_the_others_are_listed(machine, other, default):
    machine(default, wlan0="10.0.0.7", **{other: "192.168.0.1"})
    address, remark = address_for_phones(config.load({}), 8000)
    assert address == "http://10.0.0.7:8000/"
    assert "http://192.168.0.1:8000/" in remark


@pytest.mark.parametrize(("host", "shared"), [("0.0.0.0", "10.0.0.7"), ("127.0.0.1", "localhost")])
def test_opened_at_localhost_the_share_link_names_the_lan_only_if_the_server_listens_there(
    open_table, machine, host, shared
):
    machine("wlan0", wlan0="10.0.0.7")
    client = open_table(config={"HOST": host}).app.test_client()
    assert f"http://{shared}:8000/r/den" in client.get("/r/den/table", base_url="http://localhost:8000").text
