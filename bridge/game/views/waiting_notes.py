"""Says what the table is waiting for: somebody's answer, or the DM's click on Next round."""

from collections.abc import Iterable, Iterator

import engine
from bridge.game.state.clock import needs_the_dm
from bridge.game.state.committed import Group
from bridge.game.state.transaction import Transaction
from bridge.game.views.sheet import row_label
from bridge.protocol.views import Prompt, RoundDue, Wait
from bridge.store.format import NO_COMBAT
from engine import N_, RefusedError

_ASKED = N_("Waiting for {who} to answer.")
_SHEET_ROW = N_("To allow it, change “{row}” on the wrestling sheet of {who}.")
_SPENT = N_("{who} has no attack left until the DM clicks Next round.")


def answers_awaited(tx: Transaction, prompts: Iterable[Prompt]) -> Iterator[Wait]:
    """Yield a public note for each awaited answer. A DM's prompt shows only if a move waits."""
    for prompt in prompts:
        asked = tx[prompt.owner].info if prompt.owner else None
        if asked and not asked.hidden and (asked.player_owned or prompt.default):
            yield Wait(prompt.id, tx.say(_ASKED, prompt.owner, for_dm=False))


def round_due(tx: Transaction) -> RoundDue | None:
    """Return a reminder to end the round, if a player outside a combat has no attack left."""
    ruleset = engine.RULESETS[tx.settings.ruleset]
    for who in sorted(who for who in tx.attackers(NO_COMBAT) if tx[who].info.player_owned):
        group = tx.group(who)
        fight = tx.fight(group)
        is_stuck = not (fight.question() or engine.attacks_left(ruleset, fight, who))
        if is_stuck and needs_the_dm(group):
            text = tx.say(N_("{who} has no attack left this round."), who, for_dm=True)
            return RoundDue(text, who, tx[who].revision)
    return None


def why_closed(tx: Transaction, group: Group, error: RefusedError, *, for_dm: bool) -> str:
    """Return why the move is refused, naming who must act first or what the DM can change."""
    audience = tx.audience(group, for_dm=for_dm)
    if error.refusal is engine.NO_ATTACK_LEFT and needs_the_dm(group):
        return audience.say(_SPENT, error.move.who)
    for record in group.values():
        question = record.wrestler.waiting
        if error.refusal is engine.QUESTION_WAITS and question and question.ASKS_SUBJECT:
            return audience.say(_ASKED, question.subject)
    reason = audience.refusal(error.move, error.refusal)
    if for_dm and (behind := engine.field_behind(tx.fight(group), error.move, error.refusal)):
        who, field = behind
        return f"{reason} {audience.say(_SHEET_ROW, who, row=row_label(field))}"
    return reason
