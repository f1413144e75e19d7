"""The highlighted move: what each tactic is led to, and fights played by the highlights alone."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import engine
from engine import RULESETS, Damage, LiveDice, Outcome, Reach, Situation
from engine.menu.advice import is_a_beast, likeliest_intent
from engine.odds import trial
from tests.engine.fights import random_fight
from tests.engine.ring import SWORD, Ring, hold, lock

KNIGHT = SWORD | {"shield": True}
FIGHTER = SWORD | {"thac0": 17, "ac": 3, "hp": 24, "strength": 16}
BANDIT = {"weapon": "1d6", "ac": 7, "hp": 5}
OGRE = {"thac0": 15, "ac": 5, "hp": 19, "size": "large", "weapon": "1d10"}
STIRGE = {"weapon": "1d3", "natural_weapon": True, "clutch": "latch", "size": "tiny", "hp": 4}
PYTHON = {"weapon": "1d4", "natural_weapon": True, "clutch": "coils", "hp": 22}
ROC = {"weapon": "2d6", "natural_weapon": True, "clutch": "talons", "size": "huge", "hp": 90}


def table(fight, party="ac", subduing="", **more):
    """Return the fight at a live table on which everyone reaches everyone, and its situation."""
    reach = Reach((pair, 0) for pair in product(fight.wrestlers, repeat=2))
    situation = Situation(reach, party, dict.fromkeys(subduing, True), **more)
    return replace(fight, live=True, party=frozenset(party)), situation


def words(plan):
    move = plan.move
    rope = move.part if move.name == "bind" else ""
    parts = [move.name, rope, move.target, move.intent, move.subdue and "gently", *plan.drop]
    return " ".join(filter(None, parts))


def lit(ring, who, target, helpers=(), **setting):
    """Return the highlighted move in words, with what it drops, or None."""
    first = engine.offers(*table(ring.fight, **setting), who, target, helpers)[0]
    return words(first.plan) if first.suggested else None


def listed(ring, who, target):
    return [words(each.plan) for each in engine.offers(*table(ring.fight), who, target)]


def with_condition(ring, who, *conditions):
    return ring.apply(lambda action: [action.set_condition(who, each, True) for each in conditions])


@pytest.mark.parametrize(
    ("grip", "character", "monster"),
    [
        (hold(hands=1), "grab b", "grab b"),
        (hold(), "restrain b", "take_down b"),
        (hold(position="taken_down"), "pin b", "pin b"),
        (hold(position="pinned"), "bind hands b", "crush b"),
        (hold(position="pummelled"), "bind hands b", "pummel b"),
        (lock(), "bind hands b", "choke b"),
        (lock(part="arm", mode="hurt"), "hold b", "hurt b"),
    ],
)
def test_a_character_wrestles_for_the_ropes_and_a_monster_to_hurt(grip, character, monster):
    ring = Ring(grip, rules="davidson" if hasattr(grip, "hands") else "condordm")
    assert (lit(ring, "a", "b"), lit(ring, "a", "b", party="b")) == (character, monster)
    assert lit(ring, "a", "b", subduing="a") == character


def test_the_moves_that_could_kill_stay_one_click_away():
    assert {"crush b", "pummel b"} <= set(listed(Ring(hold(position="pinned")), "a", "b"))


def test_a_monster_fights_unless_it_is_one_of_a_team():
    ring = Ring(b=SWORD, d=SWORD)
    assert (lit(ring, "b", "a"), lit(ring, "b", "a", ["d"])) == ("strike a", "grab a weapon")


def test_subdue_takes_the_flat_to_a_bandit_and_the_ropes_to_one_whom_it_would_never_wear_down():
    assert lit(Ring(a=FIGHTER, b=BANDIT), "a", "b", subduing="a") == "strike b gently"
    assert lit(Ring(a=FIGHTER, b=BANDIT | {"hp": 90}), "a", "b", subduing="a") == "grab b weapon"


def test_a_secret_number_changes_no_advice():
    for ring in (Ring(a=FIGHTER, b=BANDIT | {"hp": hp}) for hp in (5, 90)):
        assert lit(ring, "a", "b", subduing="a", secret="b") == "strike b gently"


@pytest.mark.parametrize(
    ("held", "move"), [(OGRE, "strike a"), ({}, "escape a"), ({"weapon": "1"}, "strike a")]
)
def test_one_who_is_held_gets_the_better_of_escaping_and_striking(held, move):
    assert lit(Ring(hold(), b=held), "b", "a") == move


def test_a_dagger_is_no_answer_to_a_python():
    ring = Ring(a={"weapon": "1d4"}, b=PYTHON | {"ac": 6}).do("b seize a")
    assert lit(ring, "a", "b") == "escape b"


def test_one_who_would_fall_is_not_led_to_escape():
    ring = Ring(a={"weapon": "1d4"}, b=ROC).do("b seize a")
    assert (lit(ring, "a", "b"), lit(ring, "a", "b", aloft="a")) == ("escape b", "strike b")


def test_a_stirge_goes_on_feeding_and_the_next_one_bites():
    ring = Ring(b=STIRGE, d=STIRGE).do("b seize a")
    assert [lit(ring, *pair) for pair in ("ba", "da", "db")] == [None, "strike a", "strike a"]
    assert lit(ring, "d", "a", subduing="d") == "strike a gently"


def test_nothing_is_lit_against_a_friend():
    assert lit(Ring(a=KNIGHT), "a", "c") is None
    assert lit(with_condition(Ring(), "c", "unconscious"), "a", "c") is None
    assert lit(with_condition(Ring(), "c", "bound"), "a", "c") == "untie c"


@pytest.mark.parametrize("rules", RULESETS)
def test_one_who_targets_a_caught_friend_is_led_to_the_rescue(rules):
    ring = Ring(rules=rules, a=KNIGHT, b=PYTHON).do("b seize c")
    assert lit(ring, "a", "c") == "rescue c shield"
    assert "rescue c" not in listed(ring, "d", "c")


def test_a_friend_helps_with_his_shield_hand_until_he_can_tie():
    assert lit(Ring(hold(), c=KNIGHT), "c", "b") == "assist a shield"
    ring = Ring(hold(position="pinned"), c=KNIGHT)
    assert lit(ring, "c", "b") == "bind hands b shield"
    assert lit(with_condition(ring, "b", "bound", "gagged", "hobbled"), "c", "b") is None


def test_a_selected_helper_ties_the_knot():
    first = engine.next_moves(*table(Ring(hold(restrained=True)).fight), "a", "b", ["c"])[0]
    assert (first.plan.move.who, words(first.plan)) == ("c", "bind hands b")


def test_nobody_joins_a_leader_who_is_led_to_strike():
    assert lit(Ring(hold("a", "b"), b=OGRE, d=SWORD), "d", "a") == "strike a"
    assert lit(Ring(hold("b", "a", "pinned"), d=SWORD), "d", "a") == "strike a"


def test_no_move_is_listed_that_is_needless_or_helps_the_enemy():
    moves = listed(Ring(hold(), c=KNIGHT), "c", "b")
    assert "assist a shield" in moves
    assert not [each for each in moves if each.startswith(("drop", "assist b"))]


def test_the_intention_that_the_next_move_needs_is_lit_first():
    ring = Ring(options={"intentions": True}, b=SWORD)
    assert (lit(ring, "a", "b"), lit(ring, "b", "a")) == ("declare grapple", "strike a")
    assert likeliest_intent(*table(Ring(hold()).fight), "b", "a") == "escape"


@pytest.mark.parametrize(
    ("ring", "who", "target", "goals"),
    [
        (Ring(), "a", "b", ["pinned", "taken_down", "restrained", "bound"]),
        (Ring(hold(position="pinned")), "a", "b", ["bound", "restrained"]),
        (Ring(hold(position="pinned")), "b", "a", ["free"]),
        (Ring(rules="condordm"), "a", "b", ["unconscious", "bound"]),
        (Ring(rules="condordm", a={"grappling": False}), "a", "b", []),
        (Ring(), "a", "c", []),
        (Ring(b={"holdable": False}), "a", "b", []),
        (Ring(b=PYTHON), "b", "a", []),
        (Ring(b=STIRGE | {"holdable": False}).do("b seize a"), "a", "b", []),
    ],
)
def test_a_forecast_has_only_goals_that_make_sense(ring, who, target, goals):
    assert engine.sensible_goals(*table(ring.fight), who, target) == goals


def live(ring):
    ring.fight = replace(ring.fight, live=True)
    return ring


def test_at_a_live_table_a_team_ends_with_its_leaders_last_foe():
    ring = live(Ring(hold(position="pinned"), b={"hp": 1})).do("c assist a").do("a crush b")
    assert not ring["c"].helping


def test_at_a_live_table_a_helpers_own_attack_ends_his_help():
    def helping():
        return live(Ring(hold(), c=SWORD)).do("c assist a").next_round()

    assert helping().do("c strike d", c=[2]).told() == ["left_team", "missed"]
    assert not helping().do("d grab c", answer=True, c=[2], d=[2])["c"].helping
    assert helping().do("d grab c", answer=False, d=[2])["c"].helping


def click(action, situation, who, target):
    """Click the highlight, and leave any question to its default. Return the move, if any."""
    moves = engine.next_moves(action.fight, situation, who, target)
    if not moves:
        return None
    move, _ruling = engine.play(action, moves[0].plan, situation)
    answer(action, situation)
    return move


def answer(action, situation):
    if waiting := action.fight.question():
        gently = engine.free_attack_subdues(action.fight, situation, waiting[1].subject, waiting[0])
        engine.answer(action, True, subdue=gently)


def check_a_characters_click(before, move, events):
    held = {grip.target for grip in before[move.who].grips}
    for event in events:
        if isinstance(event, Damage) and event.who == move.who:
            assert not before.same_side(move.who, event.target)
            assert event.subdues or event.target not in held
        assert not (isinstance(event, Outcome) and event.what == "died")
    if move.name in ("grab", "bind") and before.same_side(move.who, move.target):
        assert move.target in engine.partners(before, move.who)


@pytest.mark.parametrize("rules", RULESETS)
def test_by_the_highlights_no_character_kills_one_whom_he_holds_or_attacks_a_friend(rules):
    made = set()
    for seed in range(120):
        random = Random(seed)
        fight, situation = table(random_fight(seed, rules), subduing=random.choice(["", "a", "bc"]))
        action = engine.begin(fight, LiveDice(random))
        answer(action, situation)
        for _ in range(6):
            for who in fight.wrestlers:
                target = random.choice([each for each in fight.wrestlers if each != who])
                while before := action.fight:
                    told = len(action.events)
                    if not (move := click(action, situation, who, target)):
                        break
                    made.add(move.name)
                    if is_a_beast(before, situation, who):
                        assert move.name not in ("grab", "bind", "assist")
                    if who in fight.party:
                        check_a_characters_click(before, move, action.events[told:])
                    assert len(action.events) < 5000, "The highlights lead in a circle."
            while not engine.next_round(action):
                engine.answer(action, False)
    assert {"grab", "bind", "strike", "escape", "rescue"} <= made


def takes_a_prisoner(fight, situation, random):
    action = engine.begin(fight, LiveDice(random))
    sides = [[who for who in fight.wrestlers if who in fight.party], ["b"]]
    for _ in range(engine.TRIAL_ROUNDS):
        for side, foes in (sides, sides[::-1])[:: 1 if random.getrandbits(1) else -1]:
            for who in side:
                while standing := [each for each in foes if action[each].resists]:
                    target = min(standing, key=lambda each: action[each].hp)
                    if not click(action, situation, who, target):
                        break
        if not action["b"].resists or not any(action[who].resists for who in sides[0]):
            break
        engine.next_round(action)
    return not (action["b"].resists or action["b"].out)


WEAK = {"weapon": "1d6", "ac": 5, "hp": 8}


@pytest.mark.parametrize(
    ("rules", "party", "foe", "best"),
    [
        ("davidson", {"a": FIGHTER}, BANDIT, "subdue"),
        ("davidson", dict.fromkeys("acde", WEAK), OGRE, "subdue"),
        ("davidson", dict.fromkeys("acd", FIGHTER), BANDIT | {"hp": 200}, "wrestle"),
        ("condordm", {"a": FIGHTER}, BANDIT, "subdue"),
        ("condordm", dict.fromkeys("ac", FIGHTER), OGRE | {"hp": 90}, "wrestle"),
    ],
)
def test_with_subdue_on_the_highlights_do_as_well_as_the_trials_best_plan(rules, party, foe, best):
    runs, ring = 200, Ring(rules=rules, b=foe, **party)
    cast = replace(ring.fight, wrestlers={who: ring[who] for who in [*party, "b"]})
    fight, situation = table(cast, party, party, outnumbers=dict.fromkeys(party, len(party)))
    comparison, random = engine.compare(fight, runs=runs), Random(0)
    assert comparison.best_way() == best
    taken = sum(takes_a_prisoner(fight, situation, random) for _ in range(runs)) / runs
    assert taken >= comparison.ways[best].wins_a_prisoner("party").value - 0.03


@pytest.mark.parametrize("rules", RULESETS)
def test_a_trial_that_remembers_the_advice_fights_as_one_that_asks_anew(rules, monkeypatch):
    def ends(seed):
        fight = replace(random_fight(seed, rules), party=frozenset("ac"))
        sides = engine.sides_of(fight, ("wrestle", "subdue", "capture")[seed % 3])
        fights = engine.fight_out(fight, sides, 8, Random(seed))
        return [next(fights) for _ in range(6)]

    remembered = list(map(ends, range(30)))
    monkeypatch.setattr(trial._Planner, "next_plan", trial._Planner._first_open)
    assert list(map(ends, range(30))) == remembered
