"""One move or overrule being played out: the fight so far, the dice, and the events."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.core.dice import Dice
from engine.core.ruleset import Ruleset, attacks_left
from engine.model.clutch import Clutch
from engine.model.conditions import Condition
from engine.model.events import Event, HouseRule, Outcome, OutcomeName
from engine.model.grip import Carry, Grip
from engine.model.options import Options
from engine.model.state import Fight, Wrestler

_USUAL = Options()
_ENDINGS: dict[type[Grip], OutcomeName] = {Clutch: "clutch_ended", Carry: "set_down"}


class Action:
    def __init__(self, ruleset: Ruleset, fight: Fight, dice: Dice) -> None:
        self.ruleset = ruleset
        self.fight = fight
        self.dice = dice
        self.events: list[Event] = []
        self.succeeded = False
        """Whether the move has succeeded. The odds are the chance of this."""
        self.deaths_due: list[tuple[str, str]] = []
        """Each choker and victim whose death a live table has left for the DM to confirm."""

    def __getitem__(self, who: str) -> Wrestler:
        return self.fight.wrestlers[who]

    def emit(self, what: OutcomeName, who: str, target: str = "", detail: str = "") -> None:
        self.events.append(Outcome(what, who, target, detail))

    def update(self, who: str, **fields: Any) -> None:
        wrestlers = self.fight.wrestlers.copy()
        wrestlers[who] = replace(wrestlers[who], **fields)
        self.fight = replace(self.fight, wrestlers=wrestlers)

    def set_condition(self, who: str, condition: Condition, on: bool) -> None:
        """Put on or take off a condition that outlives a hold."""
        wrestlers = self.fight.wrestlers | {who: self[who].with_condition(condition, on)}
        self.fight = replace(self.fight, wrestlers=wrestlers)

    def house_rule(self, option: str) -> Any:
        """Return an option's value, and tell the card if the table has changed it."""
        value = getattr(self.fight.options, option)
        if value != getattr(_USUAL, option):
            self.events.append(HouseRule(option, str(value)))
        return value

    def update_round(self, who: str, **flags: Any) -> None:
        """Set fields of a wrestler's `ThisRound`, which last until the round ends."""
        self.update(who, round=replace(self[who].round, **flags))

    def spend(self, who: str, attacks: int = 1) -> None:
        so_far = self.fight.wrestlers[who].round
        self.update(who, round=replace(so_far, attacks_spent=so_far.attacks_spent + attacks))

    def spend_all(self, who: str) -> int:
        left = attacks_left(self.ruleset, self.fight, who)
        self.spend(who, left)
        return left

    def set_grip(self, grip: Grip) -> None:
        """Add the grip, in place of any that its holder had on that target."""
        others = [each for each in self[grip.holder].grips if each.target != grip.target]
        self.update(grip.holder, grips=tuple(sorted([*others, grip], key=lambda g: g.since)))
        self.leave_team(grip.target)  # D20
        self.break_grips(self[grip.target].carries)  # F4

    def end_grip(self, grip: Grip) -> None:
        holder = self[grip.holder]
        if isinstance(grip, Clutch):
            kept = tuple(each for each in holder.clutches if each.since != grip.since)
            self.update(grip.holder, clutches=kept)
        elif isinstance(grip, Carry):
            self.update(grip.holder, carries=tuple(each for each in holder.carries if each != grip))
        else:
            others = tuple(each for each in holder.grips if each.target != grip.target)
            self.update(grip.holder, grips=others)

    def break_grips(self, grips: Iterable[Grip]) -> None:
        """End grips as a side effect, and emit an event for each."""
        ended: dict[Event, None] = {}  # A dict, so that eight arms make one event.
        for grip in grips:
            self.end_grip(grip)
            ended[Outcome(_ENDINGS.get(type(grip), "hold_ended"), grip.holder, grip.target)] = None
        self.events += ended

    def raise_from_ground(self, grips: Iterable[Grip]) -> None:
        for grip in grips:
            if grip.on_ground and (raised := grip.without("taken_down")):
                self.set_grip(raised)

    def leave_team(self, who: str) -> None:
        if helping := self[who].helping:
            self.update(who, helping=None)
            self.emit("left_team", who, helping.leader)

    def disband(self, leader: str) -> None:
        for helper in self.fight.helpers(leader):
            self.leave_team(helper)

    def settle(self) -> None:
        """B6, B10, P2 and N2: end the grips, teams and questions of all who cannot wrestle."""
        fight = self.fight
        unable = [
            who for who in fight.wrestlers if not fight[who].resists or fight.swallower_of(who)
        ]
        for who in unable:
            self.leave_team(who)
        fallen = [who for who in unable if self[who].out]
        victors = [foe for who in fallen for foe in fight.foes(who)] if fight.live else []
        for who in fallen:
            self.break_grips(self.fight.all_grips_on(who))
        for who in unable:
            self.ruleset.before_giving_up(self, who)
        for who in unable:
            self.break_grips(self[who].all_grips)
        for who in victors:  # D20
            if not self.fight.foes(who):
                self.disband(who)
        self.break_grips(each for each in self.fight.carries() if self._has_lapsed(each))
        self._drop_moot_questions()

    def _has_lapsed(self, carry: Carry) -> bool:
        """F4: whether the carrier is prone or gripped, or the carried is no longer out."""
        hindered = self[carry.holder].prone or self.fight.all_grips_on(carry.holder)
        return bool(hindered) or not self[carry.target].out

    def _drop_moot_questions(self) -> None:
        for who, each in self.fight.wrestlers.items():
            if each.waiting and each.waiting.is_moot(self.fight, who):
                self.update(who, waiting=None)
