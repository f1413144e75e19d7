"""Made-up monsters that grab, in the shapes of the `ose` compendium."""

from tests.bridge.sheets import actors


def document(name, kind, values, items=None):
    """An actor, if it has `items`, gets its id from the world that it is put in."""
    made = actors.document(name, kind, values, items=items or ())
    if items is not None:
        del made["_id"]
        return made
    del made["items"]
    return made | {"_id": "".join(filter(str.isalnum, name)).ljust(16, "0")[:16]}


def blow(name, damage, count=1, *, pattern="red", note=""):
    values = {"damage": damage, "melee": True, "missile": False, "equipped": False, "tags": []}
    values |= {"counter": {"value": count, "max": count}, "pattern": pattern, "description": note}
    return document(name, "weapon", values)


def ability(name, text):
    return document(name, "ability", {"description": f"<p>{text}</p>", "pattern": "white"})


def monster(name, *items, hit_dice=5, ac=6, thac0=15, text="", width=1):
    hp = hit_dice * 9 // 2
    values = {
        "hp": {"hd": f"{hit_dice}d8", "value": hp, "max": hp},
        "ac": {"value": ac, "mod": 0},
        "aac": {"value": 19 - ac, "mod": 0},
        "thac0": {"value": thac0, "bba": 19 - thac0, "mod": {"melee": 0, "missile": 0}},
        "details.biography": text,
    }
    token = {"prototypeToken": {"width": width, "height": width}}
    return document(name, "monster", values, items=items) | token


def owl_bear():
    """Large. Routine 1d8, 1d8, 1d8; hugs for 2d8."""
    return monster(
        "Owl Bear",
        ability("Bear hug", "When both paws land on one foe, it hugs him for [[/r 2d8]] more."),
        blow("Claw", "1d8", 2),
        blow("Bite", "1d8"),
        ac=5,
        text="A beaked and feathered brute, 8' tall, that hunts in deep woods.",
    )


def python():
    """Large. One bite of 1d4; coils for 2d4."""
    return monster(
        "Rock Python",
        ability(
            "Constriction",
            "After a bite it winds about its prey and squeezes, for [[/r 2d4]] automatic damage "
            "at once and in each round that follows.",
        ),
        blow("Bite", "1d4", note="1d4 + constriction"),
        text="A mottled snake, 20' long, that would rather be left alone.",
    )


def octopus():
    """Large. Routine of eight 1d3 and a 1d6; each arm holds for 1d3, and 6 cuts it off."""
    return monster(
        "Octopus, Giant",
        blow("Bite", "1d6"),
        ability(
            "Constriction",
            "A tentacle that hits takes hold and constricts: [[/r 1d3]] automatic damage per "
            "round for each, and the victim attacks at -1 for each.",
        ),
        blow("Tentacle", "1d3", 8, note="1d3 + constriction"),
        ability("Severing tentacles", "That takes a blow of a blade for 6 or more damage."),
        hit_dice=8,
        ac=7,
        thac0=12,
        text="It waits among the rocks of harbours.",
    )


def stirge():
    """Small. One beak of 1d3; latches on for 1d3."""
    return monster(
        "Stirge",
        blow("Beak", "1d3", note="1d3 + blood sucking"),
        ability(
            "Blood sucking",
            "On a hit it attaches itself and drinks: [[/r 1d3]] automatic damage per round.",
        ),
        hit_dice=1,
        ac=7,
        thac0=19,
        text="A bird-like pest with a needle for a beak.",
    )


def purple_worm():
    """Gargantuan, two squares wide. Routine 2d8, 1d8; swallows by a margin, for 3d6."""
    return monster(
        "Purple Worm",
        blow("Sting", "1d8"),
        blow("Bite", "2d8"),
        ability(
            "Swallow whole",
            "With an attack roll of 20, or 4 or more above what it needs, its bite swallows anyone "
            "up to a man's size. He takes 3d6 damage per round in there, and strikes at -4.",
        ),
        hit_dice=15,
        thac0=9,
        text="A tunnelling worm, 100' long and 8-10' thick.",
        width=2,
    )


def roc():
    """Two squares wide. Routine 1d8, 1d8, 2d10; carries off on an 18."""
    return monster(
        "Roc",
        blow("Claw", "1d8", 2),
        blow("Bite", "2d10"),
        ability(
            "Swoop", "On an attack roll of 18 or more, its talons grasp a man and carry him away."
        ),
        hit_dice=12,
        thac0=10,
        text="A bird of prey with a wingspan of 40'.",
        width=2,
    )


def ghoul():
    """Routine of three 1d3. Its paralysis is the DM's to play."""
    return monster(
        "Ghoul",
        ability("Paralysis", "A hit freezes a man for [[/r 2d4]] turns, <b>unless he saves</b>."),
        ability("Undead", "It makes no sound, and poison does it no harm."),
        blow("Claw", "1d3", 2),
        blow("Bite", "1d3"),
        hit_dice=2,
        thac0=18,
    )


def crocodile():
    """One bite, whose field says 1d8 and whose text says 2d8. It has no clutch."""
    return monster(
        "Crocodile",
        ability("Feeding frenzy", "Blood in the water draws it."),
        blow("Bite", "1d8", note="2d8, and it thrashes"),
        hit_dice=2,
        thac0=18,
    )
