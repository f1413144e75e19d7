"""Life around the grapple."""

import pytest

from tests.support.game import refused


def shoot(world, who):
    world[who].hp = 0


def mark_dead(world, who):
    world[who].statuses = ("dead",)


def delete(world, who):
    del world.pieces[who]


@pytest.mark.parametrize("fate", [shoot, mark_dead, delete])
@pytest.mark.parametrize("who", ["ann", "orc"])
async def test_losing_either_end_of_a_hold_frees_both(game, fate, who):
    await game.hold("ann", "orc")
    actors = [game.world["ann"], game.world["orc"]]
    fate(game.world, who)
    await game.observe()
    await game.observe()
    assert [actor.effects for actor in actors] == [[], []]
    assert [card.title for card in game.cards] == ["The DM overrules", "Meanwhile"]


async def test_a_deleted_scene_takes_all_its_wrestlers_and_questions(game):
    await game.hold("ann", "orc")
    await game.act("grab", "guard1", "bob", drop=("weapon",))
    game.world.pieces.clear()
    await game.observe()
    assert (game.world.board, game.tab.prompts) == ({}, [])


async def test_a_token_can_be_deleted_while_its_damage_waits(game):
    await game.configure(damage_waits=True)
    await game.act("strike", "bob", "orc", 19, 5)
    delete(game.world, "orc")
    await game.observe()
    assert (list(game.world.board), game.tab.prompts) == (["bob"], [])


async def test_a_helper_takes_over_from_a_deleted_leader(game):
    await game.act("grab", "ann", "bugbear", 15, 15, helpers=("orc",), ruled={"unaware": True})
    delete(game.world, "ann")
    await game.observe()
    assert [tie.target for tie in game.world.board["orc"].holds] == ["bugbear"]


async def test_a_sleeper_lets_go_but_stays_held_and_wakes_again(game):
    await game.hold("ann", "orc")
    await game.hold("orc", "bob")
    game.world["orc"].statuses = ("unconscious",)
    await game.observe()
    assert (game.icons("orc"), game.icons("bob")) == ({"grabbed"}, set())
    game.world["orc"].statuses = ()
    await game.act("escape", "orc", "ann", 2, 19)
    assert not game.icons("orc")


async def test_a_question_goes_with_the_one_it_was_for(game):
    await game.act("grab", "ann", "bugbear")
    shoot(game.world, "bugbear")
    await game.observe()
    assert not game.tab.prompts


@pytest.mark.parametrize(
    ("who", "icon", "left_on_the_orc"),
    [
        ("orc", "pinned", {"grabbed", "taken_down", "prone"}),
        ("orc", "prone", {"grabbed"}),
        ("orc", "grabbed", {"prone"}),
        ("ann", "grappling", {"prone"}),
    ],
)
async def test_an_icon_taken_off_by_hand_stays_off(game, who, icon, left_on_the_orc):
    await game.hold("ann", "orc", position="pinned")
    for _ in range(2):
        await game.observe(lifted={f"{who}.Actor": (icon,)})
    assert (game.icons("orc"), len(game.cards)) == (left_on_the_orc, 2)


async def test_a_prone_icon_of_the_dms_is_his_to_take_off(game):
    game.world["ann"].statuses = ("prone",)
    await game.hold("ann", "orc")
    assert game.icons("ann") == {"grappling"}
    with refused("refused", "set by hand"):
        await game.act("stand", "ann")
    game.world["ann"].statuses = ()
    await game.observe()
    assert game.world.board["ann"].conditions == ["grappling"]


async def test_a_change_of_sheet_leaves_the_revision_alone(game):
    await game.hold("ann", "orc")
    act = game.order("release", "ann", "orc")
    game.world["orc"].hp -= 1
    await game.observe()
    await game.ask(act)
    assert not game.icons("orc")


async def test_the_ruleset_changes_at_once_while_nobody_is_held(game):
    await game.configure(ruleset="condordm")
    assert ((await game.look("ann")).ruleset, game.tab.prompts) == ("condordm", [])


async def test_a_change_of_ruleset_ends_the_holds_for_good(game):
    await game.hold("ann", "orc")
    await game.configure(ruleset="condordm")
    assert (await game.look("ann")).ruleset == "davidson"
    await game.answer("yes")
    menu = await game.look("ann")
    assert (menu.ruleset, menu.holds, menu.undo) == ("condordm", [], None)


async def test_or_the_setting_is_put_back(game):
    await game.hold("ann", "orc")
    await game.configure(ruleset="condordm")
    await game.answer("no")
    assert (game.world.settings.ruleset, game.icons("orc")) == ("davidson", {"grabbed"})
