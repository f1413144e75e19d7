"""The HTTP side of the server: the page, the module's folder and a few core icons."""

from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Response

# Hosted Foundry often has a route prefix, which breaks any path that starts with a slash.
PREFIX = "/vtt/"

_PAGE = Path(__file__).parent / "page"
# Not `mimetypes`, which on Windows takes its answers from the registry.
_TYPES = {
    ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript",
    ".json": "application/json", ".svg": "image/svg+xml",
}  # fmt: skip
_CORE_ICONS = {
    "blind.svg": "M2 12q10-11 20 0q-10 11-20 0M4 20L20 4",
    "blood.svg": "M12 3c12 14 4 18 0 18s-12-4 0-18",
    "daze.svg": "M12 12a2 2 0 0 1 4 0a4 4 0 0 1-8 0a6 6 0 0 1 12 0a8 8 0 0 1-16 0",
    "falling.svg": "M12 3v12M6 10l6 6l6-6M3 21h18",
    "net.svg": "M8 3v18M16 3v18M3 8h18M3 16h18",
    "paralysis.svg": "M14 2L6 13h12L10 22",
    "skull.svg": "M8 21v-4a8 8 0 1 1 8 0v4zM9 10v2M15 10v2",
    "sleep.svg": "M6 5h12L6 19h12",
    "unconscious.svg": "M4 6l5 5M9 6l-5 5M15 6l5 5M20 6l-5 5M7 18h10",
}
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" fill="none" stroke="#fff" '
    'stroke-width="2" stroke-linecap="round" stroke-linejoin="round"><path d="{}"/></svg>'
)


def respond(path: str, module_id: str, module_dir: Path) -> Response:
    name, body = path, None
    match unquote(path).removeprefix(PREFIX).split("/"):
        case ["game"]:
            name, body = "game.html", _read(_PAGE, ["game.html"])
        case ["standin", *parts]:
            body = _read(_PAGE, parts)
        case ["modules", folder, *parts] if folder == module_id and "node_modules" not in parts:
            body = _read(module_dir, parts)
        case ["icons", "svg", icon] if icon in _CORE_ICONS:
            body = _SVG.format(_CORE_ICONS[icon]).encode()
    status = HTTPStatus.NOT_FOUND if body is None else HTTPStatus.OK
    headers = {
        "Content-Type": _TYPES.get(Path(name).suffix, "application/octet-stream"),
        "Content-Length": str(len(body or b"")),
        "Connection": "close",
    }
    return Response(status, status.phrase, Headers(headers), body or b"")


def _read(path: Path, parts: list[str]) -> bytes | None:
    """Match each name exactly, as a Linux host would, whatever this disk forgives."""
    for part in parts:
        if not path.is_dir() or part not in {child.name for child in path.iterdir()}:
            return None
        path /= part
    return path.read_bytes() if path.is_file() else None
