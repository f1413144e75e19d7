"""Quick estimates by which a tactic chooses between two ways to deal with one foe.

Each plays the real moves once, with dice that always succeed and note how likely that was, so no
modifier is written here a second time. Results are cached, as a trial meets the same duels often.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from math import inf, log, sqrt
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from engine import referee
from engine.core.dice import Stakes
from engine.core.rolls import ToHit
from engine.model.events import Damage, HitRoll
from engine.model.grip import Grip
from engine.model.moves import ITEMS, Move, MoveName, Ruling
from engine.model.options import Options
from engine.model.state import Fight, Help, Wrestler
from engine.rulesets import RULESETS
from engine.rulesets.prisoners import KEPT_STILL
from engine.stats.creature import Creature, Size
from engine.stats.formula import Formula

_MOVER, _FOE = "0", "1"
_ENDLESS_HP = 10**9
_FEW_BLOWS = 3
_MOST_ROUNDS = 16
_IDLE_ROUND = 0.5
"""What a round costs when nobody is hurt in it, in hit points."""
_GAMBLE = 0.5
"""The variance of the logarithm of what wrestling costs, as fitted to trials."""
_TYPICAL: dict[Size, tuple[int, int, Formula]] = {
    "tiny": (3, 0, Formula(1, 3)),
    "small": (4, 0, Formula(1, 6)),
    "medium": (9, 1, Formula(1, 8)),
    "large": (22, 4, Formula(1, 10)),
    "huge": (45, 8, Formula(2, 8)),
    "gargantuan": (80, 11, Formula(3, 8)),
}
"""The hit points, attack bonus and damage that a player would guess from a monster's size."""

_Grip = TypeVar("_Grip", bound=Grip)


class Duel(NamedTuple):
    """A mover, his foe and their helpers, without their names and hit points."""

    ruleset: str
    options: Options
    wrestlers: tuple[Wrestler, ...]

    def fight(self) -> Fight:
        named = {str(index): each for index, each in enumerate(self.wrestlers)}
        return Fight(self.ruleset, self.options, named)

    def apart(self) -> "Duel":
        """Return the duel once the mover has let go, and all have their weapons and no team."""
        mover, foe, *others = self.wrestlers
        ours = [each for each in others if each.helping == Help(_MOVER, 0)]
        mover, *ours = (Wrestler(each.creature, each.hp) for each in (mover, *ours))
        return self._replace(wrestlers=(mover, foe, *ours))


def _as_guessed(wrestler: Wrestler) -> Wrestler:
    seen = wrestler.creature
    hp, attack_bonus, damage = _TYPICAL[seen.size]
    guessed = Creature(
        attack_bonus=attack_bonus,
        ac=14,
        grab_ac=10,
        size=seen.size,
        weapon=seen.weapon and damage,
        natural_weapon=seen.natural_weapon,
    )
    return replace(wrestler, creature=guessed, hp=hp, subdual=0, skill_passed=None)


def as_known(fight: Fight, secret: Collection[str]) -> Fight:
    """Return the fight with guesses for secret numbers, so that advice gives none of them away."""
    guesses = {who: _as_guessed(fight[who]) for who in secret if who in fight.wrestlers}
    return replace(fight, wrestlers=fight.wrestlers | guesses) if guesses else fight


def duel_of(fight: Fight, who: str, foe: str, team: Sequence[str]) -> Duel:
    """Return the duel of a mover and a foe, with this team as the mover's helpers."""

    def principal(name: str, other: str, own_id: str, other_id: str) -> Wrestler:
        def on_other(grips: Iterable[_Grip]) -> tuple[_Grip, ...]:
            kept = enumerate(grip.public() for grip in grips if grip.target == other)
            return tuple(replace(grip, holder=own_id, target=other_id, since=n) for n, grip in kept)

        each = fight[name]
        return Wrestler(
            each.creature,
            _ENDLESS_HP,
            on_other(each.grips),
            dropped=each.dropped,
            skill_passed=each.skill_passed,
            clutches=on_other(each.clutches),
        )

    helpers = [
        Wrestler(fight[each].creature, _ENDLESS_HP, helping=Help(leader, 0))
        for leader, members in ((_MOVER, team), (_FOE, fight.helpers(foe)))
        for each in members
    ]
    pair = principal(who, foe, _MOVER, _FOE), principal(foe, who, _FOE, _MOVER)
    options = fight.options
    options = replace(options, intentions=False) if options.intentions else options
    return Duel(fight.ruleset, options, (*pair, *helpers))


@cache
def _success(stakes: Stakes, dice: int, *, first_wins: bool) -> tuple[tuple[int, ...], float]:
    """Return faces with which a roll succeeds, and its chance, which is never taken as zero."""
    wins = (True, "holder") if first_wins else ("target", "target_twenty")
    rolls = list(product(range(1, stakes.sides + 1), repeat=dice))
    good = [faces for faces in rolls if stakes.outcome(faces) in wins] or rolls[:1]
    return good[0], len(good) / len(rolls)


class _LuckyDice:
    def __init__(self, mover: str) -> None:
        self._mover = mover
        self.chances: list[float] = []
        """The chance of success of each roll that the mover took part in."""

    def decide(self, stakes: Stakes, *rollers: str) -> tuple[int, ...]:
        first_wins = self._mover not in rollers[1:]
        faces, chance = _success(cast(Hashable, stakes), len(rollers), first_wins=first_wins)
        if self._mover in rollers:
            self.chances.append(chance)
        return faces

    def damage(self, formula: Formula, roller: str) -> tuple[int, ...]:
        return tuple((formula.sides + 1 + die % 2) // 2 for die in range(formula.count))


class _Try(NamedTuple):
    after: Fight
    chances: Sequence[float] = ()
    dealt: float = 0
    taken: float = 0
    """The mean damage that the mover takes, as `dealt` is the mean that he deals."""


def _try(fight: Fight, who: str, target: str, *names: MoveName, subdue: bool = False) -> _Try:
    """Play the first of these moves that is open."""
    moves = (Move(name, who, target, ruling=Ruling(forced=True), subdue=subdue) for name in names)
    if not (move := next((each for each in moves if not referee.refusal(fight, each)), None)):
        return _Try(fight)
    action = referee.begin(fight, dice := _LuckyDice(who))
    referee.carry_out(action, move)
    if action.fight.question():
        referee.answer(action, True)
    damage, hits = {who: 0.0, target: 0.0}, 1.0
    for event in action.events:
        if isinstance(event, HitRoll):
            needed = event.ac - event.roll.reached + event.roll.face
            hits = _success(ToHit(needed), 1, first_wins=True)[1]
        elif isinstance(event, Damage):
            rounding = sum((die.sides + 1) / 2 - die.face for die in event.dice)
            damage[event.target] += hits * (event.amount + rounding)
    referee.fresh_round(action)
    return _Try(action.fight, dice.chances, damage[target], damage[who])


def _attacks(fight: Fight, who: str) -> float:
    creature = fight[who].creature
    if RULESETS[fight.ruleset].single_attack(fight):
        return 1
    return max(0.5, creature.attacks_in_two_rounds / (1 if creature.hasted else 2))


def _damage_a_round(fight: Fight, who: str, target: str, *, subdue: bool = False) -> float:
    return _try(fight, who, target, "strike", "punch", subdue=subdue).dealt * _attacks(fight, who)


@lru_cache(maxsize=4096)
def _escape_and_blow(duel: Duel, subdue: bool) -> tuple[float, _Try]:
    escape = _try(duel.fight(), _MOVER, _FOE, "escape").chances
    return min(escape, default=0), _try(
        duel.fight(), _MOVER, _FOE, "strike", "punch", subdue=subdue
    )


def escape_is_better(duel: Duel, holders_hp: int, *, subdue: bool) -> bool:
    """Whether an escape is likelier than a useful blow, one of a few that would fell the holder."""
    escape, blow = _escape_and_blow(duel, subdue)
    return escape > min(max(blow.chances, default=0), _FEW_BLOWS * blow.dealt / holders_hp)


@lru_cache(maxsize=4096)
def holding_on_is_better(duel: Duel) -> bool:
    """Whether a round in the hold does better than a round of blows, in damage dealt and taken."""
    held, apart = duel.fight(), duel.apart().fight()
    harms = RULESETS[duel.ruleset].tactics.harms
    dealt = max((_try(held, _MOVER, _FOE, name).dealt for name in harms), default=0)
    spared = _damage_a_round(apart, _FOE, _MOVER) - _damage_a_round(held, _FOE, _MOVER)
    return dealt > 0 and dealt + spared >= _damage_a_round(apart, _MOVER, _FOE)


def _cost_of_wrestling(duel: Duel) -> float:
    """Return the mean damage taken until the foe is tied. Each escape undoes one move.

    A helper ties with no roll. In a ruleset without teams, friends help less.
    """
    fight, overcome = duel.fight(), RULESETS[duel.ruleset].tactics.overcome
    empty_handed = replace(fight[_MOVER], dropped=frozenset(ITEMS))
    fight = replace(fight, wrestlers=fight.wrestlers | {_MOVER: empty_handed})
    total = rung = 0.0
    helpers = len(fight.helpers(_MOVER))
    while fight[_FOE].resists and not (helpers and KEPT_STILL & fight.imposed_on(_FOE)):
        step = _try(fight, _MOVER, _FOE, "bind", *overcome(fight, _MOVER, _FOE))
        if step.after is fight:  # There may be room for a smaller team.
            smaller = duel._replace(wrestlers=duel.wrestlers[:-1])
            return _cost_of_wrestling(smaller) if helpers else inf
        threat = _damage_a_round(fight, _FOE, _MOVER)
        escapes = 0 if threat else min(_try(fight, _FOE, _MOVER, "escape").chances, default=0)
        tries = 1 + sum(1 / chance - 1 for chance in step.chances)
        a_round = threat + step.taken + _IDLE_ROUND + escapes * rung
        if RULESETS[duel.ruleset].moves["bind"].free_if(fight, Move("bind", _MOVER, _FOE)):
            rung = max(rung, a_round) * (tries - 1)  # It takes no round, but failure ends the lock.
        else:
            rung = a_round * tries / _attacks(fight, _MOVER) / (1 - escapes)
        total, fight = total + rung, step.after
    return total if RULESETS[duel.ruleset].teams(duel.options) else total / sqrt(1 + helpers)


@lru_cache(maxsize=4096)
def _costs(duel: Duel) -> tuple[float, float, float]:
    """Return the cost of wrestling, and the damage dealt and taken in a round of subduing blows."""
    apart = duel.apart().fight()
    team = [who for who in apart.wrestlers if who != _FOE]
    dealt = sum(_damage_a_round(apart, who, _FOE, subdue=True) for who in team)
    return _cost_of_wrestling(duel), dealt, _damage_a_round(apart, _FOE, _MOVER) + _IDLE_ROUND


def wrestling_is_better(duel: Duel, foes_hp: int, endurance: float) -> bool:
    """Whether wrestling is likelier than subduing blows to win before `endurance` is spent.

    Blows add up steadily and wrestling is a gamble, which suits the side that would lose.
    """
    wrestling, dealt, taken = _costs(duel)
    if not dealt or wrestling == inf:
        return wrestling < inf
    rounds = foes_hp / dealt + ("weapon" in duel.wrestlers[0].dropped)
    endurance = max(1, min(endurance, _MOST_ROUNDS * taken))

    def lead(cost: float, variance: float) -> float:
        return log(endurance / cost) / sqrt(variance + taken / endurance)

    return lead(max(_IDLE_ROUND, wrestling), _GAMBLE) > lead(rounds * taken, 1 / rounds)
