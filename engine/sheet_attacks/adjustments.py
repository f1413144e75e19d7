"""Works out and applies the grapple's changes to a sheet's blow."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import deal_damage, fell, nonzero, subdues
from engine.core.ruleset import AttackBonus
from engine.model.events import Modifier, Outcome, OutcomeName
from engine.model.sheet_blow import BlowAdjustment, HitResult, SheetBlow
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets import RULESETS, blows, monsters
from engine.sheet_attacks.hit_results import hit_results, to_hit
from engine.stats.defences import damage_type
from engine.stats.formula import Formula

_Damage = tuple[tuple[Formula, ...], tuple[Modifier, ...]]


def _earlier_hits(
    fight: Fight, blow: SheetBlow, enough: Callable[[Iterable[bool]], bool]
) -> dict[int, int]:
    """Return the die of each earlier blow of this attack that hit this target, by routine index."""
    hits = {}
    for earlier in fight[blow.move.who].round.struck[:-1]:
        if earlier.index is not None and earlier.blow.move.target in ("", blow.move.target):
            results = hit_results(fight, replace(earlier.blow, move=blow.move))
            if enough(each.hit for each in results):
                hits[earlier.index] = results[0].face
    return hits


def _own_damage(fight: Fight, blow: SheetBlow) -> _Damage:
    """Return the blow's damage without the grapple: the sheet's total, or else dice to roll."""
    if blow.damage is not None:
        return (), (Modifier(N_("as rolled on the sheet"), "B5", max(1, blow.damage)),)
    creature = fight[blow.move.who].creature
    strength = Modifier(N_("Strength"), "B5", creature.strength_damage * blow.adds_strength)
    dice = blow.dice or creature.weapon or creature.punch
    return (dice,), (Modifier(N_("weapon"), "B1", blow.plus), strength)


def _other_half(fight: Fight, blow: SheetBlow) -> _Damage:
    """C5: return the damage that doubling adds, less what the sheet doubles by itself."""
    dice, modifiers = _own_damage(fight, blow)
    if blow.doubles == "nothing":
        return dice, modifiers
    flat = (Modifier(N_("base"), "B5", sum(each.bonus for each in dice)), *modifiers)
    return (), flat if blow.doubles == "dice" and nonzero(flat)[1] > 0 else ()


def _catching(fight: Fight, blow: SheetBlow, result: HitResult) -> tuple[tuple[int, int], ...]:
    index = fight[blow.move.who].round.struck[-1].index
    if index is None or blow.move.name != "strike":
        return ()
    hits = {at: die for at, die in _earlier_hits(fight, blow, any).items() if at < index}
    hits[index] = result.face
    caught = monsters.catches(fight, blow.move, hits, index, result.margin)
    return tuple(hits.items()) if caught else ()


def _severing(fight: Fight, blow: SheetBlow) -> int:
    """N7: return the sheet's damage if it cuts off an arm, or 0. Unknown damage is enough."""
    least = fight[blow.move.target].creature.sever or 0
    damage = least if blow.damage is None else blow.damage
    return damage if monsters.arm_to_sever(fight, blow.move, damage) else 0


def _on_a_hit(
    fight: Fight, blow: SheetBlow, result: HitResult, bonus: AttackBonus
) -> BlowAdjustment:
    move = blow.move
    says: list[tuple[OutcomeName, object]] = []
    if not result.was_hit:
        says.append(("now_hits", f"{to_hit(fight, blow):+}"))
    if subdues(fight, move):
        says.append(("would_subdue", ""))
    all_ours = bool(says)
    dice, modifiers = _own_damage(fight, blow) if all_ours else ((), ())
    if twenty := bonus.fumbles_and_doubles and result.face == 20:
        if not all_ours:
            dice, modifiers = _other_half(fight, blow)
        if dice or modifiers:
            says.append(("would_double", "" if all_ours else blow.doubles))
    if not _earlier_hits(fight, blow, all):
        says += [("would_add", extra) for extra in bonus.extra_damage]
        dice += bonus.extra_damage
    if catching := _catching(fight, blow, result):
        says.append(("would_catch", fight[move.who].creature.clutch))
    if severing := 0 if all_ours else _severing(fight, blow):
        says.append(("would_sever", fight[move.target].creature.sever))
    outcomes = tuple(Outcome(what, move.who, move.target, str(detail)) for what, detail in says)
    doubled = twenty and all_ours
    kind = damage_type(fight[move.who].creature, "punch" if move.name == "punch" else blow.dice)
    return BlowAdjustment(
        move, result, outcomes, dice, modifiers, doubled, catching, severing, kind
    )


def _adjustment(fight: Fight, blow: SheetBlow, result: HitResult) -> BlowAdjustment:
    move = blow.move
    bonus = blows.attack_bonus(RULESETS[fight.ruleset], fight, move)
    if result.hit:
        return _on_a_hit(fight, blow, result, bonus)
    says = []
    if result.was_hit:
        says.append(Outcome("now_misses", move.who, move.target, f"{to_hit(fight, blow):+}"))
    if bonus.fumbles_and_doubles and result.face == 1:
        says.append(Outcome("fumbled", move.who, move.target))
    return BlowAdjustment(move, result, tuple(says))


def adjustments(fight: Fight, blow: SheetBlow) -> list[BlowAdjustment]:
    """Return an adjustment for each distinct possible result of the blow that was counted last."""
    if blow.shot or fight[blow.move.target].out:
        return []
    distinct: dict[tuple[Outcome, ...], BlowAdjustment] = {}
    for result in hit_results(fight, blow):
        adjustment = _adjustment(fight, blow, result)
        distinct.setdefault(adjustment.says, adjustment)
    return list(distinct.values())


def apply_adjustment(action: Action, adjustment: BlowAdjustment) -> None:
    """Deal an adjustment's damage, and take its clutch if the fight still allows that."""
    move, hits = adjustment.move, dict(adjustment.catching)
    before = action[move.target]
    action.succeeded = adjustment.result.hit
    if adjustment.dice or adjustment.to_damage:
        deal_damage(
            action,
            move.who,
            move.target,
            adjustment.dice,
            adjustment.to_damage,
            doubled=adjustment.doubled,
            subdue=subdues(action.fight, move),
            kind=adjustment.damage_type,
        )
    monsters.sever(action, move, adjustment.severing + before.hp - action[move.target].hp)
    if not hits or fell(before, action[move.target]):
        return
    able = action[move.who].resists and not monsters.forbidden(action.fight, move)
    if able and monsters.catches(action.fight, move, hits, max(hits), adjustment.result.margin):
        monsters.take_clutch(action, move)
    else:
        action.emit("cannot_catch", move.who, move.target)
