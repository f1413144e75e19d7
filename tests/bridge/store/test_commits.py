"""A request is worked out, worded, committed whole, and only then told."""

import pytest

from bridge.game import updates
from bridge.protocol import commands as asks
from bridge.store.world_store import WorldStore
from tests.support.game import WIN, refused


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


def refuse_writes(database, table):
    for change in ("INSERT", "UPDATE"):
        database.value(f"""CREATE TEMP TRIGGER full_{change} BEFORE {change} ON {table}
            BEGIN SELECT RAISE(ABORT, 'full'); END""")


async def test_a_commit_replaces_and_deletes_rows(game, bridge):
    await game.ask(asks.Correct("ann", "token", {"strength": 15}), "ann")
    await game.act("strike", "bob", "bugbear", 19, 3)
    await game.hold("ann", "orc")
    await game.undo("bob", "bugbear")
    await game.ask(asks.Correct("ann", "token", {"strength": 16}), "ann")
    del game.world.pieces["orc"]
    await game.observe()
    ((_, records, corrections, entries, *_),) = contents(bridge.database)
    assert ("orc" in records, corrections["ann"]) == (False, {"strength": 16})
    assert [entry.undone for entry in entries] == [True, False, False]


@pytest.mark.parametrize("table", ["records", "entries", "deliveries", "requests"])
async def test_a_commit_that_fails_at_any_table_changes_nothing(game, bridge, table):
    await game.hold("ann", "orc")
    before = contents(bridge.database)
    refuse_writes(bridge.database, table)
    with refused("storage", "nothing was changed"):
        await game.act("take_down", "ann", "orc", *WIN)
    assert "full" in bridge.logs.pop()["cause"]
    assert (contents(bridge.database), game.icons("orc")) == (before, {"grabbed"})
    bridge.database.value("DROP TRIGGER full_INSERT")
    await game.act("take_down", "ann", "orc", *WIN)
    assert "prone" in game.icons("orc")


async def test_a_move_refused_as_internal_can_never_come_true(game, bridge, monkeypatch):
    await game.hold("ann", "orc")
    request = game.world.request(game.order("take_down", "ann", "orc"), ("ann", "orc"))
    written = bridge.database.value("SELECT total_changes()")
    with monkeypatch.context() as faulty:
        faulty.delattr(updates, "standing_of")
        bridge.roll(*WIN)
        assert (await game.tab.reply_to(request)).problem.code == "internal"
    assert isinstance(bridge.logs.pop()["exc_info"], NameError)
    # No row was written even for a moment, so no kill or locked file could have left one.
    assert bridge.database.value("SELECT total_changes()") == written
    await game.connect()
    assert game.icons("orc") == {"grabbed"}
    bridge.roll(*WIN)
    assert not (await game.tab.reply_to(request)).problem
    assert "prone" in game.icons("orc")


async def test_a_card_that_was_still_to_be_posted_keeps_its_words(game):
    await game.hold("ann", "orc")
    await game.act("take_down", "ann", "orc", *WIN, write=False)
    (sent,) = game.tab.queue.values()
    await game.restart()
    assert (game.cards[-1], game.cards[-1].headline) == (sent.write.card, "Ann takes Orc down.")
