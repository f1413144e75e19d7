"""What a ruleset tells the referee."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from engine.core.tactics import Goal, Tactics
from engine.model.events import Modifier, OutcomeName, Winner
from engine.model.grip import Grip
from engine.model.moves import Move, MoveName, Refusal
from engine.model.options import Options
from engine.model.state import Fight, Question, Reply
from engine.stats.editions import EditionName
from engine.stats.formula import Formula

if TYPE_CHECKING:
    from engine.core.action import Action

Detail = Literal["hands", "part", "item", "intent", "rope", "subdue", "holder"]


@dataclass(frozen=True)
class MoveRule:
    id: str
    hint: str
    needs: Callable[[Fight, Move], str | None]
    """Returns the reason why the move is closed, or None if it is open."""
    does: Callable[["Action", Move], None]
    free: bool = False
    aim: Literal["target", "optional", "none"] = "target"
    can_fail: bool = True
    details: tuple[Detail, ...] = ()
    """The further fields of a `Move` that this rule reads. A rope is named by `part`."""
    free_if: Callable[[Fight, Move], bool] = lambda fight, move: False
    dm_only: bool = False
    reaches_the_fallen: bool = False
    """Whether the move's target may be out, despite B6."""
    led: bool = False
    """Whether helpers add to the move."""
    applies: Callable[[Fight, Move], bool] = lambda fight, move: True
    """Whether the creature and the options have a use for the move. If not, menus omit it."""
    repeat_label: str = ""
    """The label of the move's repeat order, if it has one."""

    @property
    def ours(self) -> bool:
        """Whether this is our own rule, for prisoners, monsters or force, and not an author's."""
        return self.id.startswith(("P", "N", "F"))


class AttackBonus(NamedTuple):
    """What holds add to a strike or a punch."""

    modifiers: tuple[Modifier, ...] = ()
    extra_damage: tuple[Formula, ...] = ()
    fumbles_and_doubles: bool = False


def _end_grip(action: "Action", grip: Grip, verdict: Winner) -> OutcomeName:
    action.end_grip(grip)
    return "broke_free"


@dataclass(frozen=True)
class Ruleset:
    label: str
    edition: EditionName
    """The base game that the ruleset was written for."""
    grip: type[Grip]
    moves: Mapping[MoveName, MoveRule]
    """The rule of each move, in the order of the menu."""
    goals: tuple[Goal, ...]
    """What a forecast can aim for, the usual one first."""
    tactics: Tactics
    questions: Mapping[type[Question], Callable[["Action", str, Reply], None]] = field(
        default_factory=dict
    )
    """For each kind of question, the function that resumes the waiting move with a reply."""
    numbers: Mapping[str, Any] = field(default_factory=dict)
    """The constants that the ruleset's templates may name."""
    parts: tuple[str, ...] = ()
    """The usual body parts, if a grab names one."""
    dm_rolls: bool = False
    """Whether the DM rolls any of the ruleset's dice."""
    one_grip_each: bool = False
    limits: Callable[[Fight, Move], Refusal | None] = lambda fight, move: None
    """Returns a refusal if the mover's state forbids the move, whatever the move needs."""
    attack_bonus: Callable[[Fight, Move], AttackBonus] = lambda fight, move: AttackBonus()
    reminders: Callable[[Fight, str, Callable[[Move], bool]], Iterable[str]] = lambda *_: ()
    """Returns the reminders for a wrestler's turn. The last argument tests if a move is open."""
    contest_bonus: Callable[["Action", str], list[Modifier]] = lambda action, who: []
    """Returns the modifiers that a wrestler adds to any opposed roll."""
    shed: Callable[["Action", Grip, Winner], OutcomeName] = _end_grip
    """Loosens or ends a grip whose holder has lost an opposed roll, and returns which."""
    after_overruled_grip: Callable[["Action", Grip], None] = lambda action, grip: None
    """Applies, for a grip that the DM has set, the side effects of the moves that lead to it."""
    teams: Callable[[Options], bool] = lambda options: False
    single_attack: Callable[[Fight], bool] = lambda fight: False
    before_giving_up: Callable[["Action", str], None] = lambda action, who: None
    end_round: Callable[["Action"], None] = lambda action: None
    begin_round: Callable[["Action"], None] = lambda action: None


def attacks_left(ruleset: Ruleset, fight: Fight, who: str) -> int:
    """B3 and D16: return how many more attacks a wrestler may make this round."""
    wrestler = fight[who]
    attacks = (wrestler.creature.attacks_in_two_rounds + fight.even_round) // 2
    if wrestler.creature.hasted:
        attacks *= 2
    if ruleset.single_attack(fight):
        attacks = 1
    return max(0, attacks - wrestler.round.attacks_spent)
