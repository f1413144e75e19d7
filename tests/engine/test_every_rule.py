"""No rule and no option goes without a test of its own, or without its place in the manual."""

import ast
import re
from pathlib import Path

from engine.model.options import Options

HERE = Path(__file__).parent
TESTS = {
    node.name: node
    for path in HERE.glob("test_*.py")
    for node in ast.parse(path.read_text("utf-8")).body
    if isinstance(node, ast.FunctionDef)
}
MANUAL = (HERE.parents[1] / "docs" / "rules.md").read_text("utf-8")
BOUTS = {path.stem: path.read_text("utf-8") for path in (HERE.parent / "bouts").glob("*.toml")}
BOOKS = {"B": 10, "D": 22, "C": 10, "P": 6, "N": 7, "F": 4}
RULES = [f"{book}{n + 1}" for book, count in BOOKS.items() for n in range(count)]


def checks_of(name):
    """Return the source of each test and bout that is named after it and expects something."""
    bout = f"{name[0].lower()}{name[1:]:0>2}-" if name in RULES else name.replace("_", "-")
    return [
        ast.unparse(test.body)
        for title, test in TESTS.items()
        if title.startswith(f"test_{name.lower()}_")
        if any(isinstance(node, ast.Assert) for node in ast.walk(test))
    ] + [text for stem, text in BOUTS.items() if bout in stem and re.search("expect|refused", text)]


def test_each_rule_has_a_check_named_after_it():
    assert [rule for rule in RULES if not checks_of(rule)] == []


def test_each_option_has_a_check_that_sets_it():
    names = Options.__struct_fields__
    assert [name for name in names if not any(name in each for each in checks_of(name))] == []


def test_the_manual_gives_every_rule_in_order_and_every_option():
    assert re.findall(r"^\| \*\*([A-Z]\d+)\*\*", MANUAL, re.MULTILINE) == RULES
    assert [name for name in Options.__struct_fields__ if f"| `{name}` |" not in MANUAL] == []
