"""The module's copy of the engine's tables and of the catalogues.

Foundry registers settings and statuses before any bridge is connected, so it cannot ask for them.
"""

import json
import re
from functools import reduce
from pathlib import Path
from typing import Any, get_args

from babel import Locale

from bridge.text.rule_labels import rule_labels
from bridge.translate import ENGLISH, languages, speaking, usable_messages
from engine import (
    CONDITIONS,
    DEFAULT_RULESET,
    EDITIONS,
    ROPES,
    RULESETS,
    Field,
    Intent,
    Item,
    MoveName,
    Options,
    described_fields,
)

FOLDER = Path(__file__).parents[2] / "foundry-module"
MANIFEST = FOLDER / "module.json"


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _option(option: Field) -> dict[str, Any]:
    about = option.about
    spec = {"default": option.default}
    if about.choices:
        spec["choices"] = list(about.choices)
    if about.ruleset:
        spec["ruleset"] = about.ruleset
    if about.low < about.high:
        spec |= {"low": about.low, "high": about.high}
    return spec


def _export(name: str, kind: str, value: object) -> str:
    return f"\n/** @type {{{kind}}} */\n// prettier-ignore\nexport const {name} = {_json(value)};\n"


def _rules_script() -> str:
    ruleset = {"default": DEFAULT_RULESET, "choices": list(RULESETS)}
    groups = ["", *RULESETS]
    grouped = sorted(described_fields(Options), key=lambda o: groups.index(o.about.ruleset or ""))
    options = {option.name: _option(option) for option in grouped}
    conditions = {
        name: {flag: value for flag, value in vars(rule).items() if isinstance(value, bool)}
        | {"rope": name in ROPES.values()}
        for name, rule in CONDITIONS.items()
    }
    return (
        "// Generated from the engine by scripts/schema.py. The labels are in lang/rules.*.json.\n"
        + _export("RULESET", "SettingSpec", ruleset)
        + _export("OPTIONS", "Record<string, SettingSpec>", options)
        + _export("EDITIONS", "string[]", list(EDITIONS))
        + _export("MOVES", "string[]", get_args(MoveName))
        + _export("ITEMS", "string[]", get_args(Item))
        + _export("INTENTS", "string[]", get_args(Intent))
        + _export("CONDITIONS", "Record<Condition, Record<string, boolean>>", conditions)
    )


def _rule_labels(language: str) -> str:
    with speaking(language):
        return _json({"GRAPPLE": rule_labels()}) + "\n"


def _own_strings(language: str) -> str:
    """The catalogue's entries from lang/en.json, each under the key that is its context."""
    strings: dict[str, Any] = {}
    for message in usable_messages(language):
        if message.context:
            *groups, name = message.context.split(".")
            group = reduce(lambda outer, key: outer.setdefault(key, {}), groups, strings)
            group[name] = message.string
    return _json(strings) + "\n"


def _manifest() -> str:
    """The manifest as it is, but for its list of languages."""
    entries = [
        {"lang": code, "name": Locale.parse(code, sep="-").display_name, "path": f"lang/{file}"}
        for code in languages()
        for file in (f"{code}.json", f"rules.{code}.json")
    ]
    rows = ",\n".join(f"    {{ {json.dumps(each, ensure_ascii=False)[1:-1]} }}" for each in entries)
    text = MANIFEST.read_text(encoding="utf-8")
    return re.sub(r'"languages": \[[^]]*]', f'"languages": [\n{rows}\n  ]', text)


def files() -> dict[Path, str]:
    """Each generated file, and the text that it should have."""
    wanted = {FOLDER / "scripts/portable/rules.js": _rules_script(), MANIFEST: _manifest()}
    for code in languages():
        wanted[FOLDER / f"lang/rules.{code}.json"] = _rule_labels(code)
        if code != ENGLISH:
            wanted[FOLDER / f"lang/{code}.json"] = _own_strings(code)
    return wanted


def write() -> None:
    for file, text in files().items():
        file.write_text(text, encoding="utf-8", newline="\n")
