"""The adviser: what a wrestler's tactic would do next. No rule depends on it.

The highlighted button, a crowd's moves and a trial's fights all take the first open plan of
`advice`. A tactic lists moves in its order of preference, and leaves it to the rules to close them.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine import referee
from engine.core.ruleset import attacks_left
from engine.core.tactics import Tactic
from engine.menu import estimates
from engine.menu.plans import Plan, Situation, attempt, drags_once_risen, made_ready, would_fall
from engine.model.moves import Intent, Move, MoveName, RefusedError
from engine.model.state import Fight
from engine.rulesets import RULESETS
from engine.rulesets.force import breakable_grips
from engine.rulesets.prisoners import KEPT_STILL
from engine.rulesets.tactics import escapes

_LARGE_TEAM = 4
_NOT_FOR_BEASTS: tuple[MoveName, ...] = ("grab", "bind", "untie", "assist", "rescue", "carry")
_INTENTS: dict[MoveName, Intent] = {
    "escape": "escape",
    **dict.fromkeys(("strike", "punch", "pick_up", "release"), "other"),
}


def partners(fight: Fight, who: str) -> list[str]:
    """Return the foes whom a wrestler grapples, himself or as a helper."""
    return fight.foes(fight.leader_of(who))


def tactic_of(fight: Fight, situation: Situation, who: str) -> Tactic:
    if who in situation.tactics:
        return situation.tactics[who]
    if situation.subdues.get(who):
        return "capture"
    return "wrestle" if who in fight.party or who in situation.players else "maul"


def is_a_beast(fight: Fight, situation: Situation, who: str) -> bool:
    """Whether a creature fights tooth and claw. A player's natural weapon may be only a fist."""
    creature = fight[who].creature
    claws = creature.natural_weapon and (who not in situation.players or creature.routine)
    return bool(claws or creature.clutch)


class _Adviser:
    def __init__(
        self, fight: Fight, situation: Situation, who: str, helpers: Sequence[str] = ()
    ) -> None:
        self.fight, self.situation, self.who, self.helpers = fight, situation, who, tuple(helpers)
        self.me, self.ruleset = fight[who], RULESETS[fight.ruleset]
        self.tactic = tactic_of(fight, situation, who)
        self.is_a_beast = is_a_beast(fight, situation, who)

    def plans(self, target: str) -> Iterator[Plan]:
        for each in self._moves(target):
            plan = each if isinstance(each, Plan) else Plan(each)
            if not (self.is_a_beast and plan.move.name in _NOT_FOR_BEASTS):
                yield made_ready(
                    self.fight, plan, self.helpers if plan.move.who == self.who else ()
                )

    def _moves(self, target: str) -> Iterator[Move | Plan]:
        if self.tactic in ("wrestle", "capture", "maul"):
            yield from self._by_judgement(target)
        elif self.tactic == "fight":
            yield from self._blows(target)
        elif self.tactic != "escape":
            yield from self._fight(target)
        yield from self._escapes(target)
        if self.me.prone:
            yield Move("stand", self.who)

    def _by_judgement(self, target: str) -> Iterator[Move | Plan]:
        fight, foe = self.fight, self.foe(target)
        if self.me.ropes:
            yield Move("slip", self.who)
        if target and self._is_a_friend(target):
            yield from self._for_a_friend(target)
        if not foe:
            yield Move("pick_up", self.who)
        elif not (fight[foe].resists or self.is_a_beast):
            yield from self._for_a_captive(foe)
        elif self._is_held_by(foe):
            yield from self._for_the_held(foe)
        else:
            yield from self._against(foe)

    def _is_a_friend(self, other: str) -> bool:
        """Whether the other is on the mover's side, and is not struggling with him."""
        fight = self.fight
        return fight.same_side(self.who, other) and not (
            fight[other].resists and other in partners(fight, self.who)
        )

    def foe(self, target: str) -> str:
        """Return the mover's foe in a grapple, else the target, else a targeted friend's foe."""
        fight, who = self.fight, self.who
        struggling = [each for each in fight.foes(who) if fight[each].resists]
        aimed_at = [target, *partners(fight, target)] if target and target != who else []
        first = [target] if target in struggling else struggling
        for each in (*first, *aimed_at, *struggling, *partners(fight, who)):
            is_gone = fight[each].out or fight.swallower_of(each)
            if not (each == who or is_gone or self._is_a_friend(each)):
                return each
        return ""

    def _is_held_by(self, foe: str) -> bool:
        """Whether the foe grips the mover, who has no hold on him in return."""
        held = any(grip.target == self.who for grip in self.fight[foe].all_grips)
        return held and not self.fight.grip(self.who, foe)

    def _team(self) -> list[str]:
        return list(dict.fromkeys([*self.fight.helpers(self.who), *self.helpers]))

    def _duel(self, foe: str, team: Sequence[str]) -> tuple[estimates.Duel, int]:
        """Return the duel as far as the asker may know it, and the hit points left to the foe."""
        known = estimates.as_known(self.fight, self.situation.secret)
        return estimates.duel_of(known, self.who, foe, team), max(
            1, known[foe].hp - known[foe].subdual
        )

    def _escapes(self, first: str) -> list[Move]:
        """Return the mover's escapes, or none if getting free would make him fall."""
        falls = would_fall(self.fight, self.situation, self.who)
        return [] if falls else escapes(self.fight, self.who, first)

    def _blows(self, foe: str) -> Iterator[Move]:
        """Yield a strike or a punch. A character spares friends, and subdues a foe they hold."""
        fight, who = self.fight, self.who
        if self.tactic in ("wrestle", "capture") and fight.same_side(who, foe):
            return
        gently = (self.tactic == "wrestle" and bool(self._holders_of(foe))) or None
        strike = Move("strike", who, foe, subdue=gently)
        refused = self.me.armed and fight.grips_on(who) and referee.refusal(fight, strike)
        is_armed = self.me.armed and not (refused and refused.rule == "C10")
        yield strike if is_armed or self.me.has_natural_weapon else replace(strike, name="punch")

    def _holders_of(self, foe: str) -> list[str]:
        holders = (grip.holder for grip in self.fight.grips_on(foe))
        return [each for each in holders if self.fight.same_side(self.who, each)]

    def _let_go(self, foe: str, kept: str = "") -> Iterator[Move]:
        """Yield releases that free the mover's hands, if he could then attack the foe."""
        fight, who = self.fight, self.who
        if self.me.grips and attacks_left(self.ruleset, fight, who):
            near = foe in fight.foes(who) or self.situation.reach.joins(who, foe)
            held = [grip.target for grip in self.me.grips if near and grip.target != kept]
            yield from (Move("release", who, each) for each in held)

    def _fight(self, foe: str) -> Iterator[Move]:
        if self.fight.grip(self.who, foe) and estimates.holding_on_is_better(
            self._duel(foe, ())[0]
        ):
            harms, rules = self.ruleset.tactics.harms, self.ruleset.moves
            yield from (Move(n, self.who, foe) for n in harms if "subdue" in rules[n].details)
            return
        yield from self._let_go(foe)
        if "weapon" in self.me.dropped:
            yield Move("pick_up", self.who)
        yield from self._blows(foe)

    def _would_escape(self, holder: str) -> bool:
        duel = self._duel(holder, self._team())
        return estimates.escape_is_better(*duel, subdue=self.tactic == "capture")

    def _for_the_held(self, holder: str) -> Iterator[Move]:
        if self._would_escape(holder):
            yield from self._escapes(holder)
        yield from self._blows(holder)

    def _for_a_friend(self, friend: str) -> Iterator[Move]:
        fight, who = self.fight, self.who
        for grip in breakable_grips(fight, who, friend):
            if not (self._is_a_friend(grip.holder) or would_fall(fight, self.situation, friend)):
                yield Move("rescue", who, friend, holder=grip.holder)
        if fight[friend].out:
            yield Move("carry", who, friend)
        if fight[friend].ropes and self.tactic != "maul":
            yield Move("untie", who, friend)

    def _for_a_captive(self, captive: str) -> Iterator[Move | Plan]:
        """Yield the moves that tie and gag a captive, and grab him to lead him away."""
        fight, who = self.fight, self.who
        yield from (Move("bind", who, captive, part=part) for part in ("hands", "mouth"))
        if drags_once_risen(fight, who, captive):
            yield Plan(Move("grab", who, captive), rise=True)
        elif not fight.grips_on(captive):
            yield Move("grab", who, captive)
        yield Move("bind", who, captive, part="feet")
        if fight.grip(who, captive):
            yield Move("hold", who, captive)

    def wrestles(self, foe: str) -> bool:
        """Whether the mover's tactic is to grab the foe, or to keep holding him."""
        fight, who = self.fight, self.who
        holds = bool(fight.grip(who, foe))
        can_start = fight[foe].creature.holdable and not self.is_a_beast
        if not (holds or (can_start and self.ruleset.tactics.overcome(fight, who, foe))):
            return False
        if self.tactic == "capture":
            # Assume that friends whose numbers are unknown are like the mover.
            team = self._team()
            friends = min(_LARGE_TEAM, round(self.situation.outnumbers.get(who, 1))) - 1
            team += [who] * (friends - len(team))
            endurance = (self.me.hp - self.me.subdual) * (1 + len(team))
            return estimates.wrestling_is_better(*self._duel(foe, team), endurance)
        if self.tactic == "maul":
            return holds or bool(self._team())
        return self.tactic == "wrestle"

    def _wants_help(self, foe: str) -> bool:
        """Whether the mover's next move at the foe is one that helpers add to."""
        if self._is_held_by(foe):
            return self._would_escape(foe)
        crushes = self.tactic == "maul" and "pinned" in self.fight.imposed_on(foe)
        return self.wrestles(foe) and not crushes

    def _against(self, foe: str) -> Iterator[Move]:
        fight, who, tactics = self.fight, self.who, self.ruleset.tactics
        holds = fight.grip(who, foe)
        if self.tactic != "maul" and not KEPT_STILL.isdisjoint(fight.imposed_on(foe)):
            # Anyone but the holder ties with no roll.
            yield from (Move("bind", each, foe, part="hands") for each in (*self.helpers, who))
        if not (holds or self.is_a_beast) and self.ruleset.teams(fight.options):
            leaders = [self.me.helping.leader] if self.me.helping else self._holders_of(foe)
            for leader in leaders:
                if _Adviser(fight, self.situation, leader)._wants_help(foe):
                    if self.me.helping:
                        return
                    yield Move("assist", who, leader)
        if not self.wrestles(foe):
            yield from self._fight(foe)
            return
        yield from self._let_go(foe, kept=foe)
        harms = tactics.harms if holds and self.tactic == "maul" else ()
        ladder = tactics.overcome(fight, who, foe)
        yield from (Move(name, who, foe) for name in dict.fromkeys(harms + ladder))


def advice(
    fight: Fight, situation: Situation, who: str, target: str, helpers: Sequence[str] = ()
) -> Iterator[Plan]:
    """Yield the plans of a wrestler's tactic, the best first, whether open or closed."""
    if fight.options.intentions and not fight[who].round.declared and fight.may_declare(who):
        intent = likeliest_intent(fight, situation, who, target, helpers)
        if intent != fight[who].round.intent:
            yield Plan(Move("declare", who, intent=intent), tuple(helpers))
    yield from _Adviser(fight, situation, who, helpers).plans(target)


def likeliest_intent(
    fight: Fight, situation: Situation, who: str, target: str, helpers: Sequence[str] = ()
) -> Intent:
    """D22: return the intention that a wrestler's tactic needs for this round."""
    unbound = replace(fight, options=replace(fight.options, intentions=False))
    for plan in _Adviser(unbound, situation, who, helpers).plans(target):
        outcome = attempt(unbound, plan, situation)
        is_possible = not isinstance(outcome, RefusedError) or outcome.refusal.forceable
        if is_possible and plan.move.name not in ("stand", "slip", "untie"):
            return _INTENTS.get(plan.move.name, "grapple")
    return fight[who].round.intent


def would_wrestle(
    fight: Fight, situation: Situation, who: str, target: str, helpers: Sequence[str]
) -> bool:
    """Whether a wrestler's tactic has a use for these helpers against the target."""
    adviser = _Adviser(fight, situation, who, helpers)
    foe = adviser.foe(target)
    return not foe or not fight[foe].resists or adviser._wants_help(foe)


def free_attack_subdues(fight: Fight, situation: Situation, who: str, grabber: str) -> bool:
    """P1: whether a wrestler's free attack should subdue, as his other blows would."""
    adviser = _Adviser(fight, situation, who)
    spares = fight.same_side(who, grabber) or adviser._holders_of(grabber)
    return bool(situation.subdues.get(who) or (adviser.tactic == "wrestle" and spares))
