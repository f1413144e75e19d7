"""Whole games in a language with no ordinary letter, in which any English stands out."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest
from click.testing import CliRunner

from bridge.cli import commands
from bridge.protocol import commands as asks
from bridge.protocol.messages import ProblemError, Sender
from engine import CLUTCHES, RULESETS, Options
from tests.harness.controller import HeadlessController

ROOT = Path(__file__).parents[2]
CAST = ["ann", "bob", "orc", "bugbear"]

SHOWN = {
    *("assumes", "best_move", "choice_labels", "closed", "cut_short", "description", "doubts"),
    *("goal_labels", "hint", "label", "meaning", "message", "on_walking", "reminders", "result"),
    *("source", "text", "title"),
}
"""A string in any other field must be a key, or else be translated too."""
KEY = re.compile(r"(yes )?[\w./@-]*")
NOTATION = re.compile(r'\b(\d*d\d+|[A-Z]\d+|DM)\b|"(yes )?[a-z_]+"')
"""Dice, the numbers of rules, and keys that are quoted to be typed."""


def english_in(text, names):
    return set(re.findall("[A-Za-z]{2,}", NOTATION.sub("", text).lower())) - names


def shown_in(value, field=""):
    if isinstance(value, dict):
        for name, each in value.items():
            if not (name == "text" and "editable" in value):  # A sheet's value, as it is typed.
                yield from shown_in(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from shown_in(each, field)
    elif isinstance(value, str) and (field in SHOWN or not KEY.fullmatch(value)):
        yield field, value


@pytest.fixture
def heard(monkeypatch):
    """Every string for people that the bridge sends, with its field."""
    strings, take_in = set(), HeadlessController.take_in

    def overhear(tab, frame):
        strings.update(shown_in(msgspec.json.decode(frame)))
        return take_in(tab, frame)

    monkeypatch.setattr(HeadlessController, "take_in", overhear)
    return strings


async def attempt(game, command, sender=None):
    with suppress(ProblemError):
        result = await game.tab.ask(command, CAST, sender)
        await game.tab.write_all()
        return result


async def brawl(game, random):
    """Anyone clicks anything, closed or open, and the DM looks at everything."""
    for _ in range(60):
        who, target, helper = random.sample(CAST, 3)
        sender = random.choice([None, None, Sender("player", (who,))])
        look = asks.Look(who, random.choice([target, target, ""]), (helper,) * (who == "ann"))
        if menu := await attempt(game, look, sender):
            likely = [choice for choice in menu.choices if choice.suggested]
            order = random.choice(menu.choices + likely * 15).order
            await attempt(game, asks.Act(order, menu.seen), sender)
        for prompt in game.tab.prompts:
            await attempt(game, asks.Answer(prompt.id, "perhaps"))
            await attempt(game, asks.Answer(prompt.id, random.choice(prompt.options).choice))
        occasional = [asks.NextRound(who, game.world.seen(*CAST))] * 4 + [asks.Survey()]
        await attempt(game, random.choice([*occasional, asks.Inspect(who)]))
    await attempt(game, asks.ReadCards(tuple(game.world.cards)))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("clutch", CLUTCHES)
async def test_a_live_table_says_nothing_in_english(pseudo, heard, game, ruleset, clutch):
    random = Random(ruleset + clutch)
    game.bridge.dice.randint = random.randint
    game.world.pieces["orc"].hidden = clutch == "hug"
    options = Options(untrained_may_grapple=True, intentions=clutch == "arms", throw_damage="1d6")
    await game.configure(language=pseudo, ruleset=ruleset, options=options, damage_waits=True)
    heard.clear()
    monster = {"weapon": "1d4", "routine": ["1d4", "1d4"], "clutch": clutch}
    await attempt(game, asks.Correct("bugbear", "token", monster))
    await attempt(game, asks.SetHold("ann", "orc", part="neck", position="pinned"))
    await brawl(game, random)

    names = {*CAST, "sword", "shield", "club"}
    assert {each for each in heard if english_in(each[1], names)} == set()
    assert {"text", "title", "label", "closed", "message"} <= {field for field, _ in heard}


async def test_the_process_that_does_slow_work_speaks_the_tables_language(game):
    await game.configure(language="de")
    outlook = await game.ask(asks.Foresee("ann", "orc", goal="pinned"), "ann", "orc")
    assert (outlook.best_move, "Fixiert" in outlook.goal_labels) == ("Packen", True)


def run(*arguments):
    return CliRunner().invoke(commands, [*map(str, arguments)], catch_exceptions=False)


def typed_in(*files):
    """Names, titles and reasons are the file's own words."""
    text = " ".join(file.read_text(encoding="utf-8") for file in files)
    own = re.findall(
        r'\b(?:title|name|side|part|\w*reason) = "(.*)"|^\[creatures\.(.*)|^(\w+) = \{',
        text,
        re.M,
    )
    return set(re.findall("[A-Za-z]+", str(own).lower()))


def test_no_bout_is_played_in_english(pseudo):
    for file in sorted((ROOT / "tests/bouts").glob("*.toml")):
        played = run("play", file, "--seed", 1, "--language", pseudo)
        assert (played.exit_code, english_in(played.stdout, typed_in(file))) == (0, set()), file


@pytest.mark.parametrize(
    "command",
    [
        "odds matchup.toml --who mystic --target gnoll --goal pinned --rounds 2",
        "trial take-an-ogre-alive.toml --runs 20 --seed 1",
    ],
)
def test_odds_and_trials_are_not_in_english(pseudo, command):
    name, file, *options = command.split()
    file = ROOT / "docs/examples" / file
    shown = run(name, file, *options, "--language", pseudo)
    own = typed_in(file) | {"capture", "fight"}  # Tactics are shown as bout files name them.
    assert (shown.exit_code, english_in(shown.stdout, own)) == (0, set()), shown.output
