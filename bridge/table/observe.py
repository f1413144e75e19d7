"""Life around the grapple: tokens die, vanish or are dragged, icons go, combats move on."""

from collections.abc import Mapping, Sequence

from bridge.protocol.commands import Observe
from bridge.protocol.world import Point, Token
from bridge.store.rows import Dragged
from bridge.table import journal, overrules, rounds
from bridge.table.draft import Draft, Group
from bridge.table.orders import Reach
from bridge.table.refresh import keep_outside_change, refresh


def _forget(draft: Draft, who: str) -> None:
    """A deleted token leaves as one who is out does, so a helper takes over its holds."""
    group = draft.group(who)
    play = draft.play(group)
    play.change(who, dead=True)
    keep_outside_change(draft, group, play)
    draft[who] = None


def bring_along(draft: Draft, who: str, origin: Point, left_behind: Sequence[str]) -> None:
    """Move the others as far as he has moved."""
    place = draft[who].figure.place
    for other in left_behind:
        at = draft[other].figure.place
        to = Point(at.x + place.x - origin.x, at.y + place.y - origin.y)
        journal.shift(draft, None, other, to)


def _follow_drag(draft: Draft, group: Group, origins: Mapping[str, Point], reach: Reach) -> None:
    fight = draft.fight(group)
    moved = [who for who in group if who in origins]
    if carrier := next(filter(fight.carries_holders, moved), None):
        bring_along(draft, carrier, origins[carrier], [who for who in group if who not in moved])
        return
    asked = [each.who for each in draft.header.chores.values() if isinstance(each, Dragged)]
    torn = [
        end
        for grip in fight.grips()
        if not reach.joins(grip.holder, grip.target)
        for end in (grip.holder, grip.target)
        if end in moved
    ]
    if not torn:
        chores = draft.header.chores.items()
        draft.dismiss(*[key for key, c in chores if isinstance(c, Dragged) and c.who in group])
    elif group.keys().isdisjoint(asked):
        draft.ask(Dragged(torn[0], origins[torn[0]]))


def observe(draft: Draft, news: Observe, tokens: Sequence[Token], reach: Reach) -> None:
    known = [token for token in tokens if draft.get(token.uuid)]
    origins = {
        token.uuid: place
        for token in known
        if (place := draft[token.uuid].figure.place) != token.place
    }
    for who in news.gone:
        if draft.get(who):
            _forget(draft, who)
    refresh(draft, [token for token in known if token.uuid not in news.gone])
    for actor, conditions in news.lifted.items():
        for who in filter(draft.get, sorted(draft.table.tokens_of.get(actor, ()))):
            overrules.lift(draft, who, conditions)
    for group in draft.groups(origins):
        _follow_drag(draft, group, origins, reach)
    rounds.close_combats(draft, news.combats)
    rounds.follow_trackers(draft, news.advanced)
