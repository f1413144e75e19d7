"""Asks, once a wrestler's fight is over, whether he stands up and picks up his gear."""

from functools import partial

import engine
from bridge.game import history, undo
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.clock import tracker_of
from bridge.game.state.transaction import Transaction
from bridge.store.format import Recovery
from bridge.translate import _
from engine import N_, Move

_AFTER_THE_FIGHT = N_("After the fight")


def _is_over_for(tx: Transaction, who: str) -> bool:
    group = tx.group(who)
    return not tracker_of(group) and engine.is_at_ease(tx.fight(group), who)


def _moves(tx: Transaction, who: str) -> list[Move]:
    """Return the wrestler's recovery moves, less Stand if his prone icon was set by hand."""
    if not (record := tx.get(who)) or tracker_of({who: record}):
        return []
    moves = engine.recovery_moves(tx.fight(tx.group(who)), who)
    return [
        each for each in moves if each.name != "stand" or "prone" not in record.info.set_by_others
    ]


def _dropped_for_a_move(tx: Transaction, who: str) -> bool:
    """Whether the wrestler has just dropped gear to try another move, such as a grab."""
    entry = tx.changes.entries.get(tx[who].last_entry or 0)
    if not entry or (isinstance(entry.heading, Move) and entry.heading.name == "drop"):
        return False
    return bool(tx[who].wrestler.dropped - entry.before[who].wrestler.dropped)


def ask_after_the_fight(tx: Transaction) -> None:
    """Prompt the wrestlers whose fight has just ended: each player's apart, the monsters as one."""
    before, records = Transaction(tx.state), tx.changes.records
    partners = [
        other for who in records if (was := before.get(who)) for other in was.wrestler.links()
    ]
    asked = {who for kind in tx.prompts_of(Recovery).values() for who in kind.wrestlers}
    due = [
        who
        for who in dict.fromkeys([*records, *partners])
        if (now := tx.get(who)) and engine.may_need_recovery(now.wrestler)
        if who not in asked and _moves(tx, who)
        if _dropped_for_a_move(tx, who) or (before.get(who) and not _is_over_for(before, who))
    ]
    monsters = tuple(who for who in due if not tx[who].info.player_owned)
    for who in due:
        if who not in monsters:
            tx.add_prompt(Recovery((who,)))
    if monsters:
        tx.add_prompt(Recovery(monsters), secret_id=f"{monsters[0]}@recovery")


def _recover(tx: Transaction, *kinds: Recovery) -> None:
    for kind in kinds:
        if moves := [move for who in kind.wrestlers for move in _moves(tx, who)]:
            group = tx.group(*[move.who for move in moves])
            action = tx.action(group)
            engine.recover(action, moves)
            history.add_entry(tx, group, action, _AFTER_THE_FIGHT)
            undo.reopen_with(tx, tx.last_entry, kind)


def recovery(tx: Transaction, kind: Recovery, for_dm: bool) -> Ask | None:
    moves = [move for who in kind.wrestlers for move in _moves(tx, who)]
    if not moves:
        return None
    group = {move.who: tx[move.who] for move in moves}
    names = ", ".join(map(tx.audience(group, for_dm=for_dm).name, group))
    label = {
        (True, True): _("Stand, and pick it all up"),
        (True, False): _("Stand"),
        (False, True): _("Pick it all up"),
    }[any(each.name == "stand" for each in moves), any(each.name == "pick_up" for each in moves)]
    choices = {YES: PromptChoice(label, partial(_recover, tx, kind))}
    if for_dm and len(everyone := tx.prompts_of(Recovery)) > 1:
        choices["all"] = PromptChoice(_("For everyone"), partial(_recover, tx, *everyone.values()))
    choices[NO] = PromptChoice(_("Not now"))
    text = _("No longer wrestling: {names}. To get up and gather gear takes no round.")
    first = moves[0].who
    owner = first if len(group) == 1 and tx[first].info.player_owned else ""
    return Ask(text.format(names=names), choices, owner=owner, about=first)
