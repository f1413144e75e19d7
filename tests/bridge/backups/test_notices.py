"""The DM hears of trouble with the data in Foundry, until he has dealt with it."""

import asyncio
from pathlib import Path

import pytest
from websockets import CloseCode

from bridge.backups import keeper
from bridge.protocol import commands as asks
from bridge.protocol.messages import Update
from bridge.server import lobby, room
from bridge.store.files import COPIES, FILE_NAME, copies_in
from tests.support.data_folder import doctors_finding, play, restart_after, second_world, spoil
from tests.support.game import ANNS_PLAYER, WIN, refused


def notices(game):
    return {each.id: each.text for each in game.tab.prompts if each.id.startswith("data-")}


async def told(game, prompt):
    while prompt not in notices(game):
        await game.tab.until(Update)
    assert game.tab.last_update.public_prompts == game.tab.last_update.waits == []
    return notices(game)[prompt]


async def copied(folder):
    async with asyncio.timeout(10):
        while not copies_in(folder):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
async def lost(game, copy_on, watch):
    await play(game, 2)
    await game.hold("ann", "orc")
    copy_on(1)
    await restart_after(game, Path.unlink)
    await game.connect()
    watch()
    assert "Keep (3 entries, last played" in await told(game, "data-lost")
    return game


async def test_a_lost_campaign_is_put_back_with_one_click(lost):
    isle = await second_world(lost.bridge)
    await lost.ask(asks.Answer("data-lost", "yes"))
    await lost.tab.socket.wait_closed()
    assert lost.tab.socket.close_code == CloseCode.SERVICE_RESTART
    await play(isle)
    await lost.connect()
    await lost.answer("yes")  # Keep the holds.
    await lost.act("take_down", "ann", "orc", *WIN)
    assert lost.bridge.database.value("SELECT max(number) FROM entries") == 4
    assert (lost.tab.prompts, doctors_finding(lost.bridge.folder)[:4]) == ([], "PASS")


async def test_only_the_dm_can_let_a_lost_campaign_go_and_its_copy_stays(lost, copy_on):
    with refused("stale"):
        await lost.ask(asks.Answer("data-lost", "no"), sender=ANNS_PLAYER)
    await play(lost)
    assert "sets aside what is there now" in lost.bridge.lobby.keeper.look().troubles()["data-lost"]
    await lost.ask(asks.Answer("data-lost", "no"))
    assert (notices(lost), doctors_finding(lost.bridge.folder)[:4]) == ({}, "PASS")
    assert (lost.bridge.folder / COPIES / "2030-05-01.sqlite3").exists()


async def test_a_copy_that_fails_is_told_until_one_is_made(game, watch):
    folder = game.bridge.folder
    await play(game)
    (folder / COPIES).touch()
    watch()
    assert "A file is in the way" in await told(game, "data-not-copied")
    assert doctors_finding(folder).startswith("FAIL")
    await game.ask(asks.Answer("data-not-copied", "yes"))
    await told(game, "data-not-copied")
    (folder / COPIES).unlink()
    await game.ask(asks.Answer("data-not-copied", "yes"))
    await copied(folder)
    await game.connect()
    assert notices(game) == {}


async def test_a_file_that_goes_while_the_bridge_runs_is_named_as_the_cause(game, watch):
    (game.bridge.folder / FILE_NAME).unlink()
    watch()
    assert "has gone" in await told(game, "data-not-copied")
    with refused("storage", "has gone"):
        await game.hold("ann", "orc")


@pytest.mark.parametrize("ending", ["a pause", "Foundry closes"])
async def test_a_copy_is_taken_after_play(game, watch, monkeypatch, ending):
    game.bridge.lobby.keeper._due = float("inf")  # The look at the start is over.
    watch()
    if ending == "a pause":
        monkeypatch.setattr(room, "AFTER_PLAY_SECONDS", 0.05)
    monkeypatch.setattr(lobby, "AFTER_LEAVING_SECONDS", 0.05)
    await game.hold("ann", "orc")
    if ending == "Foundry closes":
        await game.tab.socket.close()
    await copied(game.bridge.folder)
    assert keeper.copies.ranked(game.bridge.folder)[0].worlds


@pytest.mark.parametrize("table", ["tables", "records", "corrections"])
async def test_a_damaged_world_opens_with_its_history_and_its_holds(game, table):
    await game.ask(asks.Correct("ann", "token", {"strength": 15}), "ann")
    await game.hold("ann", "orc")
    await restart_after(game, lambda file: spoil(file, table))
    await game.connect()
    await game.restart()
    assert "was damaged" in game.prompt.text
    await game.answer("yes")
    await game.act("take_down", "ann", "orc", *WIN)
    assert game.bridge.database.value("SELECT count(*) FROM entries") == 2
    assert len(list(game.bridge.folder.glob(f"copies/replaced-*/{FILE_NAME}"))) == 1
    assert doctors_finding(game.bridge.folder).startswith("PASS")


@pytest.mark.parametrize("name", [b'"holder":"ann"', b'"target":"orc"'])
async def test_so_does_one_whose_hold_names_a_token_that_never_was(game, name):
    await game.hold("ann", "orc")
    misspelt = name[:-2] + b'x"'
    query = "UPDATE records SET body = CAST(replace(body, ?, ?) AS BLOB)"
    game.bridge.database.execute(query, name, misspelt)
    assert doctors_finding(game.bridge.folder).startswith("FAIL")
    await game.restart()
    assert "was damaged" in game.prompt.text
    await game.answer("yes")
    await game.act("take_down", "ann", "orc", *WIN)
    assert doctors_finding(game.bridge.folder).startswith("PASS")


@pytest.mark.parametrize("table", ["entries", "deliveries", "requests"])
async def test_damaged_history_costs_only_its_row(game, copy_on, watch, table):
    await game.hold("ann", "orc")
    await game.act("strike", "bob", "bugbear", 19, 3)
    copy_on(1)
    await restart_after(game, lambda file: spoil(file, table))
    await game.connect()
    await game.act("take_down", "ann", "orc", *WIN)
    watch()
    assert "data for Keep is damaged" in await told(game, "data-damaged")
    await game.ask(asks.Answer("data-damaged", "yes"))
    await game.connect()
    await game.undo("bob", "bugbear")
    assert (game.tab.prompts, game.hp("bugbear"), "prone" in game.icons("orc")) == ([], 14, True)
    assert doctors_finding(game.bridge.folder).startswith("PASS")
