import re
from io import StringIO
from string import ascii_letters

import pytest
from babel.messages.pofile import read_po, write_po

from bridge import translate
from schemas import catalogue
from tests.bridge.conftest import bridge, game  # noqa: F401

WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}


def widened(template):
    """In full-width letters, so that any ordinary letter in a sentence is not the catalogue's."""
    pieces = re.split(r"(\{[^}]*\})", template)
    return "".join(each if each.startswith("{") else each.translate(WIDE) for each in pieces)


@pytest.fixture(scope="session")
def english():
    return catalogue.english()


@pytest.fixture
def locale(tmp_path, monkeypatch):
    """An empty folder, in place of the catalogues that we ship."""
    folder = tmp_path / "locale"
    folder.mkdir()
    monkeypatch.setattr(translate, "LOCALE", folder)
    forget_catalogues()
    yield folder
    forget_catalogues()


def forget_catalogues():
    translate.languages.cache_clear()
    translate._catalogue.cache_clear()


@pytest.fixture
def pseudo(locale, english):
    """The code of a language that has just what a translator would be given."""
    wide = read_po(StringIO(catalogue.updated("eo", english)))
    for message in wide:
        message.string = (
            tuple(map(widened, message.id)) if message.pluralizable else widened(message.id)
        )
    with (locale / "eo.po").open("wb") as file:
        write_po(file, wide)
    return "eo"
