"""The state of a fight. It never changes in place, and conditions are derived from it."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import ClassVar, Literal

from msgspec import Struct

from engine.model.creature import HANDS, Creature
from engine.model.moves import Intent, Item, Move
from engine.model.options import Options, RulesetName

Position = Literal["grabbed", "taken_down", "pinned", "pummelled"]
Mode = Literal["hold", "choke", "hurt"]
Condition = Literal[
    "grabbed", "grappling", "restrained", "taken_down", "pinned", "pummelled",
    "held", "choked", "prone", "unconscious", "dead",
]  # fmt: skip

AC_PENALTY = 4
EXPOSING: frozenset[Condition] = frozenset({"pinned", "pummelled", "held"})
"""D11 and C5: these make the full AC worse, once however many apply."""

_age = attrgetter("since")


class Hold(Struct, frozen=True, omit_defaults=True, tag="hold"):
    """Davidson's grip."""

    holder: str
    target: str
    since: int
    hands: int = 1
    position: Position = "grabbed"
    restrained: bool = False

    @property
    def on_ground(self) -> bool:
        return self.position != "grabbed"

    def conditions(self) -> set[Condition]:
        imposed: set[Condition] = {"grabbed", self.position}
        if self.on_ground:
            imposed.add("taken_down")
        if self.restrained:
            imposed.add("restrained")
        return imposed


class Lock(Struct, frozen=True, omit_defaults=True, tag="lock"):
    """CondorDM's grip."""

    holder: str
    target: str
    since: int
    part: str = "body"
    mode: Mode = "hold"
    made_this_round: bool = False
    choke_count: int = 0
    rounds_to_die: int | None = None
    """The DM's secret d4."""

    hands: ClassVar[int] = 1
    on_ground: ClassVar[bool] = False

    def conditions(self) -> set[Condition]:
        if self.mode == "hurt":
            return {"grabbed"}
        return {"grabbed", "held" if self.mode == "hold" else "choked"}


Grip = Hold | Lock


class Help(Struct, frozen=True):
    leader: str
    since: int


class FreeAttack(Struct, frozen=True, tag="free_attack"):
    """D4: a grab waits for its target to choose."""

    grab: Move

    @property
    def target(self) -> str:
        return self.grab.target


class Death(Struct, frozen=True, tag="death"):
    """C6: a choke waits for the DM to confirm the death."""

    target: str


Question = FreeAttack | Death


class ThisRound(Struct, frozen=True, omit_defaults=True):
    """All that a new round wipes."""

    attacks_spent: int = 0
    free_attacks_on: tuple[str, ...] = ()
    crushed: bool = False
    pummelled: bool = False
    took_option: bool = False
    thrown: bool = False
    thrown_last_round: bool = False
    intent: Intent = "other"


class Wrestler(Struct, frozen=True, omit_defaults=True):
    creature: Creature
    hp: int
    grips: tuple[Grip, ...] = ()
    helping: Help | None = None
    dropped: frozenset[Item] = frozenset()
    prone: bool = False
    unconscious: bool = False
    dead: bool = False
    skill_passed: bool | None = None
    """D18's check for this fight; None until it is made."""
    round: ThisRound = ThisRound()
    waiting: Question | None = None

    @property
    def out(self) -> bool:
        return self.hp <= 0 or self.dead

    @property
    def helpless(self) -> bool:
        return self.hp <= 0 or self.dead or self.unconscious

    @property
    def armed(self) -> bool:
        return self.holds_item("weapon")

    @property
    def has_natural_weapon(self) -> bool:
        return self.creature.natural_weapon and self.creature.weapon is not None

    def hands_for(self, item: Item) -> int:
        """B4. Zero if he has no such thing to hold."""
        if item == "shield":
            return int(self.creature.shield)
        if self.creature.weapon is None or self.creature.natural_weapon:
            return 0
        return HANDS if self.creature.two_handed else 1

    def holds_item(self, item: Item) -> bool:
        return item not in self.dropped and self.hands_for(item) > 0

    @property
    def gripping_hands(self) -> int:
        return sum(grip.hands for grip in self.grips)

    @property
    def free_hands(self) -> int:
        weapon = 0 if "weapon" in self.dropped else self.hands_for("weapon")
        shield = 0 if "shield" in self.dropped else self.hands_for("shield")
        return HANDS - weapon - shield - self.gripping_hands

    def links(self) -> list[str]:
        """Those whom he holds, helps or waits for."""
        tied = [grip.target for grip in self.grips]
        if self.helping:
            tied.append(self.helping.leader)
        if self.waiting:
            tied.append(self.waiting.target)
        return tied


class Fight(Struct, frozen=True):
    ruleset: RulesetName
    options: Options
    wrestlers: dict[str, Wrestler]
    even_round: bool = False
    attacks_begun: bool = False
    """D22: someone who is not among these wrestlers has spent an attack this round."""
    stamp: int = 0
    """The least `since` of a new grip or helper, so that separate fights merge in order."""

    def __getitem__(self, who: str) -> Wrestler:
        return self.wrestlers[who]

    def grips(self) -> list[Grip]:
        """Oldest first."""
        return sorted((grip for each in self.wrestlers.values() for grip in each.grips), key=_age)

    def grips_on(self, who: str) -> list[Grip]:
        return [grip for grip in self.grips() if grip.target == who]

    def grip(self, holder: str, target: str) -> Grip | None:
        for grip in self.wrestlers[holder].grips:
            if grip.target == target:
                return grip
        return None

    def foes(self, who: str) -> list[str]:
        """Those whom he holds, then those who hold him."""
        held = [grip.target for grip in self.wrestlers[who].grips]
        return held + [grip.holder for grip in self.grips_on(who)]

    def helpers(self, leader: str) -> list[str]:
        """First come, first listed."""
        team = [
            (each.helping.since, who)
            for who, each in self.wrestlers.items()
            if each.helping and each.helping.leader == leader
        ]
        return [who for _, who in sorted(team)]

    def on_the_ground(self, who: str) -> bool:
        """Whether he is on either end of a hold that is on the ground."""
        return any(grip.on_ground and who in (grip.holder, grip.target) for grip in self.grips())

    def imposed_on(self, who: str) -> set[Condition]:
        """The conditions that others' grips put on him."""
        imposed: set[Condition] = set()
        for each in self.wrestlers.values():
            for grip in each.grips:
                if grip.target == who:
                    imposed |= grip.conditions()
        return imposed

    def conditions(self, who: str) -> set[Condition]:
        wrestler = self.wrestlers[who]
        conditions = self.imposed_on(who)
        if wrestler.grips or wrestler.helping:
            conditions.add("grappling")
        if wrestler.prone:
            conditions.add("prone")
        if wrestler.unconscious:
            conditions.add("unconscious")
        if wrestler.dead:
            conditions.add("dead")
        return conditions

    def full_ac(self, who: str) -> int:
        exposed = not EXPOSING.isdisjoint(self.imposed_on(who))
        return self.wrestlers[who].creature.ac - AC_PENALTY * exposed

    def acts_last(self, who: str) -> bool:
        """D6 and C9."""
        return self.wrestlers[who].round.thrown_last_round or any(
            isinstance(grip, Lock) and not grip.made_this_round for grip in self.grips_on(who)
        )

    def carries_holders(self, who: str) -> bool:
        """B9: too large to be kept in place by any who hold it."""
        creature = self.wrestlers[who].creature
        holders = [self.wrestlers[grip.holder].creature for grip in self.grips_on(who)]
        return bool(holders) and all(creature.sizes_above(each.size) >= 2 for each in holders)

    def any_attack_spent(self) -> bool:
        """D22: this round, by one of these wrestlers or by someone else."""
        spent = (each.round.attacks_spent for each in self.wrestlers.values())
        return self.attacks_begun or any(spent)

    def question(self) -> tuple[str, Question] | None:
        """Whose move is waiting, and for what."""
        for who, each in self.wrestlers.items():
            if each.waiting:
                return who, each.waiting
        return None

    def next_since(self) -> int:
        stamps = [grip.since for each in self.wrestlers.values() for grip in each.grips]
        stamps += [each.helping.since for each in self.wrestlers.values() if each.helping]
        return max(self.stamp, max(stamps, default=0) + 1)


def linked(links: Mapping[str, Iterable[str]], start: Iterable[str]) -> list[str]:
    """Everyone joined to `start` by a chain of ties, which count in both directions."""
    found = dict.fromkeys(start)
    size = 0
    while size != len(found):
        size = len(found)
        for who, tied in links.items():
            if who in found:
                found.update(dict.fromkeys(tied))
            elif not found.keys().isdisjoint(tied):
                found[who] = None
    return list(found)
