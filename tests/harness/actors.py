"""Made-up actors, by default for Old-School Essentials, cut down as the module sends them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bridge.sheets.types import Paths

Sheet = dict[str, Any]

_REAL_ACTORS = Path(__file__).parents[3] / "shared" / "actors" / "ose"


def document(
    name: str,
    kind: str,
    values: Sheet | None = None,
    *,
    items: Iterable[Sheet] = (),
    effects: Iterable[Sheet] = (),
    live: Sheet | None = None,
) -> Sheet:
    """An actor or an item of any game system. `values` and `live` go by paths under `system`."""
    made: Sheet = {"_id": name, "name": name, "type": kind, "system": {}}
    made |= {"items": list(items), "effects": list(effects)}
    for path, value in (values or {}).items():
        write(made["system"], path, value)
    return with_live(made, live) if live else made


def with_live(actor: Sheet, live: Sheet) -> Sheet:
    return actor | {"live": {f"system.{path}": value for path, value in live.items()}}


def weapon(name: str, damage: str, *, equipped: bool = True) -> Sheet:
    values = {"damage": damage, "bonus": 0, "tags": [], "melee": True, "missile": False}
    return document(name, "weapon", values | {"equipped": equipped})


def shield() -> Sheet:
    values = {"type": "shield", "ac.value": 1, "aac.value": 1, "equipped": True}
    return document("Shield", "armor", values)


def monster(
    name: str, *items: Sheet, hp: int = 14, ac: int = 5, thac0: int = 16, hit_dice: str = "3d8"
) -> Sheet:
    values = {
        "hp": {"hd": hit_dice, "value": hp, "max": hp},
        "ac": {"value": ac, "mod": 0},
        "aac": {"value": 19 - ac, "mod": 0},
        "thac0": {"value": thac0, "bba": 19 - thac0, "mod": {"missile": 0, "melee": 0}},
    }
    return document(name, "monster", values, items=items)


def character(name: str, *items: Sheet, hp: int = 20) -> Sheet:
    sheet = monster(name, *items, hp=hp, ac=9, thac0=17)
    sheet["system"]["scores"] = {"str": {"value": 12, "mod": 0}, "dex": {"value": 11, "mod": 0}}
    return sheet | {"type": "character"}


def veteran_and_bugbear() -> tuple[Sheet, Sheet]:
    """The compendium's own, where they lie beside the repository; else two of the same shape."""
    try:
        veteran, bugbear = (
            json.loads((_REAL_ACTORS / name).read_bytes())
            for name in ("veteran-hd2.json", "bugbear.json")
        )
    except FileNotFoundError:
        veteran = monster("Veteran", weapon("Sword", "1d8"), hp=9, ac=2, thac0=18)
        bugbear = monster("Bugbear", weapon("Club", "2d4"))
    return veteran, bugbear


def read(document: Sheet, path: str) -> Any:
    value: Any = document
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def write(document: Sheet, path: str, value: object) -> None:
    *parents, last = path.split(".")
    for key in parents:
        document = document.setdefault(key, {})
    document[last] = value


def _pick(document: Sheet, stored: Iterable[str], live: Iterable[str]) -> Sheet:
    picked: Sheet = {}
    for path in ("_id", "name", "type", "effects", *stored):
        if (value := read(document, path)) is not None:
            write(picked, path, value)
    values = {path: value for path in live if (value := read(document, path)) is not None}
    return picked | {"live": values} if values else picked


def cut_down(actor: Sheet, paths: Paths) -> Sheet:
    needless = paths.item_needless.get(actor["type"], ())
    item_stored = [path for path in paths.item_stored if path not in needless]
    items = [
        _pick(item, item_stored, paths.item_live)
        for item in actor["items"]
        if item["type"] in paths.item_types
    ]
    return _pick(actor, paths.stored, paths.live) | {"items": items}
