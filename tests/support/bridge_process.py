"""A real bridge in its own process, with loaded dice."""

import sys
from pathlib import Path

from tests.harness.process import Bridge


class BridgeProcess(Bridge):
    def __init__(self, folder):
        self._faces = folder / "faces.txt"
        launcher = Path(__file__).with_name("loaded_dice.py")
        super().__init__(folder, (sys.executable, launcher, self._faces))
        self.roll()

    def roll(self, *faces):
        """The next dice show these, in the order that the rules roll them. 0.5 is half-way up."""
        self._faces.write_text(" ".join(map(str, faces)))

    def unrolled(self):
        return [int(face) for face in self._faces.read_text().split()]
