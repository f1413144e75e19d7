"""A parsed sheet is reused only while all that went into it stays the same."""

from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from bridge.game.state.committed import GameState
from bridge.game.state.transaction import Transaction
from bridge.game.sync.token_stats import read_token
from bridge.sheets.types import Bar
from bridge.store.world_store import WorldStore


@pytest.fixture
def orc(game):
    state = GameState(WorldStore.of(game.bridge.database, game.world.identity), Random())
    return Transaction(state), game.world.token("orc")


def test_a_sheet_that_is_as_it_was_is_not_parsed_again(orc):
    tx, token = orc
    assert read_token(tx, token)[0] is read_token(tx, deepcopy(token))[0]


def test_a_new_status_is_read(orc):
    tx, token = orc
    assert not read_token(tx, token)[1].hasted
    assert read_token(tx, replace(token, statuses=("hasted",)))[1].hasted


def test_a_changed_setting_is_read(orc):
    tx, token = orc
    token.sheet["live"]["system.aac.value"] = 18
    descending = read_token(tx, token)[1].ac
    tx.change_header(settings=replace(tx.settings, system_settings={"ascendingAC": True}))
    assert read_token(tx, token)[1].ac != descending


def test_a_changed_bar_is_read(orc):
    tx, token = orc
    tx.change_header(world=replace(tx.header.world, system="homebrew"))
    for hp in (9, 5):
        assert read_token(tx, replace(token, bar=Bar("system.vigour", hp)))[0].stats["hp"] == hp


async def test_false_is_not_taken_for_the_0_that_was_there_before(game):
    club = game.world["bugbear"].sheet["items"][0]["system"]
    club["bonus"] = 0
    await game.hold("ann", "bugbear")
    assert not (await game.look("ann", "bugbear")).target.doubts
    club["bonus"] = False
    assert (await game.look("ann", "bugbear")).target.doubts
