"""A commit lies in a slot until a checkpoint, and reads the same before that and after."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from bridge.game import updates
from bridge.protocol import commands as asks
from bridge.store import world_store
from bridge.store.copies import check_sound
from bridge.store.database import Database
from bridge.store.errors import DamageError
from bridge.store.world_store import WorldStore
from tests.support.game import WIN, Game, keep, refused

COMMITS = "SELECT count(*) FROM commits WHERE rtrim(CAST(body AS TEXT)) != '{}'"


def contents(database):
    return [
        (
            store.header(),
            store.records(),
            store.corrections(),
            list(store.entries()),
            store.deliveries_after(1),
            [store.deliveries_of(entry.number) for entry in store.entries()],
            (store.last_entry(), store.last_delivery(), store.count_replies()),
        )
        for store in WorldStore.all(database)
    ]


async def test_a_checkpoint_changes_nothing_that_is_read(game, bridge):
    await game.ask(asks.Correct("ann", "token", {"strength": 15}), "ann")
    await game.act("strike", "bob", "bugbear", 19, 3)
    await game.hold("ann", "orc")
    bridge.checkpoint()
    await game.undo("bob", "bugbear")
    await game.ask(asks.Correct("ann", "token", {"strength": 16}), "ann")
    del game.world.pieces["orc"]
    await game.observe()
    before = contents(bridge.database)
    ((_, records, corrections, entries, *_),) = before
    assert ("orc" in records, corrections["ann"]) == (False, {"strength": 16})
    assert [entry.undone for entry in entries] == [True, False, False]
    bridge.checkpoint()
    assert (contents(bridge.database), bridge.database.value(COMMITS)) == (before, 0)


async def test_the_commits_never_pile_up_even_across_restarts(game, bridge, monkeypatch):
    monkeypatch.setattr(world_store, "SLOTS", 5)
    for _ in range(4):
        await game.act("strike", "bob", "orc", 19, 5)
        assert game.hp("orc") == 9
        await game.restart()
        await game.undo("bob", "orc")
        assert (game.hp("orc"), bridge.database.value(COMMITS) <= 5) == (14, True)


async def test_one_worlds_checkpoint_leaves_anothers_commits(game, bridge):
    world = keep()
    world.identity = replace(world.identity, id="other")
    other = await Game(bridge, world).connect()
    await other.hold("ann", "orc")
    await game.hold("orc", "ann")
    before = contents(bridge.database)
    bridge.checkpoint(game.world)
    assert contents(bridge.database) == before
    assert (
        bridge.database.value(COMMITS) == bridge.database.value(f"{COMMITS} AND table_id = 2") > 0
    )


async def test_a_request_from_before_a_checkpoint_is_not_acted_on_again(game, bridge):
    request = game.world.request(asks.SetHold("ann", "orc"), ("ann", "orc"))
    first = await game.tab.reply_to(request)
    bridge.checkpoint()
    assert (await game.tab.reply_to(request), bridge.database.value(COMMITS)) == (first, 0)


async def test_a_checkpoint_that_fails_loses_nothing(game, bridge, monkeypatch):
    await game.hold("ann", "orc")
    before = contents(bridge.database)
    monkeypatch.setattr(world_store, "SLOTS", 1)
    bridge.database.execute(
        "CREATE TEMP TRIGGER full BEFORE UPDATE ON commits BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    with refused("storage", "nothing was changed"):
        await game.act("take_down", "ann", "orc", *WIN)
    assert "full" in bridge.logs.pop()["cause"]
    assert contents(bridge.database) == before
    bridge.database.execute("DROP TRIGGER full")
    await game.act("take_down", "ann", "orc", *WIN)
    assert "prone" in game.icons("orc")


async def test_a_move_whose_news_cannot_be_worded_is_taken_back(game, bridge, monkeypatch):
    await game.hold("ann", "orc")
    before = contents(bridge.database)
    request = game.world.request(game.order("take_down", "ann", "orc"), ("ann", "orc"))
    with monkeypatch.context() as faulty:
        faulty.delattr(updates, "standing_of")
        bridge.roll(*WIN)
        assert (await game.tab.reply_to(request)).problem.code == "internal"
    assert isinstance(bridge.logs.pop()["exc_info"], NameError)
    assert contents(bridge.database) == before
    bridge.roll(*WIN)
    assert not (await game.tab.reply_to(request)).problem
    assert "prone" in game.icons("orc")


@pytest.mark.parametrize("checkpoint", [False, True])
async def test_a_card_that_was_still_to_be_posted_keeps_its_words(game, bridge, checkpoint):
    await game.hold("ann", "orc")
    await game.act("take_down", "ann", "orc", *WIN, write=False)
    (sent,) = game.tab.queue.values()
    if checkpoint:
        bridge.checkpoint()
    await game.restart()
    assert (game.cards[-1], game.cards[-1].headline) == (sent.write.card, "Ann takes Orc down.")


async def test_a_commit_may_be_longer_than_a_slot_and_the_next_there_shorter(game, bridge):
    for guard in ("guard1", "guard2", "guard3"):
        await game.hold(guard, "ann", drop=True)
    assert bridge.database.value("SELECT max(length(body)) FROM commits") > 4096
    bridge.checkpoint()
    for _ in range(3):
        await game.act("strike", "bob", "orc", 19, 5)
        await game.undo("bob", "orc")
    await game.restart()
    assert (game.hp("orc"), len((await game.look("ann")).holds)) == (14, 3)


async def test_the_next_commit_takes_back_what_a_locked_file_would_not(game, bridge, monkeypatch):
    await game.hold("ann", "orc")
    bridge.database.execute(
        "CREATE TEMP TRIGGER locked BEFORE UPDATE ON commits BEGIN SELECT RAISE(ABORT, ''); END"
    )
    with monkeypatch.context() as faulty, refused("internal"):
        faulty.delattr(updates, "standing_of")
        await game.act("take_down", "ann", "orc", *WIN)
    assert isinstance(bridge.logs.pop()["exc_info"], NameError)
    bridge.database.execute("DROP TRIGGER locked")
    await game.act("drop", "bob")
    await game.restart()
    assert game.icons("orc") == {"grabbed"}


async def test_a_file_that_has_lost_its_commits_is_not_sound(game, bridge):
    bridge.database.execute("DROP TABLE commits")
    with closing(Database.snapshot(bridge.database.path)) as copy, pytest.raises(DamageError):
        check_sound(copy)
