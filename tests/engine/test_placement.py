"""Who may walk, and who comes along."""

import pytest

from engine import Reach, adjust, followers, hindrance, reminders
from engine.placement import drop_strays_before
from tests.engine.ring import Ring, hold, lock, move

HUGE = {"size": "huge"}


def walkers(ring):
    """Of a and b."""
    return "".join(who for who in "ab" if not hindrance(ring.fight, who))


def company(ring, mover="a"):
    return {each.who: each.manner for each in followers(ring.fight, mover)}


def seized(kind, beast=HUGE, **others):
    return Ring(a={"clutch": kind} | beast, **others).do("a seize b")


def test_b9_neither_end_of_a_hold_walks_away():
    ring = Ring(hold())
    assert (walkers(ring), company(ring), company(ring, "b")) == ("", {}, {})


def test_p6_a_holder_drags_the_restrained_with_his_other_holders_and_the_helpers():
    ring = Ring(hold(restrained=True), hold("c")).do("d assist c")
    assert (walkers(ring), company(ring)) == ("a", dict.fromkeys("bcd", "dragged"))
    assert any("half speed" in each for each in reminders(ring.fight, "a"))
    assert all(hindrance(ring.fight, who) for who in "cd")


@pytest.mark.parametrize("condition", ["unconscious", "subdued", "bound"])
@pytest.mark.parametrize(("rules", "grip"), [("davidson", hold()), ("condordm", lock())])
def test_p6_one_who_does_not_resist_is_dragged_by_any_grip(condition, rules, grip):
    ring = Ring(grip, rules=rules).apply(adjust.impose, "b", condition)
    assert (walkers(ring), company(ring)) == ("a", {"b": "dragged"})


@pytest.mark.parametrize(
    ("ring", "why"),
    [
        (Ring(hold(restrained=True), b={"size": "large"}), None),
        (Ring(hold(restrained=True), b=HUGE), "too large"),
        (Ring(hold(restrained=True), a={"prone": True}), "stand up"),
        (Ring(hold(position="pinned", restrained=True)), "on the ground"),
        (Ring(hold(restrained=True), hold("c", "a")), "is held"),
        (Ring(hold(hands=1, restrained=True), hold("a", "c", hands=1)), "does not resist"),
        (Ring(hold(restrained=True)).apply(adjust.impose, "a", "hobbled"), "hobbled"),
    ],
)
def test_p6_whatever_stops_a_holder_is_named(ring, why):
    stopped = hindrance(ring.fight, "a")
    assert why in stopped.reason if why else stopped is None
    assert bool(company(ring)) == (why is None)


def test_p2_the_hobbled_cannot_walk_but_the_bound_can():
    ring = Ring().apply(adjust.impose, "a", "hobbled").apply(adjust.impose, "b", "bound")
    assert walkers(ring) == "b"


@pytest.mark.parametrize("kind", ["coils", "arms"])
def test_n5_a_clutch_keeps_both_ends_in_place_even_with_a_helpless_victim(kind):
    assert walkers(seized(kind).apply(adjust.impose, "b", "unconscious")) == ""


@pytest.mark.parametrize(("kind", "manner"), [("talons", "carried"), ("swallow", "swallowed")])
def test_n5_a_swallower_or_one_with_talons_goes_off_with_its_victim(kind, manner):
    ring = seized(kind)
    assert (walkers(ring), company(ring)) == ("a", {"b": manner})


def test_n5_one_that_has_latched_on_rides_with_a_victim_who_is_no_smaller():
    ring = seized("latch", {"size": "medium"})
    assert (walkers(ring), company(ring, "b")) == ("b", {"a": "carried"})
    assert walkers(seized("latch", {"size": "large"})) == ""


def test_n5_a_rider_does_not_stop_its_victim_from_dragging_a_prisoner():
    ring = seized("latch", {"size": "tiny"}).apply(adjust.set_grip, hold("b", "c", restrained=True))
    assert company(ring, "b") == {"c": "dragged", "a": "carried"}


@pytest.mark.parametrize("attempt", ["a restrain b", "b escape a"])
def test_b9_a_helper_out_of_reach_adds_nothing_to_either_sides_roll(attempt):
    ring = Ring(hold()).do("c assist a").do("d assist a")
    reach = Reach([(("c", "a"), 3), (("c", "b"), None), (("d", "a"), 1), (("d", "b"), 0)])
    assert ring.apply(drop_strays_before, reach, move(attempt)).fight.helpers("a") == ["d"]
