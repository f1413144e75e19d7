"""A table as it would be after one request. Dropping the draft leaves the table as it was."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from bridge.protocol.deliveries import Write
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import CORE_STATUSES, Clock, CoreStatus, Settings
from bridge.store.ledger import Changes
from bridge.store.rows import NO_COMBAT, Chore, Header, Parcel, Record
from bridge.table.table import Table
from bridge.wording.cast import Cast, Role
from engine import referee
from engine.dice import LiveDice
from engine.play import Play
from engine.state import Fight, ThisRound

Group = dict[str, Record]
"""Wrestlers who are linked by holds, teams or a question."""

TOKEN_GONE = "That token is gone or has no actor. Pick another."
_NOTHING_YET = ThisRound()


def tracker_of(group: Group) -> Clock | None:
    """Linked wrestlers share one clock: a combat's, if any of them is in one that has begun."""
    clocks = [clock for each in group.values() if (clock := each.figure.clock) and clock.round]
    return min(clocks, key=lambda clock: (clock.combat, -clock.round), default=None)


def round_of(group: Group) -> tuple[str, int]:
    """The group's combat, and the highest round that it has played in it."""
    tracker = tracker_of(group)
    combat, first = (tracker.combat, tracker.round) if tracker else (NO_COMBAT, 1)
    played = [record.rounds[combat] for record in group.values() if combat in record.rounds]
    return combat, max(played, default=first)


class Draft:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.changes = Changes()
        self.last_entry = table.last_entry
        self.last_parcel = table.last_parcel

    @property
    def header(self) -> Header:
        return self.changes.header or self.table.header

    @property
    def settings(self) -> Settings:
        return self.header.settings

    def change_header(self, **fields: Any) -> None:
        header = replace(self.header, **fields)
        if header != self.header:
            self.changes.header = header

    def get(self, who: str) -> Record | None:
        changed = self.changes.records
        return changed[who] if who in changed else self.table.records.get(who)

    def __getitem__(self, who: str) -> Record:
        if record := self.get(who):
            return record
        raise ProblemError("refused", TOKEN_GONE)

    def __setitem__(self, who: str, record: Record | None) -> None:
        if record == self.table.records.get(who):
            self.changes.records.pop(who, None)
        else:
            self.changes.records[who] = record

    def change(self, who: str, **fields: Any) -> None:
        self[who] = replace(self[who], **fields)

    def give_back(self, actor: str, amount: int, floor: int | None = None) -> None:
        """Hit points, to each of the actor's tokens, counted from where its sheet stopped."""
        for who in filter(self.get, self.table.tokens_of.get(actor, ())):
            wrestler = self[who].wrestler
            hp = wrestler.hp if floor is None else max(floor, wrestler.hp)
            self.change(who, wrestler=replace(wrestler, hp=hp + amount))

    def everyone(self) -> Group:
        merged = self.table.records | self.changes.records
        return {who: record for who, record in merged.items() if record}

    def _tied_to(self, who: str) -> list[str]:
        others = sorted({*self.table.tied_by.get(who, ()), *self.changes.records})
        return [
            each for each in others if (record := self.get(each)) and who in record.wrestler.ties()
        ]

    def group(self, *members: str) -> Group:
        group: Group = {}
        queue = [who for who in members if who]
        for who in queue:
            if who not in group:
                group[who] = self[who]
                queue += group[who].wrestler.ties() + self._tied_to(who)
        return group

    def groups(self, members: Iterable[str]) -> Iterator[Group]:
        """Each member's group, once."""
        met: set[str] = set()
        for who in list(members):
            if who not in met and self.get(who):
                group = self.group(who)
                met.update(group)
                yield group

    def is_busy(self, who: str) -> bool:
        """Whether there is anything to remember of him beyond his sheet."""
        record = self[who]
        wrestler = record.wrestler
        return bool(
            wrestler.ties()
            or wrestler.round != _NOTHING_YET
            or wrestler.dropped
            or wrestler.skill_passed is not None
            or own_statuses(record)
            or self._tied_to(who)
        )

    def fight(self, group: Group) -> Fight:
        settings = self.settings
        combat, round_number = round_of(group)
        attacks_begun = settings.options.intentions and any(
            record.wrestler.round.attacks_spent and round_of({who: record})[0] == combat
            for who, record in self.everyone().items()
        )
        return Fight(
            settings.ruleset,
            settings.options,
            {who: record.wrestler for who, record in group.items()},
            even_round=round_number % 2 == 0,
            attacks_begun=attacks_begun,
            stamp=self.last_entry + 1,
        )

    def play(self, group: Group, faces: Mapping[str, list[int]] | None = None) -> Play:
        return referee.begin(self.fight(group), LiveDice(self.table.random, faces))

    def cast(self, group: Group, *, for_dm: bool) -> Cast:
        shown = self.settings.show_monster_numbers
        roles = {
            who: Role(each.figure.name, each.figure.hidden, not (shown or each.figure.player_owned))
            for who, each in group.items()
        }
        return Cast(roles, for_dm)

    def pending(self) -> list[Parcel]:
        """The deliveries of earlier requests that Foundry has yet to acknowledge."""
        acknowledged = self.header.acknowledged
        return [parcel for parcel in self.table.pending if parcel.number > acknowledged]

    def deliver(self, write: Write, entry: int | None = None) -> None:
        """Undoing `entry` will reverse it."""
        self.last_parcel += 1
        self.changes.parcels[self.last_parcel] = Parcel(self.last_parcel, write, entry)

    def ask(self, chore: Chore) -> None:
        if chore not in self.header.chores.values():
            number = self.header.chores_made + 1
            self.change_header(chores=self.header.chores | {str(number): chore}, chores_made=number)

    def dismiss(self, *prompts: str) -> None:
        if prompts:
            chores = self.header.chores
            self.change_header(chores={key: chores[key] for key in chores if key not in prompts})


def own_statuses(record: Record) -> tuple[CoreStatus, ...]:
    """The core statuses that he has from us, and not from the DM or the game system."""
    return tuple(
        status
        for status in CORE_STATUSES
        if getattr(record.wrestler, status) and status not in record.figure.set_by_others
    )
