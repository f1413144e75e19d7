"""What bout files cannot show of prisoners: the table outside a combat, and the DM's hand."""

import pytest
from msgspec.structs import replace

from engine import RULESETS, HouseRule, impose, lift, overrule_grip, set_subdual
from tests.engine.ring import SWORD, Ring, hold, move


def sleeper(rules, *, in_combat):
    ring = Ring(rules=rules).apply(impose, "b", "unconscious")
    ring.fight = replace(ring.fight, in_combat=in_combat)
    return ring


@pytest.mark.parametrize("rules", RULESETS)
def test_p6_outside_a_combat_one_who_does_not_resist_costs_no_attack(rules):
    ring = sleeper(rules, in_combat=False).do("a grab b").do("a bind b")
    ring.do(move("a bind b", part="mouth")).do("a release b").do("a untie b")
    assert ring["a"].round.attacks_spent == 0
    assert sleeper(rules, in_combat=True).do("a bind b").refuses("a untie b") == "B3"


def test_a_part_that_is_no_part_is_refused():
    assert sleeper("davidson", in_combat=True).refuses(move("a bind b", part="ear")) == "P2"


def test_the_dm_sets_a_tally_and_lifting_subdued_wipes_it():
    ring = Ring(hold("b", "c")).apply(set_subdual, "b", 20)
    assert (ring.has("b"), ring.grips()) == ("subdued", [])
    assert ring.apply(lift, "b", "subdued")["b"].subdual == 0


def test_ropes_put_on_by_hand_empty_his_hands():
    assert not Ring(b=SWORD).apply(impose, "b", "bound")["b"].armed


def test_a_pin_set_by_hand_says_so_and_ends_the_hold_of_the_pinned():
    ring = Ring(hold("b", "a")).apply(overrule_grip, hold(position="pinned"))
    assert (ring.grips(), "pinned" in ring.told()) == (["ab"], True)


def test_only_a_changed_number_is_marked_as_a_house_rule():
    pin = hold(position="pinned")
    changed = Ring(pin, options={"crush_damage": "3"}).do("a crush b")
    assert HouseRule("crush_damage", "3") in changed.events
    assert not [each for each in Ring(pin).do("a crush b").events if isinstance(each, HouseRule)]
