"""No sentence in the source skips the catalogue. ESLint checks the same of the scripts."""

import ast
import re
from html.parser import HTMLParser

from schemas import catalogue

ROOT = catalogue.ROOT
IN_PLAY = (
    "engine/",
    *(f"bridge/{each}/" for each in ("bouts", "game", "inputs", "sheets", "text")),
)
SENTENCE = re.compile(r"\b[A-Z][a-z]+ [a-z]{2,}|\b[a-z]+ [a-z]{2,} [a-z]+")
PATTERN = re.compile(r"[|\\]|\(\?| extra attacks|^Ranged attack with ")
"""What is looked for on sheets, and never shown."""


def trees(*folders):
    for file in catalogue.sources():
        name = file.relative_to(ROOT).as_posix()
        if name.startswith(folders):
            yield name, ast.parse(file.read_bytes())


def unmarked(node):
    """Docstrings and the messages of our own bugs are for developers."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.Raise(ast.Call(ast.Name("ValueError"))):
            return
        case ast.Call(ast.Name("_" | "N_" | "ngettext"), [ast.Constant(), *_]):
            return
        case ast.Constant(str(text)) if SENTENCE.search(text) and not PATTERN.search(text):
            yield text
    for child in ast.iter_child_nodes(node):
        yield from unmarked(child)


def test_every_sentence_in_play_is_marked():
    assert [(name, text) for name, tree in trees(*IN_PLAY) for text in unmarked(tree)] == []


def is_tampered_with(node):
    match node:
        case ast.Call(ast.Name("_" | "N_" | "ngettext"), [first, *_]):
            is_filled = isinstance(first, ast.Call) and getattr(first.func, "attr", "") == "format"
            return is_filled or isinstance(first, ast.JoinedStr | ast.BinOp)
        case ast.Attribute(ast.Call(ast.Name("_")), "lower" | "upper" | "title" | "capitalize"):
            return True
    return False


def test_no_template_is_pieced_together_or_has_its_case_changed():
    nodes = [(name, node) for name, tree in trees("") for node in ast.walk(tree)]
    assert [(name, ast.unparse(node)) for name, node in nodes if is_tampered_with(node)] == []


def test_every_key_that_a_script_names_has_its_english():
    folders = ROOT / "foundry-module/scripts", ROOT / "bridge/practice"
    files = [
        file for each in folders for file in each.rglob("*") if file.suffix in (".js", ".html")
    ]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r'(?:\bt\(\s*|data-(?:text|label|title)=)"([\w.]+)"', text))
    assert "panel.open" in named
    assert {f"GRAPPLE.{key}" for key in named} - catalogue.module_strings().keys() == set()


class Words(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found = set()
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("alt", "aria-label", "placeholder", "title"):
                self.handle_data(value)

    def handle_data(self, data):
        self.found.update(re.findall("[A-Za-z]+", data))


def test_the_practice_page_has_no_words_but_our_name():
    page = (ROOT / "bridge/practice/index.html").read_text(encoding="utf-8")
    assert Words(page).found == {"Grapple", "Bridge"}
