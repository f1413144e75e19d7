"""All that can be seen of a table at one moment, and geometry that owes nothing to the module."""

import math
import re
from dataclasses import dataclass, field

SPACE = 100
COLS, ROWS = 10, 8

_DAMAGE = re.compile(r"(.+) takes (\d+) damage\.")


@dataclass(frozen=True)
class Body:
    """A token's middle and width, in spaces."""

    x: float
    y: float
    width: float
    level: str | None = None

    @property
    def corner(self):
        """Which a resize leaves where it is."""
        return round(self.x - self.width / 2, 6), round(self.y - self.width / 2, 6), self.level

    def gap(self, other):
        """Between the edges, along each axis."""
        touching = (self.width + other.width) / 2
        return abs(self.x - other.x) - touching, abs(self.y - other.y) - touching


def _side(start, end, point):
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def _cross(one, other):
    """Two segments. To touch is to cross, but not to lie along each other."""
    ours, theirs = [_side(*one, end) for end in other], [_side(*other, end) for end in one]
    return any(ours) and math.prod(ours) <= 0 and math.prod(theirs) <= 0


@dataclass(frozen=True)
class Floor:
    grid: str
    walls: tuple
    """Those that are shut, as pairs of corners."""

    def body(self, x, y, width, level=None):
        """From a top left corner in pixels. Tokens on hexes are one wide."""
        height = 2 / math.sqrt(3) if self.grid == "hex" else width
        return Body(x / SPACE + width / 2, y / SPACE + height / 2, width, level)

    def apart(self, one, other):
        """Empty spaces between the two; negative if they overlap."""
        if one.level != other.level:
            return math.inf
        if self.grid == "hex":
            return round(math.dist((one.x, one.y), (other.x, other.y))) - 1
        gaps = [round(gap, 6) for gap in one.gap(other)]
        return math.hypot(*gaps) if self.grid == "gridless" and min(gaps) > 0 else max(gaps)

    def is_open(self, one, other):
        return not any(_cross(((one.x, one.y), (other.x, other.y)), wall) for wall in self.walls)

    def reaches(self, one, other):
        return self.apart(one, other) < 1 and self.is_open(one, other)

    def overlap(self, one, other):
        return self.apart(one, other) < -0.05

    def contains(self, body):
        return 0 <= body.x <= COLS + 0.3 and 0 <= body.y <= ROWS + 0.3


@dataclass(frozen=True)
class Figure:
    """All that Undo must put back of one token."""

    name: str
    body: Body
    hp: int
    icons: list
    in_hand: list
    grips: list
    helping: dict | None
    conditions: list
    attacks_left: int

    @property
    def holding(self):
        return [grip["target"] for grip in self.grips]


@dataclass(frozen=True)
class Card:
    title: str
    outcomes: list
    undone: bool
    resolved: dict | None
    is_whispered: bool

    def damage(self):
        found = filter(None, map(_DAMAGE.fullmatch, self.outcomes))
        return [(each[1], int(each[2])) for each in found]


@dataclass
class Picture:
    floor: Floor
    figures: dict[str, Figure]
    cards: dict[str, Card]
    prompts: list
    rounds: list
    """Of each combat."""
    menus: dict = field(repr=False)
    """The DM's, for each token with no target."""
    screens: dict = field(repr=False)
    """What each user's browser shows."""
    paused: bool
    walks: list = field(repr=False)
    """Each token that the module has walked tonight, with the top left corners of its path."""

    @property
    def ruleset(self):
        return next(iter(self.menus.values()))["ruleset"]

    def undoable(self):
        """Each entry that Undo offers, oldest first."""
        return sorted({menu["undo"]["entry"] for menu in self.menus.values() if menu["undo"]})

    def holds(self):
        return [(who, target) for who, each in self.figures.items() for target in each.holding]

    def helpers(self):
        return [(who, each.helping["leader"]) for who, each in self.figures.items() if each.helping]

    def foes(self, who):
        return [end for ends in self.holds() if who in ends for end in ends if end != who]

    def group(self, who):
        """All whom a chain of holds and teams joins to him."""
        found, links = [who], self.holds() + self.helpers()
        for each in found:
            found += sorted({end for ends in links if each in ends for end in ends} - {*found})
        return found

    def reaches(self, who, other):
        figures = self.figures
        return other in figures and self.floor.reaches(figures[who].body, figures[other].body)

    def under(self, body, but):
        """Those on whom that body would stand."""
        others = (who for who in self.figures if who != but)
        return [who for who in others if self.floor.overlap(body, self.figures[who].body)]

    def name(self, who):
        return self.figures[who].name if who in self.figures else "a deleted token"

    def summary(self):
        for each in self.figures.values():
            held = [*map(self.name, each.holding)]
            leader = each.helping and self.name(each.helping["leader"])
            yield f"  {each.name}: {each.body}, {each.conditions}, holds {held}, helps {leader}"
        yield f"  Walls: {self.floor.walls}"
        yield f"  Questions: {[prompt['text'] for prompt in self.prompts]}"
