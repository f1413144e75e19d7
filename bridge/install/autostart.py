"""Has the system run a command at log-in, with no window and no administrator's rights."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from xml.parsers.expat import ExpatError

from bridge.install import SetUpError

_NAME = "Grapple Bridge"
_LABEL = "local.grapple-bridge"
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_APPROVAL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
_LONGEST_RUN_COMMAND = 260
_SIGNS_OF_A_DESKTOP = ("XDG_CURRENT_DESKTOP", "DISPLAY", "WAYLAND_DISPLAY")


def _program() -> str:
    """Return the path of this Python, or on Windows of the one beside it that opens no console."""
    python = Path(sys.executable)
    return str(python.with_name("pythonw.exe") if sys.platform == "win32" else python)


def turn_on(arguments: list[str]) -> str:
    """Have this Python run `grapple-bridge` at log-in. Return where that is recorded."""
    # Without -P, a "bridge" folder in the home folder would be imported instead.
    return _record([_program(), "-P", "-m", "bridge", *arguments])


def turn_off() -> None:
    _record(None)


def caveat() -> str | None:
    """Return a warning if this computer may not run the command at log-in."""
    if sys.platform == "darwin":
        guarded = (Path.home() / name for name in ("Desktop", "Documents", "Downloads"))
        if folder := next(filter(Path(sys.executable).is_relative_to, guarded), None):
            return (
                f"macOS may not let a background program read {folder}. "
                "Move Grapple Bridge out of there, and run this command again."
            )
    elif sys.platform != "win32" and not any(map(os.environ.get, _SIGNS_OF_A_DESKTOP)):
        return (
            "This session has no desktop, and only a desktop's log-in starts the bridge. "
            'On a server, run "serve" as a service.'
        )
    return None


def repoint_after_update(data_dir: Path) -> bool:
    """Point the entry at this Python if its own is gone or serves the same data. True if done."""
    command = _recorded()
    if not command or command[0] == _program():
        return False
    if Path(command[0]).exists() and command[-1] != str(data_dir.absolute()):
        return False
    _record([_program(), *command[1:]], enable=False)
    return True


def _entry_file() -> Path:
    if sys.platform == "darwin":
        return Path.home() / f"Library/LaunchAgents/{_LABEL}.plist"
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return settings / "autostart/grapple-bridge.desktop"


def _recorded() -> list[str] | None:
    """Return the entry's command, or None if it is missing, or the user disabled or edited it."""
    with suppress(OSError, ValueError, LookupError, ExpatError):
        if sys.platform == "win32":
            return _read_run_key()
        content = _entry_file().read_bytes()
        if sys.platform == "darwin":
            command = list(plistlib.loads(content)["ProgramArguments"])
            return command if content == _launch_agent(command) else None
        line = os.fsdecode(content).partition("Exec=")[2].partition("\n")[0]
        command = shlex.split(line.replace("%%", "%"))
        return command if content == _desktop_entry(command) else None
    return None


def _record(command: list[str] | None, *, enable: bool = True) -> str:
    try:
        if sys.platform == "win32":
            return _write_run_key(_command_line(command) if command else None, enable)
        write = _launch_agent if sys.platform == "darwin" else _desktop_entry
        return _write_file(_entry_file(), write(command) if command else None)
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


def _read_run_key() -> list[str]:
    line = ""
    if sys.platform == "win32":
        import winreg

        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            line = winreg.QueryValueEx(key, _NAME)[0]
    return [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line)]


def _write_run_key(line: str | None, enable: bool) -> str:
    if sys.platform == "win32":
        import winreg

        # Task Manager's "Disable" is kept in the second key, and would outlive a new entry.
        for path in (_RUN_KEY, _APPROVAL_KEY) if enable else ():
            with (
                suppress(FileNotFoundError),
                winreg.CreateKey(winreg.HKEY_CURRENT_USER, path) as key,
            ):
                winreg.DeleteValue(key, _NAME)
        if line:
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
    return rf"HKEY_CURRENT_USER\{_RUN_KEY}"


def _command_line(command: list[str]) -> str:
    """Return the Run key's command line. Refuse one that Windows would accept and then ignore."""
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
    """Return the .desktop file. Its specification escapes twice: each argument, then the line."""
    if odd := re.search(r"""[%"'`$\\\n]""", command[0]):
        raise SetUpError(
            f"Linux desktops do not start a program with {odd[0]!r} in its path, as {command[0]} "
            "has. Move Grapple Bridge to a folder without it, and try again."
        )
    words = (re.sub(r'["`$\\]', r"\\\g<0>", word) for word in command)
    line = " ".join(f'"{word}"' for word in words)
    line = line.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    entry = f"[Desktop Entry]\nType=Application\nName={_NAME}\nExec={line}\nTerminal=false\n"
    return entry.encode(errors="surrogateescape")
