"""Old-School Essentials."""

from bridge.sheets import fields, guesses
from bridge.sheets.document import Document
from bridge.sheets.draft import Draft, System
from bridge.sheets.model import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Shield, Weapon, arm

_HIT_POINTS = HitPoints("system.hp.value", floor=0)
_NUMBERS = (
    "system.hp.value",
    "system.hp.max",
    "system.ac.value",
    "system.ac.mod",
    "system.aac.value",
    "system.aac.mod",
    "system.thac0.value",
    "system.thac0.bba",
    "system.thac0.mod.melee",
    "system.scores.str.value",
    "system.scores.dex.value",
)
_PATHS = Paths(
    stored=(*_NUMBERS, "system.hp.hd", "system.details.class", fields.TOKEN_WIDTH),
    live=(*_NUMBERS, "system.scores.str.mod", "system.scores.dex.mod"),
    item_types=("weapon", "armor", "item", "ability", "class"),
    item_stored=(
        "system.equipped",
        "system.damage",
        "system.bonus",
        "system.melee",
        "system.missile",
        "system.tags",
        "system.type",
        "system.ac.value",
        "system.aac.value",
    ),
    settings=("ascendingAC",),
)


def read(draft: Draft) -> None:
    actor = draft.actor
    dice = guesses.hit_dice(actor.text("system.hp.hd"))
    # A sheet holds both scales, and they can disagree. The world's attacks use just one.
    ascending = draft.context.settings.get("ascendingAC") is True
    fields.hit_points(draft, _HIT_POINTS, "system.hp.max", dice)
    tweak = actor.number("system.thac0.mod.melee") if draft.is_character else 0
    fields.attack(draft, _thac0(draft, dice, ascending), tweak)
    worn = [item for item in draft.items("armor") if item.flag("system.equipped")]
    classes = ""
    if draft.is_character:
        classes = f"{actor.text('system.details.class')} {fields.names(draft.items('class'))}"
        fields.scores(draft, "system.scores.str.value", "system.scores.dex.value")
        strength = "system.scores.str.mod"
        fields.modifiers(draft, strength, strength, "system.scores.dex.mod")
        _character_ac(draft, worn, ascending)
    else:
        fields.no_scores(draft, dice)
        _monster_ac(draft, worn, ascending)
    fields.guess_size(draft, dice, race=classes)
    fields.training(draft, draft.items("ability"), classes)
    # A ring is sometimes entered as a shield, to make it count.
    shields = [Shield(i) for i in worn if _is_shield(i) and not guesses.is_protection(i.name)]
    arm(draft, [_weapon(item, tweak) for item in draft.items("weapon")], shields)


def _thac0(draft: Draft, dice: guesses.HitDice, ascending: bool) -> int:
    convert, actor = draft.tables.convert, draft.actor
    if ascending:
        other = actor.find_number("system.thac0.value")
        otherwise = dice.attack_bonus if other is None else convert(other)
        return convert(draft.need("thac0", "system.thac0.bba", otherwise))
    return draft.need("thac0", "system.thac0.value", convert(dice.attack_bonus))


def _is_shield(item: Document) -> bool:
    return item.text("system.type") == "shield"


def _counted(worn: list[Document]) -> tuple[Document | None, Document | None]:
    """The system counts only the first armour and the first shield."""
    return (
        next((item for item in worn if not _is_shield(item)), None),
        next((item for item in worn if _is_shield(item)), None),
    )


def _pluses(worn: list[Document]) -> list[tuple[str, int]]:
    """A plus is baked into the item's AC, so only its name shows it."""
    return [(item.name, guesses.plus_in(item.name)) for item in _counted(worn) if item]


def _monster_ac(draft: Draft, worn: list[Document], ascending: bool) -> None:
    convert, unarmoured = draft.tables.convert, draft.tables.unarmoured_ac
    if ascending:
        draft.set("ac", convert(draft.need("ac", "system.aac.value", convert(unarmoured))))
        draft.worsen_ac_by("system.aac.value", step=-1)
    else:
        draft.set("ac", draft.need("ac", "system.ac.value", unarmoured))
        draft.worsen_ac_by("system.ac.value", step=1)
    fields.grab_ac(draft, _pluses(worn) if worn else ())


def _character_ac(draft: Draft, worn: list[Document], ascending: bool) -> None:
    actor, convert = draft.actor, draft.tables.convert
    scale, better = ("system.aac", 1) if ascending else ("system.ac", -1)
    value, tweak_path = f"{scale}.value", f"{scale}.mod"
    armour, shield = _counted(worn)
    unarmoured = 10 if ascending else 9
    tweak = actor.number(tweak_path)
    bonuses = draft.stats["dexterity_bonus"] + tweak + (shield.number(value) if shield else 0)
    worked_out = (armour.number(value, unarmoured) if armour else unarmoured) + better * bonuses
    fields.total_ac(draft, value, worked_out, shift=better * actor.set_aside(tweak_path))
    if ascending:
        draft.set("ac", convert(draft.stats["ac"]), draft.sources["ac"])
    draft.worsen_ac_by(tweak_path, step=-1)
    magic = [*_pluses(worn), ("AC tweak", tweak)]
    if not tweak and not any(guesses.is_protection(name) for name, _ in magic):
        magic += _uncounted_ring(draft)
    fields.grab_ac(draft, magic)


def _uncounted_ring(draft: Draft) -> list[tuple[str, int]]:
    """The compendium's ring is a plain item that does nothing until it is typed in as a tweak."""
    for item in draft.items("item"):
        if guesses.is_protection(item.name) and item.flag("system.equipped"):
            draft.doubt("grab_ac", f"{item.name} counts for grab AC, but is not in the sheet's AC.")
            return [(item.name, guesses.plus_in(item.name) or 1)]
    return []


def _weapon(item: Document, tweak: int) -> Weapon:
    tags = item.entries("system.tags")
    return Weapon(
        item,
        damage=item.text("system.damage"),
        plus=item.number("system.bonus"),
        extra_damage=tweak,
        melee=item.flag("system.melee") or not item.flag("system.missile"),
        two_handed=any(tag.text("value").lower() == "two-handed" for tag in tags),
        equipped=item.flag("system.equipped"),
    )


SYSTEM = System("classic", read, _PATHS, Equipping("system.equipped"))
