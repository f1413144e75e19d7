"""What the bridge notices and offers when the DM starts it himself."""

import webbrowser
from contextlib import suppress
from pathlib import Path

from bridge.backups.copies import ranked
from bridge.cli.console import can_ask, hear_yes
from bridge.cli.output import plain, show
from bridge.cli.subcommands.restore import described, put_back
from bridge.install import SetUpError, autostart, installation
from bridge.install.doctor import bridge_at
from bridge.install.foundry_data import modules_folder
from bridge.server.page.set_up import LocalFoundry, ModuleState
from bridge.server.page.set_up_key import SetUpKey
from bridge.store.database import Database
from bridge.store.errors import DamageError, StorageError, explained, require_not_lost
from bridge.store.files import FILE_NAME, parts_of, set_aside
from bridge.version import VERSION


def _module_state() -> ModuleState:
    try:
        return installation.state_in(modules_folder(None))
    except SetUpError:
        return "no_foundry"


def _install_module() -> str | None:
    try:
        installation.install(modules_folder(None))
    except SetUpError as error:
        return str(error)
    return None


LOCAL_FOUNDRY = LocalFoundry(_module_state, _install_module)


def offer_module() -> None:
    """Offer to install a missing or outdated module. This blocks until the DM answers."""
    notice = {
        "missing": "The Foundry on this computer does not have the module yet.",
        "outdated": "The Foundry on this computer has an older or incomplete copy of the module.",
    }.get(_module_state())
    if not notice:
        return
    if not can_ask():
        show(f'{notice} Install it on the page, or with the "module install" command.')
        return
    show(plain(f"{notice} Install it now? Press Enter for yes, or type n.", "bold yellow"))
    if hear_yes():
        done = f"Installed Grapple Bridge {VERSION}. Restart Foundry, and enable it in your world."
        show(_install_module() or done)


def _offer_copy(folder: Path, trouble: str) -> bool:
    """Offer to put back the best copy, and return whether that was done."""
    if not (copies := can_ask() and ranked(folder)):
        return False
    file, worlds = copies[0]
    question = f"Put back the copy with {described(worlds)}? Press Enter for yes, or type n."
    show(plain(f"{trouble} {question}", "bold yellow"))
    if agreed := hear_yes():
        put_back(file, folder)
    return agreed


def open_or_offer_copy(folder: Path) -> Database:
    """Open the data. With nobody to ask, start afresh, so that Foundry can offer the copy."""
    path = folder / FILE_NAME
    try:
        require_not_lost(path)
    except StorageError as lost:
        if not _offer_copy(folder, "The saved data is missing."):
            show(plain(str(lost), "yellow"), error=True)
    try:
        return Database.open(folder)
    except DamageError:
        if not can_ask():
            with explained(path):
                aside = set_aside(parts_of(path))
            news = f"{path} is damaged, so the bridge starts afresh. The file is kept in {aside}."
            show(plain(f'{news} The "restore" command puts back a copy.', "yellow"), error=True)
        elif not _offer_copy(folder, "The saved data is damaged, and will be kept as it is."):
            raise
    return Database.open(folder)


def take_over_autostart(folder: Path) -> None:
    with suppress(SetUpError):  # The entry stays as it was, and play does not depend on it.
        if autostart.repoint_after_update(folder):
            show("This copy of Grapple Bridge is now the one that starts when you log in.")


def open_running_bridge(port: int, folder: Path) -> bool:
    """Open the page of the bridge on this port. Return False if none is there."""
    if not (version := bridge_at(port)):
        return False
    if version != VERSION:
        raise SetUpError(
            f"Grapple Bridge {version} is still running, so {VERSION} cannot start. "
            "Close its window, or if it has none, log out and in again. Then start this one again."
        )
    key = SetUpKey(folder)
    show(f"Grapple Bridge is already running. Its page is {key.link(port)}")
    webbrowser.open(key.one_time_link(port))
    offer_module()
    return True
