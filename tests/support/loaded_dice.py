"""The real command, but its dice first show the faces listed in the file named first."""

import sys
from pathlib import Path
from random import SystemRandom

from bridge.cli import main
from bridge.server import lobby

FACES = Path(sys.argv.pop(1))


class LoadedDice(SystemRandom):
    def randint(self, a, b):
        face, *rest = FACES.read_text().split() or [super().randint(a, b)]
        FACES.write_text(" ".join(rest))
        return a + int(float(face) * (b - a + 1)) if "." in str(face) else int(face)


lobby.SystemRandom = LoadedDice
main()
