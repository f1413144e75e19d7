"""The names of rulesets, options and conditions, in the shape of a Foundry language file."""

from typing import Any

from bridge.text.phrases import explain
from bridge.translate import _
from engine import CONDITIONS, RULESETS, Field, Options, described_fields

_OPTIONS = {option.name: option for option in described_fields(Options)}


def option_name(name: str) -> str:
    return explain(_OPTIONS[name].about.label, Options())


def _setting(option: Field) -> dict[str, Any]:
    about, usual = option.about, Options()
    hint = explain(about.hint, usual)
    if about.dice or about.high:
        hint = _("{hint} Anything but {value} is a house rule.").format(
            hint=hint, value=option.default
        )
    texts = {"name": option_name(option.name), "hint": hint}
    choices = {str(value): explain(label, usual) for value, label in about.choices.items()}
    return {**texts, "choices": choices} if choices else texts


def rule_labels() -> dict[str, Any]:
    """Return the labels in the current language."""
    return {
        "condition": {name: _(rule.label) for name, rule in CONDITIONS.items()},
        "setting": {
            "ruleset": {"choices": {name: _(each.label) for name, each in RULESETS.items()}},
            **{name: _setting(option) for name, option in _OPTIONS.items()},
        },
    }
