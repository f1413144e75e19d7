"""Servers in processes of their own, on free loopback ports."""

import asyncio
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Self

from bridge.store.database import Database
from bridge.store.pairings import Pairings

Command = Sequence[str | Path]


class Server:
    """A program that prints its address once it listens. Its log is kept in `folder`."""

    END_OF_BANNER = b"\n"

    def __init__(
        self, folder: Path, command: Command, environ: Mapping[str, str] | None = None
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self._command, self._environ = folder, command, environ
        self._log = folder / "server.log"
        self.port = 0

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        if "Traceback" in self.log():
            raise RuntimeError(self.log())

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    def command(self) -> Command:
        return self._command

    async def start(self) -> None:
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command(), env=self._environ, stdin=DEVNULL, stdout=PIPE, stderr=log
            )
        assert self.process.stdout
        try:
            banner = await self.process.stdout.readuntil(self.END_OF_BANNER)
        except asyncio.IncompleteReadError as ended:
            raise RuntimeError(ended.partial.decode(errors="replace") + self.log()) from None
        self.banner = banner.decode(errors="replace")
        self.port = int(re.findall(r"127\.0\.0\.1:(\d+)", self.banner)[0])

    async def kill(self) -> None:
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    def log(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")


class Bridge(Server):
    """`program` is the `grapple-bridge` command. A restart keeps the port and the data."""

    END_OF_BANNER = b"stops the bridge."

    def __init__(
        self,
        folder: Path,
        program: Command = (sys.executable, "-m", "bridge"),
        environ: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(folder, program, environ)
        self.data_dir = folder / "bridge données"

    def command(self) -> Command:
        return *super().command(), "serve", "--port", str(self.port), "--data-dir", self.data_dir

    @property
    def code(self) -> str:
        return str(re.findall(r"Pairing code: (\S+)", self.banner)[0])

    @property
    def link(self) -> str:
        """The printed address of the page, with its key."""
        return str(re.findall(r"http://\S+", self.banner)[0])

    def new_token(self) -> str:
        """As if a browser had been paired."""
        with closing(Database.open(self.data_dir)) as database:
            pairings = Pairings(database)
            return pairings.exchange(pairings.new_code()) or ""

    @cached_property
    def token(self) -> str:
        return self.new_token()
