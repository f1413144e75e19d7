"""Small and large inputs for the benchmark: a trial's two sides, and a bout's opening holds."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from bridge.bouts.file import read_bout
from engine import TRIAL_ROUNDS, Fight, Sides, fight_out

FIGHTS = 8

_HERO = 'thac0 = 19\nac = 4\nhp = 16\nstrength = 14\nweapon = "1d8"\nshield = true\n'
_FOE = 'thac0 = 18\nac = 6\nhp = 10\nweapon = "1d6"\n'


def _fight(fight: Fight, sides: Sides) -> None:
    list(islice(fight_out(fight, sides, TRIAL_ROUNDS, Random(1)), FIGHTS))


def trial_of(folder: Path, on_each_side: int) -> Callable[[], None]:
    """Return the work of a few fights, in which so many take as many alive."""
    creatures = [
        f'[creatures.hero{n}]\nside = "party"\ntactic = "capture"\n{_HERO}'
        f'[creatures.foe{n}]\nside = "foes"\n{_FOE}'
        for n in range(on_each_side)
    ]
    path = folder / f"trial{on_each_side}.toml"
    path.write_text("".join(['rules = "davidson"\n', *creatures]), "utf-8")
    bout = read_bout(path)
    return partial(_fight, bout.opening, bout.sides())


def opening_of(folder: Path, holds: int) -> Callable[[], object]:
    """Return the work of reading a bout that opens with so many holds."""
    plain = "thac0 = 19\nac = 9\nhp = 8\n"
    pairs = [
        f"[creatures.holder{n}]\n{plain}[creatures.held{n}]\n{plain}"
        f'[[holds]]\nholder = "holder{n}"\ntarget = "held{n}"\n'
        for n in range(holds)
    ]
    path = folder / f"holds{holds}.toml"
    path.write_text("".join(['rules = "davidson"\n', *pairs]), "utf-8")
    return partial(read_bout, path)
