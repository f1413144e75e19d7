"""The key to the set-up routes, for whoever can read the data folder or the bridge's window."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from bridge.server import DEFAULT_HOST

SHORTCUT_NAME = "set-up.html"
_TICKET_NAME = "set-up.ticket"


def _link(port: int, key: str) -> str:
    return f"http://{DEFAULT_HOST}:{port}/?key={key}"


def _key_in(file: Path) -> str:
    with suppress(OSError):
        if found := re.search(rb"\?key=([0-9a-f]{32})", file.read_bytes()):
            return found[1].decode()
    return ""


def _write_privately(file: Path, text: str) -> None:
    """Write a file that only this account can read. Errors are ignored, as play can go on."""
    with suppress(OSError):
        file.unlink(missing_ok=True)
        file.touch(mode=0o600)
        file.write_text(text, encoding="ascii")


class SetUpKey:
    """The key, kept across restarts in a shortcut to the page that the DM can double-click."""

    def __init__(self, folder: Path) -> None:
        self._shortcut, self._ticket = folder / SHORTCUT_NAME, folder / _TICKET_NAME
        self.value = _key_in(self._shortcut) or secrets.token_hex(16)

    def link(self, port: int) -> str:
        return _link(port, self.value)

    def write_shortcut(self, port: int) -> None:
        page = f'<meta http-equiv="refresh" content="0; url={self.link(port)}#set-up">\n'
        _write_privately(self._shortcut, page)

    def one_time_link(self, port: int) -> str:
        """Return a link for a browser's command line, which other accounts may be able to read."""
        link = _link(port, secrets.token_hex(16))
        _write_privately(self._ticket, link)
        return link

    def admits(self, given: str) -> bool:
        """Whether this is the key, or the key of a one-time link, which is then used up."""
        if not given or not given.isascii():
            return False
        if secrets.compare_digest(given, _key_in(self._ticket)):
            self._ticket.unlink()
            return True
        return secrets.compare_digest(given, self.value)
