"""The rules that only a live table uses: attacks from sheets, changed sheets, and the map."""

import pytest

import engine
from bridge.sheets.types import Arm
from engine import Follower, Formula, SheetBlow
from tests.engine.ring import SWORD, Ring, hold, move, wrestler

BEAR = {"weapon": "1d8", "natural_weapon": True, "routine": ["1d3", "1d3", "1d8"]}
WORM = {"weapon": "1d4", "natural_weapon": True, "clutch": "swallow", "size": "huge"}


def judge(ring, words, **details):
    blow, results = SheetBlow(move(words), **{"face": 12, "hit": True} | details), []
    ring.apply(lambda action: results.append(engine.judge(action, blow, [blow])))
    return results[0]


def test_a_sheets_blow_at_the_holder_offers_the_extra_die():
    ring = Ring(hold(), b=SWORD)
    assert judge(ring, "b strike a").needs_answer
    assert (ring.told(), ring["b"].round.attacks_spent) == (["would_add"], 1)


def test_a_forbidden_blow_costs_nothing():
    ring = Ring(hold(position="pinned"), b=SWORD)
    assert judge(ring, "b strike a") is None
    assert (ring.told(), ring["b"].round.attacks_spent) == (["could_not_attack"], 0)


@pytest.mark.parametrize(("who", "afforded"), [("b", False), ("c", True)])
def test_only_one_who_is_in_a_grapple_is_overdrawn(who, afforded):
    ring = Ring(hold(), b=SWORD, c=SWORD)
    assert [judge(ring, f"{who} strike a").afforded for _ in range(2)] == [True, afforded]


def test_a_roll_is_matched_to_the_routine_by_name_or_else_by_dice():
    bear, claw = wrestler(**BEAR).creature, Arm("1", "Claw", "1d3", 0, "natural")
    assert engine.routine_indexes(bear, ["Bite", "Claw", "Claw"], claw) == (1, 2)
    assert engine.routine_indexes(bear, ["Claw"], claw) == (0, 1)
    assert engine.routine_indexes(bear, [], None) == (0, 1, 2)


def test_a_roll_with_no_weapon_named_is_a_punch_only_for_the_unarmed():
    moves = [
        engine.strike_or_punch(wrestler(**gear).creature, None, shot=shot)
        for gear, shot in (({}, False), ({}, True), (SWORD, False))
    ]
    assert moves == ["punch", "strike", "strike"]


def test_dropped_gear_keeps_its_numbers_until_the_sheet_rearms_him():
    dropped = Ring(a=SWORD).do(move("a drop", item="weapon"))["a"]
    kept = engine.with_sheet(dropped, wrestler(hp=7), rearmed=())
    assert (kept.creature.weapon, kept.armed, kept.hp) == (Formula.parse("1d8"), False, 7)
    rearmed = engine.with_sheet(dropped, wrestler(weapon="1d4"), rearmed=["weapon"])
    assert (rearmed.creature.weapon, rearmed.armed) == (Formula.parse("1d4"), True)
    assert engine.with_sheet(wrestler(**SWORD), wrestler(), rearmed=(), gear_lags=True).armed


def test_only_one_who_was_out_before_the_sleep_outlasts_it():
    ring = Ring().apply(engine.impose, "b", "unconscious")
    assert engine.outlasts_sleep(ring.fight, "b", asleep=False)
    assert not engine.outlasts_sleep(ring.fight, "b", asleep=True)
    assert not engine.outlasts_sleep(ring.fight, "a", asleep=False)


def test_the_try_after_time_passes_needs_no_attack_and_costs_none():
    ring = Ring().do("a punch b", a=[2]).apply(engine.impose, "a", "bound")
    assert (ring.refuses("a slip"), engine.refusal(ring.fight, engine.free_try("a"))) == (
        "B3",
        None,
    )
    ring.apply(engine.take_free_try, "a", a=[1])
    assert (ring.has("a"), ring["a"].round.attacks_spent) == ("", 1)


def test_one_who_is_out_is_owed_no_try_at_his_ropes():
    ring = Ring().apply(engine.impose, "a", "bound")
    assert engine.is_owed_a_try(ring["a"])
    assert not engine.is_owed_a_try(ring.apply(engine.impose, "a", "dead")["a"])


def swallowed(**victim):
    ring = Ring(a=WORM, b=victim)
    return ring.fight, ring.do("a strike b", a=[20, 1])


def test_a_swallowed_monster_takes_no_clutch():
    _, ring = swallowed(weapon="1d4", natural_weapon=True, clutch="coils")
    ring.do("b strike a", b=[19, 1])
    assert (ring["a"].hp, "clutched" in ring.told()) == (19, False)


def test_the_swallowed_go_inside_and_fall_out_beside_the_beast():
    free, ring = swallowed()
    apart, inside = free.wrestlers.values(), ring.fight.wrestlers.values()
    assert engine.swallowed_or_freed(apart, inside) == [Follower("b", ("a",), "swallowed")]
    assert engine.swallowed_or_freed(inside, apart) == [Follower("b", ("a",), "carried")]
    assert (engine.let_fall(ring.fight, free), engine.let_fall(free, ring.fight)) == ({"b"}, set())


def test_a_clutch_is_explained_by_its_own_numbers():
    notes = engine.clutch_notes("talons", Formula.parse("1d6"), None)
    worded = {name: text.format(**numbers) for name, (text, numbers) in notes.items()}
    assert worded["clutch_roll"] == "A hit with 18 or more on the die."
    assert worded["clutch_damage"] == "1d6 at the end of each later round."
    assert "clutch_roll" not in engine.clutch_notes("hug", None, None)


def test_a_hug_needs_two_blows():
    hugger = {"clutch": "hug", "routine": ["1d6"], "natural_weapon": True}
    assert "two blows" in engine.contradiction(hugger, {"clutch": "hug"})
    assert "no hands" in engine.contradiction(hugger, {"two_handed": True})
    assert engine.contradiction(hugger, {"ac": 5}) is None
