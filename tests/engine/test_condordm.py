"""C1 to C9: CondorDM's grappling."""

from functools import partial

import pytest

from engine import referee
from tests.engine.ring import BUSY, SWORD, Ring, lock, move

Bout = partial(Ring, rules="condordm")
LAST_BREATH = {"mode": "choke", "choke_count": 3, "rounds_to_die": 1}


def test_c1_only_the_proficient_grab_and_they_check_against_strength_plus_1():
    assert Bout(a={"grappling": False}).refuses("a grab b") == "C2"
    assert Bout().do("a grab b", a=[10, 11]).grips() == ["ab"]
    assert Bout().do("a grab b", a=[10, 12]).grips() == []


def test_c2_a_grab_is_at_plus_2_against_full_ac_with_no_strength_and_no_free_attack():
    ring = Bout(a=BUSY | {"strength": 18}, b=SWORD | {"ac": 5})
    assert ring.do("a grab b", a=[11]).grips() == []
    ring.do(move("a grab b", part="arm"), a=[12, 1])
    assert (ring.grip().part, ring.has("b")) == ("arm", "grabbed held")


def test_c3_one_option_a_round_with_a_check_in_all_but_the_first():
    ring = Bout().do("a grab b", a=[10, 1]).do("a hurt", a=[3])
    assert ring.refuses("a hold") == "C5"
    ring.next_round().do("a hurt", a=[12])
    assert (ring.grips(), ring["b"].hp) == ([], 16)


def test_c3_a_lock_shuts_out_other_moves_and_an_option_uses_up_the_attacks():
    ring = Bout(lock(), a=BUSY | SWORD | {"prone": True})
    assert ring.open_to("a", "b") == {"hold", "choke", "hurt", "bind", "release", "drop"}
    assert ring.do("a hold", a=[12]).refuses("a strike b") == "B3"


def test_c4_a_skipped_check_is_made_as_the_round_ends_as_a_choke_or_else_a_hold():
    ring = Bout(lock(mode="choke", choke_count=1), lock("c", "d", mode="hurt"))
    ring.next_round(a=[11], c=[11])
    assert (ring.grip().choke_count, ring.grip("c", "d").mode) == (2, "hold")
    assert ring.do("a hold", a=[1]).next_round(c=[12]).grips() == ["ab"]


def test_c4_a_lock_ended_by_an_older_ones_check_makes_none():
    ring = Bout(lock(mode="choke", choke_count=2), lock("b", "c"))
    assert ring.next_round(a=[1], dm=[2]).grips() == ["ab"]


def test_c4_the_round_waits_for_a_death_and_goes_on_from_the_next_lock():
    ring = Bout(lock(**LAST_BREATH), lock("c", "d")).next_round(a=[1])
    assert not ring.fight.even_round
    ring.apply(referee.answer, False).next_round(c=[12])
    assert (ring.fight.even_round, ring.grips()) == (True, ["ab"])


def test_c5_the_held_are_4_easier_to_hit_a_1_fumbles_and_a_20_doubles_all_the_damage():
    ring = Bout(lock(), c=BUSY | {"strength": 3})
    assert ring.do("c punch b", c=[8]).do("c punch b", c=[9, 1])["b"].hp == 19
    assert ring.do("c punch b", c=[1]).told() == ["fumbled"]
    assert ring.do("c punch b", c=[20, 1])["b"].hp == 17


def test_c6_three_rounds_of_choking_knock_out_and_1d4_more_kill():
    ring = Bout(lock()).next_round(a=[1]).do("a choke", a=[1]).next_round().next_round(a=[1])
    assert not ring["b"].unconscious
    assert ring.next_round(a=[1], dm=[2]).has("b") == "choked grabbed unconscious"
    ring.next_round(a=[1]).do("a choke", answer=True, a=[1])
    assert (ring.has("b"), ring["b"].hp, ring.grips()) == ("dead unconscious", 20, [])


def test_c6_a_death_that_the_dm_declines_is_asked_again_next_round():
    ring = Bout(lock(**LAST_BREATH)).do("a choke", answer=False, a=[1]).next_round()
    assert ring.do("a choke", answer=True, a=[1])["b"].dead


def test_c6_another_mode_resets_the_count_and_the_d4():
    grip = Bout(lock(**LAST_BREATH)).do("a hold", a=[1]).grip()
    assert (grip.choke_count, grip.rounds_to_die) == (0, None)


@pytest.mark.parametrize(
    ("part", "target", "can"),
    [
        ("neck", {"size": "large"}, True),
        ("neck", {"size": "huge"}, False),
        ("neck", {"size": "huge", "chokeable": True}, True),
        ("neck", {"chokeable": False}, False),
        ("arm", {"chokeable": True}, False),
    ],
)
def test_c6_a_choke_needs_a_neck_at_most_one_size_larger_or_the_dms_word(part, target, can):
    assert ("choke" in Bout(lock(part=part), b=target).open_to("a", "b")) is can


@pytest.mark.parametrize(("strength", "damage"), [(16, 6), (3, 4)])
def test_c7_hurt_deals_1d6_plus_1_and_a_strength_bonus_but_no_penalty(strength, damage):
    ring = Bout(lock(), a={"strength": strength}).do("a hurt", a=[1, 3])
    assert (ring["b"].hp, ring.has("b")) == (20 - damage, "grabbed")


@pytest.mark.parametrize(
    ("target", "sides"),
    [({"size": "large"}, [4, 4]), ({"size": "huge"}, [6, 8]), ({"whiplash": "epic"}, [6, 8])],
)
def test_c8_one_who_fails_the_check_and_then_dexterity_less_4_is_flung(target, sides):
    assert Bout(b=target).do("a grab b", a=[10, 12, 7]).has("a") == ""
    ring = Bout(lock(), b=target).do("a hold", a=[12, 8], b=[2, 3])
    assert (ring["a"].hp, ring.has("a")) == (15, "prone")
    assert [die.sides for die in ring.events[-1].dice] == sides


def test_c8_the_unconscious_fling_nobody():
    ring = Bout(lock(mode="choke", choke_count=2), b={"size": "large"})
    assert ring.next_round(a=[1], dm=[4]).do("a choke", a=[12]).has("a") == ""


def test_c9_the_target_acts_last_from_the_next_round_while_the_lock_stands():
    ring = Bout().do("a grab b", a=[10, 1])
    assert not ring.fight.acts_last("b")
    assert ring.next_round().fight.acts_last("b")
    assert ring.open_to("b", "a") == {"grab", "punch"}
    assert not ring.do("a release b").fight.acts_last("b")


def test_the_locked_are_told_why_they_cannot_roll_to_escape():
    ring = Bout().do("a grab b", a=[10, 1])
    assert "no roll to escape" in referee.refusal(ring.fight, move("b escape a")).reason
    assert "has no hold" in referee.refusal(ring.fight, move("c escape a")).reason
