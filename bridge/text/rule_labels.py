"""The names of rulesets, options and conditions, in the shape of a Foundry language file."""

from typing import Any

from bridge.text.phrases import explain
from bridge.translate import _
from engine import CONDITIONS, RULESETS, Field, Options, described_fields


def _setting(option: Field) -> dict[str, Any]:
    about, usual = option.about, Options()
    name = explain(about.label, usual)
    if about.ruleset:
        ruleset = RULESETS[about.ruleset]
        name = _("{ruleset}: {option}").format(
            ruleset=_(ruleset.short_label or ruleset.label), option=name
        )
    texts = {"name": name, "hint": explain(about.hint, usual)}
    choices = {str(value): explain(label, usual) for value, label in about.choices.items()}
    return {**texts, "choices": choices} if choices else texts


def rule_labels() -> dict[str, Any]:
    """In the language now spoken."""
    return {
        "condition": {name: _(rule.label) for name, rule in CONDITIONS.items()},
        "setting": {
            "ruleset": {"choices": {name: _(each.label) for name, each in RULESETS.items()}},
            **{option.name: _setting(option) for option in described_fields(Options)},
        },
    }
