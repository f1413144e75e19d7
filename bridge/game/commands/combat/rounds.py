"""Ends rounds. A group remembers its round in each combat, so none is lost or ends twice."""

from collections.abc import Iterable

import engine
from bridge.game import history, undo
from bridge.game.commands.move import check_fresh, remark_on
from bridge.game.commands.switches import repeat_orders_of
from bridge.game.state.clock import is_behind, needs_the_dm, played_in, round_of, tracker_of
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.orders import situation_of
from bridge.game.state.own_dice import TypedDice
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import sync_twins
from bridge.protocol.commands import NextRound
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Remark
from bridge.protocol.world import Clock
from bridge.store.format import NO_COMBAT, MissedRounds
from bridge.text.cards import ROUND_ENDS
from bridge.translate import _
from engine import N_, LiveDice, Reach

MOST_UNASKED = 5
"""The most rounds that are played at once without asking the DM."""
MOST_AT_ONCE = 100

ANSWER_FIRST = N_("The round has not ended: a question is waiting. Answer it first.")


def _end_round(
    tx: Transaction, group: Group, combat: str, dice: LiveDice, *, upkeep: bool = True
) -> bool:
    """End the group's round, or defer that for a question. Return False if nothing happened.

    Without `upkeep` everyone gets a new round, and nothing is rolled or dealt.
    """
    own, played = round_of(group)
    counts = {own: played} if own in (combat, NO_COMBAT) else {}
    counts.setdefault(combat, played_in(group, combat, 0))
    for key, number in counts.items():
        group = tx.set_round(group, key, number, round_end_deferred=False)
    action, ended = engine.begin(tx.fight(group), dice), True
    if upkeep:
        ended = engine.end_round(action, repeat_orders_of(group), situation_of(group, Reach(())))
    else:
        engine.fresh_round(action)
    changed = action.events or any(action[who] != each.wrestler for who, each in group.items())
    if changed:
        history.add_entry(tx, group, action, ROUND_ENDS)
    for key, number in counts.items():
        tx.set_round(group, key, number + ended, round_end_deferred=not ended)
    return bool(changed) or not ended


def busy_groups(tx: Transaction) -> list[Group]:
    return list(tx.groups(filter(tx.is_busy, tx.everyone())))


def has_upkeep(tx: Transaction, group: Group) -> bool:
    situation = situation_of(group, Reach(()))
    return engine.has_upkeep(tx.fight(group), repeat_orders_of(group), situation)


def play_rounds(tx: Transaction, clock: Clock, wrestlers: list[str], typed: TypedDice) -> TypedDice:
    """End rounds until the wrestlers reach the clock, each as its own undo step.

    A group stops at a question. Returns the typed dice that are left.
    """
    for _round in range(MOST_AT_ONCE):
        behind, wrestlers = [each for each in tx.groups(wrestlers) if is_behind(each, clock)], []
        for group in behind:
            # Nobody could mend a wrong face, as the tracker has moved already.
            dice = LiveDice(tx.state.random, typed, forgiving=True)
            has_begun = played_in(group, clock.combat, 0) > 0
            if not _end_round(tx, group, clock.combat, dice, upkeep=has_begun) and has_begun:
                tx.set_round(group, clock.combat, clock.round)
            wrestlers += [who for who in group if not tx[who].round_end_deferred]
            typed = dice.spare()
        if not any(is_behind(each, clock) for each in tx.groups(wrestlers)):
            break
        sync_twins(tx)
        tx.undo_step = 0
    return typed


def skip_rounds(tx: Transaction, clock: Clock, groups: Iterable[Group]) -> None:
    """Bring the groups to the clock's round with fresh attacks, and deal nothing."""
    for group in groups:
        _end_round(tx, group, clock.combat, LiveDice(tx.state.random), upkeep=False)
        tx.set_round(group, clock.combat, clock.round)


def ask_about_missed(tx: Transaction, clock: Clock, groups: list[Group], *, over: bool) -> None:
    """Ask the DM about these groups' missed rounds, in one question for each combat."""
    wrestlers = {who for group in groups for who in group}
    for who in wrestlers:
        tx.change(who, round_end_deferred=False)
    for key, kind in tx.prompts_of(MissedRounds).items():
        if wrestlers and kind.clock.combat == clock.combat:
            wrestlers.update(kind.wrestlers)
            tx.dismiss(key)
    if wrestlers:
        tx.add_prompt(MissedRounds(clock, tuple(sorted(wrestlers)), over))


def catch_up(tx: Transaction, clock: Clock, groups: list[Group], typed: TypedDice) -> TypedDice:
    """Play the groups' rounds up to the clock, but ask first if many would roll or deal."""
    far, near = list[Group](), list[str]()
    for group in groups:
        missed = clock.round - played_in(group, clock.combat, 0)
        if missed > MOST_UNASKED and has_upkeep(tx, group):
            far.append(group)
        else:
            near += group
    ask_about_missed(tx, clock, far, over=False)
    return play_rounds(tx, clock, near, typed)


def next_round(tx: Transaction, command: NextRound, context: Context) -> Remark | None:
    check_fresh(tx, command.seen, command.who)
    own = tx.group(command.who)
    if not needs_the_dm(own):
        return None
    if tx.fight(own).question():
        raise ProblemError("refused", _(ANSWER_FIRST))
    if command.modifier:
        cause = _(
            "The round has not ended: a modifier is for one move. Make that move, or clear it."
        )
        raise ProblemError("refused", cause)
    combat = round_of(own)[0]
    others = [
        group
        for group in busy_groups(tx)
        if command.who not in group and round_of(group)[0] == combat and needs_the_dm(group)
    ]
    late = N_("The round of {who} ends once the question is answered.")
    remarks = [
        tx.say(late, who, for_dm=True) for who in tx.waiting() if any(who in g for g in others)
    ]
    left, rolled = command.dice, False
    for group in [own, *others]:
        dice = LiveDice(tx.state.random, left)
        _end_round(tx, group, combat, dice)
        left, rolled = dice.spare(), rolled or bool(dice.rolled)
    if left and not rolled:  # To refuse after a roll would give it a second try.
        cause = _("The round has not ended: it rolls none of the dice that you typed. Clear them.")
        raise ProblemError("refused", cause)
    # Even a round in which nothing changed must make a second click stale.
    tx.change(command.who, revision=tx[command.who].revision + 1)
    if spare := remark_on(left):
        remarks.append(spare.text)
    return Remark(" ".join(remarks)) if remarks else None


def finish_deferred_round_ends(tx: Transaction) -> None:
    """Finish the round ends that a question held up, now that it is gone."""
    deferred = [
        who for who, record in tx.changes.records.items() if record and record.round_end_deferred
    ]
    if any(
        not (was := tx.state.records.get(who)) or not was.round_end_deferred for who in deferred
    ):
        tx.change_header(deferred_entry=tx.undo_step)
    if deferred:  # The answer's copies to twins are no part of the round end's undo step.
        sync_twins(tx)
    for group in tx.groups(deferred):
        if tx.fight(group).question():
            continue
        for who in group:
            tx.change(who, round_end_deferred=False)
        if not tx.undo_step:
            undo.rejoin_step(tx, tx.header.deferred_entry)
        tracker = tracker_of(group) or tracker_of(group, idle=True)
        if tracker and is_behind(group, tracker):
            catch_up(tx, tracker, [group], {})
        elif needs_the_dm(group):
            _end_round(tx, group, NO_COMBAT, LiveDice(tx.state.random))
