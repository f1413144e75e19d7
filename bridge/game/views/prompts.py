"""The questions that are waiting for somebody, in words."""

from bridge.game.core.transaction import Transaction
from bridge.protocol.views import Option, Prompt
from bridge.store.format import (
    CombatOver,
    Diverged,
    Dragged,
    Landing,
    NewRuleset,
    TablePrompt,
    WaitingDamage,
)
from bridge.text.phrases import damage_taken
from bridge.translate import _
from engine import N_

YES, NO = "yes", "no"


def _options(yes: str, no: str) -> list[Option]:
    return [Option(YES, _(yes)), Option(NO, _(no))]


def question_id(tx: Transaction, who: str) -> str:
    """The id includes the revision, so an answer from before an undo finds nothing."""
    return f"{who}@{tx[who].revision}"


def _say(tx: Transaction, for_dm: bool, sentence: str, who: str, target: str = "") -> str:
    return tx.audience(tx.group(who, target), for_dm=for_dm).say(sentence, who, target)


def _rules_prompt(tx: Transaction, who: str, for_dm: bool) -> Prompt:
    question = tx[who].wrestler.waiting
    assert question is not None
    key, subject = question_id(tx, who), question.subject
    text, options = (
        _say(tx, for_dm, question.TEXT, who, subject),
        _options(question.YES, question.NO),
    )
    if question.ASKS_SUBJECT:
        return Prompt(key, text, options, owner=subject, default=YES)
    return Prompt(key, text, options)


def _table_prompt(tx: Transaction, key: str, kind: TablePrompt, for_dm: bool) -> Prompt:
    match kind:
        case Landing(_, thrower, thrown):
            text = _say(tx, for_dm, N_("Where does {target} land, beside {who}?"), thrower, thrown)
            options = [
                Option(YES, _("Pick on the map"), needs_spot=True),
                Option(NO, _("Right there")),
            ]
            return Prompt(key, text, options, owner=thrower, about=thrown)
        case WaitingDamage(_, target, amount):
            text = damage_taken(tx.audience(tx.group(target), for_dm=for_dm), target, amount)
            return Prompt(key, text, _options(N_("Apply"), N_("Skip")))
        case Dragged(who):
            text = _say(tx, for_dm, N_("{who} has been moved out of reach of a hold."), who)
            return Prompt(key, text, _options(N_("Move them together"), N_("End the hold")))
        case CombatOver():
            text = _("The combat is over, and holds still stand.")
            return Prompt(key, text, _options(N_("Keep the holds"), N_("Let everyone go")))
        case NewRuleset():
            text = _("Changing the ruleset ends every hold.")
            return Prompt(
                key, text, _options(N_("End them and change"), N_("Keep the old ruleset"))
            )
        case Diverged():
            text = _(
                "This world and the bridge remember different things, as after a restored backup, "
                "a copied world or lost bridge data. No old damage will be dealt, so check the "
                "hit points of recent wrestlers. What of the holds on the map?"
            )
            return Prompt(key, text, _options(N_("Keep the holds"), N_("Clear everything")))


def prompts(tx: Transaction, *, for_dm: bool) -> list[Prompt]:
    """Players get only those that one of them may answer."""
    waiting = [who for who in sorted(tx.state.waiting) if tx[who].wrestler.waiting]
    listed = [_rules_prompt(tx, who, for_dm) for who in waiting]
    listed += [_table_prompt(tx, *kind, for_dm) for kind in tx.header.prompts.items()]
    return [p for p in listed if for_dm or (p.owner and tx[p.owner].info.player_owned)]
