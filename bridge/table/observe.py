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
        to = draft[other].figure.place.moved(place.x - origin.x, place.y - origin.y)
        journal.shift(draft, None, other, to)


def _follow_drag(draft: Draft, group: Group, origins: Mapping[str, Point], reach: Reach) -> None:
    fight = draft.fight(group)
    moved = [who for who in group if who in origins]
    if carrier := next(filter(fight.carries_holders, moved), None):
        bring_along(draft, carrier, origins[carrier], [who for who in group if who not in moved])
        return
    stretched = [
        end
        for grip in fight.grips()
        if not reach.joins(grip.holder, grip.target)
        for end in (grip.holder, grip.target)
    ]
    asked = {
        key: chore.who
        for key, chore in draft.header.chores.items()
        if isinstance(chore, Dragged) and chore.who in group
    }
    put_back = [key for key, who in asked.items() if who not in stretched]
    draft.dismiss(*put_back)
    dragged = [who for who in stretched if who in moved]
    if dragged and len(put_back) == len(asked):
        draft.ask(Dragged(dragged[0], origins[dragged[0]]))


def observe(draft: Draft, news: Observe, tokens: Sequence[Token], reach: Reach) -> None:
    for who in news.gone:
        if draft.get(who):
            _forget(draft, who)
    places = {each.uuid: record.figure.place for each in tokens if (record := draft.get(each.uuid))}
    refresh(draft, [token for token in tokens if token.uuid in places])
    origins = {who: place for who, place in places.items() if draft[who].figure.place != place}
    for actor, conditions in news.lifted.items():
        for who in filter(draft.get, sorted(draft.table.tokens_of.get(actor, ()))):
            overrules.lift(draft, who, conditions)
    for group in draft.groups(origins):
        _follow_drag(draft, group, origins, reach)
    rounds.close_combats(draft, news.combats)
    rounds.follow_trackers(draft, news.advanced)
