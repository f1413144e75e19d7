"""Old-School Essentials."""

from bridge.sheets import common, guesses
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.types import Equipping, HitPoints, Paths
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
    stored=(*_NUMBERS, "system.hp.hd", "system.details.class", common.TOKEN_WIDTH),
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


def read(form: SheetBuilder) -> None:
    actor = form.actor
    dice = guesses.hit_dice(actor.text("system.hp.hd"))
    ascending = _is_ascending(form)
    common.hit_points(form, _HIT_POINTS, "system.hp.max", dice)
    tweak = actor.number("system.thac0.mod.melee") if form.is_character else 0
    common.attack(form, _thac0(form, dice, ascending), tweak)
    worn = [item for item in form.items("armor") if item.flag("system.equipped")]
    classes = ""
    if form.is_character:
        classes = f"{actor.text('system.details.class')} {common.names(form.items('class'))}"
        common.scores(form, "system.scores.str.value", "system.scores.dex.value")
        strength = "system.scores.str.mod"
        common.modifiers(form, strength, strength, "system.scores.dex.mod")
        _character_ac(form, worn, ascending)
    else:
        common.no_scores(form, dice)
        _monster_ac(form, worn, ascending)
    common.guess_size(form, dice, race=classes)
    common.training(form, form.items("ability"), classes)
    # A ring is sometimes entered as a shield, to make it count.
    shields = [Shield(i) for i in worn if _is_shield(i) and not guesses.is_protection(i.name)]
    arm(form, [_weapon(item, tweak) for item in form.items("weapon")], shields)


def _is_ascending(form: SheetBuilder) -> bool:
    """A sheet holds both scales, which can disagree. An export does not say which is in use."""
    if "ascendingAC" in form.context.settings:
        return form.context.settings["ascendingAC"] is True
    # A character's tweaks dialog writes only to the world's own scale.
    up, down = form.actor.number("system.aac.mod"), form.actor.number("system.ac.mod")
    return form.is_character and bool(up) and not down


def _thac0(form: SheetBuilder, dice: guesses.HitDice, ascending: bool) -> int:
    convert, actor = form.tables.convert, form.actor
    if ascending:
        other = actor.find_number("system.thac0.value")
        otherwise = dice.attack_bonus if other is None else convert(other)
        return convert(form.need("thac0", "system.thac0.bba", otherwise))
    return form.need("thac0", "system.thac0.value", convert(dice.attack_bonus))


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


def _doubt_other_scale(form: SheetBuilder) -> None:
    """Only for an export, whose world may have used either."""
    if "ascendingAC" in form.context.settings or "ac" in form.guessed:
        return
    ac, other = form.stats["ac"], form.actor.stored("system.aac.value")
    if type(other) is int and form.tables.convert(ac) != other:
        form.doubt("ac", f"AC {ac} and ascending AC {other} disagree, so the first is used.")


def _monster_ac(form: SheetBuilder, worn: list[Document], ascending: bool) -> None:
    convert, unarmoured = form.tables.convert, form.tables.unarmoured_ac
    if ascending:
        form.set("ac", convert(form.need("ac", "system.aac.value", convert(unarmoured))))
        form.worsen_ac_by("system.aac.value", step=-1)
    else:
        form.set("ac", form.need("ac", "system.ac.value", unarmoured))
        form.worsen_ac_by("system.ac.value", step=1)
        _doubt_other_scale(form)
    common.grab_ac(form, _pluses(worn) if worn else ())


def _character_ac(form: SheetBuilder, worn: list[Document], ascending: bool) -> None:
    actor, convert = form.actor, form.tables.convert
    scale, better = ("system.aac", 1) if ascending else ("system.ac", -1)
    value, tweak_path = f"{scale}.value", f"{scale}.mod"
    armour, shield = _counted(worn)
    unarmoured = 10 if ascending else 9
    tweak = actor.number(tweak_path)
    bonuses = form.stats["dexterity_bonus"] + tweak + (shield.number(value) if shield else 0)
    worked_out = (armour.number(value, unarmoured) if armour else unarmoured) + better * bonuses
    common.total_ac(form, value, worked_out, shift=better * actor.set_aside(tweak_path))
    if ascending:
        form.set("ac", convert(form.stats["ac"]), form.sources["ac"])
    form.worsen_ac_by(tweak_path, step=-1)
    magic = [*_pluses(worn), ("AC tweak", tweak)]
    if not tweak and not any(guesses.is_protection(name) for name, _ in magic):
        magic += _uncounted_ring(form)
    common.grab_ac(form, magic)


def _uncounted_ring(form: SheetBuilder) -> list[tuple[str, int]]:
    """The compendium's ring is a plain item that does nothing until it is typed in as a tweak."""
    for item in form.items("item"):
        if guesses.is_protection(item.name) and item.flag("system.equipped"):
            form.doubt("grab_ac", f"{item.name} counts for grab AC, but is not in the sheet's AC.")
            return [(item.name, guesses.plus_in(item.name))]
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
