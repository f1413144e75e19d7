"""Tracks the sheets' rolls that still count, so that deleting or changing one takes it back."""

import time
from hashlib import sha256

from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import Notice
from bridge.protocol.messages import encode
from bridge.sheets.messages import Recipe
from bridge.store.format import RecentRoll, SheetAttack

_LONGEST_ROUND_SECONDS = 15 * 60
"""How long a roll counts. Outside a combat no round may end, and old chat must undo nothing."""


def fingerprint(notice: Notice, recipe: Recipe) -> str:
    """Return a digest of the roll itself, less what was read from the sheet or the map."""
    own = [fact for fact, probe in recipe.facts.items() if probe.path.startswith("message.")]
    facts = [notice.facts.get(fact) for fact in own]
    return sha256(encode((notice.recipe, notice.item, notice.targets, facts))).hexdigest()[:16]


def offers_for(tx: Transaction, roll: RecentRoll) -> dict[int, str]:
    """Return the ids of the roll's open prompts, by their entry."""
    offers = tx.prompts_of(SheetAttack).items()
    return {kind.entry: key for key, kind in offers if kind.entry in roll.entries}


def _still_counts(tx: Transaction, roll: RecentRoll) -> bool:
    if not (attacker := tx.get(roll.who)):
        return False
    is_recent = attacker.rounds == roll.rounds and time.time() - roll.time < _LONGEST_ROUND_SECONDS
    return is_recent or bool(offers_for(tx, roll))


def recent_rolls(tx: Transaction) -> dict[str, RecentRoll]:
    """Return the rolls of this round, and those that are still on offer, by their message."""
    return {message: roll for message, roll in tx.header.rolls.items() if _still_counts(tx, roll)}
