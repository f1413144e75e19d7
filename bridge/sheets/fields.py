"""The rules for filling in a creature's fields that hold in every game system."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bridge import stats
from bridge.sheets import guesses
from bridge.sheets.document import Document, as_number
from bridge.sheets.draft import Draft
from bridge.sheets.guesses import HitDice
from bridge.sheets.model import HitPoints
from engine.creature import SIZES

TOKEN_WIDTH = "prototypeToken.width"
WORKED_OUT = "worked out from the sheet"

_HASTE = re.compile(r"\bhasted?\b", re.IGNORECASE)
_MONK = re.compile(r"\b(monk|mystic)\b", re.IGNORECASE)
_SKILLS = {
    "wrestling_skill": re.compile(r"\bwrestling\b", re.IGNORECASE),
    "grappling": re.compile(r"\bgrappling\b(?!.hook)", re.IGNORECASE),
}


def hit_points(draft: Draft, place: HitPoints, maximum_path: str, dice: HitDice) -> None:
    actor = draft.actor
    draft.hit_points = place
    if place.temporary_path:
        draft.temporary_hp = max(actor.number(place.temporary_path), 0)
    maximum = actor.find_number(maximum_path)
    hp = draft.need("hp", place.path, maximum or dice.average)
    if hp == maximum == 0 and not draft.is_character:
        unrolled_hit_points(draft, dice)
    else:
        draft.set("hp", hp)
    if "hp" in draft.guessed:
        draft.hit_points = replace(place, unrolled_path=maximum_path)


def unrolled_hit_points(draft: Draft, dice: HitDice) -> None:
    draft.doubt("hp", "Its hit points have not been rolled, so this is a guess.")
    draft.set("hp", dice.average, "the average for its Hit Dice")


def attack(draft: Draft, number: int, bonus: int = 0, source: str | None = None) -> None:
    """THAC0 or attack bonus, without Strength. A general `bonus` to hit is folded in."""
    field = stats.attack_field(draft.edition)
    if bonus:
        source = f"{number} {source or draft.source_of(field)}, with {bonus:+} to hit"
        number += bonus if draft.tables.ascending else -bonus
    draft.set(field, number, source)


def scores(draft: Draft, strength_path: str, dexterity_path: str) -> None:
    for field, path in ("strength", strength_path), ("dexterity", dexterity_path):
        usual = stats.DEFAULTS[field]
        if score := draft.need(field, path, usual):
            draft.set(field, score)
        else:
            draft.doubt(field, f"The sheet's {field.title()} is 0, so {usual} is used.")
            draft.set(field, usual, "the usual score")


def modifiers(
    draft: Draft, hit: str, damage: str, dexterity: str, *, sign: int = 1, percentile: int = 0
) -> None:
    """From the scores already read. `sign` is -1 where a negative Dexterity modifier is good."""
    strength, tables, actor = draft.stats["strength"], draft.tables, draft.actor
    percentile = min(percentile, 100) if strength == 18 and percentile > 0 else 0
    if percentile:
        draft.set("strength", f"18/{percentile % 100:02}")
    to_hit, to_damage = tables.strength_modifiers(strength, percentile)
    agility = tables.dexterity_bonus(draft.stats["dexterity"])
    draft.set("strength_hit", actor.derived(hit, to_hit), "from Strength")
    draft.set("strength_damage", actor.derived(damage, to_damage), "from Strength")
    draft.set("dexterity_bonus", sign * actor.derived(dexterity, sign * agility), "from Dexterity")


def no_modifiers(draft: Draft) -> None:
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        draft.set(field, 0, "a monster's numbers already allow for it")


def no_scores(draft: Draft, dice: HitDice) -> None:
    draft.guess("strength", dice.strength, "from its Hit Dice")
    draft.guess("dexterity", stats.DEFAULTS["dexterity"], "the usual score")
    no_modifiers(draft)


def has_own_scores(draft: Draft, *paths: str) -> bool:
    """Where monsters have scores too, a row of 10s means that nobody filled them in."""
    return draft.is_character or any(draft.actor.number(path) not in (0, 10) for path in paths)


def total_ac(draft: Draft, path: str, worked_out: int, shift: int, cap: int | None = None) -> None:
    """AC that the system adds up as it runs.

    The live total includes `shift`, from the effects that are set aside. If it has come up
    against the system's `cap`, there is no telling how much of the shift got in.
    """
    live = as_number(draft.actor.raw(path)) if draft.actor.is_live(path) else None
    if live is None or (shift and live == cap):
        draft.set("ac", worked_out, WORKED_OUT)
    else:
        draft.set("ac", int(live) - shift)


def grab_ac(draft: Draft, magic: Iterable[tuple[str, int]] = ()) -> None:
    """From the Dexterity bonus already read, and the named magical bonuses to AC."""
    total, parts = 0, []
    for name, plus in magic:
        if plus:
            total += plus
            parts.append(name if guesses.plus_in(name) == plus else f"{name} {plus:+}")
    listed = ", ".join(parts) or "no magic"
    draft.set("magic_ac", total, listed)
    agility, tables = draft.stats["dexterity_bonus"], draft.tables
    draft.set(
        "grab_ac",
        tables.grab_ac(agility, draft.stats["magic_ac"]),
        f"unarmoured {tables.unarmoured_ac}, Dexterity {agility:+}, {listed}",
    )


def guess_size(draft: Draft, dice: HitDice, race: str = "") -> None:
    """A monster's name says what it is; a character's does not, so his `race` stands in."""
    width = draft.context.token_width or draft.actor.stored(TOKEN_WIDTH)
    kind, dice = (race, HitDice()) if draft.is_character else (f"{draft.actor.name} {race}", dice)
    draft.guess("size", *guesses.size_of(kind, dice, as_number(width) or 1))


def size(draft: Draft, path: str, dice: HitDice, codes: Mapping[str, str] | None = None) -> None:
    written = draft.actor.text(path).lower()
    meant = (codes or {}).get(written, written)
    if meant in SIZES:
        draft.set("size", meant)
        return
    if written:
        draft.doubts.append(f'The size "{written}" is not known, so size is a guess.')
    guess_size(draft, dice)


def training(draft: Draft, skills: Iterable[Document] = (), classes: str = "") -> None:
    """What the names of its skills and classes say, and what a monster has by nature."""
    for skill in skills:
        for field, pattern in _SKILLS.items():
            if pattern.search(skill.name):
                draft.set(field, True, f"has {skill.name}")
    if _MONK.search(classes):
        draft.set("monk", True, "its class")
    elif not draft.is_character and _MONK.search(draft.actor.name):
        draft.guess("monk", True, "from its name")
    if not draft.is_character:
        draft.set("grappling", True, "a monster needs no proficiency")
        draft.set("attacks", 1, "a monster's whole routine is one attack")


def conditions(draft: Draft) -> None:
    statuses: list[object] = list(draft.context.statuses)
    for effect in draft.actor.effects:
        statuses += effect.statuses
        if _HASTE.search(effect.name):
            draft.set("hasted", True, f"the effect {effect.name}")
    if "hasted" in statuses or "haste" in statuses:
        draft.set("hasted", True, "its status")
    if "prone" in statuses:
        draft.set("prone", True, "its status")


def names(items: Iterable[Document]) -> str:
    return " ".join(item.name for item in items)
