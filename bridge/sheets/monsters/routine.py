"""A monster's routine: the blows of one round, from each way that bestiaries count them."""

import re
from collections.abc import Sequence
from itertools import cycle, groupby, islice

from bridge.inputs.creature_fields import MAX_BLOWS
from bridge.sheets.builder import SheetBuilder
from bridge.sheets.monsters.clutch import Catch
from bridge.sheets.weapons import Blows, Weapon
from bridge.sheets.words.damage import read_damage
from bridge.sheets.words.prose import any_word
from bridge.sheets.words.weapon_names import Kind, count_in, kind_by_name
from bridge.translate import _

Routine = list[Weapon]
"""One entry for each blow."""

_LEAST_DAMAGE = "1"  # B5, for a blow that only catches.
_PAIRED = any_word("claw|talon|paw|hoof|hooves|fist|pincer|tentacle|tusk|arm|limb|leg")
_IN_PAIRS = any_word("claw|talon|hoof|hooves|pincer")
_ATTACK_LINE = re.compile(r"^(?:no\. of |number of |# ?)?attacks?: ?(.+?)(?: damage:.*)?$")
_TERM = re.compile(r"(\d{1,2}) ?x?\b ?([a-z ]*)")
_OTHER_ATTACK = re.compile(r" or (?!\d)[^/]*")
_REMARK = re.compile(r"\([^()]*\)|(?:\+| plus ).*")


def repeated(weapon: Weapon, count: int) -> Routine:
    return [weapon] * min(count, MAX_BLOWS + 1)


def by_count(weapons: Sequence[Weapon]) -> Routine:
    """Return a routine with each blow repeated by its counter, or by the number in its name."""
    return [blow for w in weapons for blow in repeated(w, max(w.count, count_in(w.item.words)))]


def by_total(blows: Blows, total: int) -> Routine:
    """Return a routine of `total` blows. Claws and the like come in pairs, and take the rest."""
    weapons = blows.ordinary()
    if total < 2 or not weapons:
        return []
    paired = next((each for each in weapons if _PAIRED.search(each.item.words)), weapons[0])
    routine = by_count(weapons)
    spare = total - len(routine)
    if spare < 1 and total > 2 and paired.count == 1 and _PAIRED.search(paired.item.words):
        spare = int(len(routine) > total)
    at = routine.index(paired)
    return [*routine[:at], *repeated(paired, spare), *routine[at:]][:total]


def by_names(blows: Blows) -> list[Routine]:
    """Return routines from names such as "2 Claws". A weapon in hand is a routine of its own."""
    routines: dict[bool, Routine] = {}
    for weapon in blows.ordinary():
        usual = 2 if _IN_PAIRS.search(weapon.item.words) else 1
        blow = repeated(weapon, count_in(weapon.item.words) or usual)
        routines.setdefault(weapon.kind is Kind.HELD, []).extend(blow)
    return list(routines.values())


def by_line(blows: Blows, text: Sequence[str]) -> list[Routine]:
    """Return the routines of a stat block's line, such as "Attacks: 2 claws/1 bite or 1 tail"."""
    line = next(filter(None, map(_ATTACK_LINE.match, text)), None)
    choices = _REMARK.sub("", _OTHER_ATTACK.sub("", line[1])).split(" or ") if line else []
    routines = [_named(blows, _TERM.findall(choice)) for choice in choices]
    return [routine for routine in routines if routine]


def _named(blows: Blows, terms: list[tuple[str, str]]) -> Routine:
    """Return the routine of these terms. One like "3 heads" stands for the unnamed weapons."""
    weapons = blows.ordinary()
    stems = [words.split()[-1].rstrip("s")[:3] if words.strip() else "" for _, words in terms]
    named = [
        next((w for w in blows.ready if stem and re.search(rf"\b{stem}", w.item.words)), None)
        for stem in stems
    ]
    others = cycle([weapon for weapon in weapons if weapon not in named])
    routine: Routine = []
    for (count, words), weapon in zip(terms, named, strict=True):
        if weapon is None and kind_by_name(words, False) not in (Kind.POWER, Kind.BOW):
            routine += islice(others, int(count))
        elif weapon in weapons:
            routine += repeated(weapon, int(count))
    return routine


def _chosen(routines: Sequence[Routine], blows: Blows, catch: Catch | None) -> Routine:
    """Return the routine with the catching blow, else with the held weapon, else the hardest."""
    held = blows.chosen if blows.chosen and blows.chosen.kind is Kind.HELD else None

    def merit(routine: Routine) -> tuple[bool, bool, float]:
        damage = sum(read_damage(w.damage).dice.average for w in routine if not w.harmless)
        return bool(catch and catch.blow in routine), held in routine, damage

    return max(routines, key=merit, default=[])


def _catching_first(routine: Routine, catch: Catch) -> Routine:
    """Return the routine with its catching blows first, where the engine expects them (N2)."""
    catching = [blow for blow in routine if blow is catch.blow]
    others = [blow for blow in routine if blow is not catch.blow]
    if not catching and others:
        others.remove(max(others, key=others.count))  # The catching blow replaces one.
    return repeated(catch.blow, max(len(catching), catch.blows_needed)) + others


def read_routine(
    sheet: SheetBuilder,
    blows: Blows,
    routines: Sequence[Routine],
    catch: Catch | None,
    *,
    sure: bool,
) -> None:
    routine = written = _chosen(routines, blows, catch)
    if catch:
        routine = _catching_first(routine, catch)
    only_catches = catch.blow if catch and (catch.blow.harmless or catch.is_the_clutch) else None
    routine = [blow for blow in routine if blow is only_catches or not blow.harmless]
    if len(routine) > MAX_BLOWS:
        doubt = _("It has more than {most} blows a round; the rest are left out.")
        sheet.doubt("routine", doubt.format(most=MAX_BLOWS))
    routine = routine[:MAX_BLOWS]
    sheet.routine_names = tuple(blow.name for blow in routine)
    dice = [_LEAST_DAMAGE if blow is only_catches else blow.dice() for blow in routine]
    if only_catches and not blows.chosen:
        sheet.guess("weapon", _LEAST_DAMAGE, only_catches.name)
        sheet.guess("natural_weapon", True, only_catches.name)
    # Only its name says that a blow such as a trample is no part of the routine.
    if not sure or any(
        not catch
        and each.kind is Kind.NOW_AND_THEN
        and each not in routine
        and each is not blows.chosen
        for each in blows.ready
    ):
        sheet.guessed.append("routine")
    if not sheet.stats.get("weapon") or (len(dice) < 2 and not catch):
        return
    if dice != [sheet.stats["weapon"]]:
        counts = [(len(list(same)), blow.name) for blow, same in groupby(routine)]
        source = ", ".join(f"{count} \N{MULTIPLICATION SIGN} {name}" for count, name in counts)
        as_written = sure and len(routine) == len(written) and not only_catches
        readable = all(read_damage(blow.damage).sure for blow in routine)
        (sheet.set if as_written and readable else sheet.guess)("routine", dice, source)
