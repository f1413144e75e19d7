"""A live fight as a bout file."""

from bridge.bouts.file import read_bout
from bridge.protocol.commands import CopyBout
from tests.bridge.game.test_sheet_attacks import attack


async def test_a_fight_can_be_copied_after_an_attack_from_a_sheet(game, tmp_path):
    await game.configure(sheet_attacks=True)
    await game.hold("orc", "bob")
    await attack(game, "bob", "Sword", "orc", 7)
    path = tmp_path / "copied.toml"
    path.write_text((await game.ask(CopyBout(("bob",), ("orc",)), "bob", "orc")).text, "utf-8")
    assert read_bout(path).opening["bob"].round.attacks_spent == 1
