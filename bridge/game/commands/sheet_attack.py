"""The `notice` and `drop_roll` commands: an attack or a spell that was rolled on a sheet."""

import time

import engine
from bridge.game import history, undo
from bridge.game.commands.undo import undo_step
from bridge.game.state.clock import round_of
from bridge.game.state.context import Context
from bridge.game.state.orders import share_an_actor
from bridge.game.state.transaction import Transaction
from bridge.game.sync.recent_rolls import fingerprint, offers_for, recent_rolls
from bridge.game.sync.rolls import RollReader
from bridge.game.sync.token_stats import read_token
from bridge.game.sync.tokens import refresh
from bridge.protocol.commands import DropRoll, Notice
from bridge.protocol.deliveries import Retract
from bridge.protocol.messages import ProblemError
from bridge.sheets import recipes_for
from bridge.sheets.messages import Recipe
from bridge.store.format import Entry, RecentRoll, SheetAttack, StoredReply
from bridge.translate import _
from engine import N_, LiveDice, Outcome, SheetBlow

_A_SHOT = N_("A shot into a grapple")
_A_SPELL = N_("A hindered spell")
_DROPPED = N_("A roll is taken back")


def _is_entangled(tx: Transaction, who: str) -> bool:
    return bool(tx.get(who)) and engine.entangled(tx.fight(tx.group(who)), who)


def _always_matters(tx: Transaction, who: str, context: Context) -> bool:
    """Whether this token's attacks may need adjusting, whoever their target is."""
    altered = (record := tx.get(who)) and (record.switches.subdue or record.wrestler.modifier)
    return bool(altered or _is_entangled(tx, who) or read_token(tx, context.token(who))[1].clutch)


def _recipe(tx: Transaction, command: Notice) -> Recipe:
    recipes = recipes_for(tx.header.world.system)
    if command.recipe >= len(recipes):
        raise ProblemError("refused", _("That is none of the recipes that the bridge sent."))
    return recipes[command.recipe]


def _drop(tx: Transaction, message: str) -> None:
    """Undo a sheet's roll. If play has gone on, give back its attack and withdraw its offers."""
    rolls = recent_rolls(tx)
    if not (roll := rolls.pop(message, None)):
        return
    tx.change_header(rolls=rolls)
    entries = [entry for entry in map(tx.entry, roll.entries) if entry and not entry.undone]
    is_this_round = roll.rounds == tx[roll.who].rounds
    if not entries:
        return
    if is_this_round and (step := undo.step_of(tx, entries[0].number)).is_ready:
        undo_step(tx, step)
        return
    group, offers = tx.group(roll.who), offers_for(tx, roll)
    action = tx.action(group)
    for blow in roll.counted if is_this_round else ():
        engine.uncount(action, blow)
    history.add_entry(tx, group, action, _DROPPED, undoable=False)
    tx.dismiss(*offers.values())
    cards = [entry for entry in entries if entry.card_id]
    for entry in cards:
        if entry.number in offers:
            tx.deliver(Retract(entry.card_id))
    if any(entry.number not in offers for entry in cards):
        history.tell_the_dm(tx, group, _DROPPED, Outcome("roll_dropped", roll.who))


def drop_roll(tx: Transaction, command: DropRoll, context: Context) -> None:
    _drop(tx, command.message)


def notice(tx: Transaction, command: Notice, context: Context) -> None:
    """Count an attack or warn of a spell. A roll that concerns no grapple is not stored."""
    recipe, key, who = _recipe(tx, command), f"notice/{command.message}", command.who
    rolled, known = StoredReply(fingerprint(command, recipe)), tx.state.store.reply(key)
    has_changed = known != rolled and command.message in recent_rolls(tx)
    if not tx.settings.sheet_attacks or (known and not has_changed):
        return
    present = {token.uuid for token in context.request.tokens} - {who}
    targets = {target: index for index, target in enumerate(command.targets) if target in present}
    near = [] if targets else [each for each in command.near if context.reach.joins(who, each)]
    concerned = _always_matters(tx, who, context)
    if not concerned:
        near = [each for each in near if _is_entangled(tx, each)]
        is_of_grapple = near or any(_is_entangled(tx, each) for each in targets)
        if not has_changed and (recipe.spell or not is_of_grapple):
            return
    refresh(tx, context.request.tokens)
    _drop(tx, command.message)
    tx.changes.replies[key] = rolled
    if recipe.spell:
        group = tx.group(who)
        if warning := engine.spell_warning(tx.fight(group), who):
            history.tell_the_dm(tx, group, _A_SPELL, warning)
        return
    reader, first = RollReader(tx, command, recipe, context), tx.last_entry + 1
    counted: list[SheetBlow] = []
    for target, index in targets.items():
        counted += _record(tx, command, reader.blow(target, index), [])
    if not targets:
        blow = reader.blow("")
        candidates = dict.fromkeys([*tx.fight(tx.group(who)).foes(who), *filter(tx.get, near)])
        aimed = [reader.aimed(blow, each) for each in candidates]
        counted += _record(tx, command, blow, aimed, only_if_changed=not concerned)
    entries = tuple(range(first, tx.last_entry + 1))
    roll = RecentRoll(who, time.time(), tx[who].rounds, entries, tuple(counted))
    tx.change_header(rolls=recent_rolls(tx) | {command.message: roll})


def _answer_with_roll(tx: Transaction, who: str, asked: Entry | None) -> None:
    """Resume the grab that waited for this free attack, in the same undo step."""
    group = tx.group(who)
    waiting = tx.fight(group).question()
    assert waiting is not None
    asker, question = waiting
    dice = LiveDice(tx.state.random, tx[asker].dice_left, forgiving=True)
    action = engine.begin(tx.fight(group), dice)
    if asked and not asked.card_id:
        action.events += asked.events
    engine.answer(action, True, rolled=True)
    history.add_entry(tx, group, action, question.heading)


def _record(
    tx: Transaction,
    command: Notice,
    blow: SheetBlow,
    candidates: list[SheetBlow],
    *,
    only_if_changed: bool = False,
) -> list[SheetBlow]:
    """Record what the grapple changes about one blow, and return the blow if it was counted.

    `candidates` has the blow aimed at each possible target, for a roll that named none.
    """
    who, target = blow.move.who, blow.move.target
    everyone = tx.group(who, target, *[each.move.target for each in candidates])
    action = tx.action(everyone)
    aimed = [blow] if target else candidates
    aimed = [each for each in aimed if not share_an_actor(everyone, who, each.move.target)]
    if not (judgement := engine.judge(action, blow, aimed)):
        history.add_entry(tx, everyone, action, blow.move, seen_by=command.seen_by)
        return []
    changes, afforded, unread_roll, needs_answer, is_free_attack = judgement
    if only_if_changed and not changes:
        return []
    asked = tx.entry(tx[who].last_entry or 0) if is_free_attack else None
    group = tx.group(who, target, *[each.move.target for each in changes])
    # To ask whom he struck would tell the players that somebody is there.
    only_hidden = not target and changes and all(group[e.move.target].info.hidden for e in changes)
    # A monster's first blow of a round gets a card in any case, which names its riders to the DM.
    only_riders = tx[who].info.riders and not (action.events or tx[who].wrestler.round.struck)
    if only_riders:
        action.emit("unchanged", who)
    seen_by = () if only_hidden or only_riders else command.seen_by
    history.add_entry(tx, group, action, blow.move, seen_by=seen_by)
    if needs_answer:
        secret = command.seen_by is not None or any(each.info.hidden for each in group.values())
        for_owner = afforded and not (secret or unread_roll)
        now = round_of(tx.group(who))
        tx.add_prompt(SheetAttack(tx.last_entry, changes, unread_roll, for_owner, now))
    if warning := engine.shot_warning(action.fight, blow):
        history.tell_the_dm(tx, group, _A_SHOT, warning)
    if is_free_attack:
        _answer_with_roll(tx, who, asked)
    return [] if is_free_attack else [blow]
