"""The passes that follow every handler, so that no handler has to remember them."""

from bridge.game.commands.combat.rounds import finish_deferred_round_ends
from bridge.game.commands.move_batch import resume_queued_moves
from bridge.game.map.reconcile import reconcile_map
from bridge.game.prompts.intentions import ask_for_intents
from bridge.game.prompts.recovery import ask_after_the_fight
from bridge.game.prompts.registry import drop_moot
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import sync_twins


def reconcile(tx: Transaction, context: Context) -> None:
    """Apply the consequences of the handler's change. Each pass needs those before it."""
    # Moves that waited for a question belong to the round that may be about to end.
    resume_queued_moves(tx)
    # The round's end may crush or choke, and so change a tally.
    finish_deferred_round_ends(tx)
    # All ropes and tallies are now known. A twin who is tied lets go of his holds.
    sync_twins(tx)
    # All holds are now final, so the map can be checked against them.
    reconcile_map(tx, context)
    # Any of the above may have ended the last hold of somebody who has dropped his gear.
    ask_after_the_fight(tx)
    # Any of the above may have begun a round.
    ask_for_intents(tx, context)
    # Any of the above may have made a question pointless.
    drop_moot(tx)
