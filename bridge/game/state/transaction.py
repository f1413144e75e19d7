"""The state as one request has changed it so far. Nothing is kept unless it is committed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

import engine
from bridge.game.state.clock import round_of
from bridge.game.state.committed import GameState, Group, attacked_in
from bridge.protocol.deliveries import Comeback, Follow, Shift, Write
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import CORE_STATUSES, CoreStatus, Point, Settings
from bridge.store.format import (
    NO_COMBAT,
    Changes,
    Entry,
    StoredDelivery,
    StoredPrompt,
    TokenRecord,
    WorldHeader,
)
from bridge.text.audience import Audience, Visibility
from bridge.translate import _
from engine import N_, Action, Fight, LiveDice, Wrestler

_Prompt = TypeVar("_Prompt", bound=StoredPrompt)
TOKEN_GONE = N_("That token is gone or has no actor. Pick another.")


class Transaction:
    def __init__(self, state: GameState) -> None:
        self.state = state
        self.changes = Changes()
        self.last_entry = state.last_entry
        self.last_delivery = state.last_delivery
        self.undo_step = 0
        """The first entry of the undo step that the request's new entries join."""
        self.twins_synced: dict[str, Wrestler] = {}
        """For each actor, the wrestler whose ropes and tally this request last copied."""
        self._linked_by: defaultdict[str, set[str]] = defaultdict(set)
        self._tokens_of: defaultdict[str, set[str]] = defaultdict(set)
        self._attackers: dict[str, set[str]] = {}

    @property
    def header(self) -> WorldHeader:
        return self.changes.header or self.state.header

    @property
    def settings(self) -> Settings:
        return self.header.settings

    def change_header(self, **fields: Any) -> None:
        header = replace(self.header, **fields)
        if header != self.header:
            self.changes.header = header

    def get(self, who: str) -> TokenRecord | None:
        changed = self.changes.records
        return changed[who] if who in changed else self.state.records.get(who)

    def __getitem__(self, who: str) -> TokenRecord:
        if record := self.get(who):
            return record
        raise ProblemError("refused", _(TOKEN_GONE))

    def __setitem__(self, who: str, record: TokenRecord | None) -> None:
        if (combat := attacked_in(self.get(who))) is not None:
            self.attackers(combat).discard(who)
        if (combat := attacked_in(record)) is not None:
            self.attackers(combat).add(who)
        if record:
            self._tokens_of[record.info.actor].add(who)
            for other in record.wrestler.links():
                self._linked_by[other].add(who)
        if record == self.state.records.get(who):
            self.changes.records.pop(who, None)
        else:
            self.changes.records[who] = record

    def change(self, who: str, **fields: Any) -> None:
        self[who] = replace(self[who], **fields)

    def set_round(self, group: Group, combat: str, played: int, **fields: Any) -> Group:
        """Put the group in this round of this combat, and return it as it then is."""
        for who in group:
            self.change(who, rounds=self[who].rounds | {combat: played}, **fields)
        return {who: self[who] for who in group}

    def give_back(self, actor: str, amount: int, floor: int | None = None) -> None:
        """Restore hit points on each token of the actor, starting from the system's floor."""
        for who in self.tokens_of(actor):
            wrestler = self[who].wrestler
            hp = wrestler.hp if floor is None else max(floor, wrestler.hp)
            self.change(who, wrestler=replace(wrestler, hp=hp + amount))

    def everyone(self) -> Group:
        merged = self.state.records | self.changes.records
        return {who: record for who, record in merged.items() if record}

    def tokens_of(self, actor: str) -> list[str]:
        suspects = sorted({*self.state.tokens_of.get(actor, ()), *self._tokens_of.get(actor, ())})
        return [who for who in suspects if (each := self.get(who)) and each.info.actor == actor]

    def waiting(self) -> list[str]:
        """Return the wrestlers whose move waits for an answer."""
        suspects = sorted({*self.state.waiting, *self.changes.records})
        return [who for who in suspects if (each := self.get(who)) and each.wrestler.waiting]

    def _linked_to(self, who: str) -> list[str]:
        others = sorted({*self.state.linked_by.get(who, ()), *self._linked_by.get(who, ())})
        return [
            each for each in others if (record := self.get(each)) and who in record.wrestler.links()
        ]

    def group(self, *members: str) -> Group:
        group: Group = {}
        queue = [who for who in members if who]
        for who in queue:
            if who not in group:
                group[who] = self[who]
                queue += group[who].wrestler.links() + self._linked_to(who)
        return group

    def groups(self, members: Iterable[str]) -> Iterator[Group]:
        """Yield each member's group, once."""
        met: set[str] = set()
        for who in list(members):
            if who not in met and self.get(who):
                group = self.group(who)
                met.update(group)
                yield group

    def is_busy(self, who: str) -> bool:
        """Whether the token has any wrestling state beyond its sheet."""
        record = self[who]
        remembered = engine.has_wrestled(record.wrestler) or own_statuses(record)
        return bool(remembered or self._linked_to(who))

    def attackers(self, combat: str) -> set[str]:
        """Return the tokens that have spent an attack in this round of that combat."""
        if combat not in self._attackers:
            self._attackers[combat] = set(self.state.attackers.get(combat, ()))
        return self._attackers[combat]

    def _wrestlers_who_attacked(self, group: Group) -> Iterator[Wrestler]:
        """Yield this round's attackers in each member's combat, as they need not share one."""
        for combat in {round_of(linked)[0] for linked in self.groups(group)}:
            for who in self.attackers(combat):
                # A closed declaration would give the hidden away. The deferred are a round behind.
                if not (self[who].info.hidden or self[who].round_end_deferred):
                    yield self[who].wrestler

    def fight(self, group: Group) -> Fight:
        combat, number = round_of(group)
        wrestlers = {who: record.wrestler for who, record in group.items()}
        fight = Fight(
            self.settings.ruleset,
            self.settings.options,
            wrestlers,
            stamp=self.last_entry + 1,
            in_combat=combat != NO_COMBAT,
            party=frozenset(who for who, record in group.items() if record.info.in_party),
        )
        return engine.in_round(fight, number, self._wrestlers_who_attacked(group))

    def action(self, group: Group, faces: Mapping[str, list[int]] | None = None) -> Action:
        return engine.begin(self.fight(group), LiveDice(self.state.random, faces))

    def audience(self, group: Group, *, for_dm: bool) -> Audience:
        shown = self.settings.show_monster_numbers
        roles = {
            who: Visibility(
                each.info.name,
                each.info.hidden,
                not (shown or each.info.player_owned),
                each.info.attack_name,
                each.info.is_monster and each.wrestler.creature.natural_weapon,
            )
            for who, each in group.items()
        }
        return Audience(roles, for_dm)

    def say(self, template: str, who: str, target: str = "", *, for_dm: bool) -> str:
        named = {each: self[each] for each in (who, target) if each}
        return self.audience(named, for_dm=for_dm).say(template, who, target)

    def entry(self, number: int) -> Entry | None:
        return self.changes.entries.get(number) or self.state.store.entry(number)

    def pending(self) -> list[StoredDelivery]:
        """Return the deliveries of earlier requests that Foundry has yet to acknowledge."""
        acknowledged = self.header.acknowledged
        return [delivery for delivery in self.state.pending if delivery.number > acknowledged]

    def delivered(self) -> list[StoredDelivery]:
        """Return the deliveries that this request has made."""
        made = self.changes.deliveries.values()
        return [delivery for delivery in made if delivery.number > self.state.last_delivery]

    def deliver(self, write: Write, entry: int | None = None) -> None:
        """Queue a write for Foundry. Undoing `entry` will reverse it."""
        self.last_delivery += 1
        self.changes.deliveries[self.last_delivery] = StoredDelivery(
            self.last_delivery, write, entry
        )

    def shift(
        self,
        entry: int | None,
        who: str,
        to: Point,
        follow: Follow | None = None,
        back: Comeback | None = None,
    ) -> None:
        """Queue a token's move, and count the token as there already."""
        info = self[who].info
        self.deliver(Shift(who, to, info.place, follow, back), entry)
        self.change(who, info=replace(info, place=to))

    def prompts_of(self, kind: type[_Prompt]) -> dict[str, _Prompt]:
        """Return the stored prompts of this kind, by id."""
        return {key: each for key, each in self.header.prompts.items() if isinstance(each, kind)}

    def add_prompt(self, kind: StoredPrompt, secret_id: str = "") -> None:
        """Add a prompt. One with a `secret_id` leaves no gap in the numbers that players see."""
        if secret_id:
            self.change_header(prompts=self.header.prompts | {secret_id: kind})
        elif kind not in self.header.prompts.values():
            number = self.header.prompts_made + 1
            self.change_header(
                prompts=self.header.prompts | {str(number): kind}, prompts_made=number
            )

    def dismiss(self, *ids: str) -> None:
        if ids:
            prompts = self.header.prompts
            self.change_header(prompts={key: prompts[key] for key in prompts if key not in ids})


def own_statuses(record: TokenRecord) -> tuple[CoreStatus, ...]:
    """Return the token's core statuses that the bridge set, and not the DM or the game system."""
    return tuple(
        status
        for status in CORE_STATUSES
        if getattr(record.wrestler, status) and status not in record.info.set_by_others
    )
