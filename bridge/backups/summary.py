"""What a database holds, in brief. Copies are compared by this, and never by a name or a clock."""

from datetime import datetime
from typing import NamedTuple

from bridge.store.database import Database
from bridge.store.world_store import UNKNOWN_TIME, WorldKey, WorldStore
from bridge.translate import _, ngettext


class WorldSummary(NamedTuple):
    title: str
    play: int
    """A number that grows with each move or correction."""
    last_entry: int
    last_played: float
    last_card: tuple[int, str] | None
    """The last card's entry number and id. The id's random part tells campaigns apart."""
    damaged_rows: int

    def __str__(self) -> str:
        count, time = self.last_entry, self.last_played
        parts = [ngettext("{count} entry", "{count} entries", count).format(count=count)]
        if time != UNKNOWN_TIME:
            when = f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"
            parts.append(_("last played {when}").format(when=when))
        if self.damaged_rows:
            parts.append(_("partly damaged"))
        return f"{self.title} ({', '.join(parts)})"


Summary = dict[WorldKey, WorldSummary]


def _play_in(store: WorldStore) -> int:
    return store.last_entry() + store.count_replies()


def _summary_of(store: WorldStore) -> WorldSummary:
    last = store.last_entry()
    newest_first = filter(None, map(store.entry, range(last, 0, -1)))
    posted = next((entry for entry in newest_first if entry.card_id), None)
    return WorldSummary(
        title=store.world().title,
        play=_play_in(store),
        last_entry=last,
        last_played=posted.time if posted else UNKNOWN_TIME,
        last_card=(posted.number, posted.card_id) if posted else None,
        damaged_rows=len(store.damaged_rows()),
    )


def summarise(database: Database) -> Summary:
    """Return the worlds that have play or damage. Raises DamageError if the file is damaged."""
    database.check_whole()
    summary = {}
    for store in WorldStore.all(database):
        world = _summary_of(store)
        if world.play or world.damaged_rows:
            summary[store.key()] = world
    return summary


def _holds(store: WorldStore, world: WorldSummary) -> bool:
    if world.last_card:
        number, card = world.last_card
        entry = store.entry(number)
        # A damaged entry has no card, and is no proof of another campaign.
        if not entry or (entry.card_id != card and entry.time != UNKNOWN_TIME):
            return False
    return _play_in(store) >= world.play


def lacking(database: Database, summary: Summary) -> list[WorldKey]:
    """Return the worlds of a summary that have play which this database does not hold."""
    stores = {store.key(): store for store in WorldStore.all(database)}
    return [
        key
        for key, world in summary.items()
        if world.play and not (key in stores and _holds(stores[key], world))
    ]
