"""What a card tells the DM, and what it keeps from the players."""

from typing import get_args

import pytest

from bridge.text.audience import UNSEEN, Audience, Visibility
from bridge.text.cards import Narrator, move_title
from engine import CONDITIONS, Condition, reminders
from engine.model import sentences
from engine.model.events import CheckPurpose, HitPurpose, OutcomeName
from engine.model.moves import Ruling
from engine.stats.editions import EDITIONS
from tests.engine.ring import SWORD, Ring, hold, lock, move

ROLES = {
    "a": Visibility("Brand"),
    "b": Visibility("Ogre", secret=True),
    "c": Visibility("Imp", hidden=True),
}


def card(ring, *, for_dm=False, edition="classic"):
    return Narrator(Audience(ROLES, for_dm), EDITIONS[edition]).card("", ring.events)


def test_a_roll_shows_its_die_each_named_modifier_and_the_ac_reached():
    ring = Ring(hold(), a={"thac0": 17, "strength": 16}).do("a take_down b", a=[15], b=[7])
    brand, ogre, outcome = card(ring).lines
    named = [(each.label, each.rule, each.value) for each in brand.modifiers]
    assert named == [("Strength", "B1", 2), ("take down", "D7", -2)]
    assert (brand.dice[0].face, brand.total, brand.result) == (15, 15, "reaches AC 2: wins")
    assert (ogre.dice[0].face, ogre.total, ogre.result) == (7, None, "loses")
    assert outcome.text == "Ogre is taken down. Both are prone."
    assert card(ring, edition="d20").lines[0].result == "reaches AC 17: wins"


def strike_for_5(striker):
    ring = Ring(b=striker)
    return ring.do("b strike a", b=[19, 5 - ring["b"].creature.strength_damage])


SCENES = {
    "opposed roll": lambda b: Ring(hold(), b=b).do("a restrain b", a=[19], b=[2]),
    "hit on it": lambda b: Ring(b=b).do("a punch b", a=[19, 1]),
    "grab at it": lambda b: Ring(b=b).do("a grab b", answer=False, a=[19, 19]),
    "its blow": strike_for_5,
    "disarm": lambda b: Ring(hold(), b=b).do("a disarm b", a=[19], b=[2]),
    "its check": lambda b: Ring(lock("b", "a"), rules="condordm", b=b).do("b hold", b=[2]),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_the_public_card_is_the_same_whatever_a_secret_creatures_numbers(scene):
    weak = scene(SWORD)
    strong = scene(SWORD | {"thac0": 12, "ac": 3, "strength": 18, "dexterity": 16, "hp": 50})
    assert card(weak) == card(strong)
    assert card(weak, for_dm=True) != card(strong, for_dm=True)


def test_a_hidden_creature_is_named_only_to_the_dm():
    ring = Ring().do("c punch a", c=[19, 1])
    assert "Imp" not in repr(card(ring))
    assert "Imp" in repr(card(ring, for_dm=True))
    assert move_title(Audience(ROLES, False), move("c punch a")) == f"{UNSEEN}: Punch → Brand"


def test_the_chokes_d4_is_shown_only_to_the_dm():
    def passes_out(d4):
        return Ring(lock(choke_count=2), rules="condordm").do("a choke", a=[1], dm=[d4])

    assert card(passes_out(1)) == card(passes_out(4))
    assert card(passes_out(3), for_dm=True).lines[-1].dice[0].face == 3


def test_the_dms_rulings_are_on_the_card():
    ruling = Ruling(forced=True, unaware=True, modifier=-2, reason="mud")
    lines = card(Ring().do(move("a grab b", ruling=ruling), a=[1])).lines
    assert [line.text for line in lines if line.kind == "ruling"] == [
        "The DM allowed this move.",
        "The DM ruled the target unaware.",
        "The DM gave -2: mud",
    ]


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        (sentences.HIT_ROLLS, HitPurpose),
        (sentences.CHECKS, CheckPurpose),
        (sentences.OUTCOMES, OutcomeName),
        (CONDITIONS, Condition),
    ],
)
def test_everything_has_its_words(words, kind):
    assert set(words) == set(get_args(kind))


def test_reminders_say_what_is_due_until_it_is_done():
    pin = Ring(hold(position="pinned"))
    assert reminders(pin.fight, "a") == ["Pin damage is due: crush, or pummel in its place."]
    assert reminders(pin.fight, "b") == ["Is held, and may try to escape."]
    assert reminders(pin.do("a crush b").fight, "a") == []
    choke = Ring(lock(), rules="condordm")
    assert reminders(choke.fight, "a") == ["A grip check is due: hold, choke or hurt."]
    assert reminders(choke.fight, "b") == ["Acts last this round."]


def test_the_headline_is_the_weightiest_thing_that_happened():
    down = hold(position="taken_down")
    assert card(Ring(down).do("a pin b", a=[19], b=[2])).headline == "Brand pins Ogre."
    assert card(Ring(down).do("a pin b", a=[2], b=[19])).headline == "Ogre resists."
    assert card(Ring().do("a punch b", a=[19, 2])).headline == "Ogre takes 2 damage."
    felled = Ring(b={"hp": 1}).do("a punch b", a=[19, 2])
    assert card(felled).headline == "Ogre is out of the fight."


def test_a_hidden_creature_has_a_portrait_only_for_the_dm():
    ring = Ring().do("c punch a", c=[19, 1])
    assert [each.token for each in card(ring, for_dm=True).portraits] == ["c", "a"]
    assert [each.token for each in card(ring).portraits] == ["", "a"]
    assert [each.token for each in card(ring).names] == ["a", "b"]


def test_under_ascending_ac_the_sum_holds_the_attack_bonus_and_is_the_ac_reached():
    ring = Ring(a={"thac0": 15, "strength": 16}).do("a punch b", a=[11, 1])
    roll = card(ring, edition="d20").lines[0]
    assert [(m.label, m.value) for m in roll.modifiers] == [("attack bonus", 4), ("Strength", 2)]
    assert (roll.total, roll.result) == (17, "reaches AC 17: hits")


@pytest.mark.parametrize(
    ("part", "sentence"),
    [
        ("arm", "Brand wrenches the arm of Ogre."),
        ("neck", "Brand twists the neck of Ogre."),
        ("head", "Brand batters the head of Ogre."),
        ("body", "Brand squeezes the breath out of Ogre."),
    ],
)
def test_hurt_is_worded_for_the_part_that_is_held(part, sentence):
    ring = Ring(lock(part=part), rules="condordm").do("a hurt b", a=[2, 3])
    assert sentence in [line.text for line in card(ring).lines]
