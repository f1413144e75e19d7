"""Tells the bridge's own page from every other web page and computer."""

import re
from ipaddress import ip_address

from websockets import Request
from websockets.asyncio.server import ServerConnection

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


def own_origin(request: Request) -> str | None:
    """None for any other Host, which may be a stranger's name that resolves to this computer."""
    hosts = request.headers.get_all("Host")
    return f"http://{hosts[0]}" if len(hosts) == 1 and _LOOPBACK_HOST.fullmatch(hosts[0]) else None


def is_own_page(request: Request | None) -> bool:
    origin = own_origin(request) if request else None
    return bool(request and origin and request.headers.get_all("Origin") == [origin])


def is_from_this_computer(socket: ServerConnection, request: Request) -> bool:
    """Only a browser is honest about its Origin, so a secret needs this check too."""
    is_relayed = any(header in request.headers for header in _PROXY_HEADERS)
    return ip_address(socket.remote_address[0]).is_loopback and not is_relayed
