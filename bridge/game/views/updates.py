"""The map as it should look: each wrestler's standing, and each actor's whole set of effects."""

from collections.abc import Iterable

import engine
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
from bridge.translate import _
from engine import CONDITIONS, N_, Condition, Fight, Options


def _standing(tx: Transaction, fight: Fight, who: str) -> Standing:
    record = tx[who]
    wrestler = record.wrestler
    holds = [Tie(ends[1], label) for ends, label in phrases.grip_labels(wrestler.all_grips).items()]
    return Standing(
        revision=record.revision,
        busy=tx.is_busy(who),
        conditions=sorted(fight.conditions(who)),
        holds=holds,
        anchored=engine.anchored(fight, who),
        reminders=[_(each) for each in engine.reminders(fight, who)],
        footing=Footing(
            tuple(grip.public() for grip in wrestler.grips),
            wrestler.helping,
            own_statuses(record),
            wrestler.clutches,
        ),
    )


def _worse_ac(record: TokenRecord, conditions: set[Condition]) -> tuple[Change, ...]:
    write_back = record.info.write_back
    return write_back.worse_ac_when_prone if "prone" in conditions else write_back.worse_ac


def describe(record: TokenRecord, condition: Condition, options: Options) -> str:
    """What the condition does, and whether that is applied for the table."""
    rule = CONDITIONS[condition]
    sentences = [rule.description]
    if rule.worsens_ac and record.info.write_back.worse_ac:
        sentences.append(N_("AC is {AC_PENALTY} worse, which is applied to every attack."))
    elif rule.worsens_ac:
        sentences.append(
            N_("AC is {AC_PENALTY} worse: outside the grapple panel, apply it by hand.")
        )
    text = " ".join(phrases.explain(sentence, options) for sentence in sentences)
    return phrases.credited(text, ours=rule.ours)


def _effects(record: TokenRecord, conditions: set[Condition], options: Options) -> list[Effect]:
    changes = {engine.worsens_ac(conditions): _worse_ac(record, conditions)}
    return [
        Effect(each, describe(record, each, options), changes.get(each, ()))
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
            wanted[actor] = _effects(group[who], conditions[actor], fight.options)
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
