"""Which game a table plays."""

from typing import Literal

from msgspec import Struct

from engine.model.editions import EditionName

RulesetName = Literal["davidson", "condordm"]

USUAL_EDITION: dict[RulesetName, EditionName] = {"davidson": "classic", "condordm": "2e"}


class Options(Struct, frozen=True, omit_defaults=True):
    # Davidson's wrestling
    multiple_attacks: bool = True
    monk_bonus: bool = True
    wrestling_skill: bool = True
    weapon_mastery: bool = True
    teams: bool = True
    intentions: bool = False
    defender_twenty: Literal["free", "step"] = "free"
    restrained_wrestles_back: bool = True
    disarm_bonus_on: Literal["check", "hit"] = "check"
    natural_weapons_react: bool = False
    leader_adds_three: bool = False
    # CondorDM's grappling
    held_may_attack: bool = True
    strength_to_hit: bool = False
    untrained_may_grapple: bool = False
    whiplash_die: Literal["low", "high"] = "low"
    whiplash_terrain: bool = True
