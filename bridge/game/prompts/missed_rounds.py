"""Asks the DM whether to play the rounds that the wrestlers have missed."""

from bridge.game.commands.combat import rounds, trackers
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.clock import is_behind, played_in
from bridge.game.state.committed import Group
from bridge.game.state.own_dice import TypedDice
from bridge.game.state.transaction import Transaction
from bridge.protocol.messages import ProblemError
from bridge.store.format import MissedRounds
from bridge.translate import _, ngettext


def _behind(tx: Transaction, kind: MissedRounds) -> list[Group]:
    return [group for group in tx.groups(kind.wrestlers) if is_behind(group, kind.clock)]


def _text(kind: MissedRounds, missed: int) -> str:
    if kind.over:
        text = ngettext(
            "The combat is over, but its wrestlers missed the end of {count} round. Play it, "
            "with its damage and checks?",
            "The combat is over, but its wrestlers missed the ends of {count} rounds. Play them, "
            "with their damage and checks?",
            missed,
        )
    else:
        text = _(
            "The tracker is at round {number}, and the wrestlers at round {own}. Play the rounds "
            "between, with their damage and checks?"
        )
    return text.format(count=missed, number=kind.clock.round, own=kind.clock.round - missed)


def missed_rounds(tx: Transaction, kind: MissedRounds, for_dm: bool) -> Ask | None:
    if not (behind := _behind(tx, kind)):
        return None
    clock, gone = kind.clock, {kind.clock.combat} if kind.over else set()

    def play(typed: TypedDice) -> TypedDice:
        if any(tx.fight(group).question() for group in behind):
            raise ProblemError("refused", _(rounds.ANSWER_FIRST))
        typed = rounds.play_rounds(tx, clock, [*kind.wrestlers], typed)
        rounds.ask_about_missed(tx, clock, _behind(tx, kind), over=kind.over)
        trackers.close_combats(tx, gone)
        return typed

    def skip() -> None:
        rounds.skip_rounds(tx, clock, behind)
        trackers.close_combats(tx, gone)

    first = max(1, min(played_in(group, clock.combat, 0) for group in behind))
    choices = {YES: PromptChoice(_("Play"), rolls=play), NO: PromptChoice(_("Skip"), skip)}
    return Ask(_text(kind, clock.round - first), choices, involves=kind.wrestlers)
