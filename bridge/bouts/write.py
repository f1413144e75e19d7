"""Writes a fight down as a bout file, which reads back as the same fight."""

import json
import re
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any
from unicodedata import normalize

from msgspec.structs import asdict, fields

import engine
from bridge.bouts.creatures import STATE
from bridge.bouts.opening import ROUND_STATE
from bridge.inputs import creature_fields
from bridge.inputs.creature_fields import Stats
from engine import (
    DM,
    EDITIONS,
    EditionName,
    Fight,
    Formula,
    Grip,
    LiveDice,
    Options,
    Sides,
    Wrestler,
)


def _toml(value: object) -> str:
    """Return a value as TOML, which shares JSON's syntax but for tables and the DEL character."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{name} = {_toml(each)}" for name, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _section(heading: str, values: Mapping[str, Any]) -> str:
    lines = [heading, *[f"{name} = {_toml(value)}" for name, value in values.items()]]
    return "\n".join(filter(None, lines)) + "\n"


def _changed(values: Mapping[str, Any], usual: Mapping[str, Any]) -> Stats:
    return {name: value for name, value in values.items() if value != usual.get(name)}


def _keys(names: Mapping[str, str]) -> dict[str, str]:
    """Return a key for each creature: short, and easy to type after --who."""
    keys: dict[str, str] = {}
    for who, name in names.items():
        letters = normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
        key = stem = "_".join(re.findall("[a-z0-9]+", letters)) or "creature"
        number = 1
        while key == DM or key in keys.values():
            number += 1
            key = f"{stem}_{number}"
        keys[who] = key
    return keys


def _stats(wrestler: Wrestler, edition: EditionName) -> Stats:
    creature, convert = wrestler.creature, EDITIONS[edition].convert
    stats: Stats = {
        name: str(value) if isinstance(value, Formula) else value
        for name, value in asdict(creature).items()
    }
    attack, attacks = convert(stats.pop("attack_bonus")), stats.pop("attacks_in_two_rounds")
    stats |= {
        "ac": convert(creature.ac),
        "grab_ac": convert(creature.grab_ac),
        "attacks": f"{attacks}/2" if attacks % 2 else attacks // 2,
        **{
            name: [*map(str, stats[name])] or None
            for name in ("routine", "damage_types", "defences")
        },
        "prone": wrestler.prone,
    }
    scores = {name: stats[name] for name in ("strength", "dexterity")}
    usual = creature_fields.complete(scores, edition) | {
        name: creature_fields.complete({}, edition)[name] for name in scores
    }
    usual["grab_ac"] = EDITIONS[edition].grab_ac(creature.dexterity_bonus, 0)
    return {creature_fields.attack_field(edition): attack, "hp": wrestler.hp} | _changed(
        stats, usual
    )


def _state(wrestler: Wrestler, fresh: Wrestler, keys: Mapping[str, str]) -> Stats:
    """Return a wrestler's state as bout fields. `fresh` is the same wrestler as a round begins."""
    now = {name: getattr(wrestler, name) for name in STATE}
    state = _changed(now, asdict(Wrestler(wrestler.creature, wrestler.hp)))
    if wrestler.dropped:
        state["dropped"] = sorted(wrestler.dropped)
    if wrestler.carries:
        state["carries"] = [keys[carry.target] for carry in wrestler.carries]
    so_far = {name: getattr(wrestler.round, name) for name in ROUND_STATE}
    this_round = _changed(so_far, asdict(engine.ThisRound(intent=fresh.round.intent)))
    if grabbers := this_round.pop("free_attacks_on", ()):
        # A free attack on someone outside the file has been used all the same.
        this_round["free_attacks_on"] = [keys.get(who, keys[""]) for who in grabbers]
    return state | ({"this_round": this_round} if this_round else {})


def _grip(grip: Grip, keys: Mapping[str, str]) -> Stats:
    usual = {field.name: field.default for field in fields(grip)}
    described = {
        field.name: getattr(grip, field.name) for field in engine.described_fields(type(grip))
    }
    ends = {"holder": keys[grip.holder], "target": keys[grip.target]}
    state = _changed(asdict(grip), usual)
    return ends | described | {k: v for k, v in state.items() if k not in (*ends, "since", "kind")}


def _sections(
    fight: Fight, edition: EditionName, names: Mapping[str, str], sides: Sides
) -> Iterator[str]:
    keys = _keys(names)
    title = " / ".join(", ".join(names[who] for who in side) for side in sides.values())
    top = {"title": title, "rules": fight.ruleset, "edition": edition}
    yield _section("", top | ({"round": 2} if fight.even_round else {}))
    if options := _changed(asdict(fight.options), asdict(Options())):
        yield _section("[options]", options)
    fresh = engine.begin(fight, LiveDice(Random()))
    engine.fresh_round(fresh)
    for side, tactics in sides.items():
        for who, tactic in tactics.items():
            part = {"name": names[who].strip() or keys[who], "side": side, "tactic": tactic}
            state = _state(fight[who], fresh[who], keys | {"": keys[who]})
            yield _section(f"[creatures.{keys[who]}]", part | _stats(fight[who], edition) | state)
    yield from (_section("[[holds]]", _grip(grip, keys)) for grip in fight.grips())
    yield from (_section("[[clutches]]", _grip(clutch, keys)) for clutch in fight.clutches())
    for leader in fight.wrestlers:
        if helpers := [keys[who] for who in fight.helpers(leader)]:
            yield _section("[[teams]]", {"leader": keys[leader], "helpers": helpers})


def write_bout(fight: Fight, edition: EditionName, names: Mapping[str, str], sides: Sides) -> str:
    """Return the fight as a bout file, less any waiting question. Everyone must be on a side."""
    return "\n".join(_sections(fight, edition, names, sides))
