"""What a run has really done, read from the table and not from what was tried."""

from collections import Counter

import engine
from tests.browser.soak.promises import asked_about

CLUTCHES = ("hug", "coils", "arms", "latch", "swallow", "talons")
_NOTHING_TO_SEE = {"reload_dm", "reload_player", "kill_bridge", "impatient"}
_SIGHTS = (
    "an exact undo",
    "a hold out of reach",
    "a follower",
    "a kill",
    "a prisoner subdued",
    *[f"clutch {kind}" for kind in CLUTCHES],
)


def _state(picture):
    switches = [menu["switches"] for menu in picture.menus.values()]
    table = picture.floor, picture.figures, picture.cards, picture.prompts
    return table, picture.rounds, picture.ruleset, switches, picture.paused


def _sights(step, before, now):
    if asked_about(now) - asked_about(before):
        yield "a hold out of reach"
    for who, figure in now.figures.items():
        was = before.figures.get(who, figure)
        if step.rewinds:
            continue
        if step.by_hand and who not in step.by_hand and was.body != figure.body:
            yield "a follower"
        if was.hp and not figure.hp and who not in step.sets_hp:
            yield "a kill"
        if "subdued" in {*figure.conditions} - {*was.conditions}:
            yield "a prisoner subdued"
        had = {(grip["target"], grip.get("kind")) for grip in was.grips}
        for grip in figure.grips:
            if grip.get("kind") in CLUTCHES and (grip["target"], grip["kind"]) not in had:
                yield f"clutch {grip['kind']}"


class Tally(Counter):
    def __init__(self, kinds):
        moves = [
            f"{name} {move}" for name, ruleset in engine.RULESETS.items() for move in ruleset.moves
        ]
        super().__init__(dict.fromkeys([*[f"step {kind}" for kind in kinds], *moves, *_SIGHTS], 0))

    def note(self, kind, step, before, now, *, exact):
        self.update(_sights(step, before, now))
        self["an exact undo"] += exact
        self[f"step {kind}"] += kind in _NOTHING_TO_SEE or _state(before) != _state(now)
        for card in (card for key, card in now.cards.items() if key not in before.cards):
            # A hug leaves no grip to be seen.
            self["clutch hug"] += any(" hugs " in line for line in card.outcomes)
            if card.resolved and card.resolved["success"]:
                self[f"{before.ruleset} {card.resolved['move']}"] += 1

    def rarity(self, menu, choice):
        worked = self[f"{menu['ruleset']} {choice['order']['move']}"]
        return (1 + choice["suggested"]) / (1 + worked) ** 2

    def never(self):
        return [name for name, count in self.items() if not count]
