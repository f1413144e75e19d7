"""The stand-in is worth only as much as it is strict. These run a throw-away module in it."""

import json
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import Error, expect

from tests.browser.standin import World

SPY = """
globalThis.heard = [];
for (const hook of ["preUpdateActor", "updateActor", "combatRound", "updateCombat", "deleteToken"])
  Hooks.on(hook, () => void heard.push(hook));
Hooks.once("init", () => game.socket.on("module.toy", (...args) => heard.push(args)));
globalThis.get = foundry.utils.fromUuidSync;
"""
HERO = {"name": "Hero", "type": "character", "system": {"scores": {"dex": {"value": 16}}}}
ORC = {
    "name": "Orc",
    "type": "monster",
    "system": {"hp": {"value": 5, "max": 5}, "ac": {"value": 6}},
    "items": [{"name": "Axe", "type": "weapon", "system": {"equipped": True}}],
}


class Table:
    """A GM, a player with a hero, and two orcs of one actor."""

    def __init__(self, world, grid):
        self.world = world
        self.gm, self.player = world.add_user("Dana", "gamemaster"), world.add_user("Pat")
        self.scene, self.base = world.add_scene(grid), world.add_actor(ORC)
        self.hero = world.add_token(self.scene, world.add_actor(HERO, self.player), 1, 1)
        self.orc, self.twin = (world.add_token(self.scene, self.base, 2, row) for row in (1, 2))


@pytest.fixture
async def lay(tmp_path):
    async with AsyncExitStack() as stack:

        async def lay(script="", *, socket=True, grid="square", **options):
            manifest = {"id": "toy", "version": "1", "esmodules": ["main.js"], "socket": socket}
            (tmp_path / "module.json").write_text(json.dumps(manifest))
            (tmp_path / "main.js").write_text(SPY + script)
            world = await stack.enter_async_context(World(module_dir=tmp_path, **options))
            return Table(world, grid)

        yield lay


async def refuses(client, complaint, function, *args):
    with pytest.raises(Error, match=complaint):
        await client.run(function, *args)
    assert complaint in client.errors.pop()


async def test_misuse_is_reported_even_when_the_module_swallows_it(browser, lay):
    table = await lay("""
        try { game.settings } catch {}
        Hooks.once("init", () => game.user);
        Hooks.once("ready", () => {
          for (const slip of [
            () => game.actors.contents[0].data,
            () => Actor.createDialog,
            () => new PIXI.Graphics().zIndx = 1,
            () => Hooks.on("renderChatMessage", () => {}),
            () => game.settings.get("core", "rollMode"),
            () => CONST.ACTIVE_EFFECT_MODES,
            () => game.keybindings.register("toy", "late", {}),
            () => game.i18n.localize("TOY.Missing"),
            () => CONFIG.statusEffects.push({ id: "prone" }),
          ]) try { slip() } catch {}
        });""", generation=14)  # fmt: skip
    gm = await table.world.join(browser, table.gm)
    for word in [
        "game.settings", "game.user", "Actor.data", "createDialog", "zIndx", "renderChatMessage",
        "rollMode", "ACTIVE_EFFECT_MODES", "during init", "TOY.Missing", "duplicate status",
    ]:  # fmt: skip
        assert word in "\n".join(gm.errors)


async def test_only_exact_relative_paths_load(browser, lay, tmp_path):
    (tmp_path / "part.js").write_text("")
    table = await lay("globalThis.load = (path) => import(path).then(() => true, () => false);")
    gm = await table.world.join(browser, table.gm)
    paths = ["./part.js", "./Part.js", "./part", "/modules/toy/part.js", "part"]
    assert [await gm.run("load", path) for path in paths] == [True, False, False, False, False]


@pytest.mark.parametrize("socket", [True, False])
async def test_the_socket_names_the_sender_and_never_echoes(browser, lay, socket):
    table = await lay(socket=socket)
    gm = await table.world.join(browser, table.gm)
    player = await table.world.join(browser, table.player)
    other_tab = await gm.new_tab()
    await gm.run("() => game.socket.emit('module.toy', { set: new Set([1]) })")
    await gm.run(
        "(id) => game.socket.emit('module.toy', 'psst', { recipients: [id] })", table.player
    )
    await gm.settle()

    public, private = [{"set": {}}, table.gm], ["psst", table.gm]
    heard = [await tab.run("() => heard") for tab in (gm, other_tab, player)]
    assert heard == ([[], [public], [public, private]] if socket else [[], [], []])
    assert len(table.world.sent_to(table.player)) == len(heard[2])


async def test_writes_need_permission_and_pre_hooks_stay_at_home(browser, lay):
    table = await lay("""
        Hooks.on("preUpdateToken", (_, { x }) => x !== 300);
        Hooks.on("preUpdateToken", async () => false);
        Hooks.on("updateToken", (token) => globalThis.seen = [token.x, token._source.x]);""")
    gm = await table.world.join(browser, table.gm)
    player = await table.world.join(browser, table.player)
    await refuses(player, "lacks permission", "(t) => get(t).actor.update({name: 'x'})", table.orc)
    await player.run("() => heard.length = 0")

    await gm.update_actor(table.orc, {"system.hp.value": 1})
    await gm.next_round(await gm.create_combat(table.hero, table.orc))
    assert await gm.run("() => heard") == [
        "preUpdateActor", "updateActor", "combatRound", "updateCombat",
    ]  # fmt: skip
    assert await player.run("() => heard") == ["updateActor", "updateCombat"]

    table.world.add_wall(table.scene, (0, 3), (5, 3))
    assert not await player.drag(table.hero, 3, 1)
    assert not await player.drag(table.hero, 1, 4)
    assert await player.drag(table.hero, 0, 1)
    assert await gm.run("() => seen") == [100, 0]


async def test_an_unlinked_token_changes_alone(browser, lay):
    table = await lay()
    world = table.world
    gm = await world.join(browser, table.gm, canvas=False)
    await gm.update_actor(table.orc, {"system.hp.value": 1})
    await gm.run(
        "(t) => get(t).actor.items.contents[0].update({'system.equipped': false})", table.orc
    )
    await gm.set_status(table.orc, "prone")
    await gm.update(table.base, {"system.hp.max": 9})
    await gm.reload()

    assert world.actor(table.orc)["system"]["hp"] == {"value": 1, "max": 9}
    assert world.actor(table.orc)["items"][0]["system"] == {"equipped": False}
    assert world.actor(table.twin) == world.get(table.base)
    assert [await gm.icons(orc) for orc in (table.orc, table.twin)] == [["prone"], []]

    await gm.delete(table.base)
    assert await gm.run("(t) => [get(t).actor, get(t).object]", table.orc) == [None, None]
    await gm.delete(table.scene)
    assert "deleteToken" not in await gm.run("() => heard")
    assert not world.errors


@pytest.mark.parametrize("generation", [13, 14])
async def test_effects_follow_their_generation(browser, lay, generation):
    table = await lay(generation=generation)
    gm = await table.world.join(browser, table.gm)
    add = "(t, e) => get(t).actor.createEmbeddedDocuments('ActiveEffect', [e], { keepId: true })"
    held = {"name": "Held", "img": "icons/svg/net.svg", "statuses": ["held"], "_id": "held" * 4}
    change = {"key": "system.ac.mod", "value": "-4"}
    shapes = {
        13: {"changes": [change | {"mode": 2}]},
        14: {"system": {"changes": [change | {"type": "add"}]}},
    }
    right, wrong = shapes.pop(generation), shapes.popitem()[1]
    for bad in [wrong, {"_id": "held"}, {"name": " "}, {"img": "net"}]:
        await refuses(gm, "validation failed", add, table.hero, held | bad)

    await gm.run(add, table.hero, held | right)
    await refuses(gm, "already exists", add, table.hero, held)
    assert await gm.icons(table.hero) == (["held"] if generation == 13 else [])
    armour = "(t) => { const { ac } = get(t).actor.system; return [ac.value, JSON.stringify(ac)] }"
    assert await gm.run(armour, table.hero) == [11, "{}"]
    remove = "(t) => get(t).actor.deleteEmbeddedDocuments('ActiveEffect', ['gone'])"
    await refuses(gm, "does not exist", remove, table.hero)


@pytest.mark.parametrize(
    ("grid", "expected"), [("square", [1, 4]), ("hex", [1, 3]), ("gridless", [0, 0])]
)
async def test_grids_measure_and_take_clicks(browser, lay, grid, expected):
    table = await lay(grid=grid)
    ogre = table.world.add_token(table.scene, table.base, 5, 5, width=2)
    gm = await table.world.join(browser, table.gm)
    measure = """(a, b, big) => [
        canvas.scene.grid.measurePath([a, b].map((t) => get(t).getCenterPoint())).spaces,
        get(big).getOccupiedGridSpaceOffsets().length]"""
    assert await gm.run(measure, table.hero, table.twin, ogre) == expected
    await gm.click_map(2, 2)
    assert await gm.run("() => canvas.tokens.controlled[0].document.uuid") == table.twin


async def test_chat_cleans_markup_enriches_text_and_checks_rolls(browser, lay):
    table = await lay()
    gm = await table.world.join(browser, table.gm)
    die = {"class": "Die", "number": 1, "faces": 6, "results": [{"result": 4, "active": True}]}
    roll = {"class": "Roll", "formula": "1d6", "total": 4, "terms": [die | {"evaluated": True}]}
    post = "(content, roll) => ChatMessage.create({ content, rolls: [Roll.fromData(roll)] })"
    await refuses(gm, "evaluated", post, "", roll)
    await gm.run(post, "<b onclick='x'>[[/r 1d6]]</b><svg></svg>", roll | {"evaluated": True})
    content = await gm.page.locator(".message-content").inner_html()
    assert content == '<b><a class="inline-roll">1d6</a></b>'


async def test_settings_keep_to_their_scope(browser, lay):
    table = await lay("""Hooks.once("init", () => {
        game.settings.register("toy", "key", { type: String, default: "" });
        game.settings.register("toy", "loud", { name: "Loud", scope: "world", config: true,
          type: Boolean, default: false, onChange: (loud) => ui.notifications.info(`${loud}`) });
        });""")
    gm = await table.world.join(browser, table.gm, client_settings={"toy.key": "old"})
    player = await table.world.join(browser, table.player)
    page = await gm.open_settings()
    await page.get_by_label("Loud").check()
    await page.get_by_role("button", name="Save Changes").click()
    await expect(page).to_be_hidden()
    assert await player.notifications() == ["true"]
    await refuses(player, "lacks permission", "() => game.settings.set('toy', 'loud', false)")

    await gm.run("() => game.settings.set('toy', 'key', game.settings.get('toy', 'key') + 'er')")
    read = "() => game.settings.get('toy', 'key')"
    assert [await tab.run(read) for tab in (await gm.new_tab(), player)] == ["older", ""]


async def test_traps_part_a_write_from_its_reply(browser, lay):
    table = await lay()
    world = table.world
    gm = await world.join(browser, table.gm)
    backup = world.snapshot()
    rename = """(t, name) => void get(t).update({ name })
        .then(() => heard.push("done"), () => heard.push("failed"))"""
    for trap, stored, heard in [
        (world.reject, "Orc", ["failed"]),
        (world.fail_reply, "fail_reply", ["failed"]),
        (world.hold_reply, "hold_reply", []),
    ]:
        laid = trap(lambda write: write.type == "Token")
        await gm.run(rename, table.orc, trap.__name__)
        await laid.sprung()
        assert world.get(table.orc)["name"] == stored
        assert await gm.run("() => heard.splice(0)") == heard
    laid.release()
    assert await gm.run("() => heard") == ["done"]

    world.restore(backup)
    world.id = "copy"
    await gm.reload()
    assert await gm.run("(t) => [get(t).name, game.world.id]", table.orc) == ["Orc", "copy"]
    assert not world.errors


async def test_slow_writes_overlap_and_keep_their_order(browser, lay):
    table = await lay()
    gm = await table.world.join(browser, table.gm)
    table.world.slow_writes(0.3)
    await gm.run(
        "(t) => { for (const name of 'abc') globalThis.last = get(t).update({ name }) }", table.orc
    )
    await gm.settle()
    assert (table.world.in_flight, table.world.get(table.orc)["name"]) == (3, "Orc")
    assert await gm.run("async () => (await last).name") == "c"


async def test_a_walk_sets_regions_off_and_a_pause_stops_players(browser, lay):
    table = await lay("""globalThis.legs = [];
        Hooks.on("preMoveToken", (_, { destination }) => destination.y !== 0);
        Hooks.on("moveToken", (_, { passed }) => legs.push(passed.waypoints.at(-1).action));""")
    world, scene, hero = table.world, table.scene, table.hero
    cellar = world.add_scene(name="Cellar")
    trap = world.add_region(scene, (1, 3), (2, 4))
    portal = world.add_teleport(scene, (1, 5), scene, (8, 8))
    world.add_teleport(scene, (9, 8), cellar, (3, 3))
    player = await world.join(browser, table.player)
    assert not await player.drag(hero, 1, 0)
    assert not await player.drag(hero, 1, 9)
    assert world.entered == [(hero, trap), (hero, portal)]
    assert await player.run("() => legs") == ["walk", "walk", "displace"]

    world.pause()
    assert not await player.drag(hero, 9, 8)
    assert world.get(hero)["x"] == 800
    world.pause(paused=False)
    await player.drag(hero, 9, 8)
    assert await player.run("(t) => get(t)", hero) is None
    assert [token["x"] for token in world.get(cellar)["tokens"]] == [300]
    assert not world.errors


async def test_levels_have_floors_and_hide_their_tokens(browser, lay):
    table = await lay(generation=14)
    world = table.world
    attic = world.add_level(table.scene, "Attic", 10, 20)
    giant = world.add_token(table.scene, table.base, 5, 5, depth=3)
    gm = await world.join(browser, table.gm)
    layers = "(t, at) => get(t).getOccupiedGridSpaceOffsets(at).map(({ k }) => k)"
    assert [await gm.run(layers, giant, at) for at in ({}, {"x": -500})] == [[0, 1], []]
    await gm.teleport(table.orc, 2, 1, level=attic, elevation=10)
    drawn = "(...all) => all.map((t) => Boolean(get(t).object))"
    assert await gm.run(drawn, table.orc, table.twin) == [False, True]
    await gm.view(table.scene, attic)
    assert await gm.run(drawn, table.orc, table.twin) == [True, False]
    assert not world.errors


async def test_users_differ_in_targets_clocks_and_permissions(browser, lay):
    table = await lay()
    world = table.world
    elsewhere, helper = world.add_scene(), world.add_user("Ash", "assistant")
    world.permit("SETTINGS_MODIFY", "gamemaster")
    gm = await world.join(browser, helper)
    player = await world.join(browser, table.player, clock=-300)
    await player.target(table.orc)
    await player.settle()
    aim = "(id) => [...game.users.get(id).targets].map(({ document }) => document.uuid)"
    assert await gm.run(aim, table.player) == [table.orc]
    await gm.view(elsewhere)
    assert await gm.run(aim, table.player) == []

    await player.run("() => ChatMessage.create({ content: 'Late' })")
    [message] = world.data["messages"]
    assert message["_stats"]["createdTime"] - message["timestamp"] > 299_000
    assert not await gm.run("() => game.user.can('SETTINGS_MODIFY')")
    await refuses(gm, "lacks permission", "() => game.settings.set('ose', 'ascendingAC', true)")


async def test_copies_imports_and_the_tracker(browser, lay):
    table = await lay()
    world = table.world
    gm = await world.join(browser, table.gm)
    world.add_effect(table.orc, {"system.hp.value": 5})
    copy = table.orc.replace(table.scene, await gm.duplicate_scene(table.scene))
    assert await gm.run("(t) => get(t).actor.system.hp.value", copy) == 10

    await gm.set_status(table.hero, "prone")
    await gm.import_actor(table.hero, HERO)
    await gm.update_actor(table.hero, {"system.ac.mod": 2})
    assert await gm.icons(table.hero) == []
    assert world.actor(table.hero)["system"]["aac"] == {"mod": 2}
    world.set_owner(table.orc, table.player)
    assert await gm.run("(t) => get(t).hasPlayerOwner", table.orc)

    combat = await gm.create_combat(table.orc, table.twin, active=False)
    group = await gm.group(combat, "Orcs", table.orc)
    await gm.set_defeated(combat, table.orc)
    state = "(g) => [game.combat.uuid, game.combat.active, get(g).defeated]"
    assert await gm.run(state, group) == [combat, False, True]
    assert not world.errors


async def test_dice_are_typed_and_closing_their_window_rolls_them(browser, lay):
    table = await lay(dice_so_nice=True, generation=14)
    gm = await table.world.join(browser, table.gm)
    await gm.configure_dice(d20="manual")
    begin = "() => void (globalThis.roll = new Roll('2d20').evaluate())"
    faces = "async () => (await roll).dice[0].results.map(({ result }) => result)"
    await gm.run(begin)
    await gm.type_dice(7, 19)
    assert await gm.run(faces) == [7, 19]
    await gm.run(begin)
    await gm.close_dice()
    assert len(await gm.run(faces)) == 2

    await gm.run("async () => ChatMessage.create({ content: 'Hit', rolls: [await roll] })")
    await expect(gm.page.locator(".chat-message")).to_be_hidden()
    await gm.land_dice()
    await expect(gm.page.locator(".chat-message")).to_be_visible()
    await gm.page.locator(".chat-message").evaluate("(entry) => entry.style.height = '2000px'")
    assert await gm.chat_overflow() > 1000

    await gm.open_settings()
    detached = await gm.detach("settings-config")
    await expect(detached.locator("#settings-config")).to_be_visible()
    assert not table.world.errors
