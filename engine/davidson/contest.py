"""The opposed roll (D1, D2), and the bonuses that it shares with the grab (D17 to D20)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.creature import Mastery
from engine.davidson import teams
from engine.events import D20, Modifier, OpposedRoll, Verdict
from engine.moves import Move
from engine.play import Play
from engine.rolls import check, counting, dms_modifier, strength_to_hit
from engine.state import Fight, Hold

_MASTERY: dict[Mastery, int] = {
    "basic": 0,
    "skilled": 2,
    "expert": 4,
    "master": 6,
    "grand_master": 8,
}


class _Contest(Struct, frozen=True):
    holders_lead: int
    sides: ClassVar[int] = 20

    def outcome(self, faces: tuple[int, ...]) -> Verdict:
        holder, target = faces
        if (holder == 20) != (target == 20):
            return "holder" if holder == 20 else "target_twenty"
        margin = holder + self.holders_lead - target
        return "holder" if margin > 0 else "target" if margin < 0 else "tie"


def hold_of(fight: Fight, holder: str, target: str) -> Hold | None:
    grip = fight.grip(holder, target)
    return grip if isinstance(grip, Hold) else None


def held(fight: Fight, holder: str, target: str) -> Hold:
    """The hold that a move's needs have already found."""
    hold = hold_of(fight, holder, target)
    assert hold is not None
    return hold


def training(play: Play, who: str) -> list[Modifier]:
    """D18 to D20. The first call of a fight makes the skill check."""
    options, creature = play.fight.options, play[who].creature
    modifiers = []
    if options.wrestling_skill and creature.wrestling_skill:
        if play[who].skill_passed is None:
            passed = check(play, who, "skill", [Modifier("Strength", "D18", creature.strength)])
            play.change(who, skill_passed=passed)
        if play[who].skill_passed:
            modifiers.append(Modifier("wrestling skill", "D18", 4))
    if options.weapon_mastery and creature.mastery != "basic":
        modifiers.append(Modifier("mastery", "D19", _MASTERY[creature.mastery]))
    return modifiers + teams.bonus(play.fight, who)


def _side(play: Play, who: str, own: Sequence[Modifier]) -> tuple[tuple[Modifier, ...], int]:
    creature = play[who].creature
    modifiers = [*own, *training(play, who)]
    if play.fight.options.monk_bonus and creature.monk:
        modifiers.append(Modifier("monk", "D17", 4))
    named, bonus = counting(modifiers)
    return named, bonus + creature.attack_bonus


def oppose(play: Play, move: Move, hold: Hold, movers: Sequence[Modifier]) -> Verdict:
    """Roll it. `movers` are the mover's own modifiers, his ability's included."""
    own = {
        move.who: [*movers, dms_modifier(move)],
        move.target: [strength_to_hit(play, move.target)],
    }
    holders, holders_bonus = _side(play, hold.holder, own[hold.holder])
    targets, targets_bonus = _side(play, hold.target, own[hold.target])
    trial = _Contest(holders_bonus - targets_bonus)
    faces = play.dice.decide(trial, hold.holder, hold.target)
    verdict = trial.outcome(faces)
    play.events.append(
        OpposedRoll(
            D20(hold.holder, faces[0], holders, faces[0] + holders_bonus),
            D20(hold.target, faces[1], targets, faces[1] + targets_bonus),
            verdict,
        )
    )
    if verdict == "target_twenty":
        if play.fight.options.defender_twenty == "step":
            shed(play, hold)
        else:
            _break_free(play, hold)
    return verdict


def holder_wins(play: Play, move: Move, *penalty: Modifier) -> bool:
    """The opposed roll of a holder who tries for more."""
    hold = held(play.fight, move.who, move.target)
    verdict = oppose(play, move, hold, [strength_to_hit(play, move.who), *penalty])
    if verdict in ("target", "tie"):
        play.tell("resisted", move.target, move.who)
    play.succeeded = verdict == "holder"
    return play.succeeded


def shed(play: Play, hold: Hold) -> None:
    """D13: one won escape sheds one thing."""
    if hold.position == "pinned":
        play.set_grip(replace(hold, position="taken_down"))
        play.tell("shed_pin", hold.target, hold.holder)
    elif hold.restrained:
        play.set_grip(replace(hold, restrained=False))
        play.tell("shed_restraint", hold.target, hold.holder)
    else:
        _break_free(play, hold)


def _break_free(play: Play, hold: Hold) -> None:
    play.end_grip(hold)
    play.tell("broke_free", hold.target, hold.holder)
