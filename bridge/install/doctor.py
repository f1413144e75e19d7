"""Checks of the set-up. Each says what it found, or raises with the cause and the cure."""

import errno
import socket
import tempfile
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from bridge.backups.keeper import Findings
from bridge.install import SetUpError
from bridge.install.foundry_data import modules_folder
from bridge.install.installation import installed_version, missing_files, version_in
from bridge.module_package import MANIFEST
from bridge.server import DEFAULT_HOST
from bridge.store.database import Database
from bridge.store.errors import explained, require_not_lost, require_writable
from bridge.store.files import COPIES, FILE_NAME, LOCK_NAME, copies_in, is_new, parts_of
from bridge.version import VERSION, is_older

_TIMEOUT_SECONDS = 3
_MAX_MANIFEST_BYTES = 64 * 1024


def check_port(port: int) -> str:
    try:
        socket.create_server((DEFAULT_HOST, port)).close()
    except OSError as error:
        if version := bridge_at(port):
            return f"Grapple Bridge {version} is running on port {port}."
        cause = (
            f"Another program is using port {port}. Close it, or start"
            if error.errno == errno.EADDRINUSE
            else f"This computer does not let the bridge use port {port}. Start"
        )
        raise SetUpError(
            f"{cause} the bridge with another --port and put that in the module's settings."
        ) from None
    return f"Port {port} is free for the bridge."


def bridge_at(port: int) -> str | None:
    """Return the version of the bridge that answers on this port, or None."""
    try:
        with closing(HTTPConnection(DEFAULT_HOST, port, timeout=_TIMEOUT_SECONDS)) as connection:
            connection.request("GET", f"/{MANIFEST}")
            return version_in(connection.getresponse().read(_MAX_MANIFEST_BYTES))
    except (OSError, HTTPException):
        return None


def _try_writing(folder: Path) -> None:
    with explained(folder / FILE_NAME):
        nearest = next((each for each in (folder, *folder.parents) if each.exists()), folder)
        tempfile.TemporaryFile(dir=nearest).close()


def check_data_folder(folder: Path) -> str:
    """Check the folder and its database, creating neither, as the path may be mistyped."""
    folder = folder.absolute()
    path = folder / FILE_NAME
    with explained(path):
        _try_writing(folder)
        require_writable(*parts_of(path), folder / LOCK_NAME)
        require_not_lost(path)
        if is_new(path):
            return f"{folder} can be written, and has nothing saved yet."
    with closing(Database.snapshot(path)) as database:
        troubles = Findings.of(database).troubles()
    if troubles:
        cure = 'The bridge offers the cure in Foundry, and so does the "restore" command.'
        raise SetUpError(" ".join([*troubles.values(), cure]))
    _try_writing(folder / COPIES)
    copies = len(copies_in(folder))
    return f"{folder} can be written, and its database is sound. Automatic copies: {copies}."


def check_module(data_path: Path | None) -> str:
    modules = modules_folder(data_path)
    version = installed_version(modules)
    if version and is_older(VERSION, version):
        raise SetUpError(
            f"The module in {modules} is {version}, but this bridge is only {VERSION}. "
            f"Close this bridge, and start that of release {version}."
        )
    if version is None:
        problem = f"The module is not installed in {modules}."
    elif version != VERSION:
        problem = f"The module in {modules} is {version}, but this bridge is {VERSION}."
    elif missing := missing_files(modules):
        problem = f"The module in {modules} lacks {missing[0]}."
    else:
        return f"Version {version} is installed in {modules}."
    raise SetUpError(f'{problem} Run the "module install" command, then restart Foundry.')
