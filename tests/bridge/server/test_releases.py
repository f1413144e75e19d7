"""The DM is told once to update a module that is older than the bridge."""

import pytest
from msgspec.structs import replace

from bridge.game.commands import resume
from bridge.version import VERSION
from tests.harness.controller import HeadlessController

FOUNDRY = "http://localhost:30000"


async def reload(game, module, origin=FOUNDRY):
    """Return the prompts that greet a new tab with this release of the module."""
    game.world.identity = replace(game.world.identity, module=module)
    await game.tab.socket.close()
    game.tab = await HeadlessController.open(game.bridge.address, game.world, origin)
    await game.tab.hello(game.bridge.new_token())
    await game.tab.take_control()
    return [prompt.text for prompt in game.tab.prompts]


@pytest.mark.parametrize("module", ["1.2.9", ""])
async def test_an_older_module_is_named_once_with_its_cure_and_plays_on(game, module):
    (text,) = await reload(game, module)
    assert text.startswith(f"Update the Foundry module: it is older than the bridge ({VERSION})")
    assert "restart Foundry" in text
    assert game.tab.last_update.public_prompts == []
    assert await reload(game, module) == [text]
    await game.answer("yes")
    await game.restart()
    assert await reload(game, module) == []
    await game.hold("ann", "orc")
    assert game.icons("orc") == {"grabbed"}


async def test_the_next_release_tells_him_again(game, monkeypatch):
    await reload(game, "1.2.0")
    await game.answer("yes")
    monkeypatch.setattr(resume, "VERSION", "9.0.0")
    assert await reload(game, "1.2.0")


async def test_the_advice_goes_once_it_is_taken(game):
    assert await reload(game, "")
    assert await reload(game, VERSION) == []


@pytest.mark.parametrize(
    ("module", "origin"), [(VERSION, FOUNDRY), ("1.10.0", FOUNDRY), ("", None)]
)
async def test_nothing_is_said_of_a_current_module_or_a_client_outside_a_browser(
    game, module, origin
):
    assert await reload(game, module, origin) == []
