"""A wrestler as every browser sees him: his holds, his reminders and his actor's effects."""

from collections.abc import Mapping
from functools import partial

import engine
from bridge.game.state.transaction import Transaction, own_statuses
from bridge.protocol.views import Effect, Standing, Tie
from bridge.protocol.world import PRISONER_STATUSES, Footing
from bridge.sheets import recipes_for
from bridge.sheets.types import Change
from bridge.store.format import TokenRecord
from bridge.text import phrases
from bridge.translate import _
from engine import CONDITIONS, N_, Condition, Fight, Hindrance


def _on_walking(tx: Transaction, fight: Fight, who: str, hindrance: Hindrance | None) -> str:
    if hindrance:
        return tx.audience({who: tx[who]}, for_dm=False).say(hindrance.reason, who)
    return _(pace) if (pace := engine.pace(fight, who)) else ""


def standing_of(tx: Transaction, fight: Fight, who: str) -> Standing:
    record = tx[who]
    wrestler = record.wrestler
    public = tx.audience({who: record}, for_dm=False)
    holds = [
        Tie(ends[1], label)
        for ends, label in phrases.grip_labels(public, wrestler.all_grips).items()
    ]
    hindrance = engine.hindrance(fight, who)
    secrets = [*phrases.declaration(wrestler), *phrases.waiting_rulings(wrestler)]
    return Standing(
        revision=record.revision,
        busy=tx.is_busy(who),
        conditions=sorted(fight.conditions(who)),
        holds=holds,
        anchored=hindrance is not None,
        anchored_by=hindrance.condition if hindrance else None,
        on_walking=_on_walking(tx, fight, who, hindrance),
        suffix=record.info.suffix,
        reminders=[
            *map(_, engine.reminders(fight, who)),
            *(secrets if record.info.player_owned else ()),
        ],
        footing=Footing(
            tuple(grip.public() for grip in wrestler.grips),
            wrestler.helping,
            own_statuses(record),
            wrestler.clutches,
            tuple(each for each in PRISONER_STATUSES if getattr(wrestler, each)),
            wrestler.carries,
        ),
    )


def _worse_ac(record: TokenRecord, conditions: set[Condition]) -> tuple[Change, ...]:
    write_back = record.info.write_back
    return write_back.worse_ac_when_prone if "prone" in conditions else write_back.worse_ac


def _on_sheet_attacks(tx: Transaction) -> str:
    if tx.settings.sheet_attacks and recipes_for(tx.header.world.system):
        return N_("An attack from a sheet gets a card that says what this changes.")
    return N_("To an attack from a sheet, apply this by hand.")


def describe(tx: Transaction, fight: Fight, who: str, condition: Condition) -> str:
    """Return what the condition does, and whether that is applied automatically or by hand."""
    rule, record = CONDITIONS[condition], tx[who]
    notes = [
        _(note).format(**numbers) for note, numbers in engine.attack_notes(fight, who, condition)
    ]
    sentences = [_on_sheet_attacks(tx)] if notes or rule.changes_attacks else []
    if rule.worsens_ac and record.info.write_back.worse_ac:
        sentences.append(N_("AC is {AC_PENALTY} worse, which is applied to every attack."))
    elif rule.worsens_ac:
        sentences.append(
            N_("AC is {AC_PENALTY} worse: outside the grapple panel, apply it by hand.")
        )
    explain = partial(phrases.explain, options=fight.options)
    text = " ".join([explain(rule.description), *notes, *map(explain, sentences)])
    return phrases.credited(text, ours=rule.ours)


def effects_on(tx: Transaction, fights: Mapping[str, Fight], twins: list[str]) -> list[Effect]:
    """Return an actor's effects: the conditions of all its tokens, each described once."""
    bearers = {each: who for who in twins for each in fights[who].conditions(who)}
    conditions = set(bearers)
    worsening = engine.worsens_ac(conditions)
    return [
        Effect(
            each,
            describe(tx, fights[who], who, each),
            _worse_ac(tx[who], conditions) if each == worsening else (),
        )
        for each, who in sorted(bearers.items())
        if each not in tx[who].info.set_by_others
    ]
