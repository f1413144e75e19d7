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
from engine import N_, Displaced, Displacement

_WHERE: dict[Displacement, str] = {
    "thrown": N_("Where does {target} land, thrown by {who}?"),
    "flung": N_("Where does {target} land, flung by {who}?"),
    "shoved": N_("Where does {who} shove {target}?"),
}


def _displaced(kind: Landing) -> Displaced:
    how: Displacement = "shoved" if kind.shoved else "flung" if kind.flung else "thrown"
    return Displaced(kind.thrown, kind.thrower, how)


def _land(tx: Transaction, kind: Landing, spot: Spot | None) -> None:
    if not spot:
        raise ProblemError("refused", _("That answer needs a spot. Pick one on the map."))
    fight, moved = tx.fight(tx.group(kind.thrown)), _displaced(kind)
    if fault := engine.why_not_there(fight, moved, spot):
        raise ProblemError("refused", _(fault))
    was = tx[moved.who].info.place
    to = replace(spot.place, elevation=was.elevation)
    tx.shift(kind.entry, moved.who, to)
    for each in engine.landing_followers(fight, moved, spot):
        following.follow(tx, each, tx[each.who].info.place.moved(was, to), kind.entry)


def landing(tx: Transaction, kind: Landing, for_dm: bool) -> Ask | None:
    """Ask where the thrown, flung or shoved ends up, until he is moved or something befalls him."""
    thrower, thrown = tx.get(kind.thrower), tx.get(kind.thrown)
    if not (thrower and thrown and thrown.last_entry == kind.entry):
        return None
    if kind.start not in (None, thrown.info.place):
        return None
    return Ask(
        tx.say(_WHERE[_displaced(kind).how], kind.thrower, kind.thrown, for_dm=for_dm),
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
