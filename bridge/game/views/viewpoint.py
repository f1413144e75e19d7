"""Some wrestlers as the DM or a player may see them: what the menu and the overview share."""

from dataclasses import replace

from bridge.game import history, undo
from bridge.game.state.context import Context
from bridge.game.state.orders import situation_of
from bridge.game.state.transaction import Transaction
from bridge.game.views.standings import describe
from bridge.protocol.views import Badge, HoldRow, Undoable, WaitingRuling, Wrestling
from bridge.text import phrases
from bridge.translate import _
from engine import N_

_HELPLESS = N_("A status such as sleep or paralysis: makes no move, and does not resist.")
_HELPED = N_("{hold}; helped by {helpers}")
_HELD_IS_HELPED = N_("{hold}; {who} is helped by {helpers}")


def _outnumbers(tx: Transaction, who: str) -> float:
    """Return how many of the wrestler's side have Subdue on, for each known foe.

    Only visible tokens count: those in his combat, or outside one his friends on the scene.
    """
    info, scene = tx[who].info, who.rpartition(".")[0]
    combat = info.clock and info.clock.combat
    present = [
        each
        for uuid, each in tx.everyone().items()
        if uuid.startswith(scene) and (each.info.clock and each.info.clock.combat) == combat
        if each.wrestler.resists and not each.info.hidden
    ]
    friends = [each for each in present if each.info.in_party == info.in_party]
    foes = len(present) - len(friends) if combat else 1
    return sum(bool(each.switches.subdue) for each in friends) / max(1, foes)


class Viewpoint:
    def __init__(
        self, tx: Transaction, context: Context, *members: str, as_player: bool = False
    ) -> None:
        self.tx, self.for_dm = tx, context.for_dm and not as_player
        self.group = tx.group(*members)
        self.fight = tx.fight(self.group)
        self.audience = tx.audience(self.group, for_dm=self.for_dm)
        self.situation = replace(
            situation_of(self.group, context.reach),
            secret={who for who in self.group if not self.audience.shows_numbers(who)},
            outnumbers={
                who: _outnumbers(tx, who) for who in members if who and tx[who].switches.subdue
            },
        )

    def wrestling(self, who: str) -> Wrestling:
        record = self.group[who]
        badges = [
            Badge(each, _(_HELPLESS), _("Helpless"))
            if each == "unconscious" and each in record.info.set_by_others
            else Badge(each, describe(self.tx, self.fight, who, each))
            for each in sorted(self.fight.conditions(who))
        ]
        doubts = record.info.doubts if self.for_dm else ()
        return Wrestling(who, self.audience.name(who), badges, doubts, self._ruling(who))

    def _ruling(self, who: str) -> WaitingRuling | None:
        if not (self.for_dm or self.group[who].info.player_owned):
            return None
        wrestler = self.fight[who]
        text = " ".join(phrases.waiting_rulings(wrestler))
        return WaitingRuling(wrestler.modifier, wrestler.modifier_reason, wrestler.unaware, text)

    def holds(self) -> list[HoldRow]:
        rows = []
        for (holder, target), hold in phrases.grip_labels(
            self.audience, self.fight.all_grips()
        ).items():
            text = self.audience.say(N_("{who} holds {target}: {hold}"), holder, target, hold=hold)
            for leader, template in ((holder, _HELPED), (target, _HELD_IS_HELPED)):
                if helpers := ", ".join(map(self.audience.name, self.fight.helpers(leader))):
                    text = self.audience.say(template, leader, hold=text, helpers=helpers)
            arms = sum(each.target == target for each in self.fight[holder].clutches)
            rows.append(HoldRow(holder, target, text, _("End one") if arms > 1 else ""))
        return rows

    def seen(self) -> dict[str, int]:
        return {who: self.tx.state.revision_of(who) for who in self.group}

    def undoable(self, *wrestlers: str) -> Undoable | None:
        """Return what Undo would take back for these wrestlers. Only the DM has Undo."""
        if not (self.for_dm and (step := undo.next_step(self.tx, wrestlers))):
            return None
        return Undoable(step.entries[0].number, history.title_of(step.entries[0], for_dm=True))
