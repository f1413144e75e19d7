"""Small made-up actors in each system's shape, and the pruning that the module does."""

from copy import deepcopy

from msgspec.structs import replace

from bridge.sheets import paths_for
from bridge.version import MODULE_ID
from tests.harness.actors import cut_down, document, with_live  # noqa: F401 - the tests take them from here
from tests.harness.actors import write as put


def changed(actor, values=None, *, items=(), effects=()):
    actor = deepcopy(actor)
    for path, value in (values or {}).items():
        put(actor["system"], path, value)
    actor["items"] += items
    actor["effects"] += effects
    return actor


def effect(adds, *, version=13, **rest):
    made = {"name": "An effect", "disabled": False, "transfer": True, "statuses": []} | rest
    if version == 13:
        return made | {"changes": [{"key": k, "mode": 2, "value": str(v)} for k, v in adds.items()]}
    changes = [{"key": key, "type": "add", "value": value} for key, value in adds.items()]
    return made | {"system": {"changes": changes}}


def our_effect(changes, version=13):
    adds = {change.key: change.value for change in changes}
    return effect(adds, version=version, flags={MODULE_ID: {"condition": "pinned"}})


def pruned(actor, system):
    return cut_down(actor, replace(paths_for(system), live=(), item_live=()))


def has(sheet, **expected):
    assert {field: sheet.stats[field] for field in expected} == expected


# fmt: off
def ose_weapon(name, damage, **more):
    return document(name, "weapon", {"damage": damage, "melee": True, "equipped": False} | more)


def ose_monster(name="Bog Lurker", hd="3d8+1", weapons=()):
    return document(name, "monster", {
        "hp.hd": hd, "hp.value": 14, "hp.max": 15, "ac.value": 5, "aac.value": 14,
        "thac0.value": 16, "thac0.bba": 3,
    }, items=weapons)


OSE_MONSTER = ose_monster(weapons=[ose_weapon("Club", "2d4")])
OSE_CHARACTER = document("Ysolde", "character", {
    "hp.value": 20, "hp.max": 22, "ac.value": 9, "aac.value": 10, "ac.mod": 1, "aac.mod": 1,
    "thac0.value": 17, "thac0.bba": 2, "scores.str.value": 16, "scores.dex.value": 10,
    "details.class": "Fighter",
}, items=[
    document("Plate Mail +2", "armor",
             {"type": "heavy", "equipped": True, "ac.value": 1, "aac.value": 18}),
    document("Ring of Protection +1", "item", {"equipped": True}),
    ose_weapon("Sword +1", "1d8+1", bonus=1, equipped=True),
    ose_weapon("Two-handed Sword", "1d10"),
])

DEPTHS_MONSTER = document("Crag Brute", "monster", {
    "hp.hd": "4+1", "hp.value": 19, "hp.max": 19, "thac0.value": 15, "ac.total": 9,
    "abilities.str.value": 10, "abilities.dex.value": 10, "details.size": "L",
}, items=[
    document("Hide", "armor", {"ac": 5, "natural": True, "equipped": False}),
    document("Club", "weapon", {"damageRoll": "1d6", "equipped": True, "canMelee": True}),
], effects=[effect({"system.mod.combat.toHit": 1, "system.mod.combat.dmg": 2}, transfer=False)])
DEPTHS_CHARACTER = document("Ysolde", "character", {
    "hp.value": 20, "hp.max": 22, "thac0.value": 17, "ac.total": 9, "details.size": "M",
    "abilities.str.value": 16, "abilities.dex.value": 10, "details.class": "Fighter",
}, items=[
    document("Plate Mail +2", "armor", {"ac": 3, "mod": 0, "equipped": True},
             effects=[effect({"system.mod": 2}, transfer=False)]),
    document("Ring of Protection +1", "item", {"equippable": True, "equipped": True},
             effects=[effect({"system.mod.ac": 1})]),
    document("Sword", "weapon", {"damageRoll": "1d8", "equipped": True, "grip": "1H"},
             effects=[effect({"system.mod.toHit": 1, "system.mod.dmg": 1}, transfer=False)]),
])

BASIC_MONSTER = document("Fen Stalker", "monster", {
    "hitPoints.value": None, "hitPoints.max": None, "armorClass.value": 15, "attackBonus.value": 1,
    "hitDice.number": 10, "hitDice.size": "d8", "hitDice.mod": 1,
}, items=[document("Bite", "weapon", {"damage.value": "2d6"})])
BASIC_CHARACTER = document("Pim", "character", {
    "hitPoints.value": 9, "hitPoints.max": 9, "armorClass.value": 18, "attackBonus.value": 2,
    "abilities.str.value": 13, "abilities.dex.value": 16, "race.value": "Halfling",
}, items=[
    document("Leather Armor +1", "armor"),
    document("Shield", "armor"),
    document("Shortsword", "weapon", {"damage.value": "1d6", "size.value": "S"}),
])


def fifth_weapon(name, kind, sides, **more):
    dice = {"damage.base.number": 1, "damage.base.denomination": sides}
    return document(name, "weapon", {"type.value": kind, "equipped": True} | dice | more)


FIFTH_MONSTER = document("Ash Drake", "npc", {
    "attributes.hp.value": 60, "attributes.hp.max": 60, "attributes.ac.calc": "natural",
    "attributes.ac.flat": 17, "details.cr": 5, "traits.size": "lg",
    "abilities.str.value": 19, "abilities.dex.value": 12,
}, items=[
    fifth_weapon("Bite", "natural", 10),
    fifth_weapon("Ember Hail", "natural", 12, **{"range.value": 60}),
])
FIFTH_CHARACTER = document("Ysolde", "character", {
    "attributes.hp.value": 40, "attributes.hp.temp": 5, "attributes.ac.calc": "default",
    "traits.size": "med", "abilities.str.value": 16, "abilities.dex.value": 16,
}, items=[
    document("Fighter", "class", {"identifier": "fighter", "levels": 5}),
    document("Defense", "feat", effects=[effect({"system.attributes.ac.bonus": "+1"})]),
    document("Half Plate +1", "equipment", {
        "type.value": "medium", "equipped": True, "properties": ["mgc"],
        "armor": {"value": 15, "dex": 2, "magicalBonus": "1"},
    }),
    document("Shield", "equipment", {"type.value": "shield", "equipped": True, "armor.value": 2}),
    document("Ring of Protection", "equipment",
             {"equipped": True, "attunement": "required", "attuned": True},
             effects=[effect({"system.attributes.ac.bonus": 1}, version=14)]),
    fifth_weapon("Longsword", "martialM", 8),
    fifth_weapon("Longbow", "martialR", 10),
])


def ars_gear(name, kind, ac, plus=0):
    protection = {"type": kind, "ac": ac, "modifier": plus}
    values = {"protection": protection, "location.state": "equipped", "attributes.magic": plus > 0}
    return document(name, "armor", values)


ARS_MONSTER = document("Cave Howler", "npc", {
    "attributes.hp.value": 22, "attributes.hp.max": 22, "attributes.thaco.value": 15,
    "attributes.ac.value": 5, "attributes.size": "large", "hitdice": "5+2",
    "damage": "1-3/1-3/2-8", "abilities.str.value": 10, "abilities.dex.value": 10,
})
ARS_CHARACTER = document("Ysolde", "character", {
    "attributes.hp": {"value": 50, "max": 50, "min": -10}, "attributes.thaco.value": 14,
    "attributes.ac.value": 10, "attributes.size": "medium",
    "abilities.str": {"value": 18, "percent": 76}, "abilities.dex.value": 15,
}, items=[
    document("Elf", "race", effects=[effect({"system.abilities.dex.value": 1}, version=14)]),
    document("Fighter", "class", {
        "advancement": {str(level): {} for level in range(7)},
        "ranks": [{"numatks": "1/1"}] * 6 + [{"numatks": "3/2"}] * 6,
    }),
    document("Grappling", "skill"),
    ars_gear("Chain Mail", "armor", 5),
    ars_gear("Shield +1", "shield", 1, plus=1),
    ars_gear("Ring of Protection", "ring", 0, plus=1),
    document("Long Sword", "weapon", {
        "damage.normal": "1d8", "attack": {"type": "melee", "magicBonus": 2},
        "location.state": "equipped",
    }),
])

SECOND_MONSTER = document("Cave Howler", "creature", {
    "attributes.hp.value": 22, "attributes.ac.value": 5, "attributes.thac0.value": 15,
    "hd": {"count": 5, "dieType": 8, "bonus": 2}, "details.size": "large",
    "attacks": [
        {"name": "Claw", "count": 2, "damage": "1d4", "type": "melee"},
        {"name": "Bite", "count": 1, "damage": "1d8", "type": "melee"},
        {"name": "Quills", "count": 1, "damage": "3d6", "type": "ranged"},
    ],
})
SECOND_CHARACTER = document("Ysolde", "character", {
    "attributes.hp": {"value": 50, "max": 0, "temp": 3}, "attributes.ac.normal": 10,
    "abilities.str": {"score": 18, "exceptional": 100}, "abilities.dex.score": 15,
}, items=[
    document("Elf", "race", {"raceId": "elf"}),
    document("Fighter", "class", {"chassisId": "fighter", "hpRolls": [7] * 7}),
    document("Grappling", "nonweaponProficiency"),
    document("Chain Mail", "armor", {"baseAc": 5, "magicBonus": 1, "equipped": True}),
    document("Halberd", "weapon", {"damageVsSM": "1d10", "handsRequired": 2, "equipped": True}),
])

PRACTICE = document("Brand", "character", {
    "thac0": 17, "ac": 3, "hp": 20, "strength": 16, "magic_ac": 1, "weapon": "1d8", "shield": True,
})

SAMPLES = {
    "ose monster": OSE_MONSTER, "ose character": OSE_CHARACTER,
    "fantastic-depths monster": DEPTHS_MONSTER, "fantastic-depths character": DEPTHS_CHARACTER,
    "basicfantasyrpg monster": BASIC_MONSTER, "basicfantasyrpg character": BASIC_CHARACTER,
    "dnd5e monster": FIFTH_MONSTER, "dnd5e character": FIFTH_CHARACTER,
    "ars monster": ARS_MONSTER, "ars character": ARS_CHARACTER,
    "adnd2e monster": SECOND_MONSTER, "adnd2e character": SECOND_CHARACTER,
    "grapple-bridge character": PRACTICE,
}
# fmt: on


def sample(label):
    return SAMPLES[label], label.split()[0]
