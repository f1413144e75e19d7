"""The rules for filling in a creature's fields that hold in every game system."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bridge.inputs import creature_fields
from bridge.inputs.creature_fields import FIELDS, label_of
from bridge.sheets import guesses
from bridge.sheets.builder import SheetBuilder
from bridge.sheets.document import Document, as_number
from bridge.sheets.guesses import HitDice
from bridge.sheets.types import HitPoints
from bridge.sheets.words.prose import folded
from bridge.translate import _
from engine import N_

WORKED_OUT = N_("worked out from the sheet")

_HASTE = re.compile(r"\b(hasted?|hast|acelerar)\b")
# Foundry's own ids, then those of dnd5e and adnd2e.
_HELPLESS_STATUSES = {"sleep", "paralysis", "stun", "sleeping", "paralyzed", "stunned", "petrified"}
# An effect need have no status: Fantastic Depths' Petrified has none, and Foundry has none for it.
_HELPLESS_EFFECT = re.compile("asleep|sleeping|paraly[sz]ed|stunned|petrified", re.IGNORECASE)
_MONK = re.compile(r"\b(monk|mystic|monch|mystiker|moine|monje|monaco|monge)\b")
_SKILLS = {
    "wrestling_skill": re.compile(r"\b(wrestling|ringen|ringkampf|lutte|lucha libre)\b"),
    "grappling": re.compile(r"\bgrappling\b(?!.hook)"),
}


def hit_points(sheet: SheetBuilder, where: HitPoints, maximum_path: str, dice: HitDice) -> None:
    actor = sheet.actor
    sheet.hit_points = where
    if where.temporary_path:
        sheet.temporary_hp = max(actor.number(where.temporary_path), 0)
    maximum = actor.find_number(maximum_path)
    sheet.hp_is_blank = actor.find_number(where.path) is None
    hp = sheet.need("hp", where.path, maximum or dice.average)
    if hp == maximum == 0 and not sheet.is_character:
        unrolled_hit_points(sheet, dice)
    else:
        sheet.set("hp", hp)
    if "hp" in sheet.guessed:
        sheet.hit_points = replace(where, unrolled_path=maximum_path)


def unrolled_hit_points(sheet: SheetBuilder, dice: HitDice) -> None:
    sheet.hp_is_blank = True
    sheet.doubt("hp", _("Its hit points have not been rolled, so this is a guess."))
    sheet.set("hp", dice.average, _("the average for its Hit Dice"))


def attack(sheet: SheetBuilder, number: int, bonus: int = 0, source: str | None = None) -> None:
    """Set THAC0 or the attack bonus, without Strength but with any general `bonus` to hit."""
    field = creature_fields.attack_field(sheet.edition)
    if bonus:
        plain = {"number": number, "source": source or sheet.source_of(field)}
        source = _("{number} ({source}), with {bonus:+} to hit").format(**plain, bonus=bonus)
        number += bonus if sheet.tables.ascending else -bonus
    sheet.set(field, number, source)


def scores(sheet: SheetBuilder, strength_path: str, dexterity_path: str) -> None:
    for field, path in ("strength", strength_path), ("dexterity", dexterity_path):
        usual = FIELDS[field].default
        if score := sheet.need(field, path, usual):
            sheet.set(field, score)
        else:
            doubt = _("The sheet's {field} is 0, so {usual} is used.")
            sheet.doubt(field, doubt.format(field=label_of(field), usual=usual))
            sheet.set(field, usual, _("the usual score"))


def modifiers(
    sheet: SheetBuilder,
    hit: str,
    damage: str,
    dexterity: str,
    *,
    sign: int = 1,
    percentile: int = 0,
) -> None:
    """Set the modifiers for the scores read. `sign` is -1 if Dexterity's is better when low."""
    strength, tables, actor = sheet.stats["strength"], sheet.tables, sheet.actor
    percentile = min(percentile, 100) if strength == 18 and percentile > 0 else 0
    if percentile:
        sheet.set("strength", f"18/{percentile % 100:02}")
    to_hit, to_damage = tables.strength_modifiers(strength, percentile)
    agility = tables.dexterity_bonus(sheet.stats["dexterity"])
    sheet.set("strength_hit", actor.derived(hit, to_hit), _("from Strength"))
    sheet.set("strength_damage", actor.derived(damage, to_damage), _("from Strength"))
    sheet.set(
        "dexterity_bonus", sign * actor.derived(dexterity, sign * agility), _("from Dexterity")
    )


def no_modifiers(sheet: SheetBuilder) -> None:
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        sheet.set(field, 0, _("a monster's numbers already allow for it"))
    sheet.fixed = ("strength_hit", "strength_damage")


def no_scores(sheet: SheetBuilder, dice: HitDice) -> None:
    sheet.guess("strength", dice.strength, _("from its Hit Dice"))
    sheet.guess("dexterity", FIELDS["dexterity"].default, _("the usual score"))
    no_modifiers(sheet)


def has_own_scores(sheet: SheetBuilder, *paths: str) -> bool:
    """Whether the actor's ability scores are real. A monster's row of 10s was never filled in."""
    return sheet.is_character or any(sheet.actor.number(path) not in (0, 10) for path in paths)


def total_ac(
    sheet: SheetBuilder, path: str, worked_out: int, shift: int, cap: int | None = None
) -> None:
    """Set the AC from the system's live total, or else to `worked_out`.

    The live total includes `shift`, from the effects that are set aside. If it has come up
    against the system's `cap`, there is no telling how much of the shift got in.
    """
    live = as_number(sheet.actor.raw(path)) if sheet.actor.is_live(path) else None
    if live is None or (shift and live == cap):
        sheet.set("ac", worked_out, _(WORKED_OUT))
    else:
        sheet.set("ac", int(live) - shift)


def grab_ac(sheet: SheetBuilder, magic: Iterable[tuple[str, int]] = ()) -> None:
    """Set the grab AC from the Dexterity bonus already read and the named magical bonuses."""
    total, parts = 0, []
    for name, plus in magic:
        if plus:
            total += plus
            parts.append(name if guesses.plus_in(name) == plus else f"{name} {plus:+}")
    listed = ", ".join(parts) or _("no magic")
    sheet.set("magic_ac", total, listed)
    agility, tables = sheet.stats["dexterity_bonus"], sheet.tables
    source = _("unarmoured {base}, Dexterity {bonus:+}, {magic}")
    sheet.set(
        "grab_ac",
        tables.grab_ac(agility, sheet.stats["magic_ac"]),
        source.format(base=tables.unarmoured_ac, bonus=agility, magic=listed),
    )


def training(sheet: SheetBuilder, skills: Iterable[Document] = (), classes: str = "") -> None:
    """Set the training that the names of skills and classes imply, or that any monster has."""
    for skill in skills:
        for field, pattern in _SKILLS.items():
            if pattern.search(skill.words):
                sheet.set(field, True, _("has {name}").format(name=skill.name))
    if _MONK.search(folded(classes)):
        sheet.set("monk", True, _("its class"))
    elif not sheet.is_character and _MONK.search(sheet.actor.words):
        sheet.guess("monk", True, _("from its name"))
    if not sheet.is_character:
        sheet.set("grappling", True, _("a monster needs no proficiency"))
        sheet.set("attacks", 1, _("a monster's whole routine is one attack"))


def warriors_attacks(sheet: SheetBuilder, level: int) -> None:
    """Set a warrior's attacks a round by level, as in both editions of AD&D."""
    if level >= 7:
        source = _("a warrior of level {level}").format(level=level)
        sheet.set("attacks", 2 if level >= 13 else "3/2", source)


def conditions(sheet: SheetBuilder) -> None:
    statuses: list[object] = list(sheet.context.statuses)
    for effect in sheet.actor.effects:
        statuses += effect.statuses
        if _HASTE.search(folded(effect.name)):
            sheet.set("hasted", True, _("the effect {name}").format(name=effect.name))
    if "hasted" in statuses or "haste" in statuses:
        sheet.set("hasted", True, _("its status"))
    if "prone" in statuses:
        sheet.set("prone", True, _("its status"))
    sheet.helpless = not _HELPLESS_STATUSES.isdisjoint(sheet.context.statuses) or any(
        _HELPLESS_EFFECT.fullmatch(effect.name) for effect in sheet.actor.effects
    )


def names(items: Iterable[Document]) -> str:
    return " ".join(item.words for item in items)
