"""Has the system run a command at log-in, with no window and no administrator's rights."""

import os
import plistlib
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from bridge.install import SetUpError

_NAME = "Grapple Bridge"
_LABEL = "local.grapple-bridge"
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_LONGEST_RUN_COMMAND = 260


def turn_on(arguments: list[str]) -> str:
    """Has this Python run `grapple-bridge` with the arguments. Returns where that is recorded."""
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # The one without a console.
    # Without -P, a "bridge" folder in the home folder would be imported instead.
    return _record([str(python), "-P", "-m", "bridge", *arguments])


def turn_off() -> None:
    _record(None)


def _record(command: list[str] | None) -> str:
    try:
        if sys.platform == "win32":
            return _write_run_key(_command_line(command) if command else None)
        if sys.platform == "darwin":
            agent = Path.home() / f"Library/LaunchAgents/{_LABEL}.plist"
            return _write_file(agent, _launch_agent(command) if command else None)
        settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        entry = settings / "autostart/grapple-bridge.desktop"
        return _write_file(entry, _desktop_entry(command) if command else None)
    except OSError as error:
        raise SetUpError(
            f"Cannot change what starts at log-in ({error}). "
            "Make that writable, or start the bridge by hand."
        ) from None


def _write_file(path: Path, content: bytes | None) -> str:
    if content is None:
        path.unlink(missing_ok=True)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return str(path)


def _write_run_key(line: str | None) -> str:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            if line is None:
                with suppress(FileNotFoundError):
                    winreg.DeleteValue(key, _NAME)
            else:
                winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
    return rf"HKEY_CURRENT_USER\{_RUN_KEY}"


def _command_line(command: list[str]) -> str:
    """Refuses the two cases in which Windows would take the entry and then ignore it."""
    if "WindowsApps" in sys.base_prefix:
        raise SetUpError(
            "Python from the Microsoft Store cannot change what starts at log-in. Install Python "
            "from https://www.python.org/downloads/, delete the .venv folder, and try again."
        )
    line = subprocess.list2cmdline(command)
    if len(line) > _LONGEST_RUN_COMMAND:
        raise SetUpError(
            "The paths are too long for Windows to start the bridge at log-in. "
            r"Move Grapple Bridge to a short one, such as C:\grapple-bridge, and try again."
        )
    return line


def _launch_agent(command: list[str]) -> bytes:
    return plistlib.dumps({"Label": _LABEL, "ProgramArguments": command, "RunAtLoad": True})


def _desktop_entry(command: list[str]) -> bytes:
    """The Desktop Entry Specification escapes twice: for the argument, then for the line."""
    words = (re.sub(r'["`$\\]', r"\\\g<0>", word) for word in command)
    line = " ".join(f'"{word}"' for word in words)
    line = line.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    entry = f"[Desktop Entry]\nType=Application\nName={_NAME}\nExec={line}\nTerminal=false\n"
    return entry.encode(errors="surrogateescape")
