"""Questions about where tokens stand."""

from functools import partial

from msgspec.structs import replace

import engine
from bridge.game.commands import overrule
from bridge.game.commands.observe import bring_along
from bridge.game.core import history
from bridge.game.core.transaction import Transaction
from bridge.game.prompts.ask import NO, YES, Ask, Choice
from bridge.protocol.commands import Spot
from bridge.protocol.messages import ProblemError
from bridge.store.format import Dragged, Landing
from bridge.translate import _
from engine import N_


def _land(tx: Transaction, kind: Landing, spot: Spot | None) -> None:
    if not spot or not engine.within_reach(spot.squares):
        raise ProblemError("refused", _("Pick a spot next to the thrower, with no wall between."))
    height = tx[kind.thrown].info.place.elevation
    history.shift(tx, kind.entry, kind.thrown, replace(spot.place, elevation=height))


def landing(tx: Transaction, kind: Landing, for_dm: bool) -> Ask | None:
    thrown = tx.get(kind.thrown)
    if not (tx.get(kind.thrower) and thrown and thrown.last_entry == kind.entry):
        return None
    question = N_("Where does {target} land, beside {who}?")
    return Ask(
        tx.say(question, kind.thrower, kind.thrown, for_dm=for_dm),
        {
            YES: Choice(_("Pick on the map"), does_at=partial(_land, tx, kind)),
            NO: Choice(_("Right there")),
        },
        owner=kind.thrower,
        about=kind.thrown,
    )


def dragged(tx: Transaction, kind: Dragged, for_dm: bool) -> Ask | None:
    who = kind.who
    if not tx.get(who) or len(tx.group(who)) == 1:
        return None
    return Ask(
        tx.say(N_("{who} has been moved out of reach of a hold."), who, for_dm=for_dm),
        {
            YES: Choice(_("Move them together"), partial(bring_along, tx, who, kind.places)),
            NO: Choice(_("End the hold"), partial(overrule.cut_loose, tx, who)),
        },
    )
