"""Servers in processes of their own, on free loopback ports."""

import asyncio
import re
import sys
from contextlib import closing
from pathlib import Path
from typing import Self

from bridge.store.database import Database
from bridge.store.pairings import Pairings


class Server:
    """A Python program that prints its address once it listens."""

    def __init__(self, *arguments: str | Path) -> None:
        self._arguments = arguments

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    async def start(self) -> None:
        self.process = await asyncio.create_subprocess_exec(
            sys.executable,
            *self._arguments,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        assert self.process.stdout is not None
        first_line = (await self.process.stdout.readline()).decode()
        if not (address := re.search(r"127\.0\.0\.1:\d+", first_line)):
            raise RuntimeError(first_line + (await self.process.stdout.read()).decode())
        self.address = address[0]
        self._output = asyncio.create_task(self.process.stdout.read())

    async def kill(self) -> None:
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
        if b"Traceback" in (output := await self._output):
            raise RuntimeError(output.decode())


class Bridge(Server):
    def __init__(self, folder: Path) -> None:
        super().__init__("-m", "bridge", "serve", "--port", "0", "--data-dir", folder)
        with closing(Database.open(folder)) as database:
            pairings = Pairings(database)
            self.token = pairings.exchange(pairings.new_code()) or ""
