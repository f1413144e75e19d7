"""The state of a fight. It never changes in place, and conditions are derived from it."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.model.clutch import Clutch
from engine.model.conditions import AC_PENALTY, LASTING, ROPES, Condition, worsens_ac
from engine.model.grip import Carry, Grip
from engine.model.moves import ITEMS, Intent, Item, Move
from engine.model.options import Options
from engine.model.sheet_blow import CountedBlow
from engine.stats.creature import HANDS, Creature

_age = attrgetter("since")
_lasting = attrgetter(*LASTING)


class Help(Struct, frozen=True, omit_defaults=True):
    leader: str
    since: int
    from_afar: bool = False
    """Whether the DM let the helper join from out of reach."""


class Question(Struct, frozen=True):
    """A choice that a move waits for. Each ruleset has its own subclasses, with their own tags."""

    TEXT: ClassVar[str]
    YES: ClassVar[str]
    NO: ClassVar[str]
    ASKS_SUBJECT: ClassVar[bool] = False
    """Whether the subject answers, with silence meaning yes. Otherwise only the DM is asked."""
    STEP_FIELD: ClassVar[str]
    """The field of a bout's step that answers the question."""

    @property
    def subject(self) -> str:
        """Return the creature that the question is about, other than the waiting mover."""
        raise NotImplementedError

    @property
    def heading(self) -> Move | str:
        """Return the move that the answer completes, or a title for the answer's own card."""
        raise NotImplementedError

    def other_aims(self, fight: "Fight", who: str) -> list[str]:
        """Return the wrestlers at whom a yes may be aimed, instead of the waiting mover."""
        return []

    def is_moot(self, fight: "Fight", who: str) -> bool:
        return fight[who].helpless or fight[self.subject].out


class Reply(NamedTuple):
    """The answer to a question."""

    yes: bool
    aim: str = ""
    """One of the question's `other_aims`, if any was chosen."""
    subdue: bool = False
    """Whether a blow that comes of a yes is made to subdue (P1)."""
    rolled: bool = False
    """Whether that blow has been rolled outside the engine."""


if TYPE_CHECKING:
    # Decoding needs every subclass, so at run time engine.rulesets makes these into unions.
    AnyGrip = Grip
    AnyQuestion = Question


class ThisRound(Struct, frozen=True, omit_defaults=True):
    """A wrestler's state that is reset each round."""

    attacks_spent: int = 0
    free_attacks_on: tuple[str, ...] = ()
    crushed: bool = False
    pummelled: bool = False
    took_option: bool = False
    thrown: bool = False
    thrown_last_round: bool = False
    intent: Intent = "other"
    declared: bool = False
    """D22: whether the intent was declared, and not assumed as the round began."""
    asked: Intent | None = None
    """D22: the wrestler's likeliest intent, once a live table has asked him."""
    struck: tuple[CountedBlow, ...] = ()
    """The blows so far of the wrestler's latest attack from a sheet."""


class Wrestler(Struct, frozen=True, omit_defaults=True):
    creature: Creature
    hp: int
    grips: "tuple[AnyGrip, ...]" = ()
    helping: Help | None = None
    dropped: frozenset[Item] = frozenset()
    prone: bool = False
    unconscious: bool = False
    dead: bool = False
    skill_passed: bool | None = None
    """D18's check for this fight; None until it is made."""
    round: ThisRound = ThisRound()
    waiting: "AnyQuestion | None" = None
    clutches: tuple[Clutch, ...] = ()
    subdual: int = 0
    """P1's tally."""
    bound: bool = False
    hobbled: bool = False
    gagged: bool = False
    tried_ropes: bool = False
    """P3: whether the wrestler has had his one try at the ropes."""
    severed: int = 0
    """N7: how many of the creature's arms have been cut off."""
    carries: tuple[Carry, ...] = ()
    modifier: int = 0
    """The DM's modifier, which waits for the next roll of this wrestler's that takes one."""
    modifier_reason: str = ""
    unaware: bool = False
    """Whether the DM has ruled that this wrestler loses his next free attack."""

    @property
    def out(self) -> bool:
        return self.hp <= 0 or self.dead

    @property
    def subdued(self) -> bool:
        return 0 < self.hp <= self.subdual and not self.dead

    @property
    def helpless(self) -> bool:
        """B6 and B10: whether the wrestler is out, unconscious or subdued."""
        return self.hp <= self.subdual or self.dead or self.unconscious

    @property
    def resists(self) -> bool:
        return self.hp > self.subdual and not (self.dead or self.unconscious or self.bound)

    @property
    def owes_an_intent(self) -> bool:
        """D22: whether the wrestler has been asked, and has neither answered nor attacked."""
        so_far = self.round
        return bool(so_far.asked) and self.resists and not (so_far.declared or so_far.attacks_spent)

    @property
    def ropes(self) -> list[Condition]:
        return [rope for rope in ROPES.values() if getattr(self, rope)]

    @property
    def all_grips(self) -> tuple[Grip, ...]:
        """Return the wrestler's holds, then his clutches, then his carries."""
        return self.grips + self.clutches + self.carries

    @property
    def armed(self) -> bool:
        return self.holds_item("weapon")

    @property
    def has_natural_weapon(self) -> bool:
        return self.creature.natural_weapon and self.creature.weapon is not None

    def hands_for(self, item: Item) -> int:
        """B4: return how many hands the item takes, or 0 if the wrestler has no such item."""
        if item == "shield":
            return int(self.creature.shield)
        if item == "object":
            return self.creature.carrying
        if self.creature.weapon is None or self.creature.natural_weapon:
            return 0
        return HANDS if self.creature.two_handed else 1

    def holds_item(self, item: Item) -> bool:
        return item not in self.dropped and self.hands_for(item) > 0

    @property
    def gripping_hands(self) -> int:
        return sum(grip.hands_used for grip in self.grips)

    @property
    def free_hands(self) -> int:
        weapon = 0 if "weapon" in self.dropped else self.hands_for("weapon")
        shield = 0 if "shield" in self.dropped else self.hands_for("shield")
        carried = 0 if "object" in self.dropped else self.creature.carrying
        return HANDS - weapon - shield - carried - self.gripping_hands - len(self.carries)

    def items_in_hand(self) -> list[Item]:
        return [item for item in ITEMS if self.holds_item(item)]

    def within_two_hands(self) -> Self:
        """B4: return the wrestler without any equipped gear for which his grips leave no hand."""
        if self.free_hands >= 0:
            return self
        fitted = self
        if fitted.armed:
            fitted = replace(fitted, creature=replace(fitted.creature, weapon=None))
        if fitted.free_hands < 0:
            fitted = replace(fitted, creature=replace(fitted.creature, shield=False))
        if fitted.free_hands < 0:
            fitted = replace(fitted, creature=replace(fitted.creature, carrying=0))
        return fitted

    def with_condition(self, condition: Condition, on: bool) -> Self:
        """Return the wrestler with a condition that outlives a hold put on or taken off."""
        if condition == "subdued":
            return replace(self, subdual=max(self.subdual, self.hp) if on else 0)
        if condition == "bound":
            dropped = self.dropped.union(self.items_in_hand() if on else ())
            return replace(self, bound=on, tried_ropes=False, dropped=dropped)
        return replace(self, **{condition: on})

    def lasting_conditions(self) -> list[Condition]:
        return list(compress(LASTING, _lasting(self)))

    def links(self) -> list[str]:
        """Return the ids of those whom the wrestler grips, helps or waits for."""
        grips = self.all_grips
        others = [grip.target for grip in grips] if grips else []
        if self.helping:
            others.append(self.helping.leader)
        if self.waiting:
            others.append(self.waiting.subject)
        return others


class Fight(Struct, frozen=True):
    ruleset: str
    options: Options
    wrestlers: dict[str, Wrestler]
    even_round: bool = False
    attacks_begun: bool = False
    """D22: whether someone outside this fight has spent an attack this round."""
    stamp: int = 0
    """The lowest `since` for a new grip or helper. It keeps separate fights in one order."""
    in_combat: bool = True
    """False only at a live table, while no combat tracker counts these wrestlers' rounds."""
    party: frozenset[str] = frozenset()
    """At a live table, the wrestlers on the players' side. All others count as one side."""
    live: bool = False
    """Whether this is a live table and not a bout. D20: there a helper's attack ends his help."""

    def __getitem__(self, who: str) -> Wrestler:
        return self.wrestlers[who]

    def same_side(self, who: str, other: str) -> bool:
        return (who in self.party) == (other in self.party)

    def grips(self) -> list[Grip]:
        """Return all holds, the oldest first."""
        return sorted((grip for each in self.wrestlers.values() for grip in each.grips), key=_age)

    def grips_on(self, who: str) -> list[Grip]:
        on_him = [
            grip for each in self.wrestlers.values() for grip in each.grips if grip.target == who
        ]
        return on_him and sorted(on_him, key=_age)

    def grip(self, holder: str, target: str) -> Grip | None:
        for grip in self.wrestlers[holder].grips:
            if grip.target == target:
                return grip
        return None

    def clutches(self) -> list[Clutch]:
        """Return all clutches, the oldest first."""
        return sorted((one for each in self.wrestlers.values() for one in each.clutches), key=_age)

    def clutches_on(self, who: str) -> list[Clutch]:
        on_him = [
            one for each in self.wrestlers.values() for one in each.clutches if one.target == who
        ]
        return on_him and sorted(on_him, key=_age)

    def carries(self) -> list[Carry]:
        return [carry for each in self.wrestlers.values() for carry in each.carries]

    def all_grips(self) -> list[Grip]:
        """Return the holds, then the clutches, then the carries."""
        return [*self.grips(), *self.clutches(), *self.carries()]

    def all_grips_on(self, who: str) -> list[Grip]:
        """Return the holds on a wrestler, then the clutches. Carries are left out."""
        return [*self.grips_on(who), *self.clutches_on(who)]

    def swallower_of(self, who: str) -> str | None:
        for each in self.wrestlers.values():
            for clutch in each.clutches:
                if clutch.target == who and clutch.rule.engulfs:
                    return clutch.holder
        return None

    def foes(self, who: str) -> list[str]:
        """Return those whom a wrestler holds or clutches, then those who hold or clutch him."""
        held = [grip.target for grip in self[who].grips + self[who].clutches]
        return list(dict.fromkeys(held + [grip.holder for grip in self.all_grips_on(who)]))

    def leader_of(self, who: str) -> str:
        """Return a helper's leader, or the wrestler himself if he is not helping."""
        helping = self[who].helping
        return helping.leader if helping else who

    def helpers(self, leader: str) -> list[str]:
        """Return a leader's helpers, in the order in which they joined."""
        team = []
        for who, each in self.wrestlers.items():
            if each.helping and each.helping.leader == leader:
                team.append((each.helping.since, who))
        return [who for _, who in sorted(team)] if team else []

    def on_the_ground(self, who: str) -> bool:
        """Whether a wrestler is on either end of a hold that is on the ground."""
        return any(grip.on_ground and who in (grip.holder, grip.target) for grip in self.grips())

    def imposed_on(self, who: str) -> set[Condition]:
        """Return the conditions that others' holds and clutches impose on a wrestler."""
        imposed: set[Condition] = set()
        for each in self.wrestlers.values():
            for grip in each.grips + each.clutches:
                if grip.target == who:
                    imposed |= grip.conditions()
        return imposed

    def conditions(self, who: str) -> set[Condition]:
        wrestler = self.wrestlers[who]
        conditions = self.imposed_on(who)
        if wrestler.grips or wrestler.clutches or wrestler.helping:
            conditions.add("grappling")
        conditions.update(wrestler.lasting_conditions())
        return conditions

    def full_ac(self, who: str) -> int:
        penalty = AC_PENALTY if worsens_ac(self.conditions(who)) else 0
        return self.wrestlers[who].creature.ac - penalty

    def acts_last(self, who: str) -> bool:
        """D6 and C9: whether a throw or a grip makes a wrestler act last this round."""
        return self.wrestlers[who].round.thrown_last_round or any(
            grip.delays_target for grip in self.grips_on(who)
        )

    def any_attack_spent(self) -> bool:
        """D22: whether anyone, in this fight or outside it, has spent an attack this round."""
        spent = (each.round.attacks_spent for each in self.wrestlers.values())
        return self.attacks_begun or any(spent)

    def may_declare(self, who: str) -> bool:
        """D22: whether a wrestler may still declare. Once asked, he may despite any attack."""
        return self[who].owes_an_intent or not self.any_attack_spent()

    def question(self) -> tuple[str, Question] | None:
        """Return the wrestler whose move is waiting, and the question, if there is one."""
        for who, each in self.wrestlers.items():
            if each.waiting:
                return who, each.waiting
        return None

    def next_since(self) -> int:
        stamps = [grip.since for each in self.wrestlers.values() for grip in each.all_grips]
        stamps += [each.helping.since for each in self.wrestlers.values() if each.helping]
        return max(self.stamp, max(stamps, default=0) + 1)


def linked(links: Mapping[str, Iterable[str]], start: Iterable[str]) -> list[str]:
    """Return everyone joined to `start` by a chain of links, which count in both directions."""
    found = dict.fromkeys(start)
    size = 0
    while size != len(found):
        size = len(found)
        for who, others in links.items():
            if who in found:
                found.update(dict.fromkeys(others))
            elif not found.keys().isdisjoint(others):
                found[who] = None
    return list(found)
