"""Questions for the DM about damage, combats and the world."""

from functools import partial

from msgspec.structs import replace

from bridge.game import history, undo
from bridge.game.commands import overrule
from bridge.game.commands.combat import step_back
from bridge.game.commands.resume import switch_ruleset
from bridge.game.commands.undo import undo_step
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.transaction import Transaction
from bridge.protocol.deliveries import KeepRuleset
from bridge.store.format import (
    BadOption,
    CombatOver,
    Diverged,
    NewRuleset,
    OldModule,
    SteppedBack,
    WaitingDamage,
)
from bridge.text.phrases import damage_taken
from bridge.text.rule_labels import option_name
from bridge.translate import _
from bridge.version import VERSION, is_older
from engine import Outcome


def _settle_damage(tx: Transaction, kind: WaitingDamage, *, applies: bool) -> None:
    entry = tx.entry(kind.entry)
    assert entry is not None
    if applies:
        history.harm(tx, entry.number, kind.target, kind.amount)
    else:
        tx.give_back(tx[kind.target].info.actor, kind.amount)
        entry = replace(entry, events=[*entry.events, Outcome("damage_skipped", kind.target)])
    if all(each.entry != entry.number for each in tx.prompts_of(WaitingDamage).values()):
        entry = replace(entry, notes=[note for note in entry.notes if note != history.DAMAGE_WAITS])
    history.amend(tx, entry)


def waiting_damage(tx: Transaction, kind: WaitingDamage, for_dm: bool) -> Ask | None:
    who, amount = kind.target, kind.amount
    if not (record := tx.get(who)):
        return None
    return Ask(
        damage_taken(tx.audience({who: record}, for_dm=for_dm), who, amount),
        {
            YES: PromptChoice(_("Apply"), partial(_settle_damage, tx, kind, applies=True)),
            NO: PromptChoice(_("Skip"), partial(_settle_damage, tx, kind, applies=False)),
        },
    )


def stepped_back(tx: Transaction, kind: SteppedBack, for_dm: bool) -> Ask | None:
    if not (step := undo.step_of(tx, kind.entry)).is_ready:
        return None

    def go_back() -> None:
        undo_step(tx, step)
        step_back.rewind(tx, kind.clock)

    text = _("The tracker has gone back to round {number}. Take back the last round's end too?")
    return Ask(
        text.format(number=kind.clock.round),
        {YES: PromptChoice(_("Take it back"), go_back), NO: PromptChoice(_("Let it stand"))},
    )


def combat_over(tx: Transaction, kind: CombatOver, for_dm: bool) -> Ask | None:
    if not any(record.wrestler.links() for record in filter(None, map(tx.get, kind.wrestlers))):
        return None
    return Ask(
        _("The combat is over, and holds still stand."),
        {
            YES: PromptChoice(_("Keep the holds")),
            NO: PromptChoice(_("Let everyone go"), partial(overrule.part, tx, kind.wrestlers)),
        },
    )


def new_ruleset(tx: Transaction, kind: NewRuleset, for_dm: bool) -> Ask | None:
    old = tx.settings.ruleset
    if kind.ruleset == old:
        return None
    return Ask(
        _("Changing the ruleset ends every hold."),
        {
            YES: PromptChoice(_("End them and change"), partial(switch_ruleset, tx, kind.ruleset)),
            NO: PromptChoice(_("Keep the old ruleset"), partial(tx.deliver, KeepRuleset(old))),
        },
    )


def bad_option(tx: Transaction, kind: BadOption, for_dm: bool) -> Ask:
    text = _("Check the setting “{option}”. {cause} Until then it stays {value}.").format(
        option=option_name(kind.option),
        cause=kind.cause,
        value=getattr(tx.settings.options, kind.option),
    )
    return Ask(text, {YES: PromptChoice(_("OK"))})


def diverged(tx: Transaction, kind: Diverged, for_dm: bool) -> Ask:
    text = (
        _(
            "Some of the bridge's data for this world was damaged, and has been set aside. Its "
            "history is kept. Check the hit points and wrestling sheets of recent wrestlers, or "
            'go back to a copy with the "restore" command. What of the holds on the map?'
        )
        if kind.mended
        else _(
            "This world and the bridge remember different things, as after a restored backup, "
            "a copied world or lost bridge data. No old damage will be dealt, so check the "
            "hit points of recent wrestlers. What of the holds on the map?"
        )
    )
    return Ask(
        text,
        {
            YES: PromptChoice(_("Keep the holds")),
            NO: PromptChoice(_("Clear everything"), partial(overrule.clear_all, tx)),
        },
    )


def old_module(tx: Transaction, kind: OldModule, for_dm: bool) -> Ask | None:
    if not is_older(tx.header.world.module or VERSION, VERSION):
        return None
    text = _(
        "Update the Foundry module: it is older than the bridge ({version}), and cannot show "
        "all that the bridge does. Install it from the bridge's page, or download it there for "
        "a hosted Foundry. Then restart Foundry."
    )
    return Ask(text.format(version=VERSION), {YES: PromptChoice(_("OK"))})
