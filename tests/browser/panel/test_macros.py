"""The API that docs/macros.md describes."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until

LISTEN = f"() => void Hooks.on('{ID}.move', (move) => (window.heard ??= []).push(move))"


def heard(seat):
    return lambda: seat.run("() => window.heard")


async def test_a_macro_makes_a_move_and_every_browser_hears_the_hook(night):
    night.choose(monsters_answer=True)
    gm, alice = await night.gm(), await night.player()
    for seat in (gm, alice):
        await seat.run(LISTEN)
    night.bridge.roll(2, 15)
    macro = f"""(who, target) => game.modules.get("{ID}").api.move(
        "grab", foundry.utils.fromUuidSync(who).object, foundry.utils.fromUuidSync(target),
        {{hands: 1}})"""
    await alice.run(macro, night.brand, night.bugbear)

    move = {"move": "grab", "who": night.brand, "target": night.bugbear, "success": True}
    for seat in (gm, alice):
        await until(heard(seat), [move])
    holding = {"conditions": ["grappling"], "holding": [night.bugbear]}
    await until(lambda: alice.api("status", night.brand), holding)
    refusal = await alice.api("move", "pin", night.brand, night.bugbear)
    assert refusal == {"code": "refused", "message": "Brand must take Bugbear down first."}
    await alice.face(night.brand)
    await expect(labelled(alice.panel, "Release")).to_be_visible()


async def test_the_hook_fires_for_each_of_several_though_a_question_comes_between(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    orc, goblin, far = (
        night.add(actors.monster(name, weapon=None), col, row)
        for name, col, row in (("Orc", 10, 5), ("Goblin", 7, 5), ("Kobold", 2, 1))
    )
    mira = night.add(actors.hero("Mira"), 11, 5, owner="Alice")
    gm, alice = await night.gm(), await night.player()
    await alice.run(LISTEN)
    night.bridge.roll(15, 15)
    assert await gm.api("each", "grab", [orc, goblin, far], [mira, night.brand]) is None
    hit = {"move": "grab", "who": orc, "target": mira, "success": True}
    await until(heard(alice), [hit])
    night.bridge.roll(1)
    await alice.answer("Save it")
    await until(heard(alice), [hit, hit | {"who": goblin, "target": night.brand, "success": False}])
    assert night.card_count() == 1
    await expect(labelled(alice.offers, "Escape")).to_be_visible()
    await expect(gm.offers).to_be_empty()


async def test_macros_subdue_bind_slip_and_untie(night):
    gm, alice = await night.gm(), await night.player()
    brand, bugbear = night.brand, night.bugbear
    await alice.api("setSubdue", brand)
    night.bridge.roll(19, 2)
    await alice.api("move", "punch", brand, bugbear)
    await expect(alice.cards).to_contain_text("Punch to subdue")

    await gm.set_status(bugbear, "sleep")
    assert await alice.api("move", "bind", brand, bugbear, {"part": "hands"}) is None
    gag = next(each for each in await alice.api("moves", brand, bugbear) if each["label"] == "Gag")
    assert await alice.api("move", gag["move"], brand, bugbear, gag["options"]) is None
    await gm.set_status(bugbear, "sleep", active=False)
    await alice.shows(bugbear, "bound", "gagged")

    assert (await alice.api("move", "slip", bugbear))["code"] == "forbidden"
    night.bridge.roll(20)
    assert await gm.api("move", "slip", bugbear) is None
    await expect(gm.cards.last).to_contain_text("Slip")
    assert await alice.api("move", "untie", brand, bugbear) is None
    await alice.shows(bugbear)
    assert night.hp(bugbear) == 14


async def test_a_macro_has_a_pinner_keep_crushing(night):
    gm = await night.gm()
    assert "Only a pinner" in (await gm.api("keepCrushing", night.brand))["message"]
    combat = await night.combat(gm)
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    assert (await gm.api("moves", night.brand))[0]["move"] == "bind"
    await gm.api("keepCrushing", [night.brand])
    await gm.next_round(combat)
    await until(lambda: night.hp(night.bugbear), 11)


async def test_a_wrong_argument_is_named_and_nothing_is_done(night):
    gm = await night.gm()
    ends = night.brand, night.bugbear
    for call, words in (
        (("move", "hug", *ends), "“hug” is not a move"),
        (("move", "grab", "Brand"), "“Brand” is not a token"),
        (("move", "grab", *ends, {"hand": 1}), "“hand” is not an option"),
        (("move", "grab", *ends, {"drop": "weapon"}), "“drop” is a list"),
        (("move", "bind", *ends, {"part": "tail"}), "hands"),
        (("each", "likeliest", [night.brand], [], {"subdue": "yes"}), "true or false"),
        (("each", "grab", []), "is not a token"),
        (("setSubdue", night.brand, "on"), "true or false"),
    ):
        refusal = await gm.api(*call)
        assert (refusal["code"], words in refusal["message"]) == ("refused", True), refusal
    assert night.card_count() == 0
