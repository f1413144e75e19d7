"""Questions about where tokens stand."""

from functools import partial

from msgspec.structs import replace

import engine
from bridge.game.commands import overrule
from bridge.game.map import following, reconcile
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import Spot
from bridge.protocol.messages import ProblemError
from bridge.store.format import Dragged, Landing
from bridge.translate import _
from engine import N_

_NO_ROOM = N_("There is no room on that spot. Pick a free one on the map.")
_TOO_FAR = N_("Pick a spot next to the thrower, with no wall between.")
_TOO_FAR_FROM_THE_THROW = N_("Pick a spot next to where the thrower stood, with no wall between.")


def _fault(tx: Transaction, kind: Landing, spot: Spot) -> str | None:
    if spot.free is False:
        return _NO_ROOM
    if kind.flung or engine.within_reach(spot.squares):
        return None
    has_walked = kind.origin not in (None, tx[kind.thrower].info.place)
    return _TOO_FAR_FROM_THE_THROW if has_walked else _TOO_FAR


def _land(tx: Transaction, kind: Landing, spot: Spot | None) -> None:
    fault = _fault(tx, kind, spot) if spot else _NO_ROOM if kind.flung else _TOO_FAR
    if fault:
        raise ProblemError("refused", _(fault))
    assert spot is not None
    was = tx[kind.thrown].info.place
    tx.shift(kind.entry, kind.thrown, replace(spot.place, elevation=was.elevation))
    following.bring_along(tx, kind.thrown, {kind.thrown: was}, entry=kind.entry)


def landing(tx: Transaction, kind: Landing, for_dm: bool) -> Ask | None:
    """Where the thrown lands. It lapses once anything happens to him or his token is moved."""
    thrower, thrown = tx.get(kind.thrower), tx.get(kind.thrown)
    if not (thrower and thrown and thrown.last_entry == kind.entry):
        return None
    if kind.start not in (None, thrown.info.place):
        return None
    question = (
        N_("Where does {target} land, flung by {who}?")
        if kind.flung
        else N_("Where does {target} land, beside {who}?")
    )
    return Ask(
        tx.say(question, kind.thrower, kind.thrown, for_dm=for_dm),
        {
            YES: PromptChoice(_("Pick on the map"), does_at=partial(_land, tx, kind)),
            NO: PromptChoice(_("Right there")),
        },
        owner="" if kind.flung else kind.thrower,
        about=kind.thrown,
        origin=kind.origin,
    )


def dragged(tx: Transaction, kind: Dragged, for_dm: bool) -> Ask | None:
    if not tx.get(kind.who):
        return None
    holds = [(grip.holder, grip.target) for grip in tx.fight(tx.group(kind.who)).all_grips()]
    out_of_reach = (
        [ends for ends in holds if ends in kind.out_of_reach] if kind.out_of_reach else holds
    )
    if not (own := [ends for ends in out_of_reach if kind.who in ends]):
        return None
    kind = replace(kind, out_of_reach=tuple(out_of_reach if kind.out_of_reach else own))
    choices = {
        YES: PromptChoice(_("Move them together"), partial(reconcile.move_together, tx, kind)),
        "always": PromptChoice(
            _("Keep them together"), partial(reconcile.move_together_always, tx, kind)
        ),
        NO: PromptChoice(_("End the hold"), partial(overrule.end_holds, tx, kind.out_of_reach)),
        "leave": PromptChoice(_("Leave as is"), partial(reconcile.leave_apart, tx, kind)),
    }
    if kind.places:
        text = tx.say(N_("{who} has been moved out of reach of a hold."), kind.who, for_dm=for_dm)
    else:
        text = tx.say(N_("{who} holds {target}, who is out of reach."), *own[0], for_dm=for_dm)
    return Ask(text, choices, about=kind.who)
