"""What a browser is served, and which addresses guests are given."""

from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from luckyqt.bingo.net import addresses, guard


def get(hall, path="/", **headers):
    with closing(HTTPConnection("127.0.0.1", hall.port, timeout=10)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_the_page_is_served_under_a_strict_policy(hall):
    status, headers, body = get(hall, "/?from=qr")
    policy = headers["Content-Security-Policy"]
    assert (status, headers["X-Content-Type-Options"]) == (200, "nosniff") and b"<html" in body
    assert "default-src 'none'" in policy and f"ws://127.0.0.1:{hall.port}" in policy
    assert "unsafe" not in policy and "*" not in policy


@pytest.mark.parametrize("path", ["/site.py", "/../site.py", "/%2e%2e/site.py", "//etc/passwd"])
def test_nothing_else_is_served(hall, path):
    assert get(hall, path)[0] == 404


def test_a_browser_has_to_name_the_host_by_its_own_address(hall):
    own, other = f"127.0.0.1:{hall.port}", f"other.example:{hall.port}"
    names = {own: 200, f"localhost:{hall.port}": 200, "ours.example": 200, other: 403, "x; y": 403}
    assert {name: get(hall, Host=name)[0] for name in names} == names
    handshake = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
    handshake["Sec-WebSocket-Key"] = "AAAAAAAAAAAAAAAAAAAAAA=="
    for host, origin, expected in [(own, own, 101), (other, own, 403), (other, other, 403)]:
        assert get(hall, Host=host, Origin=f"http://{origin}", **handshake)[0] == expected
    assert get(hall, Host=other, **handshake)[0] == 101  # A 1.0 player that was given a name.
    with pytest.raises(InvalidStatus, match="403"):
        hall.connect(origin=f"http://{other}")


def test_the_limit_on_seats_is_by_the_address_of_the_connection(open_hall, monkeypatch):
    hall = open_hall(seats_per_address=1)
    hall.join(), hall.join()
    monkeypatch.setattr(guard.GuardedConnection, "remote_address", ("10.0.0.7", 1))
    hall.join()
    (client := hall.connect()).send(type="join", version=2, name="Table 4")
    assert client.until("refused")["code"] == "crowded_address"


@pytest.mark.parametrize(
    ("default", "expected"),
    [
        ("10.0.0.7", "10.0.0.7 172.20.10.2 192.168.56.1 172.17.0.1 169.254.3.4"),
        (None, "172.20.10.2 10.0.0.7 192.168.56.1 172.17.0.1 169.254.3.4"),
    ],
)
def test_every_address_is_listed_with_the_default_routes_first(monkeypatch, default, expected):
    adapters = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
        "eth1": ["169.254.3.4"],
        "docker0": ["172.17.0.1"],
        "usb0": ["172.20.10.2"],
        "wlan0": ["10.0.0.7"],
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in adapters.items()
    ]
    assert addresses._address_of_the_default_route() == "127.0.0.1"  # Tests ask for no other.
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "_address_of_the_default_route", lambda: default)
    assert addresses.network_addresses() == expected.split()
