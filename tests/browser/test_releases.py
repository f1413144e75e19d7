"""Module and bridge of different releases, as the DM meets them."""

import json
import shutil

from playwright.async_api import expect

from bridge.version import MODULE_FOLDER, VERSION


def module_of(release, folder):
    shutil.copytree(MODULE_FOLDER, folder, ignore=shutil.ignore_patterns("node_modules"))
    manifest = folder / "module.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": release}))
    return folder


async def test_an_older_bridge_is_named_once_and_is_sent_no_move(begin, tmp_path):
    night = await begin(module_dir=module_of("1.10.0", tmp_path / "module"))
    gm = await night.gm(paired=False)
    await gm.page.get_by_label("Pairing code").fill(night.bridge.code)
    async with gm.page.expect_websocket():
        await gm.page.keyboard.press("Enter")
    await expect(gm.light).to_have_text("Grapple: wrong version")
    for _ in range(2):
        await (await gm.page.wait_for_event("websocket")).wait_for_event("close")
    (warning,) = await gm.notifications("warning")
    assert warning.startswith(f"Update the bridge: it is {VERSION}, and this module is 1.10.0.")
    assert (await gm.api("move", "grab", night.brand, night.bugbear))["message"] == warning


async def test_an_older_module_is_named_in_the_dms_tray(begin, tmp_path):
    night = await begin(module_dir=module_of("1.2.0", tmp_path / "module"))
    gm = await night.gm()
    await expect(gm.tray).to_contain_text("Update the Foundry module")
    await gm.picture("older-module")
    await gm.answer("OK")
    await expect(gm.tray).to_be_empty()
