"""The map as it should look: each wrestler's standing, and each actor's whole set of effects."""

from collections.abc import Iterable

from bridge.game.core.state import GameState
from bridge.game.core.transaction import Transaction
from bridge.game.prompts.waiting import prompts
from bridge.game.views import waits
from bridge.game.views.standings import effects_on, standing_of
from bridge.protocol.deliveries import Delivery
from bridge.protocol.messages import Update
from bridge.protocol.views import Effect, Standing
from bridge.store.format import StoredDelivery
from engine import Condition


def update(
    state: GameState,
    wrestlers: Iterable[str],
    actors: Iterable[str],
    deliveries: Iterable[StoredDelivery],
    *,
    whole: bool = False,
) -> Update:
    """News of these wrestlers and their actors. `actors` adds any that a token has just left."""
    tx = Transaction(state)
    standings: dict[str, Standing | None] = dict.fromkeys(wrestlers)
    # Whether a holder may walk depends on those whom he holds.
    groups = list(tx.groups(standings))
    standings |= {who: None for group in groups for who in group}
    wanted: dict[str, list[Effect]] = {actor: [] for actor in actors}
    wanted |= {state.records[who].info.actor: [] for who in standings if who in state.records}
    tokens = sorted(who for actor in wanted for who in state.tokens_of.get(actor, ()))
    conditions: dict[str, set[Condition]] = {actor: set() for actor in wanted}
    for group in (*groups, *tx.groups(who for who in tokens if who not in standings)):
        fight = tx.fight(group)
        for who in group.keys() & tokens:
            standing = standings[who] = standing_of(tx, fight, who)
            actor = group[who].info.actor
            conditions[actor].update(standing.conditions)
            wanted[actor] = effects_on(tx, fight, who, conditions[actor])
    asked = prompts(tx, for_dm=True)
    return Update(
        whole=whole,
        wrestlers=standings,
        actors=wanted,
        prompts=asked,
        public_prompts=prompts(tx, for_dm=False),
        deliveries=[Delivery(delivery.number, delivery.write) for delivery in deliveries],
        waits=list(waits.answers_awaited(tx, asked)),
        round_due=waits.round_due(tx),
    )


def whole_update(state: GameState) -> Update:
    return update(state, state.records, (), state.pending, whole=True)
