"""Attacks and spells from the sheets, as the module reports `ose`'s messages."""

from itertools import count

import pytest
from msgspec.structs import replace

from bridge.protocol.commands import Answer, ClearAll, DropRoll, Notice, SetRuling, SetSwitch
from bridge.protocol.deliveries import Post
from tests.harness.actors import character, weapon
from tests.support import monsters
from tests.support.game import ANNS_PLAYER, refused

_ids = count()
ATTACK, SPELL = 0, 1


@pytest.fixture
async def table(game):
    """Bob (THAC0 17) hits the orc (AC 5) on a 12."""
    bow = weapon("Bow", "1d6")
    bow["system"] |= {"melee": False, "missile": True}
    game.world.add("cy", character("Cy", weapon("Axe", "1d8"), bow))
    for made in (monsters.owl_bear, monsters.python, monsters.octopus, monsters.purple_worm):
        game.world.add(made.__name__, made())
    await game.configure(sheet_attacks=True)
    return game


def roll(who, item, target, face, damage=None, *, thac0=17, **more):
    """A miss, unless it has damage."""
    mark = {"hit_mark" if damage else "miss_mark": ("x",)} if target else {}
    facts = {"face": face, "total": face, "thac0": thac0, "damage": damage}
    facts = {name: (str(value),) for name, value in facts.items() if value} | mark
    facts |= more.pop("facts", {})
    return Notice(str(next(_ids)), ATTACK, who, item, (target,) * bool(target), facts=facts, **more)


async def send(game, notice, **more):
    await game.ask(notice, notice.who, *notice.targets, *notice.near, **more)


async def attack(game, *details, **more):
    await send(game, roll(*details, **more))


def labels(game):
    return [option.label for option in game.prompt.options]


async def test_an_attack_that_concerns_no_grapple_leaves_no_trace(table):
    await table.hold("orc", "ann")
    before = table.tab.last_update
    await attack(table, "bob", "Sword", "bugbear", 20, 4)
    await attack(table, "bob", "Sword", "", 20, 4, near=("bugbear",))
    assert table.tab.last_update is before


async def test_an_attack_counts_once_and_with_nothing_to_change_has_no_card(table):
    await table.hold("orc", "bob")
    notice, cards = roll("bob", "Sword", "orc", 7), len(table.cards)
    await send(table, notice)
    await table.restart()
    await send(table, notice)
    assert (await table.attacks_left("bob"), len(table.cards)) == (0, cards)
    with refused("refused", "no attack left"):
        await table.act("escape", "bob", "orc")
    await attack(table, "bob", "Sword", "orc", 7)
    assert "Bob had no attack left this round." in table.last_card()


@pytest.mark.parametrize(
    ("face", "damage", "faces", "dealt"),
    [(8, None, (5, 2), 7), (11, None, (5, 2), 7), (12, 6, (2,), 2)],
)
async def test_a_blow_at_the_holder_deals_only_what_the_sheet_left_out(
    table, face, damage, faces, dealt
):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", face, damage)
    assert table.hp("orc") == 14
    await table.answer("yes", *faces)
    assert table.hp("orc") == 14 - dealt
    await table.undo("bob")
    assert (table.hp("orc"), await table.attacks_left("bob")) == (14, 1)


async def test_the_headline_follows_the_answer(table):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", 9)
    assert table.cards[-1].headline == "Bob hits after all."
    await table.answer("no")
    assert table.cards[-1].headline == "The roll stands as the sheet made it."


async def test_the_dice_are_those_of_the_weapon_that_was_rolled(table):
    table.world["bob"].sheet["items"].append(weapon("Knife", "2d2", equipped=False))
    await table.hold("orc", "bob")
    await attack(table, "bob", "Knife", "orc", 9)
    await table.answer("yes", 1, 2, 6)
    assert table.hp("orc") == 5


@pytest.mark.parametrize(("formula", "dealt"), [("1d12+-1", 5), ("(1d8+2)*2", 6), ("", 6)])
async def test_the_systems_own_formula_wins_if_it_is_plain_dice(table, formula, dealt):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", 9, facts={"formula": (formula,)})
    await table.answer("yes", 5, 1)
    assert table.hp("orc") == 14 - dealt


async def test_one_who_means_to_subdue_does_so_from_his_sheet_with_no_grapple_too(table):
    await table.ask(SetSwitch("subdue", True, "bob"), "bob")
    await attack(table, "bob", "Sword", "orc", 19, 4)
    assert "take no hit points off" in table.prompt.text
    await table.answer("yes")
    assert (table.hp("orc"), "4 subdu" in table.last_card()) == (14, True)


async def test_a_free_attack_from_the_sheet_answers_its_question_and_costs_no_attack(table):
    await table.act("grab", "orc", "bob")
    await attack(table, "bob", "Sword", "bugbear", 19, 4)
    assert "This roll is no answer to it." in table.last_card()
    free_attack = roll("bob", "Sword", "orc", 19, 4)
    await send(table, free_attack, faces=(20, 20))
    assert "Bob has rolled the free attack on the sheet." in table.last_card()
    assert (table.tab.prompts, table.icons("bob"), table.hp("orc")) == ([], {"grabbed"}, 14)
    assert await table.attacks_left("bob") == 1

    await table.ask(DropRoll(free_attack.message))
    assert ("free attack" in table.prompt.text, table.icons("bob")) == (True, set())


async def test_a_free_attack_from_the_sheet_gets_what_the_grapple_changes(table):
    await table.ask(SetSwitch("subdue", True, "bob"), "bob")
    await table.act("grab", "orc", "bob")
    await send(table, roll("bob", "Sword", "", 19, 4, near=("orc",)), faces=(1,))
    await table.answer("yes")
    assert "4 subdu" in table.last_card()


@pytest.mark.parametrize("applied", [False, True])
async def test_a_deleted_roll_is_undone_and_its_second_making_counts_once(table, applied):
    await table.hold("orc", "bob")
    await send(table, first := roll("bob", "Sword", "orc", 19, 4))
    if applied:
        await table.answer("yes", 2)
    await table.restart()
    assert table.tab.last_update.rolls == [first.message]
    await table.ask(DropRoll(first.message))
    assert (table.tab.prompts, table.hp("orc"), len(table.world.retracted)) == ([], 14, 1)
    await attack(table, "bob", "Sword", "orc", 19, 4)
    assert (len(table.tab.prompts), "no attack left" in table.last_card()) == (1, False)


@pytest.mark.parametrize("applied", [False, True])
async def test_a_roll_that_is_deleted_after_another_move_gives_its_attack_back(table, applied):
    await table.hold("orc", "bob")
    await send(table, first := roll("bob", "Sword", "orc", 19, 4))
    if applied:
        await table.answer("yes", 2)
    await table.hold("ann", "orc")
    await table.ask(DropRoll(first.message))
    assert (table.tab.prompts, await table.attacks_left("bob")) == ([], 1)
    assert ("What it has done stays" in table.last_card()) == applied
    assert (table.hp("orc"), "grappling" in table.icons("ann")) == (14 - 2 * applied, True)


async def test_deleting_one_blow_of_a_routine_gives_no_attack_back(table):
    await send(table, bite := roll("owl_bear", "Bite", "ann", 19, 3, thac0=15))
    await attack(table, "owl_bear", "Claw", "ann", 19, 3, thac0=15)
    await table.ask(DropRoll(bite.message))
    assert await table.attacks_left("owl_bear") == 0


async def test_a_roll_of_an_earlier_round_can_only_lose_its_offer(table):
    await table.hold("orc", "bob")
    await send(table, offered := roll("bob", "Sword", "orc", 19, 4))
    await send(table, applied := roll("bob", "Sword", "orc", 19, 4))
    await table.ask(Answer(table.tab.prompts[-1].id, "yes"), faces=(2,))
    await table.next_round("bob")
    await attack(table, "bob", "Sword", "orc", 2)
    for old in offered, applied:
        await table.ask(DropRoll(old.message))
    assert (table.tab.prompts, table.hp("orc"), await table.attacks_left("bob")) == ([], 12, 0)


async def test_a_changed_roll_takes_the_place_of_the_first(table):
    await table.hold("orc", "bob")
    await send(table, hit := roll("bob", "Sword", "orc", 19, 4))
    await table.answer("yes", 2)
    await send(table, replace(hit, facts=hit.facts | {"thac0": ("15",)}, seen_by=()))
    assert table.hp("orc") == 12
    await send(table, replace(roll("bob", "Sword", "orc", 9), message=hit.message))
    assert ("the miss is a hit" in table.prompt.text, table.hp("orc")) == (True, 14)
    assert "no attack left" not in table.last_card()


async def test_with_ascending_ac_the_total_is_the_ac_reached(table):
    await table.configure(system_settings={"ascendingAC": True})
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", 7, facts={"total": ("9",)})
    assert not table.tab.prompts
    await table.undo("bob")
    await attack(table, "bob", "Sword", "orc", 8, facts={"total": ("10",)})
    assert "the miss is a hit" in table.prompt.text


@pytest.mark.parametrize(("face", "lost"), [(15, True), (16, False), (20, False)])
async def test_the_pummelled_lose_a_narrow_hit(table, face, lost):
    await table.hold("orc", "bob", position="pummelled")
    await attack(table, "bob", "Sword", "orc", face, 4)
    assert ("With -4 for the grapple, the hit is a miss" in table.last_card()) == lost
    assert not table.tab.prompts


async def test_the_ac_penalty_that_the_sheet_has_is_not_counted_again(table):
    await table.hold("ann", "orc", position="pinned")
    cards = len(table.cards)
    await attack(table, "bob", "Sword", "orc", 7)
    assert (len(table.cards), await table.attacks_left("bob")) == (cards, 0)


async def test_an_attack_that_could_not_be_made_costs_nothing(table):
    await table.hold("orc", "bob", position="pinned")
    await attack(table, "bob", "Sword", "orc", 19, 4)
    assert "Bob is pinned" in table.last_card()
    assert (await table.attacks_left("bob"), table.tab.prompts) == (1, [])


async def test_a_dropped_weapon_cannot_strike(table):
    await table.hold("orc", "bob")
    await table.act("drop", "bob")
    await attack(table, "bob", "Sword", "orc", 19, 4)
    assert "Bob has no weapon in hand" in table.last_card()


async def test_the_held_take_a_twenty_twice_and_a_one_is_a_fumble(table):
    await table.configure(ruleset="condordm")
    await table.hold("ann", "orc")
    await attack(table, "bob", "Sword", "orc", 1)
    assert "Bob fumbles." in table.last_card()
    await attack(table, "cy", "Axe", "orc", 20, 6)
    await table.answer("yes")
    assert table.hp("orc") == 8


async def test_an_unread_die_is_asked_of_the_dm_alone(table):
    await table.configure(ruleset="condordm")
    await table.hold("orc", "bugbear")
    await attack(table, "bob", "Sword", "bugbear", None, 6, facts={"face": ("nan",)})
    assert (labels(table), table.prompt.owner) == (["Natural 20", "None of these"], "")
    await table.answer("no")
    assert "The roll stands" in table.last_card()


async def test_a_verdict_that_our_numbers_do_not_explain_is_asked_about(table):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", 15)
    assert labels(table) == ["Hit, with the grapple", "None of these"]


async def test_only_targets_that_change_something_are_offered(table):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "", 9, 6, near=("bugbear", "orc"))
    assert labels(table) == ["Orc", "None of these"]
    await table.answer("yes", 2)
    assert table.hp("orc") == 14 - 6 - 2


async def test_a_message_for_each_target_is_one_attack(table):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", 2, aimed_at=("orc", "bugbear"))
    await attack(table, "bob", "Sword", "bugbear", 2, aimed_at=("orc", "bugbear"))
    assert "no attack left" not in table.last_card()
    await attack(table, "bob", "Sword", "guard1", 2, aimed_at=("guard1",))
    assert "no attack left" in table.last_card()


async def test_a_routine_is_one_attack_and_only_its_two_claws_hug(table):
    await attack(table, "owl_bear", "Bite", "ann", 19, 3, thac0=15)
    await attack(table, "owl_bear", "Claw", "ann", 19, 3, thac0=15)
    assert [card.headline for card in table.cards] == ["No grapple changes this roll."]
    assert not table.tab.prompts
    await attack(table, "owl_bear", "Claw", "ann", 19, 3, thac0=15)
    await table.answer("yes", 4, 5)
    assert (table.hp("ann"), len(table.cards)) == (11, 2)
    assert await table.attacks_left("owl_bear") == 0


async def test_a_held_routine_has_its_extra_die_once(table):
    await table.hold("ann", "owl_bear")
    await attack(table, "owl_bear", "Bite", "ann", 19, 3, thac0=15)
    await attack(table, "owl_bear", "Claw", "ann", 19, 3, thac0=15)
    assert "1d6 more" in table.prompt.text


async def test_offers_may_be_taken_later_and_each_arm_hampers(table):
    for _ in range(3):
        await attack(table, "octopus", "Tentacle", "bob", 19, 1, thac0=12)
    for prompt in table.tab.prompts:
        await table.ask(Answer(prompt.id, "yes"), *prompt.involves)
    (grabbed,) = table.world["bob"].effects
    assert "at -3 to hit" in grabbed.description
    assert "holder" not in grabbed.description
    await attack(table, "bob", "Sword", "octopus", 12, 4)
    assert "With -3 for the grapple, the hit is a miss" in table.last_card()


async def test_a_clutch_that_has_no_room_by_then_is_not_taken(table):
    await attack(table, "python", "Bite", "ann", 19, 1, thac0=15)
    await table.act("seize", "python", "bob", 1, 1)
    await table.answer("yes")
    assert "can no longer catch" in table.last_card()
    assert not table.icons("ann")


@pytest.mark.parametrize(
    ("item", "face", "offers"), [("Bite", 20, 1), ("Bite", 4, 1), ("Bite", 3, 0), ("Sting", 20, 0)]
)
async def test_only_the_catching_blow_swallows_and_only_by_its_margin(table, item, face, offers):
    """The worm needs a 0 to hit Ann."""
    await attack(table, "purple_worm", item, "ann", face, 3, thac0=9)
    assert len(table.tab.prompts) == offers


async def test_undo_withdraws_the_offer(table):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", 19, 4)
    await table.undo("bob")
    assert not table.tab.prompts


async def test_a_private_roll_stays_private_after_the_answer(table):
    await table.hold("orc", "bob")
    await send(table, roll("bob", "Sword", "orc", 19, 4, seen_by=("user",)), write=False)
    await table.answer("yes", 2, write=False)
    posts = [each.write for each in table.tab.queue.values() if isinstance(each.write, Post)]
    assert [(post.gm_only, post.also_to) for post in posts] == [(True, ("user",))] * 2


async def test_the_author_must_own_the_attacker(table):
    await table.hold("orc", "bob")
    with refused("forbidden"):
        await send(table, roll("bob", "Sword", "orc", 19, 4), sender=ANNS_PLAYER)


async def test_warnings_are_for_the_dm_and_stand_in_no_undos_way(table):
    await table.hold("orc", "ann")
    await table.ask(Notice("spell", SPELL, "ann"), "ann", write=False)
    assert [each.write.gm_only for each in table.tab.queue.values()] == [True]
    await table.undo("ann")
    assert not table.icons("ann")
    await table.hold("orc", "ann")
    await attack(table, "cy", "Bow", "orc", 19, 4)
    assert "Cy shoots at Orc, who is in a grapple" in table.last_card()


async def test_tooltips_say_only_what_is_true_at_this_table(table):
    def tooltip(who):
        return " ".join(effect.description for effect in table.world[who].effects)

    await table.hold("orc", "bob")
    assert "at +4 to hit and for 1d6 more damage. An attack from a sheet gets" in tooltip("bob")
    await table.configure(sheet_attacks=False)
    assert "1d6 more damage. To an attack from a sheet, apply this by hand" in tooltip("orc")
    await attack(table, "bob", "Sword", "orc", 19, 4)
    assert await table.attacks_left("bob") == 1
    await table.hold("orc", "bob", position="pinned")
    assert "1d6" not in tooltip("bob") + tooltip("orc")
    await table.configure(ruleset="condordm")
    await table.answer("yes")
    await table.hold("orc", "bob")
    assert "1d6" not in tooltip("bob")
    assert "Cannot attack" in tooltip("orc")


async def test_clear_everything_leaves_no_offer_behind(table):
    await table.hold("orc", "bob")
    await attack(table, "bob", "Sword", "orc", 9)
    await table.ask(ClearAll())
    assert (table.tab.prompts, table.tab.last_update.waits) == ([], [])


async def test_the_dms_modifier_counts_once_on_a_roll_from_the_sheet(table):
    await table.ask(SetRuling("bob", 4), "bob")
    await attack(table, "bob", "Sword", "orc", 9)
    assert "+4" in table.last_card()
    await table.answer("yes", 3)
    assert not (await table.look("bob")).who.ruling.text


async def test_a_roll_that_is_marked_unarmed_is_a_punch_though_he_has_a_sword(table):
    await table.hold("orc", "bob")
    for _blow in range(2):
        await attack(table, "bob", "Crane Style", "orc", 7, facts={"unarmed": ("x",)})
    assert table.last_card().startswith("Bob: Punch")
