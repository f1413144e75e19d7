"""Bout files as DMs type them in Notepad."""

import json
import re
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bridge.bouts.file import read_bout
from bridge.inputs.text_file import MAX_FILE_BYTES
from tests.bridge.bouts.samples import BRAWL, HOLD, PAIR, retyped


@pytest.fixture
def read(tmp_path):
    def read(bout, encoding="utf-8"):
        path = tmp_path / "bout.toml"
        path.write_bytes(bout.encode(encoding))
        return read_bout(path)

    return read


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_reads_alike(read, encoding, newline):
    assert read(BRAWL.replace("\n", newline), encoding) == read(BRAWL)


@pytest.mark.parametrize(
    ("code_page", "name"),
    [("cp1250", "Łukasz"), ("cp1251", "Жук"), ("cp1252", "Zoë"), ("cp932", "龍")],
)
def test_notepads_ansi_is_this_computers_code_page(read, monkeypatch, code_page, name):
    monkeypatch.setattr("locale.getencoding", lambda: code_page)
    bout = f'title = "{name}"\n{PAIR}'
    for encoding in code_page, "utf-8", "utf-16":
        assert read(bout, encoding).title == name


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"davidson"', '"Davidson"'),
        ('"step"', '" STEP "'),
        ('"take_down"', '"take down"'),
        ('"take_down"', '"Take-Down"'),
        ('"next_round"', '"Next round"'),
        ('"grand_master"', '"Grandmaster"'),
        ('position = "pummelled"', 'position = "pummeled"'),
        ('"prone", "pummelled", "taken_down"', '"Taken down", "Pummeled", "prone"'),
        ('"1d8+1"', '"1D8 + 1"'),
        ('"1d4"', '"d4"'),
        ('who = "zoë"', 'who = "ZOË"'),
        ('who = "zoë"', unicodedata.normalize("NFD", 'who = "zoë"')),
        ("shield = true", "shield = True # he's got one"),
        ("shield = true", 'Shield = "yes"'),
        ("thac0 = 17", 'THAC0 =\N{NO-BREAK SPACE}"17"'),
        ("hp = 10", "hp = 10.0"),
    ],
)
def test_a_loosely_typed_value_reads_as_the_clean_form(read, clean, typed):
    assert read(retyped(BRAWL, clean, typed)) == read(BRAWL)


def test_a_key_with_an_accent_needs_no_quotes(read):
    bare = retyped(retyped(BRAWL, 'creatures."zoë"', "creatures.zoë"), 't."zoë"', "t.zoë")
    assert read(retyped(bare, "{ orc =", "{ zoë = [], orc =")).opening == read(BRAWL).opening


def test_text_in_quotes_is_left_as_typed(read):
    assert read('title = "A \\" = True, zoë = 1"\n' + PAIR).title == 'A " = True, zoë = 1'
    assert read("title = '''\nZoë = True'''\n" + PAIR).title == "Zoë = True"


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("title", "titel", '"titel" is not a known field. Did you mean "title"?'),
        ("hp = 10", "hp = 10\nstrenght = 9", 'creatures.orc: "strenght" .* mean "strength"'),
        ('"take_down"', '"tkae down"', 'step 2: move: "tkae down" .* mean "take_down"'),
        ("refused", "refuse", 'step 2: "refuse" .* mean "refused"'),
        ("defender_twenty", "defenders_20", 'options: .* mean "defender_twenty"'),
        ("position", "postion", 'hold 1: "postion" .* mean "position"'),
        ('who = "orc"', 'who = "ork"', 'step 1: who: "ork" .* mean "orc"'),
        ("{ orc", "{ ork", 'step 1: dice: "ork" .* mean "orc"'),
        ("orc.conditions", "orc.condition", 'step 1: expect: orc: .* mean "conditions"'),
        ('"prone"', '"porne"', 'step 1: expect: orc: conditions: .* mean "prone"'),
        ('"davidson"', '"xyz"', "rules: .* Use one of: davidson, condordm."),
        ('rules = "davidson"', "", '"rules" is missing'),
        ("hp = 10", "", 'creatures.orc: "hp" is missing'),
        ("hp = 10", "hp = 10\nHP = 11", 'creatures.orc: "hp" is given twice'),
        ("hp = 10", "hp = true", "creatures.orc: hp: true will not do. Write a whole number"),
        ("hp = 10", "hp = 10\nattacks = 21", "attacks: 21 .* up to 20"),
        ("hp = 10", 'hp = 10\nstrength = "18/50"', 'only edition "2e"'),
        ("thac0 = 19", "attack_bonus = 1", 'Write "thac0" instead'),
        ('"1d8+1"', '"999999999d6"', "creatures.orc: weapon: .* 1 to 100 dice of 1 to 1000 sides"),
        ('weapon = "1d8+1"', "natural_weapon = true", "a natural weapon needs dice"),
        ("shield = true", "shield = true\ntwo_handed = true", "need three hands"),
        ("hp = 20", "hp = 20\nshield = true", "hold 1: zoë has too few hands free"),
        ("[[steps]]", '[[holds]]\nholder = "zoë"\ntarget = "orc"\n[[steps]]', "hold 2: .* twice"),
        ('who = "orc"', "", 'step 1: "who" is missing'),
        ('"next_round"', '"next_round"\nwho = "orc"', 'step 3: next_round has no "who"'),
        ("[20, 8]", "[0]", "step 1: dice: orc: 0 will not do"),
        ('"davidson"', "davidson", "line 2.* text in quotes"),
        ('"davidson"', "“davidson”", "line 2.* straight quotes"),
        ("hp = 10", 'sheet = "C:\\Users\\orc.json"', "Write paths with /"),
        ("title", "```toml\ntitle", "line 1.* backticks"),
        ("hp = 10", 'sheet = "orc.json"', "creatures.orc: sheet: orc.json: there is no such file"),
    ],
)
def test_a_mistake_is_refused_with_the_file_the_place_and_the_cure(command, clean, typed, message):
    result = command("play", retyped(BRAWL, clean, typed))
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.search(f"bout.toml: .*{message}", result.stderr)


def crowd(creatures, steps):
    lines = [f"creatures.c{n} = {{ thac0 = 19, ac = 9, hp = 4 }}\n" for n in range(creatures)]
    return 'rules = "davidson"\n' + "".join(lines) + '[[steps]]\nmove = "next_round"\n' * steps


def test_dots_and_brackets_in_text_are_no_nesting(read):
    noise = "." * 40 + "[" * 40
    assert read(f'# {noise}\ntitle = "{noise}"\n{PAIR}').title == noise


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"\x81\x8d\xff", "is not text"),
        (lambda: b" " * (MAX_FILE_BYTES + 1), "is larger than 16 MB"),
        (lambda: "a = " + "[" * 5000, "is nested more than 16 deep"),
        (lambda: "a" + '."b" .c' * 10_000 + " = 1", "is nested more than 16 deep"),
        (lambda: "a = [" + "1," * 100_000 + "]", "more than 100000 names and values"),
        (lambda: crowd(1001, steps=0), "more than 1000 creatures"),
        (lambda: crowd(1000, steps=201), "more than 200 steps"),
        (lambda: "a = " + "9" * 5000, "a number is too long|not a known field"),
    ],
    ids=["binary", "huge", "deep", "dotted", "wide", "crowded", "long", "long number"],
)
def test_what_is_no_bout_is_refused(command, content, message):
    result = command("play", content())
    assert result.exit_code == 2
    assert re.search(message, result.stderr)


def test_each_ruleset_has_its_usual_edition(read):
    assert read(PAIR).edition == "classic"
    assert read(retyped(PAIR, "davidson", "condordm")).edition == "2e"


def test_an_opening_hold_has_two_hands_and_floors_both_if_on_the_ground(read):
    fight = read(HOLD + 'position = "pinned"').opening
    assert (fight.grips()[0].hands, fight["brand"].prone, fight["orc"].prone) == (2, True, True)


def test_a_sheet_fills_in_the_fields_and_those_beside_it_win(read, tmp_path):
    system = {"hp": {"value": 14, "max": 14}, "ac": {"value": 5}}
    actor = {"name": "Grub", "type": "monster", "system": system, "_stats": {"systemId": "ose"}}
    (tmp_path / "actors").mkdir()
    (tmp_path / "actors" / "grub.json").write_text(json.dumps(actor))
    bout = read(PAIR + "[creatures.grub]\nsheet = 'actors\\grub.json'\nstrength = 18")
    grub = bout.opening["grub"]
    assert (bout.audience.name("grub"), grub.hp, grub.creature.strength_hit) == ("Grub", 14, 3)


LINES = BRAWL.splitlines()
VALUES = st.one_of(
    st.text(max_size=8).map(json.dumps),
    st.integers().map(str),
    st.sampled_from(["nan", "inf", "1.5", "[]", "[[]]", "[{}]", "{}", "true", "1979-05-27", '""']),
    st.sampled_from([line.partition("=")[2] for line in LINES if "=" in line]),
)
NAMES = st.sampled_from(
    [line.partition("=")[0] for line in LINES if "=" in line]
    + ["sheet", "edition", "strength", "attacks", "hands", "part", "item", "intent", "steps"]
)


@st.composite
def mangled(draw):
    lines = LINES.copy()
    for at in draw(st.lists(st.integers(0, len(lines) - 1), min_size=1, max_size=2)):
        name = st.just(lines[at].partition("=")[0]) | NAMES
        assignment = st.builds("{} = {}".format, name, VALUES)
        lines[at] = draw(st.one_of(assignment, st.sampled_from(LINES), st.text(max_size=8)))
    return "\n".join(lines)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=400,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(bout=mangled() | mangled().map(lambda text: text.encode("utf-16")[:-1]) | st.binary())
def test_any_file_is_played_or_refused_by_name(command, bout):
    result = command("play", bout, "--json", "--seed", "1")
    line = json.loads(result.stdout)
    assert "bout.toml: " in line["error"] if result.exit_code == 2 else "steps" in line
