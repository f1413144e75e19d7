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
from engine import FreeAttack

YES, NO = "yes", "no"


def _options(yes: str, no: str) -> list[Option]:
    return [Option(YES, yes), Option(NO, no)]


def question_id(tx: Transaction, who: str) -> str:
    """It holds the revision, so an answer from before an undo finds nothing."""
    return f"{who}@{tx[who].revision}"


def _say(tx: Transaction, for_dm: bool, sentence: str, who: str, target: str = "") -> str:
    return tx.audience(tx.group(who, target), for_dm=for_dm).say(sentence, who, target)


def _rules_prompt(tx: Transaction, who: str, for_dm: bool) -> Prompt:
    question = tx[who].wrestler.waiting
    assert question is not None
    key, target = question_id(tx, who), question.target
    if isinstance(question, FreeAttack):
        text = _say(tx, for_dm, "{who} grabs at {target}. Take the free attack?", who, target)
        return Prompt(key, text, _options("Strike", "Save it"), owner=target, default=YES)
    text = _say(tx, for_dm, "{who} has choked {target} long enough to kill.", who, target)
    return Prompt(key, text, _options("Confirm the death", "Not yet"))


def _chore_prompt(tx: Transaction, key: str, chore: TablePrompt, for_dm: bool) -> Prompt:
    match chore:
        case Landing(_, thrower, thrown):
            text = _say(tx, for_dm, "Where does {target} land, beside {who}?", thrower, thrown)
            options = [Option(YES, "Pick on the map", needs_spot=True), Option(NO, "Right there")]
            return Prompt(key, text, options, owner=thrower, about=thrown)
        case WaitingDamage(_, target, amount):
            text = _say(tx, for_dm, f"{{who}} takes {amount} damage.", target)
            return Prompt(key, text, _options("Apply", "Skip"))
        case Dragged(who):
            text = _say(tx, for_dm, "{who} has been moved out of reach of a hold.", who)
            return Prompt(key, text, _options("Move them together", "End the hold"))
        case CombatOver():
            text = "The combat is over, and holds still stand."
            return Prompt(key, text, _options("Keep the holds", "Let everyone go"))
        case NewRuleset():
            text = "Changing the ruleset ends every hold."
            return Prompt(key, text, _options("End them and change", "Keep the old ruleset"))
        case Diverged():
            text = (
                "This world and the bridge remember different things, as after a restored backup, "
                "a copied world or lost bridge data. No old damage will be dealt, so check the "
                "hit points of recent wrestlers. What of the holds on the map?"
            )
            return Prompt(key, text, _options("Keep the holds", "Clear everything"))


def prompts(tx: Transaction, *, for_dm: bool) -> list[Prompt]:
    """Players get only those that one of them may answer."""
    waiting = [who for who in sorted(tx.state.waiting) if tx[who].wrestler.waiting]
    listed = [_rules_prompt(tx, who, for_dm) for who in waiting]
    listed += [_chore_prompt(tx, *chore, for_dm) for chore in tx.header.prompts.items()]
    return [p for p in listed if for_dm or (p.owner and tx[p.owner].info.player_owned)]


def _still_matters(tx: Transaction, chore: TablePrompt) -> bool:
    match chore:
        case Landing(entry, thrower, thrown):
            record = tx.get(thrown)
            return bool(tx.get(thrower) and record and record.last_entry == entry)
        case WaitingDamage(_, target):
            return tx.get(target) is not None
        case Dragged(who):
            return tx.get(who) is not None and len(tx.group(who)) > 1
        case CombatOver(wrestlers):
            return any(record.wrestler.links() for record in filter(None, map(tx.get, wrestlers)))
        case NewRuleset(ruleset):
            return ruleset != tx.settings.ruleset
        case Diverged():
            return True


def drop_moot_chores(tx: Transaction) -> None:
    prompts = tx.header.prompts
    tx.dismiss(*[key for key in prompts if not _still_matters(tx, prompts[key])])


def pause(tx: Transaction, prompt: str, paused: bool) -> None:
    waiting = {each.id for each in prompts(tx, for_dm=True)}
    others = set(tx.header.paused) - {prompt}
    tx.change_header(paused=tuple(sorted(waiting & (others | {prompt} if paused else others))))
