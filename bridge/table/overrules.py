"""The DM's own changes to holds."""

from collections.abc import Callable, Iterable

from bridge.protocol.commands import EndHold, SetHold
from bridge.protocol.messages import ProblemError
from bridge.table import journal
from bridge.table.draft import Draft, Group, own_statuses
from bridge.table.orders import SAME_ACTOR, share_an_actor
from engine import overrule
from engine.play import Play
from engine.state import Condition, Grip, Hold, Lock


def _overrule(draft: Draft, group: Group, change: Callable[[Play], None]) -> None:
    play = draft.play(group)
    change(play)
    play.settle()
    if any(play[who] != record.wrestler for who, record in group.items()):
        journal.enter(draft, group, play, journal.BY_THE_DM)


def set_hold(draft: Draft, command: SetHold) -> None:
    who, target = command.who, command.target
    group = draft.group(who, target)
    grip: Grip = Hold(who, target, 0, command.hands, command.position, command.restrained)
    if draft.settings.ruleset == "condordm":
        grip = Lock(who, target, 0, command.part.casefold(), command.mode, made_this_round=True)
    try:
        if who != target and share_an_actor(group, who, target):
            raise overrule.ImpossibleError(SAME_ACTOR.reason)
        _overrule(draft, group, lambda play: overrule.set_grip(play, grip))
    except overrule.ImpossibleError as error:
        cast = draft.cast(group, for_dm=True)
        raise ProblemError("refused", cast.say(str(error), who, target)) from None


def end_hold(draft: Draft, command: EndHold) -> None:
    def end(play: Play) -> None:
        play.break_grips(grip for grip in play[command.who].grips if grip.target == command.target)

    _overrule(draft, draft.group(command.who), end)


def lift(draft: Draft, who: str, conditions: Iterable[Condition]) -> None:
    def lift_each(play: Play) -> None:
        for condition in conditions:
            overrule.lift(play, who, condition)

    _overrule(draft, draft.group(who), lift_each)


def cut_loose(draft: Draft, who: str) -> None:
    """End the holds by him and on him."""

    def cut(play: Play) -> None:
        play.break_grips([*play[who].grips, *play.fight.grips_on(who)])

    _overrule(draft, draft.group(who), cut)


def part(draft: Draft, wrestlers: Iterable[str]) -> None:
    """End these wrestlers' holds and teams. The prone stay prone."""
    _overrule(draft, draft.group(*filter(draft.get, wrestlers)), overrule.part_all)


def clear_all(draft: Draft) -> None:
    """Take away every hold, team, question and icon of ours, as one entry."""
    group = draft.group(*filter(draft.is_busy, draft.everyone()))

    def clear(play: Play) -> None:
        overrule.part_all(play)
        for who, record in group.items():
            for status in own_statuses(record):
                overrule.lift(play, who, status)
        overrule.end_fight(play)

    _overrule(draft, group, clear)
