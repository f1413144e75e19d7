"""What a ruleset tells the referee."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.model.events import Modifier
from engine.model.formula import Formula
from engine.model.moves import Move, MoveName, Refusal
from engine.model.state import Fight

if TYPE_CHECKING:
    from engine.core.action import Action

Goal = Literal["restrained", "taken_down", "pinned", "unconscious", "dead"]


@dataclass(frozen=True)
class MoveRule:
    id: str
    needs: Callable[[Fight, Move], str | None]
    """The reason why the move is closed, if it is."""
    does: Callable[["Action", Move], None]
    free: bool = False
    aim: Literal["target", "optional", "none"] = "target"
    can_fail: bool = True


class AttackBonus(NamedTuple):
    """What holds add to a strike or a punch."""

    modifiers: tuple[Modifier, ...] = ()
    extra_damage: tuple[Formula, ...] = ()
    fumbles_and_doubles: bool = False


@dataclass(frozen=True)
class Ruleset:
    moves: Mapping[MoveName, MoveRule]
    limits: Callable[[Fight, Move], Refusal | None]
    """What the mover's situation forbids, whatever the move itself needs."""
    attack_bonus: Callable[[Fight, Move], AttackBonus]
    answer: Callable[["Action", str, bool], None]
    """Carry on with the move that this wrestler has waiting."""
    goals: tuple[Goal, ...]
    """What a forecast can aim for, the usual one first."""
    ladder: tuple[MoveName, ...]
    """The moves that can bring a goal nearer, the furthest along first."""
    parts: tuple[str, ...] = ()
    """The usual body parts, if a grab names one."""
    single_attack: Callable[[Fight], bool] = lambda fight: False
    before_out: Callable[["Action", str], None] = lambda action, who: None
    end_round: Callable[["Action"], None] = lambda action: None
    begin_round: Callable[["Action"], None] = lambda action: None


def attacks_left(ruleset: Ruleset, fight: Fight, who: str) -> int:
    """B3 and D16."""
    wrestler = fight[who]
    attacks = (wrestler.creature.attacks_in_two_rounds + fight.even_round) // 2
    if wrestler.creature.hasted:
        attacks *= 2
    if ruleset.single_attack(fight):
        attacks = 1
    return max(0, attacks - wrestler.round.attacks_spent)
