"""The map as it should look: each wrestler's standing, and each actor's whole set of effects."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.game.core.state import GameState
from bridge.game.core.transaction import Transaction, own_statuses
from bridge.game.views.prompts import prompts
from bridge.protocol.deliveries import Delivery
from bridge.protocol.messages import Update
from bridge.protocol.views import Effect, Standing, Tie
from bridge.protocol.world import Footing
from bridge.sheets.types import Change
from bridge.store.format import StoredDelivery, TokenRecord
from bridge.text import phrases
from bridge.text.reminders import reminders
from engine import AC_PENALTY, EXPOSING, Condition, Fight, Lock


def _anchored(fight: Fight, who: str) -> bool:
    """B9. A helper stays with a leader who is in a hold."""
    helping = fight[who].helping
    end = helping.leader if helping else who
    return bool(fight[end].grips or (fight.grips_on(end) and not fight.carries_holders(who)))


def _standing(tx: Transaction, fight: Fight, who: str) -> Standing:
    record = tx[who]
    wrestler = record.wrestler
    without_the_d4 = tuple(
        replace(grip, rounds_to_die=None) if isinstance(grip, Lock) else grip
        for grip in wrestler.grips
    )
    holds = [Tie(grip.target, phrases.grip_label(grip)) for grip in wrestler.grips]
    return Standing(
        revision=record.revision,
        busy=tx.is_busy(who),
        conditions=sorted(fight.conditions(who)),
        holds=holds,
        anchored=_anchored(fight, who),
        reminders=reminders(fight, who),
        footing=Footing(without_the_d4, wrestler.helping, own_statuses(record)),
    )


def _worse_ac(record: TokenRecord, conditions: set[Condition]) -> tuple[Change, ...]:
    write_back = record.info.write_back
    return write_back.worse_ac_when_prone if "prone" in conditions else write_back.worse_ac


def describe(record: TokenRecord, condition: Condition) -> str:
    """What the condition does, and whether that is applied for the table."""
    description = phrases.CONDITIONS[condition]
    if condition not in EXPOSING:
        return description
    if record.info.write_back.worse_ac:
        return f"{description} AC is {AC_PENALTY} worse, which is applied to every attack."
    return f"{description} AC is {AC_PENALTY} worse: outside the grapple panel, apply it by hand."


def _effects(record: TokenRecord, conditions: set[Condition]) -> list[Effect]:
    exposing = min(conditions & EXPOSING, default=None)  # The penalty never stacks.
    return [
        Effect(
            each, describe(record, each), _worse_ac(record, conditions) if each == exposing else ()
        )
        for each in sorted(conditions.difference(record.info.set_by_others))
    ]


def update(
    state: GameState,
    wrestlers: Iterable[str],
    actors: Iterable[str],
    deliveries: Iterable[StoredDelivery],
    *,
    whole: bool = False,
) -> Update:
    """`actors` are those to resend beside the wrestlers' own: those that a token has left."""
    tx = Transaction(state)
    standings: dict[str, Standing | None] = dict.fromkeys(wrestlers)
    wanted: dict[str, list[Effect]] = {actor: [] for actor in actors}
    wanted |= {state.records[who].info.actor: [] for who in standings if who in state.records}
    tokens = sorted(who for actor in wanted for who in state.tokens_of.get(actor, ()))
    conditions: dict[str, set[Condition]] = {actor: set() for actor in wanted}
    for group in tx.groups(tokens):
        fight = tx.fight(group)
        for who in group.keys() & tokens:
            standing = standings[who] = _standing(tx, fight, who)
            actor = group[who].info.actor
            conditions[actor].update(standing.conditions)
            wanted[actor] = _effects(group[who], conditions[actor])
    return Update(
        whole=whole,
        wrestlers=standings,
        actors=wanted,
        prompts=prompts(tx, for_dm=True),
        public_prompts=prompts(tx, for_dm=False),
        deliveries=[Delivery(delivery.number, delivery.write) for delivery in deliveries],
    )


def whole_update(state: GameState) -> Update:
    return update(state, state.records, (), state.pending, whole=True)
