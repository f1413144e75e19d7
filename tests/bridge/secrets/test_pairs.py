"""Two worlds that differ only in a secret show a player the same.

To add a secret, write a function under `@secret` that sets it up in one of its two forms. New
moves, prompts and fields are covered as they come, since `Evening` plays and records all of them.
"""

import pytest
from msgspec.structs import replace

from bridge.protocol import commands as asks
from engine import Options
from tests.bridge.game.test_brawl import each
from tests.bridge.game.test_sheet_attacks import roll
from tests.bridge.secrets.onlooker import CAST, Evening, PlainDice
from tests.harness.actors import monster, weapon
from tests.support.game import keep

STEPS = 14
HIDDEN = ("guard1", "guard2")
SECRETS = []


def secret(*forms, rulesets=("davidson", "condordm"), **evening):
    """Register a secret. One that is an event leaves gaps, so it needs `counts_serials=False`."""

    def register(set_up):
        SECRETS.extend(
            pytest.param(set_up, forms, ruleset, evening, id=f"{set_up.__name__}-{ruleset}")
            for ruleset in rulesets
        )
        return set_up

    return register


async def correct(table, who, **values):
    await table.ask(asks.Correct(who, "token", values), who)


@secret(40, 400)
async def hit_points(table, hp):
    table.world["orc"].hp = table.world["bugbear"].hp = hp


@secret((7, 18, "1d4"), (3, 13, "1d12"))
async def armour_thac0_and_damage(table, numbers):
    ac, thac0, dice = numbers
    for who in CAST[1:]:
        sheet = monster(who.title(), weapon("Club", dice), hp=99, ac=ac, thac0=thac0)
        table.world[who].sheet = sheet


@secret({"strength": 9, "dexterity": 9}, {"strength": 12, "dexterity": 12})
async def the_dms_corrections(table, values):
    await correct(table, "orc", **values)


@secret("3d8", "many")
async def a_doubt_about_a_sheet(table, hit_dice):
    await correct(table, "orc", size="medium")
    table.world["orc"].sheet["system"]["hp"]["hd"] = hit_dice


@secret(1, 30)
async def a_tally(table, tally):
    await correct(table, "orc", subdual=tally)


@secret("Orc", "Vampire")
async def the_name_of_a_hidden_foe(table, name):
    table.world.pieces["orc"].hidden = True
    table.world.pieces["orc"].name = name


@secret("Orc", "Vampire")
async def the_name_of_an_invisible_foe(table, name):
    table.world["orc"].other_statuses = ("invisible",)
    table.world.pieces["orc"].name = name


async def choke_out(table, who, target, d4):
    await table.configure(options=Options(choke_rounds=2))
    await table.hold(who, target, part="neck")
    await table.act("choke", who, target)
    await table.turn_to(2, 2)
    choke = table.order("choke", who, target, ruled={"dice": {"dm": [d4]}})
    await table.ask(choke, who, target, faces=[2])
    await table.turn_to(3, 2)


@secret(1, 4, rulesets=["condordm"])
async def the_d4_of_a_choke_while_the_dm_thinks(table, d4):
    await choke_out(table, "ann", "orc", d4)
    await table.act("choke", "ann", "orc", 2)
    assert bool(table.tab.prompts) == (d4 == 1)


@secret(1, 4, rulesets=["condordm"])
async def the_d4_of_a_choke_at_a_rounds_end_and_a_reprieve(table, d4):
    await choke_out(table, "orc", "ann", d4)
    await table.turn_to(4, 2)
    if d4 == 1:
        await table.answer("no")


@secret(False, True, counts_serials=False)
async def a_failed_try_at_the_ropes(table, tries):
    await table.ask(asks.SetRopes("bugbear", ("hands",)), "bugbear")
    if tries:
        await table.act("slip", "bugbear", "", 20)
        assert "bound" in table.icons("bugbear")


@secret(False, True, unseen=HIDDEN, counts_serials=False)
async def a_hidden_pair_that_wrestles(table, is_there):
    if is_there:
        table.enlist(*HIDDEN)
        await table.hold(*HIDDEN, drop=True)
        await table.act("release", *HIDDEN)
        await table.hold(*HIDDEN, drop=True)


@secret(HIDDEN, HIDDEN[::-1], rulesets=["davidson"], unseen=HIDDEN)
async def which_of_a_hidden_pair_moves_with_the_others(table, pair):
    holder, held = pair
    await table.hold(holder, held, position="pinned", drop=True)
    await table.hold("orc", "ann", position="pinned")
    await each(table, "Crush", (holder, "orc"))


@secret(False, True, unseen=HIDDEN, counts_serials=False)
async def a_hidden_namesake(table, is_there):
    if is_there:
        table.world.pieces["guard1"].name = "Orc"
        await table.act("drop", "guard1")
    table.world.pieces["bugbear"].name = "Orc"


@secret(2, 19, counts_serials=False)
async def a_blind_roll_from_a_sheet(table, face):
    await table.hold("orc", "ann")
    notice = replace(roll("bugbear", "Club", "ann", face), seen_by=())
    await table.ask(notice, "bugbear", "ann")


@secret(False, True, unseen=HIDDEN, counts_serials=False)
async def a_hidden_attack_before_anyone_has_declared(table, attacks):
    await table.configure(options=Options(intentions=True))
    table.enlist(*HIDDEN)
    if attacks:
        await table.act("strike", *HIDDEN)


@secret("grapple", "other", rulesets=["davidson"])
async def what_a_monster_declares(table, intent):
    await table.configure(options=Options(intentions=True))
    table.enlist("guard2", "guard3")
    await table.act("declare", "guard3", intent=intent)
    orders = (asks.Order("declare", "guard2", intent=intent), asks.Order("drop", "bugbear"))
    await table.ask(asks.ActEach(orders, table.world.seen("guard2", "bugbear")), "guard2", *CAST)


@secret(False, True, rulesets=["davidson"], unseen=HIDDEN, counts_serials=False)
async def a_hidden_foe_beside_one_who_might_be_asked(table, is_there):
    await table.configure(options=Options(intentions=True))
    table.enlist("guard1")
    await table.ask(table.world.news("combat"), "ann", *(["guard1"] if is_there else []))


@secret({}, {"clutch": "coils", "attacks": 3, "mastery": "master", "grappling": True})
async def what_a_monster_has_not_shown_yet(table, values):
    await correct(table, "guard3", size="medium", **values)


async def record_of(bridge, name, set_up, form, ruleset, seed, evening=None, **settings):
    world = keep()
    world.identity = replace(world.identity, table=name)
    world.settings = replace(world.settings, ruleset=ruleset, countdown=0, **settings)
    for who in CAST:
        world[who].hp = world[who].sheet["system"]["hp"]["max"] = 99
    bridge.dice = PlainDice()
    table = await Evening(bridge, world, **evening or {}).connect()
    table.enlist(*CAST)
    await set_up(table, form)
    await table.play(seed, STEPS)
    return table.record


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("set_up", "forms", "ruleset", "evening"), SECRETS)
async def test_a_player_cannot_tell_the_two_worlds_apart(
    bridge, set_up, forms, ruleset, evening, seed
):
    one, other = [
        await record_of(bridge, str(number), set_up, form, ruleset, seed, evening)
        for number, form in enumerate(forms)
    ]
    assert sum(kind == "write" for kind, _ in one) > 2
    for seen_in_one, seen_in_other in zip(one, other, strict=True):
        assert seen_in_one == seen_in_other


async def test_he_can_once_the_dm_shows_monsters_numbers(bridge):
    one, other = [
        await record_of(
            bridge,
            str(form),
            armour_thac0_and_damage,
            form,
            "davidson",
            0,
            show_monster_numbers=True,
        )
        for form in [(7, 18, "1d4"), (3, 13, "1d12")]
    ]
    assert one != other
