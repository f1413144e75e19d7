"""What happened, with every die and every named modifier. `sentences.py` has the words."""

from typing import Literal

from msgspec import Struct

from engine.model.moves import Move


class Modifier(Struct, frozen=True, array_like=True):
    label: str
    rule: str
    value: int


class Die(Struct, frozen=True, array_like=True):
    sides: int
    face: int


class D20(Struct, frozen=True):
    """One creature's d20 in a hit roll or an opposed roll."""

    who: str
    face: int
    modifiers: tuple[Modifier, ...]
    reached: int
    """The AC that the roll reaches, on the engine's scale."""


class Began(Struct, frozen=True, tag="began"):
    move: Move


class Turn(Struct, frozen=True, omit_defaults=True, tag="turn"):
    """The heading of one move on a card that shows several."""

    move: Move
    refused: str = ""
    """The reason, if the move could not be made."""


HitPurpose = Literal["grab", "second_hand", "strike", "free_attack", "punch", "disarm"]


class HitRoll(Struct, frozen=True, tag="hit_roll"):
    purpose: HitPurpose
    roll: D20
    target: str
    ac: int
    hit: bool


Winner = Literal["holder", "target", "tie", "target_twenty"]


class OpposedRoll(Struct, frozen=True, tag="opposed_roll"):
    holder: D20
    target: D20
    verdict: Winner


CheckPurpose = Literal["skill", "grappling", "whiplash", "slip"]


class Check(Struct, frozen=True, tag="check"):
    purpose: CheckPurpose
    who: str
    face: int
    modifiers: tuple[Modifier, ...]
    """The parts of the number to roll at or under."""
    passed: bool

    @property
    def highest_pass(self) -> int:
        """Return the highest face that passes. B2: a 20 always fails."""
        return min(19, sum(modifier.value for modifier in self.modifiers))


class DisarmRoll(Struct, frozen=True, tag="disarm_roll"):
    who: str
    holder: str
    face: int
    modifiers: tuple[Modifier, ...]
    dexterity: int
    kept: bool


class Damage(Struct, frozen=True, tag="damage"):
    who: str
    target: str
    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    doubled: bool
    amount: int
    subdues: bool = False
    """P1: whether the damage goes on the tally, and costs no hit points."""
    defence: str = ""
    """B5: "immune", "resistant" or "vulnerable", if that has changed the amount."""


class HouseRule(Struct, frozen=True, tag="house_rule"):
    """A rule has used a number that the table has changed."""

    option: str
    value: str


class DeathDie(Struct, frozen=True, tag="death_die"):
    """C6's secret d4."""

    target: str
    face: int


OutcomeName = Literal[
    # Either ruleset
    "missed", "dropped", "picked_up", "released", "stood", "out", "hold_ended", "acts_last",
    "left",
    # Davidson
    "one_hand", "two_hands", "restrained", "thrown", "taken_down", "pinned", "pummelling",
    "resisted", "disarmed", "kept_weapon", "shed_pin", "shed_restraint", "broke_free",
    "still_held", "declined_free_attack", "joined", "left_team", "leads", "took_over", "declared",
    "no_free_attack", "strayed",
    # CondorDM
    "locked", "shaken_off", "holding", "choking", "hurting", "passed_out", "died",
    "flung", "fumbled",
    # Prisoners and monsters
    "unresisting", "subdued", "woke", "tied", "slipped", "still_tied", "untied",
    "clutched", "squeezed", "shed_clutch", "clutch_ended", "left_aloft",
    "helpless", "imposed", "cannot_hold", "time_passed", "severed",
    # Force
    "shoved", "rescued", "taken_up", "set_down",
    # Attacks and spells that were rolled elsewhere
    "now_hits", "now_misses", "would_add", "would_double", "would_subdue", "would_catch",
    "cannot_catch", "could_not_attack", "overdrawn",
    "ruled", "own_dice", "lost_grip", "unread", "left_as_rolled",
    "rolled_free_attack", "roll_dropped", "unchanged",
    "shot_into", "cast_hindered", "would_sever",
    # The DM
    "hold_set", "lifted", "tally_set", "damage_skipped", "not_undone",
]  # fmt: skip


class Outcome(Struct, frozen=True, omit_defaults=True, tag="happened"):
    what: OutcomeName
    who: str
    target: str = ""
    detail: str = ""


Event = (
    Began | Turn | HitRoll | OpposedRoll | Check | DisarmRoll | Damage | DeathDie | HouseRule
    | Outcome
)  # fmt: skip
