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


def bring_along(draft: Draft, who: str, places: Mapping[str, Point]) -> None:
    """Put those linked to him where they stood from him at `places`."""
    for other, record in draft.group(who).items():
        to = places.get(other, record.figure.place).moved(places[who], draft[who].figure.place)
        if to != record.figure.place and other != who:
            journal.shift(draft, None, other, to)


def _follow_drag(draft: Draft, group: Group, origins: Mapping[str, Point], reach: Reach) -> None:
    fight = draft.fight(group)
    moved = [who for who in group if who in origins]
    places = {who: origins.get(who, record.figure.place) for who, record in group.items()}
    if carrier := next(filter(fight.carries_holders, moved), None):
        bring_along(draft, carrier, places)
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
        draft.ask(Dragged(dragged[0], places))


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
