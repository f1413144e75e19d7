"""The DM's panel with nothing selected: every hold, clutch and prisoner, and what comes next."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

import engine
from bridge.game.state.clock import needs_the_dm
from bridge.game.state.committed import GameState, Group
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.views.choices import ChoiceWriter, chance_of
from bridge.game.views.viewpoint import Viewpoint
from bridge.protocol.commands import Survey
from bridge.protocol.views import Choice, NextMoves, Overview, Scuffle
from bridge.text import phrases
from bridge.translate import _
from engine import CONDITIONS, N_, Crowd, Offer, Wrestler

_MOVES_SHOWN = 2


class _Share(NamedTuple):
    """One group's part of the overview."""

    made_from: object
    scuffles: list[Scuffle]
    monsters_moves: list[Offer]


_last_shares: WeakKeyDictionary[GameState, dict[tuple[str, ...], _Share]] = WeakKeyDictionary()
"""Each world's last overview. A move changes one group, so the others need no new advice."""


def _lasting(wrestler: Wrestler) -> str:
    """Return the wrestler's ropes and waiting rulings in words, and whether he is subdued."""
    if wrestler.out:
        return ""
    captivity: list[engine.Condition] = (
        ["subdued", *wrestler.ropes] if wrestler.subdued else wrestler.ropes
    )
    labels = [_(CONDITIONS[each].label) for each in captivity]
    return ", ".join([*labels, *phrases.waiting_rulings(wrestler)])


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
        if words := _lasting(view.fight[who]):
            text = view.audience.say(N_("{who}: {conditions}"), who, conditions=words)
            yield Scuffle(text, [_next_moves(view, who, "")])


def _monsters_moves(view: Viewpoint) -> Iterator[Offer]:
    for who, record in view.group.items():
        foes = [] if record.info.player_owned else engine.partners(view.fight, who)
        yield from engine.next_moves(view.fight, view.situation, who, foes[0])[:1] if foes else ()


def _share(tx: Transaction, context: Context, group: Group) -> _Share:
    gaps = [context.reach.squares(*pair) for pair in combinations(group, 2)]
    made_from = group, tx.settings, gaps, tx.settings.options.intentions and tx.last_entry
    last = _last_shares.get(tx.state, {}).get(tuple(group))
    subdues = any(each.switches.subdue for each in group.values())  # Advice counts outsiders.
    if last and last.made_from == made_from and not subdues:
        return last
    view = Viewpoint(tx, context, *group)
    return _Share(made_from, list(_scuffles(view)), list(_monsters_moves(view)))


def _all_monsters(view: Viewpoint, moves: list[Offer]) -> Choice | None:
    crowds = [Crowd(moves, alike=False)] if len(moves) > 1 else []
    label = N_("Likeliest move of each monster")
    return next(iter(ChoiceWriter(view).crowd_choices(crowds, label)), None)


def survey(tx: Transaction, command: Survey, context: Context) -> Overview:
    everyone = tx.everyone()
    involved = [
        who for who, each in everyone.items() if each.wrestler.links() or _lasting(each.wrestler)
    ]
    groups = list(tx.groups(involved))
    shares = _last_shares[tx.state] = {tuple(each): _share(tx, context, each) for each in groups}
    whole = Viewpoint(tx, context, *involved)
    parts = engine.RULESETS[whole.fight.ruleset].parts
    busy = [who for who in everyone if tx.is_busy(who)]
    return Overview(
        scuffles=[scuffle for each in shares.values() for scuffle in each.scuffles],
        all_monsters=_all_monsters(whole, [m for e in shares.values() for m in e.monsters_moves]),
        seen=whole.seen(),
        undo=whole.undoable(*busy),
        next_round=next((next(iter(group)) for group in groups if needs_the_dm(group)), ""),
        parts=list(parts),
        part_labels={part: phrases.part_name(part) for part in parts},
    )
