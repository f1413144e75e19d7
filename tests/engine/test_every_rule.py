"""No rule and no option goes without a test of its own, or without its place in the manual."""

import re
from pathlib import Path

from engine.model.options import Options

HERE = Path(__file__).parent
TESTS = "".join(path.read_text("utf-8") for path in HERE.glob("test_*.py"))
MANUAL = (HERE.parents[1] / "docs" / "rules.md").read_text("utf-8")
BOUTS = " ".join(path.stem for path in (HERE.parent / "bouts").glob("*.toml"))
BOOKS = {"B": 10, "D": 22, "C": 10, "P": 6, "N": 7, "F": 4}
RULES = [f"{book}{n + 1}" for book, count in BOOKS.items() for n in range(count)]


def has_a_test(name):
    bout = f"{name[0].lower()}{name[1:]:0>2}-" if name in RULES else name.replace("_", "-")
    return f"\ndef test_{name.lower()}_" in TESTS or bout in BOUTS


def test_a_test_is_named_after_each():
    names = [*RULES, *Options.__struct_fields__]
    assert [name for name in names if not has_a_test(name)] == []


def test_the_manual_gives_every_rule_in_order_and_every_option():
    assert re.findall(r"^\| \*\*([A-Z]\d+)\*\*", MANUAL, re.MULTILINE) == RULES
    assert [name for name in Options.__struct_fields__ if f"| `{name}` |" not in MANUAL] == []
