"""The tactics that are the same under every ruleset, and the pieces of those that are not."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.tactics import Tactics, TeamTurn
from engine.model.moves import Move
from engine.model.state import Fight, Wrestler
from engine.rulesets.monsters import routine_of


def empty_handed(wrestler: Wrestler) -> Wrestler:
    items = wrestler.items_in_hand()
    return replace(wrestler, dropped=wrestler.dropped.union(items)) if items else wrestler


def free_moves(fight: Fight, who: str) -> Iterator[Move]:
    """The moves that free his hands."""
    mover = fight[who]
    yield from (Move("drop", who, item=item) for item in mover.items_in_hand()[:1])
    held = dict.fromkeys(grip.target for grip in mover.all_grips)
    yield from (Move("release", who, each) for each in held)
    if mover.helping:
        yield Move("release", who)


def _escapes(fight: Fight, who: str, first: str) -> list[Move]:
    holders = sorted(fight.all_grips_on(who), key=lambda grip: grip.holder != first)
    return [Move("escape", who, grip.holder) for grip in holders]


def struggle(turn: TeamTurn, who: str) -> bool:
    """One try at escaping, if any is open."""
    return any(map(turn.play, _escapes(turn.fight, who, "")))


def by_urgency(turn: TeamTurn, who: str) -> list[str]:
    """His foes: those who hold him, then the nearest to being beaten."""
    foes, wrestlers = turn.foes(), turn.fight.wrestlers
    if len(foes) == 1:
        return foes

    def urgency(foe: str) -> tuple[bool, int]:
        holds_him = any(grip.target == who for grip in wrestlers[foe].all_grips)
        return not holds_him, wrestlers[foe].hp - wrestlers[foe].subdual

    return sorted(foes, key=urgency)


def hit(turn: TeamTurn, who: str, foe: str, subdue: bool | None = None) -> bool:
    """A strike, or else a punch."""
    return turn.play(Move("strike", who, foe, subdue=subdue)) or turn.play(
        Move("punch", who, foe, subdue=subdue)
    )


def is_soon_subdued(foe: Wrestler, striker: Wrestler, hits: int = 1) -> bool:
    """Whether so many middling hits would do it, with the weapon that the striker has ready."""
    creature = striker.creature
    if not (striker.armed or striker.has_natural_weapon):
        return False
    dice = routine_of(creature)[0]
    usual = dice.count * (dice.sides + 1) / 2 + dice.bonus
    return hits * (usual + creature.weapon_bonus + creature.strength_damage) >= foe.hp - foe.subdual


def make_room(turn: TeamTurn, who: str, hands: int) -> None:
    """Drop things until so many hands are free or gripping. The weapon goes last."""
    for item in reversed(turn.fight[who].items_in_hand()):
        if turn.fight[who].free_hands + turn.fight[who].gripping_hands < hands:
            turn.play(Move("drop", who, item=item))


def let_go_of_all_but(turn: TeamTurn, who: str, kept: list[str]) -> None:
    for grip in turn.fight[who].grips:
        if grip.target not in kept:
            turn.play(Move("release", who, grip.target))


def beat_into_submission(turn: TeamTurn, who: str) -> bool:
    """One subduing blow, or else one try at escaping."""
    return any(hit(turn, who, foe, True) for foe in by_urgency(turn, who)) or struggle(turn, who)


def _fight(turn: TeamTurn) -> None:
    for who in turn.team:
        while turn.can_attack(who):
            if not (
                any(hit(turn, who, foe) for foe in by_urgency(turn, who)) or struggle(turn, who)
            ):
                break


def _rearm(turn: TeamTurn) -> None:
    for who in turn.team:
        let_go_of_all_but(turn, who, [])
        if turn.fight[who].helping:
            turn.play(Move("release", who))
        if "weapon" in turn.fight[who].dropped:
            turn.play(Move("pick_up", who))
    _fight(turn)


def _escape(turn: TeamTurn) -> None:
    for who in turn.team:
        while turn.can_attack(who) and struggle(turn, who):
            pass


def _subdue(turn: TeamTurn) -> None:
    for who in turn.team:
        while turn.can_attack(who) and beat_into_submission(turn, who):
            pass


COMMON_TACTICS = Tactics(
    lambda moment: [None],
    _escapes,
    {"fight": _fight, "capture": _subdue, "escape": _escape, "rearm": _rearm},
)
"""They know no wrestling. A ruleset puts its own in their place."""
