"""The few fixed files that the bridge serves: its page, and the module to install."""

import re
from http import HTTPStatus
from pathlib import Path, PurePosixPath

from websockets import Headers, Request, Response
from websockets.asyncio.server import ServerConnection

from bridge import module_package
from bridge.server import SOCKET_PATH

_PAGE = Path(__file__).parent.parent / "practice"
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".zip": "application/zip",
}


def _own_origin(request: Request) -> str | None:
    """None for any other Host, which may be a stranger's name that resolves to this computer."""
    hosts = request.headers.get_all("Host")
    return f"http://{hosts[0]}" if len(hosts) == 1 and _LOOPBACK_HOST.fullmatch(hosts[0]) else None


def is_own_page(request: Request | None) -> bool:
    origin = _own_origin(request) if request else None
    return bool(request and origin and request.headers.get_all("Origin") == [origin])


def _files() -> dict[str, Path]:
    """Laid out as in the repository, so that the page's imports are the same in both."""
    page = module_package.files_under(_PAGE, ".")
    module = module_package.module_files()
    return {f"/bridge/practice/{name}": path for name, path in page.items()} | {
        f"/foundry-module/{name}": path for name, path in module.items()
    }


def _content(path: str, origin: str) -> bytes | None:
    if path == f"/{module_package.MANIFEST}":
        return module_package.manifest(origin)
    if path == f"/{module_package.ARCHIVE}":
        return module_package.archive(origin)
    if path == f"/hosted/{module_package.ARCHIVE}":
        return module_package.archive()
    file = _files().get(path)
    return file.read_bytes() if file else None


def serve_file(socket: ServerConnection, request: Request) -> Response | None:
    """None lets the WebSocket's handshake go on."""
    path = request.path.partition("?")[0]
    if path == SOCKET_PATH:
        return None
    if not (origin := _own_origin(request)):
        return socket.respond(HTTPStatus.FORBIDDEN, "Open this page at 127.0.0.1 or localhost.\n")
    if request.method not in ("GET", "HEAD"):
        return socket.respond(HTTPStatus.METHOD_NOT_ALLOWED, "These files can only be read.\n")
    path = "/bridge/practice/index.html" if path == "/" else path
    if (body := _content(path, origin)) is None:
        return socket.respond(HTTPStatus.NOT_FOUND, f"Nothing is here. The page is {origin}/\n")
    headers = Headers(
        {
            "Content-Type": _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Cache-Control": "no-cache",
            "Connection": "close",
            "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return Response(HTTPStatus.OK, "OK", headers, body if request.method == "GET" else b"")
