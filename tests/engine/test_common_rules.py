"""B1 to B9, the ground that both rulesets share."""

import pytest

from engine import referee
from engine.model.moves import Ruling
from engine.model.state import linked
from engine.placement import carries_holders
from engine.stats.editions import EDITIONS
from tests.engine.ring import BUSY, SWORD, Ring, hold, lock, move


def test_b1_a_roll_hits_when_thac0_less_the_total_reaches_the_ac():
    ring = Ring(a=BUSY | SWORD | {"thac0": 17, "strength": 13, "weapon_bonus": 2}, b={"ac": 4})
    assert ring.do("a strike b", a=[9])["b"].hp == 20
    assert ring.do("a strike b", a=[10, 5])["b"].hp == 20 - (5 + 2 + 1)


def test_b1_a_natural_20_hits_and_a_natural_1_misses():
    assert Ring(b={"ac": -20}).do("a punch b", a=[20, 2])["b"].hp == 18
    assert Ring(a={"thac0": 1}).do("a punch b", a=[1])["b"].hp == 20


@pytest.mark.parametrize(
    ("edition", "score", "percentile", "modifiers"),
    [
        *[("classic", s, 0, (m, m)) for s, m in [(1, -3), (5, -2), (6, -1), (12, 0), (25, 3)]],
        *[("2e", s, 0, m) for s, m in [(1, (-5, -4)), (7, (-1, 0)), (16, (0, 1)), (25, (7, 14))]],
        *[("2e", 18, p, m) for p, m in [(0, (1, 2)), (50, (1, 3)), (51, (2, 3)), (100, (3, 6))]],
        ("basic_fantasy", 16, 0, (2, 2)),
        ("d20", 9, 0, (-1, -1)),
        ("d20", 30, 0, (10, 10)),
    ],
)
def test_b1_strength_follows_the_editions_table(edition, score, percentile, modifiers):
    assert EDITIONS[edition].strength_modifiers(score, percentile) == modifiers


@pytest.mark.parametrize(
    ("strength", "face", "passes"), [(12, 12, True), (12, 13, False), (25, 20, False)]
)
def test_b2_a_check_passes_at_or_under_its_number_but_never_on_a_20(strength, face, passes):
    ring = Ring(a={"strength": strength, "wrestling_skill": True})
    assert ring.do("a grab b", a=[face, 1])["a"].skill_passed is passes


@pytest.mark.parametrize(
    ("attacks", "hasted", "each_round"),
    [(2, False, [2, 2, 2]), ("3/2", False, [1, 2, 1]), ("5/2", True, [4, 6, 4])],
)
def test_b3_half_rates_alternate_and_haste_doubles_the_round(attacks, hasted, each_round):
    ring = Ring(a={"attacks": attacks, "hasted": hasted})
    for count in each_round:
        for _ in range(count):
            ring.do("a punch b", a=[1])
        assert ring.refuses("a punch b") == "B3"
        ring.next_round()


def test_b4_a_weapon_a_shield_and_a_grip_share_two_hands():
    ring = Ring(a=BUSY | SWORD | {"shield": True})
    assert ring.open_to("a", "b") == {"strike", "punch", "shove", "drop"}
    ring.do(move("a drop", item="shield")).do("a grab b", a=[10])
    assert ring.refuses(move("a pick_up", item="shield")) == "B4"
    ring.do("a release b").do(move("a pick_up", item="shield"))
    assert ring["a"].free_hands == 0


def test_b4_a_natural_weapon_takes_no_hand_and_does_not_arm():
    ring = Ring(hold(), a=SWORD | {"natural_weapon": True, "two_handed": True})
    assert not ring["a"].armed
    assert {"strike", "punch", "drop"} & ring.open_to("a", "b") == {"strike"}


def test_b4_the_held_cannot_pick_anything_up():
    assert Ring(hold(), b=SWORD).do("b drop").refuses("b pick_up") == "B4"


def test_b5_damage_is_at_least_1_and_hit_points_may_go_below_0():
    assert Ring(a={"strength": 3}).do("a punch b", a=[20, 1])["b"].hp == 19
    assert Ring(a=SWORD, b={"hp": 2}).do("a strike b", a=[20, 8])["b"].hp == -6


def test_b6_the_out_lose_every_hold_gain_no_condition_and_take_no_part():
    ring = Ring(hold(), hold("b", "c", hands=1), b=SWORD | {"hp": 1}).do("d punch b", d=[10, 1])
    assert (ring.grips(), ring.has("b"), ring["b"].armed) == ([], "", True)
    assert ring.refuses("b drop") == ring.refuses("a grab b") == "B6"


def test_b6_the_unconscious_lose_their_own_holds_but_stay_held():
    ring = Ring(lock(mode="choke", choke_count=2), lock("b", "c"), rules="condordm")
    ring.do("a choke", a=[1], dm=[4])
    assert (ring.grips(), ring.has("b")) == (["ab"], "choked grabbed unconscious")
    assert ring.open_to("b", "a") == set()


def test_b7_a_move_at_oneself_at_nobody_or_of_the_other_ruleset_is_refused():
    assert {Ring().refuses(words) for words in ("a grab a", "a grab", "a choke b")} == {"B7"}
    assert Ring(lock(), rules="condordm").refuses("a pin b") == "B7"


def test_b7_the_other_rulesets_options_do_nothing():
    options = {"multiple_attacks": False, "intentions": True}
    ring = Ring(rules="condordm", options=options, a={"attacks": 2}).do("a grab b", a=[1])
    assert "grab" in ring.open_to("a", "b")


def test_b7_nothing_moves_while_a_question_waits():
    ring = Ring(b=SWORD).do("a grab b")
    assert ring.refuses("c punch d") == "B7"
    waiting = ring.fight
    assert ring.apply(referee.next_round).fight == waiting


def test_b8_prone_outlasts_the_hold_and_ends_with_a_free_stand():
    ring = Ring(hold(position="taken_down"))
    assert ring.refuses("a stand") == ring.refuses("b stand") == "B8"
    assert ring.do("b escape a", a=[1], b=[19]).has("b") == "prone"
    assert ring.do("b stand").has("b") == ""


def test_b9_a_target_must_be_within_reach_unless_a_hold_joins_the_two():
    assert Ring().refuses(move("a grab b", in_reach=False)) == "B9"
    assert Ring(hold()).do(move("b escape a", in_reach=False), a=[1], b=[19]).grips() == []


def test_b9_a_target_two_sizes_above_all_its_holders_carries_them():
    giant = {"size": "huge"}
    assert carries_holders(Ring(hold(), b=giant).fight, "b")
    assert not carries_holders(Ring(hold(), hold("c"), b=giant, c={"size": "large"}).fight, "b")


def test_the_dm_may_waive_reach_and_the_attack_count_but_no_other_need():
    forced = {"in_reach": False, "ruling": Ruling(forced=True)}
    ring = Ring(a={"attacks": 0}).do(move("a grab b", **forced), a=[10, 1])
    assert ring.grips() == ["ab"]
    assert ring.refuses(move("a pin b", **forced)) == "D8"


def test_the_dms_modifier_is_the_movers_alone():
    ruling = Ruling(modifier=3)
    assert Ring().do(move("a grab b", ruling=ruling), a=[7, 7]).grip().hands == 2
    assert Ring(hold()).do(move("b escape a", ruling=ruling), a=[10], b=[8]).grips() == []
    kept = Ring(lock(), rules="condordm").do(move("a hold", ruling=ruling), a=[14])
    assert kept.grips() == ["ab"]


def test_ties_link_wrestlers_in_both_directions():
    links = {"d": [], "c": ["b"], "b": [], "a": ["b"], "e": ["c"]}
    assert sorted(linked(links, ["a"])) == ["a", "b", "c", "e"]
