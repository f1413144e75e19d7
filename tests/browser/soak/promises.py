"""What must hold after every step. Each check gives a sentence for each thing that is wrong."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from bridge.game.history import entry_number
from bridge.text.cards import ROUND_ENDS
from tests.browser.night import ID
from tests.browser.soak.picture import Picture
from tests.browser.soak.table import HP

_OF_THE_GAME = {"prone", "unconscious", "dead"}


@dataclass
class Step:
    """What the promises need to know of something that was done."""

    told: str
    is_deed: bool = False
    """It is one thing that a person did, which one Undo must take back."""
    is_sequel: bool = False
    """It must be taken back with the deed before it, as must the answers that a deed asks for."""
    undoes: int | None = None
    rewinds: bool = False
    """It may put tokens back where they were, as Undo does."""
    may_end_round: bool = False
    """Though the tracker stays where it is."""
    is_futile: bool = False
    """It was tried in a pause, so it must move no token and deal no damage."""
    by_hand: set = field(default_factory=set)
    """The tokens that somebody placed himself."""
    left_apart: list = field(default_factory=list)
    """The tokens about whose holds the DM has answered Leave as is."""
    sets_hp: dict = field(default_factory=dict)
    answers: tuple[dict, str] | None = None


@dataclass
class Deed:
    before: dict
    after: dict | None
    """None once something that Undo does not cover has come into it."""
    cards: set
    prompts: set
    """Those that it has raised."""


def _undone(before: Picture, now: Picture):
    live = {key for key, card in before.cards.items() if not card.undone}
    return [key for key, card in now.cards.items() if card.undone and key in live]


def asked_about(picture: Picture):
    """Everybody in a hold about which the DM is being asked."""
    asked = [p for p in picture.prompts if any(o["choice"] == "leave" for o in p["options"])]
    return {who for prompt in asked for who in picture.group(prompt["about"])}


class Account:
    """The soak's own memory of a night, against which each picture is held."""

    def __init__(self, picture: Picture):
        self.picture = picture
        self._deeds = {}
        self._newest = 0
        self._left_apart = {}
        self._taken = {}

    def faults(self, step: Step, now: Picture):
        checks = {
            "A": [*self._holds(step, now), *self._helpers(now), *self._places(step, now)],
            "B": [*self._undo(step, now), *self._put_back(step, now), *self._undoable(step, now)],
            "walls": [*self._walks(step, now), *self._pulled(step, now)],
            "pause": self._pause(step, now),
            "rounds": self._rounds(step, now),
            "hit points": self._hit_points(step, now),
            "icons": _icons(now),
            "cards": _cards(now),
            "errors": _errors(now),
        }
        return [f"{promise}: {fault}" for promise, faults in checks.items() for fault in faults]

    def is_exact(self, step: Step):
        """Whether this Undo must bring back an earlier picture to the last detail."""
        deed = self._deeds.get(step.undoes)
        return bool(deed and deed.after == self.picture.figures)

    def accept(self, step: Step, now: Picture):
        before, newest = self.picture, max(now.undoable(), default=0)
        cards = now.cards.keys() - before.cards.keys()
        asked = {each["id"] for each in now.prompts} - {each["id"] for each in before.prompts}
        deed = self._deeds.get(newest)
        if newest > self._newest and step.is_deed:
            # An answer can finish an older move's card, and then end the round that waited.
            own = {key for key in cards if not step.answers or entry_number(key) >= newest}
            after = now.figures if own == cards else None
            self._deeds[newest] = Deed(before.figures, after, own, asked)
        elif deed and (step.is_sequel or (step.answers and step.answers[0]["id"] in deed.prompts)):
            deed.after = now.figures if deed.after == before.figures else None
            deed.prompts |= asked
        self._newest = max(self._newest, newest)
        self._left_apart = self._allowed_apart(step, now)
        self._taken = self._expected_hp(step, now)[1]
        self.picture = now

    # A: the map and the holds never disagree unnoticed.

    def _allowed_apart(self, step, now):
        """The holds that the DM has said to leave as they are, and where their ends then stood."""
        allowed = dict(self._left_apart)
        places = {ends: [now.figures.get(end) for end in ends] for ends in now.holds()}
        places = {ends: [e.body.corner for e in two if e] for ends, two in places.items()}
        for group in map(now.group, step.left_apart):
            allowed |= {ends: at for ends, at in places.items() if ends[0] in group}
        return {ends: at for ends, at in allowed.items() if places.get(ends) == at}

    def _holds(self, step, now):
        allowed, asked = self._allowed_apart(step, now), asked_about(now)
        for ends in now.holds():
            if not (now.reaches(*ends) or ends in allowed or ends[0] in asked):
                holder, target = map(now.name, ends)
                yield f"{holder} holds {target} out of reach, and the DM is not asked"

    def _helpers(self, now):
        asked = asked_about(now)
        for who, leader in now.helpers():
            near = any(now.reaches(who, other) for other in (leader, *now.foes(leader)))
            # A team with no hold adds to no roll before it is measured again.
            if now.foes(leader) and not near and who not in asked:
                yield f"{now.name(who)} helps {now.name(leader)} from out of reach"

    def _places(self, step, now):
        """Of the tokens that the module has moved."""
        for who, figure in now.figures.items():
            was = self.picture.figures.get(who, figure)
            if was.body == figure.body or who in step.by_hand or step.rewinds:
                continue
            if not now.floor.contains(figure.body):
                yield f"{figure.name} was put off the map"
            for other in now.under(figure.body, but=who):
                if "swallowed" not in figure.conditions + now.figures[other].conditions:
                    yield f"{figure.name} was put on {now.name(other)}"
            prompt = step.answers[0] if step.answers else {}
            if prompt.get("about") == who and prompt["owner"]:
                origin, width = prompt["origin"], now.figures[prompt["owner"]].body.width
                thrower = [now.floor.body(origin["x"], origin["y"], width, origin["level"] or None)]
                near = [was.body, *(thrower if "thrown" in prompt["text"] else [])]
                if not any(now.floor.reaches(each, figure.body) for each in near):
                    yield f"{figure.name} was put down too far away"

    # Nobody passes a wall, and a pause pauses.

    def _walks(self, step, now):
        """Check each path that the module has walked, against the doors that stayed shut."""
        floor = replace(now.floor, walls=tuple({*now.floor.walls} & {*self.picture.floor.walls}))
        for who, path in [] if step.rewinds else now.walks[len(self.picture.walks) :]:
            bodies = [floor.body(at["x"], at["y"], at["width"]) for at in path]
            if not all(floor.is_open(*leg) for leg in pairwise(bodies)):
                yield f"{now.name(who)} was walked through a wall"

    def _pulled(self, step, now):
        """Check that moving one end of a hold that was out of reach has not pulled the other."""
        before = self.picture
        for who in step.by_hand:
            for foe in before.foes(who):
                is_alone = before.foes(foe) == [who] * len(before.foes(foe))
                was, figure = before.figures[foe], now.figures[foe]
                if (
                    is_alone
                    and not was.helping
                    and not before.reaches(who, foe)
                    and was.body != figure.body
                ):
                    yield f"{figure.name} was pulled along from out of reach"

    def _pause(self, step, now):
        for who, figure in now.figures.items() if step.is_futile else ():
            was = self.picture.figures[who]
            if (was.body, was.hp) != (figure.body, figure.hp):
                yield f"{figure.name} was moved or hurt in a pause"

    # B: one Undo takes back one thing that a person did, whole.

    def _undoable(self, step, now):
        posted = [card.title for key, card in now.cards.items() if key not in self.picture.cards]
        is_new = max(now.undoable(), default=0) > self._newest
        if step.is_deed and not step.answers and posted and not is_new:
            yield f"Undo is not offered for {posted}"

    def _undo(self, step, now):
        if not (deed := self._deeds.get(step.undoes)):
            return
        for key in deed.cards:
            if not now.cards[key].undone:
                yield f"Undo left the card “{now.cards[key].title}” standing"
        for key in _undone(self.picture, now):
            if any(key in other.cards for other in self._deeds.values() if other is not deed):
                yield f"Undo also took back “{now.cards[key].title}”"
        for who, figure in now.figures.items() if self.is_exact(step) else ():
            for fact, was in vars(deed.before[who]).items():
                if (value := getattr(figure, fact)) != was:
                    yield f"Undo left {figure.name}'s {fact} at {value}, not {was}"

    def _put_back(self, step, now):
        """Check that Undo has put nobody on a token that he was not on before."""
        deed = self._deeds.get(step.undoes)
        for who, figure in now.figures.items() if deed else ():
            has_moved = self.picture.figures[who].body != figure.body
            for other in now.under(figure.body, but=who) if has_moved else ():
                were = [deed.before[each].body for each in (who, other) if each in deed.before]
                is_inside = "swallowed" in figure.conditions + now.figures[other].conditions
                if not is_inside and not (len(were) == 2 and now.floor.overlap(*were)):
                    yield f"Undo put {figure.name} on {now.name(other)}"

    def _rounds(self, step, now):
        """A question holds a round's end up, so that may come whenever the question goes."""
        before = self.picture
        if not (step.may_end_round or before.prompts or before.rounds != now.rounds):
            for key in now.cards.keys() - before.cards.keys():
                if now.cards[key].title == ROUND_ENDS:
                    yield f"a round has ended by itself: {now.cards[key].outcomes}"

    # Hit points are what the cards say.

    def _expected_hp(self, step, now):
        """By name; and what each card has really taken, as nobody goes below 0."""
        before, taken = self.picture, dict(self._taken)
        hp = {each.name: each.hp for each in (now.figures | before.figures).values()}
        hp |= {now.name(who): value for who, value in step.sets_hp.items()}
        for key in reversed(_undone(before, now)):
            for name, amount in taken.pop(key, ()):
                hp[name] = min(HP, hp.get(name, 0) + amount)
        for key, card in now.cards.items():
            # A card grows as its questions are answered.
            for name, amount in [] if card.undone else card.damage()[len(taken.get(key, ())) :]:
                taken[key] = [*taken.get(key, ()), (name, min(amount, hp[name]))]
                hp[name] = max(0, hp[name] - amount)
        return hp, taken

    def _hit_points(self, step, now):
        expected = self._expected_hp(step, now)[0]
        for who, figure in now.figures.items():
            for user, screen in now.screens.items():
                if (shown := screen["tokens"][who]["hp"]) != (due := expected[figure.name]):
                    yield f"{user} sees {figure.name} at {shown}, and the cards make it {due}"


def _icons(now: Picture):
    for who, figure in now.figures.items():
        due = set(figure.conditions)
        holding = {row["target"] for row in now.menus[who]["holds"] if row["holder"] == who}
        for user, screen in now.screens.items():
            seen = screen["tokens"][who]
            icons = [icon.removeprefix(f"{ID}-") for icon in seen["icons"]]
            meant = {"unconscious" if icon == "sleep" else icon for icon in icons}
            if meant != due or len(icons) != len(set(icons)):
                yield f"{user} sees {icons} on {figure.name}, who is {sorted(due)}"
            if (due ^ {*seen["conditions"]}) - _OF_THE_GAME or holding != {*seen["holding"]}:
                yield f"{user}'s macros are told {seen} of {figure.name}, who is {sorted(due)}"


def _cards(now: Picture):
    for key, card in now.cards.items():
        for user, screen in now.screens.items():
            shown = screen["cards"].get(key, "")
            if not shown and card.is_whispered and user != "the DM":
                continue
            if not all(words in shown for words in card.outcomes) or not shown:
                yield f"{user} sees “{shown}” for the card that says {card.outcomes}"
            elif card.undone != (key in screen["undone"]):
                yield f"{user} is wrongly told whether “{card.title}” is undone"


def _errors(now: Picture):
    for user, screen in now.screens.items():
        for note in screen["notes"]:
            if note["type"] == "error":
                yield f"{user} is shown “{note['text']}”"
    for prompt in now.prompts:
        if "remember different things" in prompt["text"]:
            yield "the bridge has lost its place in the world"
