"""The DM's panel with nothing selected: every hold, clutch and prisoner, and what comes next."""

from collections.abc import Iterator

from msgspec.structs import replace

import engine
from bridge.game.state.clock import needs_the_dm
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.views.choices import ChoiceWriter, chance_of
from bridge.game.views.viewpoint import Viewpoint
from bridge.protocol.commands import Survey
from bridge.protocol.views import Choice, NextMoves, Overview, Scuffle
from bridge.text import phrases
from bridge.translate import _
from engine import CONDITIONS, N_, Wrestler

_MOVES_SHOWN = 2


def _captivity(wrestler: Wrestler) -> list[engine.Condition]:
    if wrestler.out:
        return []
    return ["subdued", *wrestler.ropes] if wrestler.subdued else wrestler.ropes


def _next_moves(view: Viewpoint, who: str, target: str) -> NextMoves:
    likely = engine.next_moves(view.fight, view.situation, who, target)[:_MOVES_SHOWN]
    choices = ChoiceWriter(view, target).choices(likely)
    with_odds = [replace(c, chance=chance_of(o)) for c, o in zip(choices, likely, strict=True)]
    return NextMoves(view.wrestling(who), with_odds)


def _scuffles(view: Viewpoint) -> Iterator[Scuffle]:
    for row in view.holds():
        ends = (row.holder, row.target), (row.target, row.holder)
        yield Scuffle(row.text, [_next_moves(view, *each) for each in ends])
    for who in view.group:
        if conditions := _captivity(view.fight[who]):
            words = ", ".join(_(CONDITIONS[each].label) for each in conditions)
            text = view.audience.say(N_("{who}: {conditions}"), who, conditions=words)
            yield Scuffle(text, [_next_moves(view, who, "")])


def _all_monsters(view: Viewpoint) -> Choice | None:
    fight = view.fight
    monsters = [
        who
        for who in view.group
        if who not in view.situation.players and fight.foes(who) and fight[who].resists
    ]
    crowds = engine.crowd_offers(fight, view.situation, monsters, ()) if len(monsters) > 1 else []
    likeliest = [crowd for crowd in crowds if not crowd.alike]
    choices = ChoiceWriter(view).crowd_choices(likeliest, N_("Likeliest move of each monster"))
    return next((choice for choice in choices if not choice.closed), None)


def survey(tx: Transaction, command: Survey, context: Context) -> Overview:
    everyone = tx.everyone()
    involved = [
        who for who, each in everyone.items() if each.wrestler.links() or _captivity(each.wrestler)
    ]
    views = [Viewpoint(tx, context, *group) for group in tx.groups(involved)]
    whole = Viewpoint(tx, context, *involved)
    parts = engine.RULESETS[whole.fight.ruleset].parts
    busy = [who for who in everyone if tx.is_busy(who)]
    return Overview(
        scuffles=[scuffle for view in views for scuffle in _scuffles(view)],
        all_monsters=_all_monsters(whole),
        seen=whole.seen(),
        undo=whole.undoable(*busy),
        next_round=next((who for who in whole.group if needs_the_dm(tx.group(who))), ""),
        parts=list(parts),
        part_labels={part: phrases.part_name(part) for part in parts},
    )
