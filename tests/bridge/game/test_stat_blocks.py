"""At a live table a monster does what its stat block says, or the DM's card tells him."""

import pytest
from msgspec.structs import replace

from bridge.protocol.commands import Correct, EndHold, ReadCards
from bridge.protocol.messages import encode
from bridge.text.beasts import BEAST_WORDS
from schemas import catalogue
from tests.bridge.game.test_sheet_attacks import attack
from tests.bridge.sheets import actors
from tests.harness.actors import monster, weapon
from tests.support import monsters

HIT, MISS = 19, 1


@pytest.fixture
def table(game):
    for made in (monsters.octopus, monsters.purple_worm, monsters.ghoul, monsters.crocodile):
        game.world.add(made.__name__, made(), base_actor=made.__name__)
    return game


async def dms_lines(game):
    *_, card = game.world.cards
    return (await game.ask(ReadCards((card,)))).by_id[card].lines


async def riders(game):
    return dict(fold for line in await dms_lines(game) for fold in line.folds)


async def doubts(game):
    return [line.text for line in await dms_lines(game) if line.kind == "doubt"]


def arms(game):
    return [tie.label for tie in game.world.board["octopus"].holds]


@pytest.mark.parametrize(
    ("prey", "face", "swallowed"), [("ann", 4, 1), ("ann", 3, 0), ("ogre", 20, 0)]
)
async def test_the_worm_swallows_a_man_on_4_more_than_it_needs(table, prey, face, swallowed):
    table.world.add("ogre", monster("Ogre"))
    sting = () if swallowed else (MISS,)
    await table.act("strike", "purple_worm", prey, face, 1, 1, *sting)
    assert ("swallowed" in table.icons(prey)) == swallowed


async def test_an_arm_is_cut_off_by_a_sword_or_ended_by_the_dm(table):
    await table.act("strike", "octopus", "bob", *[HIT, 1] * 4, *[MISS] * 5)
    assert arms(table) == ["Tentacle \N{MULTIPLICATION SIGN}4"]
    await table.act("strike", "bob", "octopus", HIT, 6)
    assert "loses an arm" in table.last_card()
    await table.ask(EndHold("octopus", "bob", one_arm=True), "octopus", "bob")
    assert arms(table) == ["Tentacle \N{MULTIPLICATION SIGN}2"]
    await table.undo("bob")
    assert arms(table) == ["Tentacle \N{MULTIPLICATION SIGN}3"]
    assert (await table.look("bob")).holds[0].one_arm == "End one"
    await table.ask(EndHold("octopus", "bob"), "octopus", "bob")
    assert not table.icons("bob")


@pytest.mark.parametrize("faces", [(HIT, 1, MISS, MISS), (MISS, MISS, MISS)])
async def test_an_attack_names_its_riders_to_the_dm_alone(table, faces):
    await table.act("strike", "ghoul", "ann", *faces)
    named = await riders(table)
    assert named["Paralysis"] == "A hit freezes a man for 2d4 turns, unless he saves."
    assert b"Paralysis" not in encode([table.cards, table.world.board])
    await table.act("strike", "bob", "ghoul", MISS)
    assert await riders(table) == {}


async def test_a_roll_on_the_sheet_that_no_grapple_changes_names_its_riders_once_a_round(table):
    await table.hold("ann", "orc")
    before = len(table.cards)
    for _claw in range(2):
        await attack(table, "ghoul", "Claw", "ann", 19, 2)
    assert (len(table.cards) - before, "Paralysis" in await riders(table)) == (1, True)
    assert b"Paralysis" not in encode(table.cards)


async def test_a_free_attack_names_its_riders(table):
    poisoner = monster(
        "Cultist", weapon("Dagger", "1d4"), monsters.ability("Venom", "Save or die.")
    )
    table.world.add("cultist", poisoner)
    await table.act("grab", "ann", "cultist")
    await table.answer("yes", MISS, MISS)
    assert await riders(table) == {"Venom": "Save or die."}


async def test_the_dm_meets_a_doubt_once_for_all_tokens_of_an_actor(table):
    table.world.add("second", monsters.crocodile(), base_actor="crocodile")
    await table.act("punch", "ann", "crocodile", MISS)
    (doubt,) = await doubts(table)
    assert "Bite has 1d8 as its damage but 2d8 in its text" in doubt
    assert b"2d8" not in encode(table.cards)
    await table.restart()
    for who in "crocodile", "second":
        await table.act("strike", who, "bob", MISS)
        assert await doubts(table) == []


async def test_a_beast_takes_hold_with_its_own_attack(table):
    await table.act("grab", "crocodile", "ann", HIT, HIT)
    assert "Crocodile has a firm grip on Ann with its Bite." in table.last_card()
    assert b"hand" not in encode([table.cards, table.world.board["crocodile"].holds])
    await table.act("grab", "orc", "bugbear", HIT, HIT, ruled={"unaware": True})
    assert "Orc has both hands on Bugbear." in table.last_card()


async def test_a_beast_whose_attack_has_no_name_has_neither_hands_nor_coils(table):
    jaws = {"weapon": "1d8", "natural_weapon": True}
    await table.ask(Correct("orc", "token", jaws), "orc")
    await table.act("grab", "orc", "ann", HIT, HIT)
    assert "Orc has a firm grip on Ann." in table.last_card()
    await table.ask(Correct("bugbear", "token", jaws | {"clutch": "coils"}), "bugbear")
    await table.act("seize", "bugbear", "bob")
    assert "Bugbear seizes Bob." in table.last_card()


class TestFifthEdition:
    @pytest.fixture
    async def table(self, game):
        game.world.identity = replace(game.world.identity, system="dnd5e")
        return await game.connect()

    def add(self, game, name, *items, values=None):
        sheet = actors.changed(
            actors.FIFTH_MONSTER | {"name": name, "items": []}, values, items=items
        )
        game.world.add(name.lower(), sheet)

    def hp(self, game, who):
        return game.world[who].sheet["system"]["attributes"]["hp"]["value"]

    @pytest.mark.parametrize(
        ("trait", "hp", "words"), [("di", 60, "is immune"), ("dr", 58, "resists this damage")]
    )
    async def test_wrestling_heeds_immunity_and_resistance(self, table, trait, hp, words):
        defence = {"value": ["bludgeoning"], "bypasses": ["mgc"]}
        self.add(table, "Drake")
        self.add(table, "Werewolf", values={f"traits.{trait}": defence})
        await table.hold("drake", "werewolf", position="pinned")
        await table.act("crush", "drake", "werewolf")
        assert (self.hp(table, "werewolf"), words in table.last_card()) == (hp, True)

    async def test_a_constrictor_whose_damage_comes_once_deals_it_once(self, table):
        text = "Failure: 3d4 damage, and the target is grappled (escape DC 12)."
        constrict = actors.document("Constrict", "feat", {"description.value": text})
        self.add(table, "Snake", actors.fifth_weapon("Bite", "natural", 8), constrict)
        self.add(table, "Drake")
        await table.act("strike", "snake", "drake", HIT, 2, 2, 2)
        assert "Snake seizes Drake with its Constrict." in table.last_card()
        for _round in range(3):
            await table.next_round("snake")
        assert (self.hp(table, "drake"), table.icons("drake")) == (54, {"grabbed"})


def test_each_sentence_that_a_beast_has_its_own_words_for_is_still_in_use():
    english = catalogue.english()
    assert [each for each in BEAST_WORDS if len(english[each].locations) < 2] == []
