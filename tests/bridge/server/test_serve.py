"""The real command, in its own process."""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import suppress

import pytest

from bridge.protocol.commands import Answer
from bridge.protocol.messages import Pair, Paired
from bridge.store.files import FILE_NAME, copies_in, replaced_in
from tests.harness.controller import HeadlessController
from tests.support.bridge_process import BridgeProcess
from tests.support.data_folder import entries_in
from tests.support.game import Game, keep, refused


@pytest.fixture
async def process(tmp_path):
    async with BridgeProcess(tmp_path) as running:
        yield running


def start(*arguments):
    command = (sys.executable, "-m", "bridge", "serve", *map(str, arguments))
    pipe = asyncio.subprocess.PIPE
    return asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe)


def contents_of(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


async def failure(*arguments):
    second = await start(*arguments)
    out, error = await second.communicate()
    assert (second.returncode, out, len(error.splitlines())) == (1, b"", 1)
    return error.decode()


async def test_a_hold_and_unwritten_damage_outlast_a_kill(process):
    game = await Game(process, keep()).connect()
    await game.hold("ann", "orc", position="pinned")
    await game.act("crush", "ann", "orc", write=False)
    await process.kill()
    await process.start()
    game.world.board.clear()
    await game.connect()
    assert (game.hp("orc"), "pinned" in game.world.board["orc"].conditions) == (13, True)


async def test_a_second_bridge_on_the_same_folder_or_port_says_one_sentence(process, tmp_path):
    game = await Game(process, keep()).connect()
    same_folder, same_port = await asyncio.gather(
        failure("--port", 0, "--data-dir", process.data_dir),
        failure("--port", process.port, "--data-dir", tmp_path / "other"),
    )
    assert "already running" in same_folder
    assert f"Port {process.port} is in use" in same_port
    await game.hold("ann", "orc")


async def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "is in the way" in await failure("--port", 0, "--data-dir", tmp_path / "file" / "data")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_stops_cleanly_with_a_browser_connected(process, stop):
    game = await Game(process, keep()).connect()
    await game.act("grab", "ann", "bugbear")
    process.process.send_signal(stop)
    await game.tab.socket.wait_closed()
    assert b"Everything is saved" in await process.process.stdout.read()
    assert (await process.process.wait(), game.tab.socket.close_code) == (0, 1001)


async def test_logs_are_json_on_request_and_no_secret_is_logged_or_stored(tmp_path):
    bridge = await start("--port", 0, "--data-dir", tmp_path, "--log-json")
    try:
        banner = (await bridge.stdout.readuntil(b"stops the bridge.")).decode()
        code = re.search(r"code: (\S+)", banner)[1]
        tab = await HeadlessController.open(re.search(r"127\.0\.0\.1:\d+", banner)[0], keep())
        await tab.send(Pair(code))
        token = (await tab.until(Paired)).token
        await tab.hello(token)
        await tab.take_control()
    finally:
        bridge.terminate()
    _, log = await bridge.communicate()

    lines = [json.loads(line) for line in log.splitlines()]
    assert [(line["level"], line.get("world")) for line in lines] == [
        ("info", None),
        ("info", "Keep"),
        ("info", "Keep"),
    ]
    kept = log + contents_of(tmp_path)
    assert not any(secret.encode() in kept for secret in (code, code.replace("-", ""), token))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
async def test_a_full_disk_refuses_the_move_and_play_resumes_once_it_is_mended(process):
    import resource

    def limit_files_to(size):
        resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    game = await Game(process, keep()).connect()
    await game.hold("ann", "orc", position="pinned")
    crush = game.world.request(game.order("crush", "ann", "orc"), ["ann", "orc"])
    limit_files_to(0)  # Its log cannot be written either.
    problem = (await game.tab.reply_to(crush)).problem
    assert (problem.code, game.tab.queue) == ("storage", {})
    assert "Free some disk space" in problem.message
    assert (await game.look("ann")).holds

    limit_files_to(resource.RLIM_INFINITY)
    assert not (await game.tab.reply_to(crush)).problem
    limit_files_to(0)
    with refused("storage"):
        await game.tab.write_all()
    limit_files_to(resource.RLIM_INFINITY)
    await game.connect()
    assert (game.hp("orc"), len(game.cards)) == (13, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="It reopens its pipe through /proc.")
async def test_a_console_that_takes_no_more_output_holds_up_nobody(tmp_path):
    screen, output = os.pipe()
    command = (sys.executable, "-m", "bridge", "--port", "0", "--data-dir", tmp_path)
    bridge = await asyncio.create_subprocess_exec(*command, stdout=output, stderr=output)
    try:
        banner = b""
        while b"stops the bridge." not in banner:
            banner += await asyncio.to_thread(os.read, screen, 4096)
        address, code = re.search(r"(127\S+:\d+).*code: (\S+)", banner.decode(), re.S).groups()
        filler = os.open(f"/proc/self/fd/{output}", os.O_WRONLY | os.O_NONBLOCK)
        with suppress(BlockingIOError):
            while os.write(filler, b"."):
                pass
        os.close(filler)

        tab, late = [await HeadlessController.open(address, keep()) for _ in range(2)]
        await tab.send(Pair(code))  # Which is logged.
        token = (await tab.until(Paired)).token
        with refused("unpaired"):
            await late.hello()  # Which shows a new code.
        assert await tab.hello(token)
    finally:
        bridge.kill()
        await bridge.wait()
        os.close(screen)
        os.close(output)


async def test_a_start_after_play_takes_a_copy(process):
    await (await Game(process, keep()).connect()).hold("ann", "orc")
    await process.kill()
    await process.start()
    await Game(process, keep()).connect()
    process.process.terminate()
    await process.process.wait()
    assert len(copies_in(process.data_dir)) == 1


async def test_tonights_game_is_copied_when_the_bridge_stops(process):
    await (await Game(process, keep()).connect()).hold("ann", "orc")
    process.process.terminate()
    await process.process.wait()
    assert len(copies_in(process.data_dir)) == 1


@pytest.mark.parametrize("remains", [None, b"", b"Dear diary."])
async def test_with_no_window_a_missing_or_damaged_file_is_told_in_foundry(process, remains):
    game = await Game(process, keep()).connect()
    await game.hold("ann", "orc")
    process.process.terminate()
    await process.process.wait()
    (file := process.data_dir / FILE_NAME).unlink()
    if remains is not None:
        file.write_bytes(remains)
    await process.start()
    await game.connect()
    while not any("went missing" in prompt.text for prompt in game.tab.prompts):
        await game.tab.hear()
    async with asyncio.timeout(30):
        while "went missing" not in process.log():  # noqa: ASYNC110  A thread writes the log.
            await asyncio.sleep(0.05)
    kept = [each.read_bytes() for each in replaced_in(process.data_dir)]
    assert kept == ([] if remains is None else [remains])
    await game.ask(Answer("data-lost", "yes"))
    assert entries_in(process.data_dir) == 1
