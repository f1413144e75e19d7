"""Small made-up actors in the shape of Old-School Essentials."""

import json
from pathlib import Path

from tests.harness import actors
from tests.harness.actors import document

REAL_ACTORS = Path(__file__).parents[3] / "shared" / "actors"


def item(name, kind, values):
    return document(name, kind, values) | {"_id": name.replace(" ", "").ljust(16, "0")[:16]}


def sword():
    return item("Sword", "weapon", {"damage": "1d8", "melee": True, "equipped": True})


def shield():
    values = {"type": "shield", "equipped": True, "ac.value": 1, "aac.value": 1}
    return item("Shield", "armor", values)


def actor(name, kind, values, items):
    return document(name, kind, values, items=items) | {"_id": None}


def hero(name, *items):
    """THAC0 17, AC 9, Strength +2, and the Grappling proficiency."""
    values = {
        "hp.value": 20, "hp.max": 20, "thac0.value": 17, "thac0.bba": 2, "ac.mod": 0, "aac.mod": 0,
        "scores.str.value": 16, "scores.dex.value": 10, "details.class": "Fighter",
    }  # fmt: skip
    return actor(name, "character", values, [item("Grappling", "ability", {}), *items])


def monster(name, hit_dice="3d8+1", hp=14, thac0=16, weapon=("Club", "2d4")):
    """AC 5. As in the game's own bestiary, its weapon is not marked as equipped."""
    arms = [item(weapon[0], "weapon", {"damage": weapon[1], "melee": True})] if weapon else []
    return actors.monster(name, *arms, hp=hp, thac0=thac0, hit_dice=hit_dice) | {"_id": None}


def stranger(name, hp=12):
    """Of a game system that the bridge has never heard of."""
    made = actor(name, "character", {"vigour.value": hp, "vigour.max": hp}, [])
    return made | {"prototypeToken": {"bar1": {"attribute": "vigour"}}}


def real(path):
    return json.loads((REAL_ACTORS / path).read_text(encoding="utf-8"))
