"""Some wrestlers as the DM or a player may see them: what the menu and the overview share."""

from bridge.game import history, undo
from bridge.game.state.context import Context
from bridge.game.state.orders import situation_of
from bridge.game.state.transaction import Transaction
from bridge.game.views.standings import describe
from bridge.protocol.views import Badge, HoldRow, Undoable, Wrestling
from bridge.text import phrases
from engine import N_


class Viewpoint:
    def __init__(self, tx: Transaction, context: Context, *members: str) -> None:
        self.tx, self.for_dm = tx, context.for_dm
        self.group = tx.group(*members)
        self.fight = tx.fight(self.group)
        self.audience = tx.audience(self.group, for_dm=context.for_dm)
        self.situation = situation_of(self.group, context.reach)

    def wrestling(self, who: str) -> Wrestling:
        record = self.group[who]
        badges = [
            Badge(each, describe(self.tx, self.fight, who, each))
            for each in sorted(self.fight.conditions(who))
        ]
        doubts = record.info.doubts if self.for_dm else ()
        return Wrestling(who, self.audience.name(who), badges, doubts)

    def holds(self) -> list[HoldRow]:
        rows = []
        for (holder, target), hold in phrases.grip_labels(self.fight.all_grips()).items():
            helpers = ", ".join(map(self.audience.name, self.fight.helpers(holder)))
            template = (
                N_("{who} holds {target}: {hold}; helped by {helpers}")
                if helpers
                else N_("{who} holds {target}: {hold}")
            )
            text = self.audience.say(template, holder, target, hold=hold, helpers=helpers)
            rows.append(HoldRow(holder, target, text))
        return rows

    def seen(self) -> dict[str, int]:
        return {who: self.tx.state.revision_of(who) for who in self.group}

    def undoable(self, *wrestlers: str) -> Undoable | None:
        """Return what Undo would take back for these wrestlers. Only the DM has Undo."""
        if not (self.for_dm and (step := undo.next_step(self.tx, wrestlers))):
            return None
        return Undoable(step.entries[0].number, history.title_of(step.entries[0], for_dm=True))
