"""Old-School Essentials."""

from bridge.sheets import common, guesses
from bridge.sheets.builder import Lore, SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.messages import THAC0, Probe, Recipe, equals, markup
from bridge.sheets.monsters import read_nature, routine
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Blows, Shield, Weapon, arm
from bridge.sheets.words import size
from bridge.sheets.words.prose import folded
from bridge.sheets.words.weapon_names import TWO_HANDED
from bridge.translate import _

_HIT_POINTS = HitPoints("system.hp.value", floor=0)
# A tag is stored as the system's translation of OSE.items.TwoHanded.
_TWO_HANDED = folded(
    "Two-handed|A dues mans|Zweihänder|Dos manos|Deux-mains|A Due Mani|양손 무기|Dwuręczny"
    "|Duas mãos|Двуручный|Tvåhandat|双手"
).split("|")
_NO_BONUS_DAMAGE = "system.config.ignoreBonusDamage"
_NOBODYS_BONUS_DAMAGE = "ignoreAttackBonusOnDamageRoll"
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
    stored=(*_NUMBERS, "system.hp.hd", "system.details.class", _NO_BONUS_DAMAGE),
    live=(*_NUMBERS, "system.scores.str.mod", "system.scores.dex.mod"),
    item_types=("weapon", "armor", "item", "ability", "class"),
    item_stored=(
        "system.equipped",
        "system.damage",
        "system.bonus",
        "system.melee",
        "system.missile",
        "system.tags",
        "system.pattern",
        "system.counter.max",
        "system.type",
        "system.ac.value",
        "system.aac.value",
    ),
    settings=("ascendingAC", _NOBODYS_BONUS_DAMAGE),
)


def read(sheet: SheetBuilder) -> None:
    actor = sheet.actor
    dice = guesses.hit_dice(actor.text("system.hp.hd"))
    ascending = _is_ascending(sheet)
    common.hit_points(sheet, _HIT_POINTS, "system.hp.max", dice)
    tweak = actor.number("system.thac0.mod.melee") if sheet.is_character else 0
    common.attack(sheet, _thac0(sheet, dice, ascending), tweak)
    worn = [item for item in sheet.items("armor") if item.flag("system.equipped")]
    classes = ""
    if sheet.is_character:
        classes = f"{actor.text('system.details.class')} {common.names(sheet.items('class'))}"
        common.scores(sheet, "system.scores.str.value", "system.scores.dex.value")
        strength = "system.scores.str.mod"
        common.modifiers(sheet, strength, strength, "system.scores.dex.mod")
        _character_ac(sheet, worn, ascending)
    else:
        common.no_scores(sheet, dice)
        _monster_ac(sheet, worn, ascending)
    size.guess_size(sheet, dice, race=classes)
    common.training(sheet, sheet.items("ability"), classes)
    # A ring is sometimes entered as a shield, to make it count.
    shields = [Shield(i) for i in worn if _is_shield(i) and not guesses.is_protection(i.name)]
    ignores = actor.flag(_NO_BONUS_DAMAGE) or sheet.context.settings.get(_NOBODYS_BONUS_DAMAGE)
    weapons = [_weapon(item, tweak, plus_hurts=not ignores) for item in sheet.items("weapon")]
    objects = [item for item in sheet.items("item") if item.flag("system.equipped")]
    blows = arm(sheet, weapons, shields, objects)
    routines = _routines(blows)
    # "Bite (wolf)" may belong to another of its shapes.
    sure = len(routines) == 1 and not any("(" in blow.name for blow in routines[0])
    # With no colours, nothing says that two attacks are made together.
    uncoloured = [
        w for w in blows.ordinary() if w.item.text("system.pattern") in ("", "transparent")
    ]
    read_nature(sheet, blows, routines, sure=sure and len(uncoloured) < 2)


def _routines(blows: Blows) -> list[routine.Routine]:
    """Return a routine for each colour that the sheet gives its attacks."""
    colours: dict[str, list[Weapon]] = {}
    for weapon in blows.ordinary():
        colours.setdefault(weapon.item.text("system.pattern"), []).append(weapon)
    return [routine.by_count(weapons) for weapons in colours.values()]


def _is_ascending(sheet: SheetBuilder) -> bool:
    """Whether the world uses ascending AC. For an export this is guessed from the AC tweaks."""
    if "ascendingAC" in sheet.context.settings:
        return sheet.context.settings["ascendingAC"] is True
    # Old releases saved a character's tweak on the world's own scale alone.
    up, down = sheet.actor.number("system.aac.mod"), sheet.actor.number("system.ac.mod")
    return sheet.is_character and bool(up) and not down


def _thac0(sheet: SheetBuilder, dice: guesses.HitDice, ascending: bool) -> int:
    convert, actor = sheet.tables.convert, sheet.actor
    if ascending:
        other = actor.find_number("system.thac0.value")
        otherwise = dice.attack_bonus if other is None else convert(other)
        return convert(sheet.need("thac0", "system.thac0.bba", otherwise))
    return sheet.need("thac0", "system.thac0.value", convert(dice.attack_bonus))


def _is_shield(item: Document) -> bool:
    return item.text("system.type") == "shield"


def _counted(worn: list[Document]) -> tuple[Document | None, Document | None]:
    """Return the first armour and the first shield, which are all that the system counts."""
    return (
        next((item for item in worn if not _is_shield(item)), None),
        next((item for item in worn if _is_shield(item)), None),
    )


def _pluses(worn: list[Document]) -> list[tuple[str, int]]:
    """Return the name and plus of the armour and the shield. Only an item's name shows its plus."""
    return [(item.name, guesses.plus_in(item.name)) for item in _counted(worn) if item]


def _doubt_other_scale(sheet: SheetBuilder) -> None:
    """Add a doubt if an export's two AC scales disagree, as its world may have used either."""
    if "ascendingAC" in sheet.context.settings or "ac" in sheet.guessed:
        return
    ac, other = sheet.stats["ac"], sheet.actor.stored("system.aac.value")
    if type(other) is int and sheet.tables.convert(ac) != other:
        doubt = _("AC {ac} and ascending AC {ascending} disagree, so the first is used.")
        sheet.doubt("ac", doubt.format(ac=ac, ascending=other))


def _monster_ac(sheet: SheetBuilder, worn: list[Document], ascending: bool) -> None:
    convert, unarmoured = sheet.tables.convert, sheet.tables.unarmoured_ac
    if ascending:
        sheet.set("ac", convert(sheet.need("ac", "system.aac.value", convert(unarmoured))))
        sheet.worsen_ac_by("system.aac.value", step=-1, other_scale=[("system.ac.value", 1)])
    else:
        sheet.set("ac", sheet.need("ac", "system.ac.value", unarmoured))
        sheet.worsen_ac_by("system.ac.value", step=1, other_scale=[("system.aac.value", -1)])
        _doubt_other_scale(sheet)
    common.grab_ac(sheet, _pluses(worn) if worn else ())


def _character_ac(sheet: SheetBuilder, worn: list[Document], ascending: bool) -> None:
    actor, convert = sheet.actor, sheet.tables.convert
    scale, better = ("system.aac", 1) if ascending else ("system.ac", -1)
    value, tweak_path = f"{scale}.value", f"{scale}.mod"
    armour, shield = _counted(worn)
    unarmoured = 10 if ascending else 9
    tweak = actor.number(tweak_path)
    bonuses = sheet.stats["dexterity_bonus"] + tweak + (shield.number(value) if shield else 0)
    worked_out = (armour.number(value, unarmoured) if armour else unarmoured) + better * bonuses
    common.total_ac(sheet, value, worked_out, shift=better * actor.set_aside(tweak_path))
    if ascending:
        sheet.set("ac", convert(sheet.stats["ac"]), sheet.sources["ac"])
    # The system copies a saved AC to the other scale, so the module must guard both.
    other_tweak = "system.ac.mod" if ascending else "system.aac.mod"
    sheet.worsen_ac_by(tweak_path, step=-1, other_scale=[(other_tweak, -1)])
    magic = [*_pluses(worn), (_("AC tweak"), tweak)]
    if armour and guesses.is_bracers(armour.name):
        magic[0] = armour.name, better * (armour.number(value, unarmoured) - unarmoured)
    if not tweak and not any(guesses.is_protection(name) for name, _ in magic):
        magic += _uncounted_ring(sheet)
    common.grab_ac(sheet, magic)


def _uncounted_ring(sheet: SheetBuilder) -> list[tuple[str, int]]:
    """Return an equipped ring of protection that the sheet's AC leaves out, and add a doubt."""
    for item in sheet.items("item"):
        if guesses.is_protection(item.name) and item.flag("system.equipped"):
            doubt = _("{name} counts for grab AC, but is not in the sheet's AC.")
            sheet.doubt("grab_ac", doubt.format(name=item.name))
            return [(item.name, guesses.plus_in(item.name))]
    return []


def _weapon(item: Document, tweak: int, *, plus_hurts: bool) -> Weapon:
    tags = [folded(tag.text("value")) for tag in item.entries("system.tags")]
    return Weapon(
        item,
        damage=item.text("system.damage"),
        plus=item.number("system.bonus"),
        extra_damage=tweak,
        plus_hurts=plus_hurts,
        melee=item.flag("system.melee") or not item.flag("system.missile"),
        two_handed=any(tag in _TWO_HANDED or TWO_HANDED.search(tag) for tag in tags),
        count=max(item.number("system.counter.max"), 1),
        equipped=item.flag("system.equipped"),
    )


_D20 = ".blindable > :not(.damage-roll)"
_SPELL = markup(".ose.chat-card", "data-item-id")
_RECIPES = (
    Recipe(
        (equals("message.flags.ose.roll", "attack"),),
        Probe("message.flags.ose.itemId"),
        targets=markup(".chat-target", "data-id"),
        facts={
            "face": markup(f"{_D20} .dice-rolls .d20:not(.discarded, .rerolled)"),
            "total": markup(f"{_D20} .dice-total"),
            "thac0": THAC0,
            # With no target, the system calls every roll a hit.
            "hit_mark": markup(".chat-target ~ .blindable .damage-roll"),
            "miss_mark": markup(".chat-target ~ .blindable:not(:has(.damage-roll))"),
            "damage": markup(".damage-roll .dice-total"),
            "throwable": equals("item.system.missile", "true"),
        },
        ascending=("ascendingAC", True),
        message_for_each_target=True,
    ),
    Recipe((_SPELL,), _SPELL, spell=True, item_type="spell"),
)
SYSTEM = System(
    "classic",
    read,
    _PATHS,
    Equipping("system.equipped"),
    lore=Lore(("system.details.biography",), "ability", save="system.save"),
    recipes=_RECIPES,
)
