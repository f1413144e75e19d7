"""Several moves in turn, and a whole round's end."""

from engine import Plan, Reach, Situation, Turn, turns
from tests.engine.ring import SWORD, Ring, hold, move

CLOSE = Situation(Reach(((one, other), 0) for one in "abcd" for other in "abcd"))


def play(ring, *plans, unasked=(), **faces):
    results = []
    plans = [each if isinstance(each, Plan) else Plan(move(each)) for each in plans]
    ring.apply(lambda act: results.append(turns.play_in_turn(act, plans, CLOSE, unasked)), **faces)
    return results[0]


def test_each_move_has_its_own_success():
    result = play(Ring(), "a grab b", "c grab d", a=[15, 15], c=[2])
    assert [each.action.succeeded for each in result.played] == [True, False]


def test_a_refused_move_leaves_not_even_its_drop_and_the_rest_go_on():
    ring = Ring(a=SWORD)
    result = play(ring, Plan(move("a pin b"), drop=("weapon",)), "c grab d", c=[15, 15])
    assert (ring["a"].armed, ring.grips(), len(result.refusals)) == (True, ["cd"], 1)
    assert [bool(each.refused) for each in ring.events if isinstance(each, Turn)] == [True, False]


def test_a_question_makes_the_rest_wait_unless_its_subject_is_unasked():
    assert play(Ring(b=SWORD), "a grab b", "c grab d").rest == (Plan(move("c grab d")),)
    ring = Ring(b=SWORD)
    result = play(ring, "a grab b", "c grab d", unasked="b", a=[15, 15], b=[2], c=[15, 15])
    assert (result.rest, ring.grips()) == ((), ["ab", "cd"])


def test_a_repeat_order_is_carried_out_in_the_round_that_ends():
    ring = Ring(hold(position="pinned"), options={"crush_damage": "2"})
    orders = {"a": ring.grip().since}
    assert turns.is_at_rest(ring.fight, {}, CLOSE)
    assert not turns.is_at_rest(ring.fight, orders, CLOSE)
    ring.apply(turns.end_round, orders, CLOSE)
    assert (ring["b"].hp, ring["a"].round.crushed) == (18, False)


def test_the_thrown_is_told_to_act_last_in_the_new_round():
    ring = Ring(hold()).do("a throw b", a=[19, 2], b=[2])
    assert ring.apply(turns.end_round, {}, CLOSE).told() == ["acts_last"]


def test_a_plain_hold_has_no_upkeep_but_a_repeat_order_has_even_once_done():
    ring = Ring(hold(position="pinned")).do("a crush b")
    assert not turns.has_upkeep(ring.fight, {}, CLOSE)
    assert turns.has_upkeep(ring.fight, {"a": ring.grip().since}, CLOSE)
