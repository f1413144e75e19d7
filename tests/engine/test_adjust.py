"""The DM's hand."""

import pytest

from engine import adjust
from tests.engine.ring import SWORD, Ring, hold, lock


def test_a_hold_set_on_the_ground_floors_both_and_keeps_the_age_of_the_one_it_replaces():
    ring = Ring(hold(hands=1), hold("c", "d")).apply(adjust.set_grip, hold(position="pinned"))
    assert (ring.grips(), ring.has("a")) == (["ab", "cd"], "grappling prone")
    assert ring.has("b") == "grabbed pinned prone taken_down"


def test_a_set_hold_takes_both_its_ends_out_of_their_teams():
    ring = Ring().do("a assist c").do("b assist c").apply(adjust.set_grip, hold())
    assert ring.fight.helpers("c") == []


@pytest.mark.parametrize(
    ("ring", "grip", "reason"),
    [
        (Ring(), hold("a", "a"), "someone else"),
        (Ring(a={"hp": 0}), hold(), "out of the fight"),
        (Ring(b={"hp": 0}), hold(), "out of the fight"),
        (Ring(a=SWORD), hold(), "too few hands"),
        (Ring(hold("a", "c", hands=1)), hold(), "too few hands"),
        (Ring(lock("a", "c"), rules="condordm"), lock(), "only one lock"),
    ],
)
def test_an_impossible_grip_is_refused(ring, grip, reason):
    with pytest.raises(adjust.ImpossibleError, match=reason):
        ring.apply(adjust.set_grip, grip)


@pytest.mark.parametrize(
    ("condition", "left"),
    [
        ("pinned", "grabbed prone restrained taken_down"),
        ("restrained", "grabbed pinned prone taken_down"),
        ("taken_down", "grabbed prone restrained"),
        ("prone", "grabbed restrained"),
        ("grabbed", "prone"),
    ],
)
def test_lifting_a_condition_loosens_every_hold_that_gives_it_and_no_more(condition, left):
    ring = Ring(hold(position="pinned", restrained=True), hold("c", position="pinned"))
    assert ring.apply(adjust.lift, "b", condition).has("b") == left


def test_lifting_what_is_not_there_does_nothing():
    ring = Ring(hold())
    before = ring.fight
    ring.apply(adjust.lift, "b", "pinned")
    assert (ring.fight, ring.events) == (before, [])


def test_lifting_grappling_ends_his_holds_or_his_help():
    ring = Ring(hold()).do("c assist a").apply(adjust.lift, "c", "grappling")
    assert (ring.has("c"), ring.grips()) == ("", ["ab"])
    assert ring.apply(adjust.lift, "a", "grappling").grips() == []


def test_a_holder_who_is_stood_up_takes_his_hold_off_the_ground():
    ring = Ring(hold(position="pinned")).apply(adjust.lift, "a", "prone")
    assert (ring.has("a"), ring.has("b")) == ("grappling", "grabbed prone")


@pytest.mark.parametrize(
    ("condition", "left"),
    [("unconscious", "choked grabbed"), ("choked", "grabbed held unconscious")],
)
def test_waking_or_easing_a_choke_starts_it_afresh_and_drops_the_death(condition, left):
    ring = Ring(lock(mode="choke", choke_count=2), rules="condordm").next_round(a=[1], dm=[1])
    assert ring.do("a choke", a=[1]).fight.question()
    ring.apply(adjust.lift, "b", condition)
    assert (ring.has("b"), ring.grip().choke_count, ring.fight.question()) == (left, 0, None)


def test_lifting_held_ends_the_lock():
    assert Ring(lock(), rules="condordm").apply(adjust.lift, "b", "held").grips() == []


def test_parting_all_ends_every_hold_team_and_question_and_leaves_the_prone_down():
    ring = Ring(hold(position="pinned"), e=SWORD).do("c assist a").do("d grab e")
    ring.apply(adjust.part_all)
    assert [ring.has(who) for who in "abc"] == ["prone", "prone", ""]
    assert not ring.fight.question()


def test_the_end_of_a_fight_clears_skill_checks_and_the_round_but_not_holds():
    ring = Ring(hold(), hold("c", "d"), a={"wrestling_skill": True})
    ring.do("a throw b", a=[1, 20, 1], b=[1]).apply(adjust.end_fight)
    assert (ring["a"].skill_passed, ring.fight.acts_last("b")) == (None, False)
    assert ring.grips() == ["cd"]
    assert "grab" in ring.open_to("a", "b")
