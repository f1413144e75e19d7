"""The rules for filling in a creature's fields that hold in every game system."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bridge.inputs import creature_fields
from bridge.sheets import guesses
from bridge.sheets.builder import SheetBuilder
from bridge.sheets.document import Document, as_number
from bridge.sheets.guesses import HitDice
from bridge.sheets.types import HitPoints
from engine import SIZES

TOKEN_WIDTH = "prototypeToken.width"
WORKED_OUT = "worked out from the sheet"

_HASTE = re.compile(r"\bhasted?\b", re.IGNORECASE)
# Foundry's own ids, then those of dnd5e and adnd2e.
_HELPLESS_STATUSES = {"sleep", "paralysis", "stun", "sleeping", "paralyzed", "stunned", "petrified"}
# An effect need have no status: Fantastic Depths' Petrified has none, and Foundry has none for it.
_HELPLESS_EFFECT = re.compile("asleep|sleeping|paraly[sz]ed|stunned|petrified", re.IGNORECASE)
_MONK = re.compile(r"\b(monk|mystic)\b", re.IGNORECASE)
_SKILLS = {
    "wrestling_skill": re.compile(r"\bwrestling\b", re.IGNORECASE),
    "grappling": re.compile(r"\bgrappling\b(?!.hook)", re.IGNORECASE),
}


def hit_points(form: SheetBuilder, place: HitPoints, maximum_path: str, dice: HitDice) -> None:
    actor = form.actor
    form.hit_points = place
    if place.temporary_path:
        form.temporary_hp = max(actor.number(place.temporary_path), 0)
    maximum = actor.find_number(maximum_path)
    hp = form.need("hp", place.path, maximum or dice.average)
    if hp == maximum == 0 and not form.is_character:
        unrolled_hit_points(form, dice)
    else:
        form.set("hp", hp)
    if "hp" in form.guessed:
        form.hit_points = replace(place, unrolled_path=maximum_path)


def unrolled_hit_points(form: SheetBuilder, dice: HitDice) -> None:
    form.doubt("hp", "Its hit points have not been rolled, so this is a guess.")
    form.set("hp", dice.average, "the average for its Hit Dice")


def attack(form: SheetBuilder, number: int, bonus: int = 0, source: str | None = None) -> None:
    """THAC0 or attack bonus, without Strength. A general `bonus` to hit is folded in."""
    field = creature_fields.attack_field(form.edition)
    if bonus:
        source = f"{number} {source or form.source_of(field)}, with {bonus:+} to hit"
        number += bonus if form.tables.ascending else -bonus
    form.set(field, number, source)


def scores(form: SheetBuilder, strength_path: str, dexterity_path: str) -> None:
    for field, path in ("strength", strength_path), ("dexterity", dexterity_path):
        usual = creature_fields.DEFAULTS[field]
        if score := form.need(field, path, usual):
            form.set(field, score)
        else:
            form.doubt(field, f"The sheet's {field.title()} is 0, so {usual} is used.")
            form.set(field, usual, "the usual score")


def modifiers(
    form: SheetBuilder, hit: str, damage: str, dexterity: str, *, sign: int = 1, percentile: int = 0
) -> None:
    """From the scores already read. `sign` is -1 where a negative Dexterity modifier is good."""
    strength, tables, actor = form.stats["strength"], form.tables, form.actor
    percentile = min(percentile, 100) if strength == 18 and percentile > 0 else 0
    if percentile:
        form.set("strength", f"18/{percentile % 100:02}")
    to_hit, to_damage = tables.strength_modifiers(strength, percentile)
    agility = tables.dexterity_bonus(form.stats["dexterity"])
    form.set("strength_hit", actor.derived(hit, to_hit), "from Strength")
    form.set("strength_damage", actor.derived(damage, to_damage), "from Strength")
    form.set("dexterity_bonus", sign * actor.derived(dexterity, sign * agility), "from Dexterity")


def no_modifiers(form: SheetBuilder) -> None:
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        form.set(field, 0, "a monster's numbers already allow for it")


def no_scores(form: SheetBuilder, dice: HitDice) -> None:
    form.guess("strength", dice.strength, "from its Hit Dice")
    form.guess("dexterity", creature_fields.DEFAULTS["dexterity"], "the usual score")
    no_modifiers(form)


def has_own_scores(form: SheetBuilder, *paths: str) -> bool:
    """Where monsters have scores too, a row of 10s means that nobody filled them in."""
    return form.is_character or any(form.actor.number(path) not in (0, 10) for path in paths)


def total_ac(
    form: SheetBuilder, path: str, worked_out: int, shift: int, cap: int | None = None
) -> None:
    """AC that the system adds up as it runs.

    The live total includes `shift`, from the effects that are set aside. If it has come up
    against the system's `cap`, there is no telling how much of the shift got in.
    """
    live = as_number(form.actor.raw(path)) if form.actor.is_live(path) else None
    if live is None or (shift and live == cap):
        form.set("ac", worked_out, WORKED_OUT)
    else:
        form.set("ac", int(live) - shift)


def grab_ac(form: SheetBuilder, magic: Iterable[tuple[str, int]] = ()) -> None:
    """From the Dexterity bonus already read, and the named magical bonuses to AC."""
    total, parts = 0, []
    for name, plus in magic:
        if plus:
            total += plus
            parts.append(name if guesses.plus_in(name) == plus else f"{name} {plus:+}")
    listed = ", ".join(parts) or "no magic"
    form.set("magic_ac", total, listed)
    agility, tables = form.stats["dexterity_bonus"], form.tables
    form.set(
        "grab_ac",
        tables.grab_ac(agility, form.stats["magic_ac"]),
        f"unarmoured {tables.unarmoured_ac}, Dexterity {agility:+}, {listed}",
    )


def guess_size(form: SheetBuilder, dice: HitDice, race: str = "") -> None:
    """A monster's name says what it is; a character's does not, so his `race` stands in."""
    width = form.context.token_width or form.actor.stored(TOKEN_WIDTH)
    kind, dice = (race, HitDice()) if form.is_character else (f"{form.actor.name} {race}", dice)
    form.guess("size", *guesses.size_of(kind, dice, as_number(width) or 1))


def size(
    form: SheetBuilder, path: str, dice: HitDice, codes: Mapping[str, str] | None = None
) -> None:
    written = form.actor.text(path).lower()
    meant = (codes or {}).get(written, written)
    if meant in SIZES:
        form.set("size", meant)
        return
    if written:
        form.doubts.append(f'The size "{written}" is not known, so size is a guess.')
    guess_size(form, dice)


def training(form: SheetBuilder, skills: Iterable[Document] = (), classes: str = "") -> None:
    """What the names of its skills and classes say, and what a monster has by nature."""
    for skill in skills:
        for field, pattern in _SKILLS.items():
            if pattern.search(skill.name):
                form.set(field, True, f"has {skill.name}")
    if _MONK.search(classes):
        form.set("monk", True, "its class")
    elif not form.is_character and _MONK.search(form.actor.name):
        form.guess("monk", True, "from its name")
    if not form.is_character:
        form.set("grappling", True, "a monster needs no proficiency")
        form.set("attacks", 1, "a monster's whole routine is one attack")


def conditions(form: SheetBuilder) -> None:
    statuses: list[object] = list(form.context.statuses)
    for effect in form.actor.effects:
        statuses += effect.statuses
        if _HASTE.search(effect.name):
            form.set("hasted", True, f"the effect {effect.name}")
    if "hasted" in statuses or "haste" in statuses:
        form.set("hasted", True, "its status")
    if "prone" in statuses:
        form.set("prone", True, "its status")
    form.helpless = not _HELPLESS_STATUSES.isdisjoint(form.context.statuses) or any(
        _HELPLESS_EFFECT.fullmatch(effect.name) for effect in form.actor.effects
    )


def names(items: Iterable[Document]) -> str:
    return " ".join(item.name for item in items)
