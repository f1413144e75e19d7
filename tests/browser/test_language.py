"""The table speaks the language of the GM's Foundry."""

import pytest
from playwright.async_api import expect

from tests.browser.night import ID, Seat, until


async def paired_gm(night, name, language):
    settings = {
        "core.language": language,
        f"{ID}.address": night.bridge.address,
        f"{ID}.pairing": night.bridge.new_token(),
    }
    user = night.user(name, "assistant")
    return Seat(await night.world.join(night.browser, user, client_settings=settings))


async def german_gm(night):
    gm = await paired_gm(night, "Dungeon Master", "de")
    await expect(gm.light).to_have_text("Ringkampf: verbunden")
    await until(lambda: '"language":"de"' in (night.world.setting(f"{ID}.board") or ""))
    return gm


def icons_of(night, token):
    return sorted(effect["name"] for effect in night.world.actor(token)["effects"])


@pytest.mark.parametrize("hers", ["de", "en"])
async def test_a_german_gm_makes_a_german_table_whatever_a_player_speaks(night, hers):
    brand, bugbear = night.brand, night.bugbear
    gm = await german_gm(night)
    alice = await night.player(client_settings={"core.language": hers})
    combat = await night.combat(gm)

    await alice.face(brand, bugbear)
    await expect(alice.panel.locator(".window-title")).to_have_text("Ringkampf")
    await expect(alice.panel).to_contain_text("Gesperrte Manöver, mit Grund")
    await expect(alice.panel).to_contain_text("Brand muss Bugbear mit beiden Händen gepackt haben.")
    night.bridge.roll(2, 12, 9)
    await alice.click("Packen")
    await expect(gm.tray).to_contain_text("Brand will Bugbear packen. Den freien Angriff nutzen?")
    await gm.answer("Zuschlagen")
    await until(lambda: icons_of(night, bugbear), ["Gepackt"])

    await gm.next_round(combat)
    await expect(gm.tray).to_contain_text("In dieser Runde fällig")
    await expect(gm.tray).to_contain_text("Wird gehalten und darf versuchen zu entkommen.")
    await gm.face(brand, bugbear)
    await alice.reload()
    await expect(alice.tray).to_contain_text("Brand hält Bugbear noch immer (2 Hände).")
    for seat in (gm, alice):
        await expect(seat.cards.last).to_contain_text(
            "Brand hat Bugbear mit beiden Händen gepackt."
        )
        await expect(seat.cards.last.get_by_title("W20: 12")).to_be_visible()
    await gm.picture("german-gm")
    await gm.click("Bogen: Bugbear")
    rows = gm.page.locator(".gb-sheet .gb-scroll")
    await expect(rows).to_contain_text("Umklammerungsschaden")
    assert await rows.evaluate("(box) => box.scrollWidth <= box.clientWidth")

    assert await alice.api("status", bugbear) == {"conditions": ["grabbed"], "holding": []}
    assert "take_down" in [each["move"] for each in await alice.api("moves", brand, bugbear)]
    own_words = "Adresse der Bridge" if hers == "de" else "Bridge address"
    await expect(await alice.open_settings()).to_contain_text(own_words)


async def test_a_change_of_the_gms_language_reaches_an_open_panel_and_the_icons(night):
    gm, alice = await night.gm(), await night.player(client_settings={"core.language": "de"})
    await night.set_hold(gm, night.brand, night.bugbear)
    await alice.face(night.brand, night.bugbear)
    await expect(alice.panel).to_contain_text("Closed moves, and why")
    await until(lambda: icons_of(night, night.bugbear), ["Grabbed"])

    await gm.close()
    await german_gm(night)
    await expect(alice.panel).to_contain_text("Gesperrte Manöver, mit Grund")
    await expect(alice.panel).to_contain_text("Brand hält Bugbear: 2 Hände")
    await expect(alice.panel.locator(".window-title")).to_have_text("Ringkampf")
    await until(lambda: icons_of(night, night.bugbear), ["Gepackt"])
    await alice.picture("german-player")


async def test_a_second_gm_follows_the_first_until_he_takes_over(night):
    first = await german_gm(night)
    second = await paired_gm(night, "Assistant", "fr")  # We have no French.
    await second.face(night.brand, night.bugbear)
    await expect(second.panel).to_contain_text("Gesperrte Manöver, mit Grund")
    await first.close()
    await expect(second.panel).to_contain_text("Closed moves, and why")
    await expect(second.panel).to_contain_text("Brand needs both hands on Bugbear.")
    await expect(second.light).to_have_text("Grapple: connected")
