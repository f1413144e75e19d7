"""Questions about where tokens stand, and what has become of them."""

from functools import partial

from msgspec.structs import replace

import engine
from bridge.game.commands import overrule
from bridge.game.map import following, reconcile, transformations
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.clock import rounds_since
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import Spot
from bridge.protocol.messages import ProblemError
from bridge.store.format import Dragged, Landing, Transformed, Vanished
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
    to = replace(was, x=spot.place.x, y=spot.place.y)
    tx.shift(kind.entry, moved.who, to)
    for each in engine.landing_followers(fight, moved, spot):
        following.follow(tx, each, tx[each.who].info.place.moved(was, to), kind.entry)


def landing(tx: Transaction, kind: Landing, for_dm: bool) -> Ask | None:
    """Ask where a thrown, flung or shoved wrestler lands, until he is moved or held by another."""
    thrower, thrown = tx.get(kind.thrower), tx.get(kind.thrown)
    entry = tx.entry(kind.entry)
    if not (thrower and thrown and entry) or entry.undone or thrown.sealed_at >= kind.entry:
        return None
    fight = tx.fight(tx.group(kind.thrown))
    caught = set(fight.foes(kind.thrown)) - ({kind.thrower} if kind.shoved else set())
    if (
        caught
        or kind.start not in (None, thrown.info.place)
        or rounds_since(tx.group(kind.thrower), kind.round)
    ):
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


def _ask_whether_holds_stand(tx: Transaction, who: str, question: str) -> Ask | None:
    grips = tx.fight(tx.group(who)).all_grips()
    holds = [(grip.holder, grip.target) for grip in grips if who in (grip.holder, grip.target)]
    choices = {
        YES: PromptChoice(_("Keep the holds")),
        NO: PromptChoice(_("End the holds"), partial(overrule.end_holds, tx, holds)),
    }
    return Ask(tx.say(question, who, for_dm=True), choices, about=who) if holds else None


def transformed(tx: Transaction, kind: Transformed, for_dm: bool) -> Ask | None:
    """Ask about a wrestler who has changed shape, until he changes back."""
    if not tx.get(kind.who) or transformations.shape(tx[kind.who]) == kind.shape:
        return None
    return _ask_whether_holds_stand(tx, kind.who, N_("{who} has changed shape in a hold."))


def vanished(tx: Transaction, kind: Vanished, for_dm: bool) -> Ask | None:
    """Ask about a wrestler whose token is hidden, for as long as a foe's is not."""
    if not tx.get(kind.who) or not tx[kind.who].info.hidden:
        return None
    if all(tx[foe].info.hidden for foe in tx.fight(tx.group(kind.who)).foes(kind.who)):
        return None
    return _ask_whether_holds_stand(tx, kind.who, N_("{who} has been hidden in a hold."))
