"""Reads a bout file into the fight that it opens with, and its steps."""

import re
import tomllib
from collections import Counter
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

import engine
from bridge.bouts.creatures import Entrant, doubts_about, read_entrant, stats_of, wrestler_of
from bridge.bouts.opening import open_fight
from bridge.bouts.steps import Step, step_reader
from bridge.inputs import readers
from bridge.inputs.creature_fields import Stats
from bridge.inputs.option_readers import readers_of
from bridge.inputs.readers import InputError
from bridge.inputs.text_file import read_text
from bridge.text.audience import Audience, Visibility
from bridge.translate import _
from engine import (
    EDITIONS,
    N_,
    EditionName,
    Fight,
    Options,
    RulesetName,
    Sides,
    Tactic,
)

MAX_NESTING = 16
MAX_VALUES = 100_000
MAX_CREATURES = 1000
MAX_CREATURE_STEPS = 200_000
"""Creatures times steps, since each step keeps the state of every creature."""


def _sections(name: str, value: object) -> list[object]:
    if not isinstance(value, list):
        raise InputError(_("start each one with [[{name}]], in double brackets.").format(name=name))
    return value


_OPTIONS = readers_of(Options)
_TOP_LEVEL: dict[str, readers.Reader] = {
    "title": readers.text,
    "rules": readers.choice(engine.RULESETS, N_("{value} is not a known ruleset.")),
    "edition": readers.choice(EDITIONS, N_("{value} is not a known edition.")),
    "options": lambda value: Options(
        **readers.fields(value, _OPTIONS, N_("{value} is not a known option."))
    ),
    "creatures": readers.table,
    "holds": partial(_sections, "holds"),
    "clutches": partial(_sections, "clutches"),
    "teams": partial(_sections, "teams"),
    "round": readers.whole_number(1, 9999),
    "steps": partial(_sections, "steps"),
}

_COMMENT_OR_STRING = r"""#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?"""
_BARE_WORD = re.compile(_COMMENT_OR_STRING + r"|(= *)?([\w-]+)")  # The first only to skip them.


class Bout(Struct, frozen=True):
    title: str
    edition: EditionName
    audience: Audience
    opening: Fight
    first_round: int
    steps: list[Step]
    doubts: list[str]
    """Warnings about the creatures, each with its location in the file."""
    written: dict[str, Stats]
    """Each creature's fields, as the file has them."""

    def sides(self) -> Sides:
        """Return the two sides of a trial. Raises InputError unless everyone is on one of them."""
        sides: dict[str, dict[str, Tactic]] = {}
        spellings: dict[str, str] = {}
        for key, fields in self.written.items():
            if "side" not in fields:
                missing = _('"side" is missing. For a trial, add side = "party", or the like.')
                raise InputError(missing).at(f"creatures.{key}")
            side = spellings.setdefault(fields["side"].casefold(), fields["side"])
            sides.setdefault(side, {})[key] = fields.get("tactic", "fight")
        if len(sides) != 2:
            named = ", ".join(map(readers.quoted, sides))
            uneven = _('a trial needs two sides, and this has {count}: {named}. Change a "side".')
            raise InputError(uneven.format(count=len(sides), named=named))
        return sides


def _toml_cure(line: str) -> str:
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return _('Use straight quotes ("), not curly ones.')
    if line.startswith("```"):
        return _("Take out the lines of backticks around the bout.")
    if "\\" in line:
        return _("Write paths with / in place of \\.")
    return _("Write name = value, with text in quotes, and give each name once.")


def _mend_word(match: re.Match[str]) -> str:
    equals, word = match.groups()
    if equals:
        return match[0].lower() if word.lower() in ("true", "false") else match[0]
    return f'"{word}"' if word and not word.isascii() else match[0]


def _forgive(text: str) -> str:
    """Mend what TOML refuses and nobody can mistake: True, [creatures.zoë], no-break spaces."""
    return _BARE_WORD.sub(_mend_word, normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " "))


def _check_shape(text: str) -> None:
    """Refuse what TOML's parser would spend minutes or gigabytes on, such as a long dotted key."""
    signs = re.sub(r"[^][{}.,=\n]+", "", re.sub(_COMMENT_OR_STRING, "", text))
    if len(signs) - signs.count("\n") > MAX_VALUES:
        problem = _("has more than {most} names and values. Split it into several bouts.")
        raise InputError(problem.format(most=MAX_VALUES))
    depths = accumulate((sign in "[{") - (sign in "]}") for sign in signs.replace("\n", ""))
    if "." * MAX_NESTING in signs or max(depths, default=0) > MAX_NESTING:
        problem = _("is nested more than {most} deep. Take out the extra dots or brackets.")
        raise InputError(problem.format(most=MAX_NESTING))


def _check_size(creatures: int, steps: int) -> None:
    if creatures > MAX_CREATURES:
        problem = _("has more than {most} creatures. Split it into several bouts.")
        raise InputError(problem.format(most=MAX_CREATURES))
    if creatures * steps > MAX_CREATURE_STEPS:
        problem = _("has more than {most} steps, the most for so many creatures. Take some out.")
        raise InputError(problem.format(most=MAX_CREATURE_STEPS // creatures))


def _parse(text: str) -> dict[str, Any]:
    _check_shape(text)
    try:
        document = tomllib.loads(_forgive(text))
        repr(document)  # A hexadecimal number can be too long for any message to quote.
    except ValueError as error:
        lines = text.split("\n")
        number = re.search(r"line (\d+)", str(error))
        line = lines[int(number[1]) - 1] if number else lines[-1]
        cause = error if isinstance(error, tomllib.TOMLDecodeError) else _("a number is too long")
        invalid = _("is not valid TOML: {cause}.").format(cause=cause)
        raise InputError(" ".join([invalid, _toml_cure(line)])) from None
    return document


def _usual_edition(ruleset: RulesetName, entrants: dict[str, Entrant]) -> EditionName:
    """Return the ruleset's own edition, or that of the first sheet with ascending AC."""
    sheets = [entrant.sheet for entrant in entrants.values() if entrant.sheet]
    ascending = [sheet.edition for sheet in sheets if EDITIONS[sheet.edition].ascending]
    return ascending[0] if ascending else engine.RULESETS[ruleset].edition


def _audience(names: dict[str, str], entrants: dict[str, Entrant], fight: Fight) -> Audience:
    """Return the DM's audience. Creatures that share a name are told apart by their keys."""
    uses = Counter(names.values())
    roles = {}
    for key, name in names.items():
        sheet = entrants[key].sheet
        roles[key] = Visibility(
            f"{name} ({key})" if uses[name] > 1 else name,
            attack=sheet.attack_name if sheet else "",
            is_beast=fight[key].creature.natural_weapon and not (sheet and sheet.is_character),
        )
    return Audience(roles, for_dm=True)


def read_bout(path: Path) -> Bout:
    """Read and check a whole bout. An InputError says where in the file, but not which file."""
    top = readers.fields(_parse(read_text(path)), _TOP_LEVEL)
    readers.require(top, "rules", "creatures")
    _check_size(len(top["creatures"]), len(top.get("steps", ())))
    entrants = {
        key: readers.read_at(f"creatures.{key}", partial(read_entrant, folder=path.parent), value)
        for key, value in top["creatures"].items()
    }
    if "" in entrants:
        raise InputError(_("creatures: a creature has no key. Name it, as in [creatures.brand]."))
    edition = top.get("edition") or _usual_edition(top["rules"], entrants)
    names, wrestlers, doubts = {}, {}, []
    for key, entrant in entrants.items():
        try:
            full = stats_of(entrant, edition)
            wrestlers[key] = wrestler_of(full, edition)
        except InputError as error:
            raise error.at(f"creatures.{key}") from None
        names[key] = full.get("name", key)
        doubts += [
            _("{place}: warning: {warning}").format(place=f"creatures.{key}", warning=doubt)
            for doubt in doubts_about(entrant, full)
        ]

    fight = Fight(top["rules"], top.get("options", Options()), wrestlers)
    audience = _audience(names, entrants, fight)
    first_round = top.get("round", 1)
    written = {key: entrant.written for key, entrant in entrants.items()}
    fight = open_fight(replace(fight, even_round=first_round % 2 == 0), audience, top, written)

    read_step = step_reader(wrestlers, fight.ruleset)
    steps = [
        readers.read_at(_("step {number}").format(number=number), read_step, step)
        for number, step in enumerate(top.get("steps", []), 1)
    ]
    title = top.get("title", path.name)
    return Bout(title, edition, audience, fight, first_round, steps, doubts, written)
