"""Recipes, which tell the module how a game system's attacks and spells look in chat."""

from typing import Literal

from msgspec import Struct

Fact = Literal[
    "face", "total", "thac0", "ac", "hit", "hit_mark", "miss_mark", "damage", "formula",
    "missile", "throwable", "magic", "doubled", "unarmed",
]  # fmt: skip
"""The facts that a recipe can read.

`ac` and `hit` ("true" or "false") have a value for each target. For the two marks and the last
five, it only matters whether anything is found. `formula` is the damage still to be rolled, with
every bonus.
"""


class Probe(Struct, frozen=True, omit_defaults=True):
    """A query that finds a list of texts in a message, its actor or its item."""

    path: str
    """A dotted path from `message`, `actor` or `item`. A `*` stands for each entry of a list."""
    selector: str = ""
    """A CSS selector. If given, the path leads to HTML, in which it finds elements."""
    attribute: str = ""
    """The attribute to take of each element, instead of its text."""
    pattern: str = ""
    """A regular expression that must be found. Its first group, if it has one, is what is kept."""


class Recipe(Struct, frozen=True, omit_defaults=True):
    """One shape of message. The first recipe that fits a message is the one to follow."""

    when: tuple[Probe, ...]
    """The probes of `message` that must all find something for the recipe to fit."""
    item: Probe
    """The id, UUID or name of the item that is used."""
    spell: bool = False
    item_type: str = ""
    """If given, the item must be of this type."""
    attacker: Probe | None = None
    """A token's or an actor's UUID, where the message has no speaker."""
    targets: Probe | None = None
    """Tokens' or actors' UUIDs."""
    facts: dict[Fact, Probe] = {}
    ascending: tuple[str, bool | str] | None = None
    """The system's setting, and its value, under which the total takes the place of `thac0`."""
    message_for_each_target: bool = False
    twenty_doubles_dice: bool = False


def markup(selector: str, attribute: str = "", pattern: str = "") -> Probe:
    return Probe("message.content", selector, attribute, pattern)


def equals(path: str, value: str) -> Probe:
    return Probe(path, pattern=f"^(?:{value})$")


# The first term's total is the die that counts, with advantage or without.
ROLL: dict[Fact, Probe] = {
    "face": Probe("message.rolls.0.terms.0.total"),
    "total": Probe("message.rolls.0.total"),
}
THAC0 = Probe("actor.system.thac0.value")
