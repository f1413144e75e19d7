"""A controller takes up a table: its settings, and whether world and bridge still agree."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from bridge.protocol.commands import Done, Resume
from bridge.protocol.views import Resumed
from bridge.protocol.world import Bookmark, Footing, Settings, Token
from bridge.store.rows import Diverged, NewRuleset, Record
from bridge.table import overrules
from bridge.table.draft import Draft
from bridge.table.refresh import refresh
from engine import overrule
from engine.moves import Item
from engine.options import RulesetName
from engine.play import Play
from engine.state import Grip, Help, Hold, Wrestler


def switch_ruleset(draft: Draft, ruleset: RulesetName) -> None:
    overrules.part(draft, filter(draft.is_busy, draft.everyone()))
    draft.change_header(settings=replace(draft.settings, ruleset=ruleset))
    for who, record in draft.everyone().items():
        # Undo must not bring the other game's holds back.
        draft.change(who, revision=record.revision + 1, last_entry=None)


def configure(draft: Draft, wanted: Settings) -> None:
    current = draft.settings
    # What is stored must decode again, which a deeply nested value might not.
    plain = {key: v for key, v in wanted.system_settings.items() if not isinstance(v, list | dict)}
    draft.change_header(settings=replace(wanted, ruleset=current.ruleset, system_settings=plain))
    asking = NewRuleset(wanted.ruleset)
    chores = draft.header.chores.items()
    draft.dismiss(*[key for key, c in chores if isinstance(c, NewRuleset) and c != asking])
    if wanted.ruleset == current.ruleset:
        return
    if any(record.wrestler.ties() for record in draft.everyone().values()):
        draft.ask(asking)
    else:
        switch_ruleset(draft, wanted.ruleset)


def _adopt_grip(play: Play, grip: Grip) -> None:
    # A monster's sheet does not show that it has dropped its weapon.
    for item in get_args(Item):
        if play[grip.holder].free_hands < grip.hands and play[grip.holder].holds_item(item):
            play.change(grip.holder, dropped=play[grip.holder].dropped | {item})
    with suppress(overrule.ImpossibleError):
        overrule.set_grip(play, grip)


def _adopt(draft: Draft, footings: Mapping[str, Footing]) -> None:
    """Take on the holds that the map shows, as far as they are possible."""
    present = {who: footing for who, footing in footings.items() if draft.get(who)}
    group = draft.group(*present)
    play = draft.play(group)
    grips = [grip for footing in present.values() for grip in footing.grips]
    for grip in sorted(grips, key=lambda grip: grip.since):
        fits = isinstance(grip, Hold) == (draft.settings.ruleset == "davidson")
        if fits and grip.hands > 0 and grip.holder in present and grip.target in present:
            _adopt_grip(play, grip)
    teams = {who: footing.helping for who, footing in present.items() if footing.helping}
    for who in sorted(teams, key=lambda who: teams[who].since):
        leader = teams[who].leader
        in_a_hold = play[who].grips or play.fight.grips_on(who)
        if leader in present and leader not in teams and not in_a_hold:
            play.change(who, helping=Help(leader, play.fight.next_since()))
    for who, footing in present.items():
        play.change(who, **dict.fromkeys(footing.statuses, True))
    play.settle()
    for who in group:
        draft.change(who, wrestler=play[who])


def _new_epoch(draft: Draft, command: Resume, tokens: Sequence[Token]) -> None:
    has_a_past = bool(command.bookmark.epoch or draft.last_parcel)
    draft.change_header(
        epoch=secrets.token_hex(4),
        acknowledged=draft.last_parcel,
        chores={},
        settings=replace(draft.settings, ruleset=command.settings.ruleset),
    )
    configure(draft, command.settings)
    for who, record in draft.everyone().items():
        blank = Wrestler(record.wrestler.creature, record.wrestler.hp)
        draft[who] = Record(record.figure, blank, record.revision + 1)
    refresh(draft, tokens)
    _adopt(draft, command.footings)
    if has_a_past:
        draft.ask(Diverged())


def resume(draft: Draft, command: Resume, tokens: Sequence[Token]) -> Resumed:
    header, bookmark = draft.header, command.bookmark
    in_step = header.acknowledged <= bookmark.delivered <= draft.last_parcel
    if header.epoch and bookmark.epoch == header.epoch and in_step:
        configure(draft, command.settings)
        return Resumed(bookmark)
    _new_epoch(draft, command, tokens)
    return Resumed(Bookmark(draft.header.epoch, draft.header.acknowledged))


def acknowledge(draft: Draft, command: Done) -> None:
    pending = draft.pending()
    if not pending or pending[0].number != command.number:
        return
    if command.taken:
        draft.changes.parcels[command.number] = replace(pending[0], taken=command.taken)
    draft.change_header(acknowledged=command.number)
