"""Tells the bridge's own page from every other web page."""

import re

from websockets import Request

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)


def own_origin(request: Request) -> str | None:
    """Return the origin for a loopback Host, or None. Another name may be DNS rebinding."""
    hosts = request.headers.get_all("Host")
    return f"http://{hosts[0]}" if len(hosts) == 1 and _LOOPBACK_HOST.fullmatch(hosts[0]) else None


def is_own_page(request: Request | None) -> bool:
    origin = own_origin(request) if request else None
    return bool(request and origin and request.headers.get_all("Origin") == [origin])
