"""Links for other people and devices: an address that they can reach, and its QR code."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from cardwright.remedies import Notice, Remedy, worded
from cardwright.web.settings import Settings, is_loopback, url_of

_CLOSED = Notice(
    "Only this computer can open this link.",
    Remedy("To let in friends on your network, stop Cardwright. Then", "host", "0.0.0.0"),
    " This table will be waiting.",
)
_OFFLINE = "This computer does not seem to be on a network, so only it can open this link."
_VIRTUAL = ("br-", "bridge", "docker", "tun", "utun", "vbox", "veth", "virbr", "vmnet")
_ROUTES = {  # how each system lists its routes, and a default one among them
    "win32": (
        ["route", "print", "-4"],
        r"^ *0\.0\.0\.0 +0\.0\.0\.0 +[\d.]+ +(?P<adapter>[\d.]+) +(?P<cost>\d+)",
    ),
    "linux": (["cat", "/proc/net/route"], r"^(?P<adapter>\S+)\t0{8}(\t\w+){4}\t(?P<cost>\d+)\t0{8}"),
    "darwin": (["route", "-n", "get", "default"], r"^ *interface: (?P<adapter>\S+)"),
}


def link(settings: Settings, seen_at: str, path: str) -> dict[str, Any]:
    """`seen_at` is where the asker's own browser finds the server."""
    import segno

    base = shared_url(settings, seen_at)
    url = (base or seen_at or settings.own_url) + path
    return {
        "type": "link",
        "url": url,
        "qr": segno.make_qr(url).svg_data_uri(scale=4, light="white"),
        "reachable": bool(base),
        "advice": "" if base else worded(_CLOSED, settings.how) if settings.private else _OFFLINE,
    }


def shared_url(settings: Settings, seen_at: str = "") -> str:
    """The server's address for other devices, or "" if they have none."""
    if settings.url:
        return settings.url
    if seen_at and not is_loopback(urlsplit(seen_at).hostname or "localhost"):
        return seen_at
    address = network_address() if settings.everywhere else settings.host
    return "" if is_loopback(address) else url_of(address, settings.port)


def network_address() -> str:
    """The address that a phone in the same room is likeliest to reach."""
    import psutil

    up, route = [name for name, state in psutil.net_if_stats().items() if state.isup], _default_route()
    found = [
        (
            name.lower().startswith(_VIRTUAL),  # a VPN takes the default route, but the phone is not on it
            route not in (name, each.address),
            not each.address.startswith("192.168."),
            each.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not (is_loopback(each.address) or ip_address(each.address).is_link_local)
    ]
    return min(found)[-1] if found else "127.0.0.1"


def _default_route() -> str:
    """The name or the address of the adapter that leads to the router, or ""."""
    command, pattern = _ROUTES.get(sys.platform, _ROUTES["darwin"])
    with suppress(OSError, subprocess.SubprocessError):
        table = subprocess.run(command, capture_output=True, timeout=2, check=False).stdout.decode("latin-1")
        routes = [route.groupdict() for route in re.finditer(pattern, table, re.MULTILINE)]
        return min(routes, key=lambda route: int(route.get("cost", 0)))["adapter"] if routes else ""
    return ""
