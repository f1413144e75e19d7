"""The catalogues that we ship, and the command that keeps them."""

import json
import shutil

import pytest
from babel.messages.pofile import read_po, write_po
from click.testing import CliRunner

from bridge.translate import ENGLISH, _, forms, languages, ngettext, speaking
from schemas import catalogue, module
from tests.language.conftest import forget_catalogues


@pytest.mark.parametrize("code", sorted(set(languages()) - {ENGLISH}))
def test_a_catalogue_has_every_string_with_its_placeholders(english, code):
    current = catalogue.updated(code, english)
    assert catalogue.faults(current) == [], "Run scripts/translate.py, and translate these."
    is_current = catalogue.file_of(code).read_text(encoding="utf-8") == current
    assert is_current, "Run scripts/translate.py."


@pytest.mark.parametrize(
    ("tag", "word"), [("de", "Packen"), ("DE_at", "Packen"), ("den", "Grab"), ("", "Grab")]
)
def test_a_tag_finds_its_nearest_language(tag, word):
    with speaking(tag):
        assert _("Grab") == word


@pytest.fixture
def translate(locale, english, tmp_path, monkeypatch):
    """Runs scripts/translate.py on a copy of the module."""
    copy = tmp_path / "module"
    shutil.copytree(module.FOLDER, copy, ignore=shutil.ignore_patterns("node_modules"))
    monkeypatch.setattr(module, "FOLDER", copy)
    monkeypatch.setattr(module, "MANIFEST", copy / "module.json")
    monkeypatch.setattr(catalogue, "english", lambda: english)

    def run(*arguments):
        forget_catalogues()
        return CliRunner().invoke(catalogue.main, arguments, catch_exceptions=False)

    return run


def fill_in(code, translations):
    with catalogue.file_of(code).open("rb") as file:
        messages = read_po(file)
    for message in messages:
        key = message.context or forms(message.id)[0]
        message.string = translations.get(key, message.string)
    with catalogue.file_of(code).open("wb") as file:
        write_po(file, messages)


def in_module(path):
    return json.loads((module.FOLDER / path).read_bytes())


def test_a_new_language_needs_only_its_catalogue(translate):
    assert "untranslated: Grabbed\n" in translate("PL").stdout
    rounds = ["{count} runda", "{count} rundy", "{count} rund"]
    fill_in(
        "pl", {"Grabbed": "Schwytany", "GRAPPLE.panel.title": "Zapasy", "{count} round": rounds}
    )
    left = translate()

    assert left.exit_code == 1
    assert "untranslated: Grabbed\n" not in left.stdout
    listed = [each for each in in_module("module.json")["languages"] if each["lang"] == "pl"]
    own, rules = (in_module(each["path"])["GRAPPLE"] for each in listed)
    assert own == {"panel": {"title": "Zapasy"}}
    assert (rules["condition"]["grabbed"], rules["condition"]["dead"]) == ("Schwytany", "Dead")
    with speaking("pl"):
        assert [ngettext("{count} round", "{count} rounds", n) for n in (1, 22, 5)] == rounds


@pytest.mark.parametrize("wrong", ["{qui} meurt.", "Il meurt.", "{who} meurt {", "{who:d} meurt."])
def test_a_wrong_placeholder_is_listed_and_shown_in_english(translate, wrong):
    translate("fr")
    fill_in("fr", {"{who} dies.": wrong})
    assert "differ from the English: {who} dies.\n" in translate().stdout
    with speaking("fr"):
        assert _("{who} dies.") == "{who} dies."


def test_reworded_english_keeps_its_old_translation_for_checking(translate):
    old = 'msgctxt "GRAPPLE.panel.title"\nmsgid "Grappler"\nmsgstr "Lutte"\n'
    catalogue.file_of("fr").write_text(old, encoding="utf-8")
    assert "fuzzy (check it, then delete the word fuzzy): Grapple\n" in translate().stdout
    assert '"Lutte"' in catalogue.file_of("fr").read_text(encoding="utf-8")
    assert in_module("lang/fr.json") == {}


def test_an_unknown_language_or_a_broken_file_is_refused_and_nothing_is_lost(translate, locale):
    assert '"../x" is no language' in translate("../x").stderr
    assert list(locale.iterdir()) == []
    broken = 'msgid "Grab"\nSaisir\n'
    catalogue.file_of("fr").write_text(broken, encoding="utf-8")
    assert "fr.po, which cannot be read" in translate().stderr
    assert catalogue.file_of("fr").read_text(encoding="utf-8") == broken
