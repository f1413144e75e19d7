"""The module's socket alone, on a bare page, when the bridge or the tab stops answering."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from websockets.asyncio.server import serve

from bridge.protocol.messages import Control, Update
from bridge.server import liveness
from bridge.server.room import send
from bridge.version import MODULE_FOLDER
from tests.browser.night import until
from tests.harness.controller import HeadlessController
from tests.support.game import LocalBridge, keep

CONNECT = """async ({address, hello}) => {
  const {Connection} = await import("./scripts/portable/connection.js");
  Object.assign(window, {heard: [], sockets: 0, fetches: 0});
  const {WebSocket, fetch} = window;
  window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++; } };
  window.fetch = (...request) => fetch(...request).finally(() => fetches++);
  window.connection = new Connection({
    address: () => address,
    hello: async () => hello,
    onState: () => heard.push(connection.state),
    onControl: () => heard.push("control"),
    onUpdate: () => heard.push("update"),
  });
  connection.connect();
}"""


@pytest.fixture
async def connect(browser):
    """The page is routed to the module's files, so its origin is never looked up."""

    async def connect(address, token="", origin="http://localhost/", **options):
        async def from_disk(route):
            name = route.request.url.removeprefix(origin)
            await route.fulfill(**{"path": MODULE_FOLDER / name} if name else {"body": "Foundry"})

        context = await stack.enter_async_context(await browser.new_context(**options))
        await context.route(f"{origin}**", from_disk)
        if origin == "http://localhost/":  # A routed page counts as a public one.
            await context.grant_permissions(["local-network-access"])
        page = await context.new_page()
        await page.goto(origin)
        world = {
            name: getattr(keep().identity, name) for name in ("table", "id", "title", "system")
        }
        hello = {"world": world, "token": token}
        return page, lambda: page.evaluate(CONNECT, {"address": address, "hello": hello})

    async with AsyncExitStack() as stack:
        yield connect


def heard(page):
    return lambda: page.evaluate("heard")


async def test_a_plain_http_page_does_not_take_a_stopped_bridge_for_a_block(connect, bridge):
    await bridge.kill()
    page, start = await connect(bridge.address, origin="http://foundry.invalid/")
    await start()
    await until(heard(page), ["down"])


@pytest.mark.parametrize(
    ("origin", "loopback", "state"),
    [
        ("https://foundry.invalid/", "denied", "blocked"),
        ("https://foundry.invalid/", None, "blocked"),
        ("https://foundry.invalid/", "granted", "down"),
        ("http://localhost/", "denied", "down"),
    ],
)
async def test_only_the_permission_that_concerns_us_is_a_block(
    connect, bridge, origin, loopback, state
):
    await bridge.kill()  # To the page, a blocked socket fails just as a refused one does.
    page, start = await connect(bridge.address, origin=origin)
    answers = """(loopback) => void (navigator.permissions.query = async ({name}) => {
        if (name === "local-network-access") return {state: "denied"};
        if (!loopback) throw new TypeError("Unknown permission");
        return {state: loopback};
    })"""
    await page.evaluate(answers, loopback)
    await start()
    await until(heard(page), [state])


@pytest.mark.parametrize("accepts", [False, True])
async def test_the_wait_for_a_greeting_is_limited(connect, accepts):
    reached, over = asyncio.Event(), asyncio.Event()

    async def say_nothing(socket, request=None):
        if not request:
            await socket.recv()
        reached.set()
        await over.wait()

    hold_up = None if accepts else say_nothing
    async with serve(say_nothing, "127.0.0.1", 0, process_request=hold_up) as server:
        try:
            page, start = await connect(f"127.0.0.1:{server.sockets[0].getsockname()[1]}")
            await page.clock.install()
            await start()
            await reached.wait()
            await page.clock.run_for(10_000)
            assert await page.evaluate("heard") == ["silent"]
        finally:
            over.set()


async def test_firefox_opens_no_socket_that_it_knows_would_fail(connect, bridge):
    await bridge.kill()
    page, start = await connect(bridge.address, bridge.new_token(), user_agent="Firefox/153.0")
    await start()
    await page.wait_for_function("fetches >= 2")
    await bridge.start()
    await until(heard(page), ["down", "connected", "control"])
    assert await page.evaluate("sockets") == 2


async def test_a_hung_tab_loses_control_and_wakes_to_no_stale_writes(
    connect, tmp_path, monkeypatch
):
    monkeypatch.setattr(liveness, "PING_SECONDS", 0.05)
    monkeypatch.setattr(liveness, "ANSWER_SECONDS", 3)
    bridge = LocalBridge(tmp_path)
    await bridge.start()
    try:
        page, start = await connect(bridge.address, bridge.new_token())
        await start()
        await until(heard(page), ["connected", "control"])
        (first,) = bridge.server.connections
        second = await HeadlessController.open(bridge.address, keep())
        await second.hello(bridge.new_token())

        async def while_it_hangs(route):
            send([first], Update(True, {}, {}, [], [], [], [], None))
            await second.until(Control)
            await route.fulfill(body="")

        await page.route("**/hang", while_it_hangs)
        await page.evaluate(
            "() => { const x = new XMLHttpRequest(); x.open('GET', 'hang', false); x.send(); }"
        )
        await until(heard(page), ["connected", "control", "connecting", "connected"])
    finally:
        await bridge.stop()
