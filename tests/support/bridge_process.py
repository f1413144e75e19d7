"""A real bridge in its own process, on a free loopback port."""

import asyncio
import re
import sys
from contextlib import closing
from pathlib import Path

from bridge.store.database import Database
from bridge.store.pairings import Pairings


class BridgeProcess:
    def __init__(self, folder):
        self.data_dir = folder / "bridge données"
        self.port = 0
        self.process = None
        self._faces = folder / "faces.txt"
        self._log = folder / "bridge.log"
        self._faces.write_text("")

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()
        assert "Traceback" not in self.log(), self.log()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    async def start(self):
        """On the same port and data as before, if it has run before."""
        launcher = Path(__file__).with_name("loaded_dice.py")
        arguments = ["serve", "--port", str(self.port), "--data-dir", self.data_dir]
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, launcher, self._faces, *arguments, stdout=-1, stderr=log
            )
        self.banner = (await self.process.stdout.readuntil(b"stops the bridge.")).decode()
        self.port = int(re.search(r"listening on \S+:(\d+)", self.banner)[1])
        self.code = re.search(r"Pairing code: (\S+)", self.banner)[1]

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    def log(self):
        return self._log.read_text(encoding="utf-8")

    def roll(self, *faces):
        """The next dice show these, in the order that the rules roll them."""
        self._faces.write_text(" ".join(map(str, faces)))

    def unrolled(self):
        return [int(face) for face in self._faces.read_text().split()]

    def new_token(self):
        """As if a browser had been paired."""
        with closing(Database.open(self.data_dir)) as database:
            pairings = Pairings(database)
            return pairings.exchange(pairings.new_code())
