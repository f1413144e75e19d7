"""Harm and healing as the module writes them. tests/module/hit-points.json holds both to it."""

import math

from bridge.protocol.commands import Taken
from bridge.protocol.deliveries import Harm, Heal
from tests.harness.actors import Sheet, read


def _number(sheet: Sheet, path: str | None) -> float | None:
    try:
        number = float(str(read(sheet, path or "")))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def hit_point_changes(write: Harm | Heal, sheet: Sheet) -> tuple[dict[str, float], Taken]:
    """Return the new values by path, and what the write really took."""
    paths, changes = write.hit_points, dict[str, float]()
    assumed = write.assumed if isinstance(write, Harm) else 0
    hp = _number(sheet, paths.path)
    if assumed and paths.unrolled_path and not _number(sheet, paths.unrolled_path):
        hp = changes[paths.unrolled_path] = assumed
    hp = assumed if hp is None else hp
    temporary = max(0, _number(sheet, paths.temporary_path) or 0)
    usual_maximum = _number(sheet, paths.path.removesuffix(".value") + ".max")
    maximum, above = _number(sheet, paths.maximum_path) or usual_maximum, 0

    if isinstance(write, Heal):
        room = maximum + max(0, write.taken.above) - hp if maximum else math.inf
        lost, absorbed = -min(write.taken.hp, max(0, room)), -float(write.taken.temporary)
    else:
        above = math.ceil(hp - maximum) if maximum else 0
        absorbed = min(temporary, write.amount)
        floor = -math.inf if paths.floor is None else paths.floor
        lost = min(write.amount - absorbed, max(0, hp - floor))

    changes[paths.path] = hp - lost
    if paths.temporary_path and absorbed:
        changes[paths.temporary_path] = temporary - absorbed
    whole = {path: int(value) if value % 1 == 0 else value for path, value in changes.items()}
    return whole, Taken(round(max(0, lost)), round(max(0, absorbed)), above)
