"""The table of the kinds of prompt, and the prompts that wait now."""

from collections.abc import Callable
from typing import Any

from bridge.game import undo
from bridge.game.prompts import attacks, dm_prompts, missed_rounds, places, recovery, ropes, rules
from bridge.game.prompts.intentions import intents_awaited
from bridge.game.prompts.types import Ask
from bridge.game.state.transaction import Transaction
from bridge.protocol.views import Prompt
from bridge.store import format as stored

KINDS: dict[type[stored.StoredPrompt], Callable[[Transaction, Any, bool], Ask | None]] = {
    stored.Landing: places.landing,
    stored.DeathDue: rules.death_due,
    stored.Dragged: places.dragged,
    stored.Transformed: places.transformed,
    stored.Vanished: places.vanished,
    stored.WaitingDamage: dm_prompts.waiting_damage,
    stored.SheetAttack: attacks.sheet_attack,
    stored.SteppedBack: dm_prompts.stepped_back,
    stored.MissedRounds: missed_rounds.missed_rounds,
    stored.CombatOver: dm_prompts.combat_over,
    stored.Recovery: recovery.recovery,
    stored.RopeTry: ropes.rope_try,
    stored.NewRuleset: dm_prompts.new_ruleset,
    stored.BadOption: dm_prompts.bad_option,
    stored.Diverged: dm_prompts.diverged,
    stored.OldModule: dm_prompts.old_module,
}
"""Each function words its prompt for the DM or players, or returns None once it is moot."""


def asks(tx: Transaction, *, for_dm: bool) -> dict[str, Ask]:
    """Return the open prompts by id. A rule question's id has the revision, so Undo outdates it."""
    found = {
        f"{who}@{tx[who].revision}": rules.ask(tx, who, question, for_dm)
        for who in tx.waiting()
        if (question := tx[who].wrestler.waiting)
    }
    for key, kind in tx.header.prompts.items():
        if ask := KINDS[type(kind)](tx, kind, for_dm):
            found[key] = ask
    return found | intents_awaited(tx, for_dm=for_dm)


def prompts(tx: Transaction, *, for_dm: bool) -> list[Prompt]:
    """Return the open prompts. Players get only those that a player may answer."""
    return [
        ask.prompt(key)
        for key, ask in asks(tx, for_dm=for_dm).items()
        if for_dm or (ask.owner and tx[ask.owner].info.player_owned)
    ]


def drop_moot(tx: Transaction) -> None:
    """Dismiss the prompts that no longer matter, and note those that Undo must ask again."""
    attacks.skip_old_offers(tx)
    if not (prompts := tx.header.prompts):
        return
    moot = sorted(prompts.keys() - asks(tx, for_dm=True).keys())
    for key in moot:
        if isinstance(kind := prompts[key], stored.Landing):
            undo.reopen_with(tx, tx.undo_step, kind)
    tx.dismiss(*moot)
