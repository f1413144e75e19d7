"""Every condition, and what it means outside the ruleset that causes it."""

from dataclasses import dataclass
from typing import Literal

from engine.model.text import N_

Condition = Literal[
    "grabbed", "grappling", "restrained", "taken_down", "pinned", "pummelled",
    "held", "choked", "prone", "unconscious", "dead",
    "subdued", "bound", "hobbled", "gagged", "swallowed",
]  # fmt: skip

AC_PENALTY = 4


@dataclass(frozen=True)
class ConditionRule:
    label: str
    description: str
    lifted: str
    """The card's sentence when the DM takes the condition off."""
    outlives_hold: bool = False
    """Whether `Wrestler` has an attribute of this name. Other conditions derive from grips."""
    anchors: bool = False
    worsens_ac: bool = False
    changes_attacks: bool = False
    """Whether the description gives an effect on attacks, which no game system applies."""
    base_game: bool = False
    """Whether the base game has the condition too, so that it can change without a move."""
    ours: bool = False
    """Whether the condition comes from our own rules, and not from an author's."""


CONDITIONS: dict[Condition, ConditionRule] = {
    "grabbed": ConditionRule(
        N_("Grabbed"),
        N_("Cannot walk away, unless all who hold on are much smaller or only ride along."),
        N_("{who} is no longer grabbed."),
        anchors=True,
    ),
    "grappling": ConditionRule(
        N_("Grappling"),
        N_("Holds a foe or helps one who does, and cannot walk away except with a prisoner."),
        N_("{who} is no longer grappling."),
        anchors=True,
    ),
    "restrained": ConditionRule(
        N_("Restrained"),
        N_("Cannot strike, punch, throw, take down or disarm."),
        N_("{who} is no longer restrained."),
        changes_attacks=True,
    ),
    "taken_down": ConditionRule(
        N_("Taken down"),
        N_("Escapes at {ESCAPE_ON_GROUND}, and cannot stand. Applied in the grapple panel."),
        N_("{who} is no longer taken down."),
    ),
    "pinned": ConditionRule(
        N_("Pinned"),
        N_("Can only try to escape, at {ESCAPE_PINNED}."),
        N_("{who} is no longer pinned."),
        changes_attacks=True,
        worsens_ac=True,
    ),
    "pummelled": ConditionRule(
        N_("Pummelled"),
        N_("Escapes at {ESCAPE_ON_GROUND}, and strikes or punches at {PUMMELLED_TO_HIT}."),
        N_("{who} is no longer pummelled."),
        changes_attacks=True,
        worsens_ac=True,
    ),
    "held": ConditionRule(
        N_("Held"),
        N_("A natural 20 on a blow at this creature deals double damage, and a 1 is a fumble."),
        N_("{who} is no longer held."),
        changes_attacks=True,
        worsens_ac=True,
    ),
    "choked": ConditionRule(
        N_("Choked"),
        N_("Passes out in round {choke_rounds} of the choking."),
        N_("{who} is no longer choked."),
    ),
    "prone": ConditionRule(
        N_("Prone"),
        N_("On the ground. Wrestling adds no modifier for it."),
        N_("{who} is no longer prone."),
        outlives_hold=True,
        base_game=True,
    ),
    "unconscious": ConditionRule(
        N_("Unconscious"),
        N_(
            "Makes no move and does not resist, until the DM wakes this creature. Being asleep, "
            "paralysed, stunned or petrified counts as this, by our own rule."
        ),
        N_("{who} is no longer unconscious."),
        outlives_hold=True,
        base_game=True,
    ),
    "dead": ConditionRule(
        N_("Dead"),
        N_("Out of the fight."),
        N_("{who} is no longer dead."),
        outlives_hold=True,
        base_game=True,
    ),
    "subdued": ConditionRule(
        N_("Subdued"),
        N_(
            "Has yielded or is senseless: makes no move, casts no spell and does not resist, "
            "until healed or until time passes."
        ),
        N_("{who} is no longer subdued."),
        ours=True,
        outlives_hold=True,
    ),
    "bound": ConditionRule(
        N_("Bound"),
        N_(
            "Hands tied: cannot attack, hold anything or cast a spell with gestures, and does not"
            " resist. May stand, or try to slip the ropes."
        ),
        N_("{who} is no longer bound."),
        changes_attacks=True,
        ours=True,
        outlives_hold=True,
        worsens_ac=True,
    ),
    "hobbled": ConditionRule(
        N_("Hobbled"),
        N_("Feet tied: cannot walk, but can be dragged. Spells are not hindered."),
        N_("{who} is no longer hobbled."),
        ours=True,
        outlives_hold=True,
        anchors=True,
    ),
    "gagged": ConditionRule(
        N_("Gagged"),
        N_("Cannot speak, shout or cast a spell with words."),
        N_("{who} is no longer gagged."),
        ours=True,
        outlives_hold=True,
    ),
    "swallowed": ConditionRule(
        N_("Swallowed"),
        N_(
            "Can only strike or punch the swallower, at {SWALLOWED_TO_HIT}, and nobody outside "
            "can reach in."
        ),
        N_("{who} is no longer swallowed."),
        changes_attacks=True,
        ours=True,
        anchors=True,
    ),
}

ROPES: dict[str, Condition] = {"hands": "bound", "feet": "hobbled", "mouth": "gagged"}
"""P2: the condition that comes of tying each part."""

LASTING = tuple(name for name, rule in CONDITIONS.items() if rule.outlives_hold)
WORSEN_AC = frozenset(name for name, rule in CONDITIONS.items() if rule.worsens_ac)


def worsens_ac(conditions: set[Condition]) -> Condition | None:
    """B1: return the one condition that carries the AC penalty, which never stacks."""
    return min(conditions & WORSEN_AC, default=None)
