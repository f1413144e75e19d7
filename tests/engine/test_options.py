"""Each table option, away from its default."""

from tests.engine.ring import SWORD, Ring, hold, lock, move

OGRE = {"size": "large"}


def test_multiple_attacks_off_leaves_one_attack_but_both_hasted_free_attacks():
    ring = Ring(options={"multiple_attacks": False}, b=SWORD | {"attacks": 3, "hasted": True})
    assert ring.do("b strike a", b=[1]).refuses("b strike a") == "B3"
    ring.do("a grab b", answer=True, b=[1], a=[1])
    assert ring.do("c grab b").fight.question()


def test_monk_bonus_off_gives_monks_nothing():
    ring = Ring(hold(), options={"monk_bonus": False}, a={"monk": True})
    assert not ring.do("a restrain b", a=[10], b=[10]).grip().restrained


def test_wrestling_skill_off_makes_no_check_and_adds_nothing():
    ring = Ring(options={"wrestling_skill": False}, a={"wrestling_skill": True})
    assert ring.do("a grab b", a=[9]).grips() == []


def test_weapon_mastery_off_adds_nothing_and_crushes_for_1():
    ring = Ring(hold(position="pinned"), options={"weapon_mastery": False}, a={"mastery": "master"})
    assert not ring.do("a restrain b", a=[10], b=[10]).grip().restrained
    assert ring.do("a crush b")["b"].hp == 19


def test_teams_off_allows_no_helper_and_any_crowd():
    ring = Ring(hold(), options={"teams": False}, b={"max_wrestlers": 1})
    assert ring.refuses("c assist a") == "D20"
    assert "grab" in ring.open_to("c", "b")


def test_intentions_on_makes_a_grab_wait_for_its_declaration():
    assert Ring(options={"intentions": True}).refuses("a grab b") == "D22"
    assert Ring().refuses(move("a declare", intent="grapple")) == "D22"


def test_defender_twenty_at_step_sheds_one_thing():
    ring = Ring(hold(position="pinned"), options={"defender_twenty": "step"})
    assert ring.do("a restrain b", a=[19], b=[20]).grip().position == "taken_down"


def test_restrained_wrestles_back_off_leaves_only_escape():
    ring = Ring(hold(restrained=True), options={"restrained_wrestles_back": False})
    assert ring.open_to("b", "a") == {"escape"}


def test_disarm_bonus_on_hit_moves_the_bonus_to_the_hit_roll():
    ring = Ring(hold(position="taken_down"), options={"disarm_bonus_on": "hit"}, b=SWORD)
    assert ring.do("a disarm b", a=[6], b=[11]).told() == ["kept_weapon"]


def test_natural_weapons_react_on_gives_claws_the_free_attack():
    bear = SWORD | {"natural_weapon": True}
    assert not Ring(b=bear).do("a grab b", a=[1]).fight.question()
    assert Ring(options={"natural_weapons_react": True}, b=bear).do("a grab b").fight.question()


def test_leader_adds_three_on_adds_3_only_to_one_who_has_helpers():
    ring = Ring(options={"leader_adds_three": True}).do("c assist a")
    assert ring.do("a grab b", a=[4, 3]).grip().hands == 1
    assert not ring.do("d grab b", d=[9]).grip("d")


def test_held_may_attack_off_stops_the_held_but_not_the_hurt():
    ring = Ring(lock(), rules="condordm", options={"held_may_attack": False})
    assert ring.open_to("b", "a") == set()
    assert ring.do("a hurt", a=[1, 1]).open_to("b", "a") == {"grab", "punch"}


def test_strength_to_hit_on_adds_strength_to_the_grab():
    ring = Ring(rules="condordm", options={"strength_to_hit": True}, a={"strength": 18})
    assert ring.do("a grab b", a=[5, 1]).grips() == ["ab"]


def test_untrained_may_grapple_on_asks_for_no_proficiency():
    ring = Ring(rules="condordm", options={"untrained_may_grapple": True}, a={"grappling": False})
    assert "grab" in ring.open_to("a", "b")


def test_whiplash_die_at_high_rolls_the_larger_die():
    ring = Ring(lock(), rules="condordm", options={"whiplash_die": "high"}, b=OGRE)
    assert ring.do("a hold", a=[20, 20], b=[6, 4])["a"].hp == 10


def test_whiplash_terrain_off_rolls_one_die():
    ring = Ring(lock(), rules="condordm", options={"whiplash_terrain": False}, b=OGRE)
    assert ring.do("a hold", a=[20, 20], b=[4])["a"].hp == 16
