"""What the bridge serves over plain HTTP: its page, the set-up steps, and the module."""

import re
from functools import cache
from http import HTTPStatus
from pathlib import Path, PurePosixPath

from websockets import Headers, Request, Response
from websockets.asyncio.server import ServerConnection

from bridge import module_package
from bridge.protocol.messages import encode
from bridge.server import SOCKET_PATH
from bridge.server.origin import own_origin
from bridge.server.page.set_up import SetUp
from bridge.store.errors import StorageError
from bridge.translate import _, speaking

_PAGE = Path(__file__).parents[2] / "practice"
_SET_UP = "/set-up/"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".zip": "application/zip",
}


@cache
def _files() -> dict[str, Path]:
    """Return each file by its URL. URLs mirror the repository, so relative imports work in both."""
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


def _found(suffix: str, body: bytes, request: Request) -> Response:
    headers = Headers(
        {
            "Content-Type": _TYPES.get(suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Cache-Control": "no-cache",
            "Connection": "close",
            "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return Response(HTTPStatus.OK, "OK", headers, b"" if request.method == "HEAD" else body)


def _refuse(socket: ServerConnection, status: HTTPStatus, cause: str) -> Response:
    return socket.respond(status, f"{cause}\n")


async def _answer_page(
    set_up: SetUp, socket: ServerConnection, request: Request, question: str
) -> Response:
    key = ",".join(request.headers.get_all("Authorization")).removeprefix("Bearer ")
    if request.method != "POST" or not set_up.admits(key):
        cause = _("This needs the key. Open the page by the link in the bridge's window.")
        return _refuse(socket, HTTPStatus.FORBIDDEN, cause)
    try:
        answer = await set_up.answer(question)
    except StorageError as error:
        return _refuse(socket, HTTPStatus.SERVICE_UNAVAILABLE, str(error))
    if answer is None:
        return _refuse(socket, HTTPStatus.NOT_FOUND, _("There is no such step."))
    return _found(".json", encode(answer), request)


async def _answer(set_up: SetUp, socket: ServerConnection, request: Request, path: str) -> Response:
    if not (origin := own_origin(request)):
        return _refuse(socket, HTTPStatus.FORBIDDEN, _("Open this page at 127.0.0.1 or localhost."))
    if path.startswith(_SET_UP):
        return await _answer_page(set_up, socket, request, path.removeprefix(_SET_UP))
    if request.method not in ("GET", "HEAD"):
        return _refuse(socket, HTTPStatus.METHOD_NOT_ALLOWED, _("These files can only be read."))
    path = "/bridge/practice/index.html" if path == "/" else path
    if (body := _content(path, origin)) is None:
        cause = _("Nothing is here. The page is {origin}/").format(origin=origin)
        return _refuse(socket, HTTPStatus.NOT_FOUND, cause)
    return _found(PurePosixPath(path).suffix, body, request)


async def respond(set_up: SetUp, socket: ServerConnection, request: Request) -> Response | None:
    """Answer a plain HTTP request, or return None to let a WebSocket's handshake go on."""
    path = request.path.partition("?")[0]
    if path == SOCKET_PATH:
        return None
    languages = ",".join(request.headers.get_all("Accept-Language"))
    with speaking(re.split("[,;]", languages)[0]):
        return await _answer(set_up, socket, request, path)
