"""A trial: two sides fight it out with real dice, each creature by its tactic.

It plays as a live table does. Each creature picks a target and makes the adviser's next move, in a
fight of only those who are linked to the two, so that a move costs the same in a crowd.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.core.dice import Dice, Stakes
from engine.core.groups import Groups
from engine.core.ruleset import attacks_left
from engine.core.tactics import Tactic
from engine.menu.advice import advice, free_attack_subdues, likeliest_intent
from engine.menu.plans import Plan, Situation, attempt, prepare
from engine.model.moves import Move, RefusedError
from engine.model.state import Fight
from engine.placement import Reach
from engine.rulesets import RULESETS
from engine.stats.formula import Formula

Sides = Mapping[str, Mapping[str, Tactic]]
"""Two sides by name, each with its creatures' tactics."""

_ENOUGH_ON_ONE_FOE = 4
_PLANS_KEPT = 100_000


class Run(NamedTuple):
    winner: str | None
    rounds: int
    end: Fight


class _Everywhere(Reach):
    def __init__(self) -> None:
        super().__init__(())

    def joins(self, who: str, *others: str) -> bool:
        return True


class _QuickDice:
    """Dice that keep no record, as nobody reads a trial's cards."""

    def __init__(self, random: Random) -> None:
        self._random = random.random

    def decide(self, stakes: Stakes, *rollers: str) -> tuple[int, ...]:
        return tuple([int(self._random() * stakes.sides) + 1 for _ in rollers])

    def damage(self, formula: Formula, roller: str) -> tuple[int, ...]:
        return tuple([int(self._random() * formula.sides) + 1 for _ in range(formula.count)])


class _Planner:
    """A cache of the adviser's plans, as the runs of a trial meet the same fights often."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._known: dict[Hashable, Plan | None] = {}

    def _key(self, fight: Fight, who: str) -> Hashable:
        """Return the cache key, which leaves out the hit points that the advice cannot depend on.

        Only `capture` weighs everyone's hit points. Other tactics weigh only a holder's.
        """
        key: list[Hashable] = [fight.even_round, fight.attacks_begun]
        tactics = self.situation.tactics
        captures = any(tactics[e] == "capture" and fight.same_side(who, e) for e in fight.wrestlers)
        for name, each in fight.wrestlers.items():
            is_weighed = captures or (each.all_grips and not fight.same_side(who, name))
            key += name, each if is_weighed else replace(each, hp=each.resists, subdual=0)
        return tuple(key)

    def next_plan(self, fight: Fight, who: str, target: str) -> Plan | None:
        if plan := self._known.get(key := self._key(fight, who)):
            return plan
        if len(self._known) > _PLANS_KEPT:
            self._known.clear()
        if key not in self._known:
            self._known[key] = self._first_open(fight, who, target)
        return self._known[key]

    def _first_open(self, fight: Fight, who: str, target: str) -> Plan | None:
        for plan in advice(fight, self.situation, who, target):
            if not isinstance(outcome := attempt(fight, plan, self.situation), RefusedError):
                return replace(plan, move=outcome[1])
        return None


class _Melee:
    """One run of a trial."""

    def __init__(self, start: Fight, planner: _Planner, dice: Dice) -> None:
        self._planner, self._situation = planner, planner.situation
        self._dice, self._ruleset = dice, RULESETS[start.ruleset]
        self._answer(action := referee.begin(start, dice))
        self._groups = Groups(action.fight)

    @property
    def fight(self) -> Fight:
        return self._groups.whole

    def _answer(self, action: Action) -> None:
        """Answer any open question with yes: take the free attack, or confirm the death."""
        if waiting := action.fight.question():
            who, question = waiting
            gently = free_attack_subdues(action.fight, self._situation, question.subject, who)
            referee.answer(action, True, subdue=gently)

    def _play(self, action: Action, move: Move) -> None:
        referee.carry_out(action, move)
        self._answer(action)
        self._groups.put_back(action.fight)

    def _target(self, who: str, foes: Iterable[str]) -> str:
        """Return a wrestler's holder, else a foe whom he holds, else the weakest foe."""
        wrestlers, tactic = self.fight.wrestlers, self._situation.tactics[who]
        able_foes = [foe for foe in foes if wrestlers[foe].resists]
        if who in self._groups.linked:
            near, leader = self._groups.around(who), self.fight.leader_of(who)
            holders = [grip.holder for grip in near.all_grips_on(leader)]
            partners = holders or (near.foes(leader) if tactic != "fight" else [])
            in_sight = [each for each in partners if not near.swallower_of(each)]
            able_foes = [each for each in in_sight if each in able_foes] or able_foes
        able_foes.sort(key=lambda foe: wrestlers[foe].hp - wrestlers[foe].subdual)
        for foe in able_foes:
            if foe not in self._groups.linked:
                return foe
            near = self._groups.around(foe)
            is_mobbed = who not in near.wrestlers and len(near.wrestlers) > _ENOUGH_ON_ONE_FOE
            if not (near.swallower_of(foe) or (is_mobbed and tactic in ("wrestle", "capture"))):
                return foe
        return able_foes[0] if able_foes else ""

    def _has_a_turn(self, who: str) -> bool:
        """Whether a wrestler may still move. A holder may have a free move with no attack left."""
        fight = self._groups.whole
        me = fight.wrestlers[who]
        return me.resists and bool(me.grips or attacks_left(self._ruleset, fight, who))

    def _move(self, who: str, foes: Iterable[str]) -> bool:
        """Make a wrestler's next move, and return whether he had one."""
        if not (target := self._target(who, foes)):
            return False
        fight = self._groups.around(who, target)
        if not (plan := self._planner.next_plan(fight, who, target)):
            return False
        action = Action(self._ruleset, fight, self._dice)
        self._play(action, prepare(action, plan, self._situation) if plan.drop else plan.move)
        return True

    def _take_turns(self, movers: list[str], foes: Iterable[str]) -> None:
        """Play the movers' moves by turns. Helpers join before a holder rolls, and tie after."""
        wrestlers = self.fight.wrestlers
        helpers = [who for who in movers if wrestlers[who].helping]
        queue = deque(sorted(movers, key=lambda who: bool(wrestlers[who].grips)) + helpers)
        while queue:
            if self._has_a_turn(who := queue.popleft()) and self._move(who, foes):
                queue.append(who)

    def _declare(self, side: Iterable[str], foes: Iterable[str]) -> None:
        for who in side:
            if self.fight[who].resists and (target := self._target(who, foes)):
                fight = self._groups.around(who, target)
                intent = likeliest_intent(fight, self._situation, who, target)
                if not referee.refusal(fight, move := Move("declare", who, intent=intent)):
                    self._play(referee.begin(fight, self._dice), move)

    def play_round(self, first: list[str], second: list[str]) -> None:
        order = (first, second), (second, first)
        if self.fight.options.intentions:
            for side, foes in order:
                self._declare(side, foes)
            self._groups.whole = replace(self.fight, attacks_begun=True)
        late = []
        for side, foes in order:
            last = [who for who in side if self._acts_last(who)]
            self._take_turns([who for who in side if who not in last], foes)
            late += [(last, foes)] if last else []
        for last, foes in late:
            self._take_turns(last, foes)

    def _acts_last(self, who: str) -> bool:
        if who in self._groups.linked:
            return self._groups.around(who).acts_last(who)
        return self.fight[who].round.thrown_last_round

    def end_round(self) -> None:
        action = referee.begin(self.fight, self._dice)
        while not referee.next_round(action):
            self._answer(action)
        self._groups = Groups(action.fight)

    def undefeated(self, sides: Sides) -> list[str]:
        wrestlers = self.fight.wrestlers
        return [name for name, side in sides.items() if any(wrestlers[who].resists for who in side)]


def fight_out(
    fight: Fight,
    sides: Sides,
    rounds: int,
    random: Random,
    in_time: Callable[[], bool] = lambda: True,
    players: Iterable[str] = (),
) -> Iterator[Run]:
    """Yield run after run from where the fight stands, for as long as there is time.

    Each lasts until a side has nobody who resists, or for so many rounds.
    """
    order = [list(side) for side in sides.values()]
    tactics = {who: tactic for side in sides.values() for who, tactic in side.items()}
    subdues = {who: True for who in tactics if tactics[who] in ("capture", "subdue")}
    able = [sum(fight[who].resists for who in side) or 1 for side in order]
    numbers = {who: able[n] / able[1 - n] for n, side in enumerate(order) for who in side}
    planner = _Planner(
        Situation(_Everywhere(), set(players), subdues, tactics=tactics, outnumbers=numbers)
    )
    fight = replace(fight, in_combat=True, live=True, party=frozenset(order[0]), stamp=0)
    while in_time():
        melee, fought = _Melee(fight, planner, _QuickDice(random)), 0
        while len(undefeated := melee.undefeated(sides)) > 1 and fought < rounds:
            if not in_time():
                return
            fought += 1
            melee.play_round(*(order if random.getrandbits(1) else reversed(order)))
            if len(melee.undefeated(sides)) > 1:
                melee.end_round()
        yield Run(undefeated[0] if len(undefeated) == 1 else None, fought, melee.fight)
