"""Uses the zip under Wine as a DM would, on a Windows of its own that is then thrown away."""

import asyncio
import os
import shutil
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import click

from bridge.protocol.commands import Act, Foresee, Order, SetHold
from bridge.protocol.messages import Pair, Paired
from bridge.protocol.views import Outlook
from bridge.translate import _, speaking
from bridge.version import VERSION
from tests.harness.actors import monster
from tests.harness.controller import HeadlessController
from tests.harness.process import Bridge, Command
from tests.harness.world import World
from windows.bundle import FOLDER, LAUNCHER

_PAIR = ("ogre", "bugbear")
_RUN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"


def require() -> None:
    if not (shutil.which("wine") and shutil.which("wineserver")):
        raise click.ClickException("The check needs Wine. On Debian: sudo apt install wine wine64")


def _expect(claim: str, holds: bool, found: object) -> None:
    if not holds:
        raise click.ClickException(f"Under Wine it is not true that {claim}. Found: {found}")
    click.echo(f"Under Wine, {claim}.")


class Copy(Bridge):
    """The zip, unpacked into `folder`. Its bridge keeps its data where Windows would."""

    def __init__(self, archive: Path, folder: Path, prefix: Path) -> None:
        self.environ = os.environ | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # No downloads or menus.
            "LC_ALL": "C.UTF-8",
        }
        shutil.unpack_archive(archive, folder)
        self.top = folder / FOLDER
        launcher = "Z:" + str(self.top / LAUNCHER).replace("/", "\\")
        self.launcher = ("cmd", "/c", "call", launcher)
        super().__init__(folder, environ=self.environ)

    def command(self) -> Command:
        # Under Wine, Python cannot write to a stream that is a Linux file, as the log is.
        return "wine", *self.launcher, "serve", "--port", "0", "2>&1"

    async def kill(self) -> None:
        """Kill the whole of Wine, as a power cut would."""
        self.stop_windows()
        await self.process.wait()

    def start_windows(self) -> None:
        """Start Wine once. Otherwise each command would start it, and its pipes would stay open."""
        Path(self.environ["WINEPREFIX"]).mkdir()
        for command in (["wineserver", "--persistent=10"], ["wine", "wineboot", "--init"]):
            subprocess.run(command, env=self.environ, stdout=DEVNULL, stderr=DEVNULL, timeout=600)

    def stop_windows(self) -> None:
        for option in ("--kill", "--wait"):
            subprocess.call(["wineserver", option], env=self.environ)

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(
            ["wine", *command], env=self.environ, input=b"", capture_output=True, timeout=600
        )
        output = (done.stdout + done.stderr).decode(errors="replace")
        if done.returncode:
            raise click.ClickException(f"Under Wine, {command} failed:\n{output}")
        return output


def _try_commands(copy: Copy) -> None:
    said = copy.run(*copy.launcher, "--version")
    _expect(f"{LAUNCHER} runs from a folder with spaces and accents", VERSION in said, said)
    said = copy.run(*copy.launcher, "play", copy.top / "examples/*.toml")
    _expect("it plays the examples that a wildcard names", "pinned" in said, said)
    bout = copy.top / "examples/take-an-ogre-alive.toml"
    said = copy.run(*copy.launcher, "trial", bout, "--runs", "5", "--language", "de")
    with speaking("de"):
        _expect("it reports a trial in German", _("Undecided") in said, said)

    copy.run(*copy.launcher, "autostart", "on")
    exported = copy.folder / "run.reg"
    copy.run("reg", "export", _RUN_KEY, exported)
    recorded = exported.read_text("utf-16").replace("\\\\", "/")
    is_right = f'{copy.top}/python/pythonw.exe\\"' in recorded
    _expect("autostart records its Python", is_right, recorded)


def _try_key(copy: Copy, printed: str) -> None:
    statuses = []
    for key in ("", printed.partition("?key=")[2]):
        with closing(HTTPConnection(copy.address, timeout=60)) as connection:
            connection.request("POST", "/set-up/code", headers={"Authorization": f"Bearer {key}"})
            statuses.append(connection.getresponse().status)
    _expect("only the key of its first link gets a code", statuses == [403, 200], statuses)


async def _play_and_update(first: Copy, second: Copy) -> None:
    world = World()
    for who in _PAIR:
        world.add(who, monster(who.title(), hp=14))
    async with first:
        link = first.link
        tab = await HeadlessController.open(first.address, world)
        await tab.send(Pair(first.code))
        token = (await tab.until(Paired)).token
        await tab.hello(token)
        await tab.take_control()
        await tab.ask(SetHold(*_PAIR, position="pinned"), _PAIR)
        await tab.ask(Act(Order("crush", *_PAIR), world.seen(*_PAIR)), _PAIR)
        await tab.write_all()
        _expect("it serves, pairs and plays a move", world["bugbear"].hp == 13, world.cards)
        ahead = await tab.ask(Foresee(*_PAIR), _PAIR)
        _expect("its worker process makes a forecast", isinstance(ahead, Outlook), ahead)

    for copy, event in ((first, "a kill and a restart"), (second, "an update in another folder")):
        world.board.clear()
        async with copy:
            _try_key(copy, link)
            tab = await HeadlessController.open(copy.address, world)
            await tab.hello(token)
            await tab.take_control()
            held = "bugbear" in world.board and "pinned" in world.board["bugbear"].conditions
            _expect(f"the pairing and the hold outlast {event}", held, world.board)


async def check(archive: Path) -> None:
    with TemporaryDirectory() as temporary:
        first, second = (
            Copy(archive, Path(temporary, name), Path(temporary, "wine"))
            for name in ("Zoë's Spiele (2)", "Größere Version")
        )
        try:
            first.start_windows()
            _try_commands(first)
            await asyncio.wait_for(_play_and_update(first, second), timeout=600)
        finally:
            first.stop_windows()
