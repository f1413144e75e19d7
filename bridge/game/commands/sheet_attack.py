"""The `notice` command: an attack or a spell that was rolled on a sheet."""

import engine
from bridge.game import history
from bridge.game.state.context import Context
from bridge.game.state.orders import share_an_actor
from bridge.game.state.transaction import Transaction
from bridge.game.sync.rolls import RollReader
from bridge.game.sync.token_stats import read_token
from bridge.game.sync.tokens import refresh
from bridge.protocol.commands import Notice
from bridge.protocol.messages import ProblemError
from bridge.sheets import recipes_for
from bridge.sheets.messages import Recipe
from bridge.store.format import SheetAttack, StoredReply
from bridge.translate import _
from engine import N_, SheetBlow

_A_SHOT = N_("A shot into a grapple")
_A_SPELL = N_("A hindered spell")


def _is_entangled(tx: Transaction, who: str) -> bool:
    return bool(tx.get(who)) and engine.entangled(tx.fight(tx.group(who)), who)


def _always_matters(tx: Transaction, who: str, context: Context) -> bool:
    """Whether a blow of his may be changed whoever its target is."""
    altered = (record := tx.get(who)) and (record.switches.subdue or record.wrestler.modifier)
    return bool(altered or _is_entangled(tx, who) or read_token(tx, context.token(who))[1].clutch)


def _recipe(tx: Transaction, command: Notice) -> Recipe:
    recipes = recipes_for(tx.header.world.system)
    if command.recipe >= len(recipes):
        raise ProblemError("refused", _("That is none of the recipes that the bridge sent."))
    return recipes[command.recipe]


def notice(tx: Transaction, command: Notice, context: Context) -> None:
    """Count an attack or warn of a spell. What concerns no grapple is not even stored."""
    recipe, key, who = _recipe(tx, command), f"notice/{command.message}", command.who
    if not tx.settings.sheet_attacks or tx.state.store.reply(key):
        return
    present = {token.uuid for token in context.request.tokens} - {who}
    targets = {target: index for index, target in enumerate(command.targets) if target in present}
    near = [] if targets else [each for each in command.near if context.reach.joins(who, each)]
    concerned = _always_matters(tx, who, context)
    if not concerned:
        near = [each for each in near if _is_entangled(tx, each)]
        if recipe.spell or not (near or any(_is_entangled(tx, each) for each in targets)):
            return
    refresh(tx, context.request.tokens)
    tx.changes.replies[key] = StoredReply(command.message)
    if recipe.spell:
        group = tx.group(who)
        if warning := engine.spell_warning(tx.fight(group), who):
            history.tell_the_dm(tx, group, _A_SPELL, warning)
        return
    reader = RollReader(tx, command, recipe, context)
    for target, index in targets.items():
        _record(tx, command, reader.blow(target, index), [])
    if not targets:
        blow = reader.blow("")
        candidates = dict.fromkeys([*tx.fight(tx.group(who)).foes(who), *filter(tx.get, near)])
        aimed = [reader.aimed(blow, each) for each in candidates]
        _record(tx, command, blow, aimed, only_if_changed=not concerned)


def _record(
    tx: Transaction,
    command: Notice,
    blow: SheetBlow,
    candidates: list[SheetBlow],
    *,
    only_if_changed: bool = False,
) -> None:
    """Count one blow, and say what the grapple changes. `candidates` stand in for its target."""
    who, target = blow.move.who, blow.move.target
    everyone = tx.group(who, target, *[each.move.target for each in candidates])
    action = tx.action(everyone)
    aimed = [blow] if target else candidates
    aimed = [each for each in aimed if not share_an_actor(everyone, who, each.move.target)]
    if not (judgement := engine.judge(action, blow, aimed)):
        history.add_entry(tx, everyone, action, blow.move, seen_by=command.seen_by)
        return
    changes, afforded, unread_roll, needs_answer = judgement
    if only_if_changed and not changes:
        return
    group = tx.group(who, target, *[each.move.target for each in changes])
    # To ask whom he struck would tell the players that somebody is there.
    only_hidden = not target and changes and all(group[e.move.target].info.hidden for e in changes)
    history.add_entry(tx, group, action, blow.move, seen_by=() if only_hidden else command.seen_by)
    if needs_answer:
        secret = command.seen_by is not None or any(each.info.hidden for each in group.values())
        for_owner = group[who].info.player_owned and afforded and not (secret or unread_roll)
        tx.add_prompt(SheetAttack(tx.last_entry, changes, unread_roll, for_owner))
    if warning := engine.shot_warning(action.fight, blow):
        history.tell_the_dm(tx, group, _A_SHOT, warning)
