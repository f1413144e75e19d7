"""The questions that are waiting for somebody, in words."""

from bridge.protocol.views import Option, Prompt
from bridge.store.rows import (
    Chore,
    CombatOver,
    Diverged,
    Dragged,
    Landing,
    NewRuleset,
    WaitingDamage,
)
from bridge.table.draft import Draft
from engine.state import FreeAttack

YES, NO = "yes", "no"


def _options(yes: str, no: str) -> list[Option]:
    return [Option(YES, yes), Option(NO, no)]


def question_id(draft: Draft, who: str) -> str:
    """It holds the revision, so an answer from before an undo finds nothing."""
    return f"{who}@{draft[who].revision}"


def _say(draft: Draft, for_dm: bool, sentence: str, who: str, target: str = "") -> str:
    return draft.cast(draft.group(who, target), for_dm=for_dm).say(sentence, who, target)


def _rules_prompt(draft: Draft, who: str, for_dm: bool) -> Prompt:
    question = draft[who].wrestler.waiting
    assert question is not None
    key, target = question_id(draft, who), question.target
    if isinstance(question, FreeAttack):
        text = _say(draft, for_dm, "{who} grabs at {target}. Take the free attack?", who, target)
        return Prompt(key, text, _options("Strike", "Save it"), owner=target, default=YES)
    text = _say(draft, for_dm, "{who} has choked {target} long enough to kill.", who, target)
    return Prompt(key, text, _options("Confirm the death", "Not yet"))


def _chore_prompt(draft: Draft, key: str, chore: Chore, for_dm: bool) -> Prompt:
    match chore:
        case Landing(_, thrower, thrown):
            text = _say(draft, for_dm, "Where does {target} land, beside {who}?", thrower, thrown)
            options = [Option(YES, "Pick on the map", needs_spot=True), Option(NO, "Right there")]
            return Prompt(key, text, options, owner=thrower, about=thrown)
        case WaitingDamage(_, target, amount):
            text = _say(draft, for_dm, f"{{who}} takes {amount} damage.", target)
            return Prompt(key, text, _options("Apply", "Skip"))
        case Dragged(who):
            text = _say(draft, for_dm, "{who} has been moved out of reach of a hold.", who)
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


def prompts(draft: Draft, *, for_dm: bool) -> list[Prompt]:
    """Players get only those that one of them may answer."""
    waiting = [who for who in sorted(draft.table.waiting) if draft[who].wrestler.waiting]
    listed = [_rules_prompt(draft, who, for_dm) for who in waiting]
    listed += [_chore_prompt(draft, *chore, for_dm) for chore in draft.header.chores.items()]
    return [p for p in listed if for_dm or (p.owner and draft[p.owner].figure.player_owned)]


def _still_matters(draft: Draft, chore: Chore) -> bool:
    match chore:
        case Landing(entry, thrower, thrown):
            record = draft.get(thrown)
            return bool(draft.get(thrower) and record and record.last_entry == entry)
        case WaitingDamage(_, target):
            return draft.get(target) is not None
        case Dragged(who):
            return draft.get(who) is not None and len(draft.group(who)) > 1
        case CombatOver(wrestlers):
            return any(record.wrestler.ties() for record in filter(None, map(draft.get, wrestlers)))
        case NewRuleset(ruleset):
            return ruleset != draft.settings.ruleset
        case Diverged():
            return True


def drop_moot_chores(draft: Draft) -> None:
    chores = draft.header.chores
    draft.dismiss(*[key for key in chores if not _still_matters(draft, chores[key])])


def pause(draft: Draft, prompt: str, paused: bool) -> None:
    waiting = {each.id for each in prompts(draft, for_dm=True)}
    others = set(draft.header.paused) - {prompt}
    draft.change_header(paused=tuple(sorted(waiting & (others | {prompt} if paused else others))))
