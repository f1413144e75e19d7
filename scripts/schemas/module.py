"""The module's copy of the engine's tables.

Foundry registers settings and statuses before any bridge is connected, so it cannot ask for them.
"""

import json
from pathlib import Path
from typing import Any, get_args

from bridge.text.rule_labels import rule_labels
from bridge.translate import languages, speaking
from engine import CONDITIONS, DEFAULT_RULESET, RULESETS, Field, MoveName, Options, described_fields

FOLDER = Path(__file__).parents[2] / "foundry-module"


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
    options = {option.name: _option(option) for option in described_fields(Options)}
    conditions = {
        name: {flag: value for flag, value in vars(rule).items() if isinstance(value, bool)}
        for name, rule in CONDITIONS.items()
    }
    return (
        "// Generated from the engine by scripts/schema.py. The labels are in lang/rules.*.json.\n"
        + _export("RULESET", "SettingSpec", ruleset)
        + _export("OPTIONS", "Record<string, SettingSpec>", options)
        + _export("MOVES", "string[]", get_args(MoveName))
        + _export("CONDITIONS", "Record<Condition, Record<string, boolean>>", conditions)
    )


def _language_file(language: str) -> str:
    with speaking(language):
        return _json({"GRAPPLE": rule_labels()}) + "\n"


def files() -> dict[Path, str]:
    """Each generated file, and the text that it should have."""
    return {FOLDER / "scripts/core/rules.js": _rules_script()} | {
        FOLDER / f"lang/rules.{language}.json": _language_file(language) for language in languages()
    }
