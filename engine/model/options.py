"""The table options. Bout files, Foundry's settings and the practice table are made from these."""

from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Struct

from engine.model.fields import About
from engine.model.text import N_

_davidson = partial(About, ruleset="davidson")
_condordm = partial(About, ruleset="condordm")

Typed = Any
"""A number or dice as somebody typed it.

Any value decodes, so that a typing mistake cannot stop a table from connecting. The value is
checked against its `About` before a rule sees it.
"""


class Options(Struct, frozen=True, omit_defaults=True):
    multiple_attacks: Annotated[
        bool,
        _davidson(
            N_("Multiple attacks"),
            N_("Extra attacks and haste give extra wrestling moves in a round."),
        ),
    ] = True
    monk_bonus: Annotated[
        bool, _davidson(N_("Monks and mystics"), N_("They add {MONK_BONUS} to opposed rolls."))
    ] = True
    wrestling_skill: Annotated[
        bool,
        _davidson(
            N_("Wrestling skill"),
            N_("A passed skill check adds {SKILL_BONUS} to grabs and opposed rolls."),
        ),
    ] = True
    weapon_mastery: Annotated[
        bool,
        _davidson(N_("Wrestling mastery"), N_("Ranks of mastery add to rolls and to pin damage.")),
    ] = True
    teams: Annotated[
        bool,
        _davidson(
            N_("Teams"), N_("Helpers add to a leader's rolls, and only so many fit on one foe.")
        ),
    ] = True
    intentions: Annotated[
        bool,
        _davidson(
            N_("Intentions"),
            N_("Wrestlers declare what they will do before the round's first attack."),
        ),
    ] = False
    defender_twenty: Annotated[
        Literal["free", "step"],
        _davidson(
            N_("A natural 20 by the held"),
            N_("What it wins in an opposed roll, if the holder has none."),
            {"free": N_("Ends the whole hold"), "step": N_("Counts as one won escape")},
        ),
    ] = "free"
    restrained_wrestles_back: Annotated[
        bool,
        _davidson(
            N_("The restrained wrestle back"), N_("They may grab and restrain as well as escape.")
        ),
    ] = True
    disarm_bonus_on: Annotated[
        Literal["check", "hit"],
        _davidson(
            N_("Disarm bonus"),
            N_("Which roll gets the bonus for the hold."),
            {"check": N_("The roll to keep the weapon"), "hit": N_("The holder's hit roll")},
        ),
    ] = "check"
    natural_weapons_react: Annotated[
        bool,
        _davidson(
            N_("Claws get the free attack"),
            N_("Claws and teeth may strike a grabber, as weapons do."),
        ),
    ] = False
    leader_adds_three: Annotated[
        bool,
        _davidson(
            N_("The leader adds {HELPER_BONUS}"),
            N_("A leader who has helpers adds {HELPER_BONUS} of his own."),
        ),
    ] = False
    held_may_attack: Annotated[
        bool,
        _condordm(
            N_("The held may attack"), N_("A held creature may still strike, punch and grab.")
        ),
    ] = True
    strength_to_hit: Annotated[
        bool, _condordm(N_("Strength to hit"), N_("The grab's hit roll adds Strength."))
    ] = False
    untrained_may_grapple: Annotated[
        bool, _condordm(N_("Anyone may grapple"), N_("No Grappling proficiency is needed."))
    ] = False
    whiplash_die: Annotated[
        Literal["low", "high"],
        _condordm(
            N_("Whiplash die"),
            N_("The damage die of a basic and of an epic whiplash."),
            {
                "low": N_("1d{WHIPLASH[basic][low]} and 1d{WHIPLASH[epic][low]}"),
                "high": N_("1d{WHIPLASH[basic][high]} and 1d{WHIPLASH[epic][high]}"),
            },
        ),
    ] = "low"
    whiplash_terrain: Annotated[
        bool, _condordm(N_("Terrain damage"), N_("Whiplash adds a die for what the grappler hits."))
    ] = True
    unarmed_subdues: Annotated[
        bool,
        About(
            N_("Unarmed damage subdues"),
            N_("Punches and wrestling subdue unless told not to. The rule is our own."),
        ),
    ] = False
    slip_penalty: Annotated[
        Typed,
        About(
            N_("Penalty to slip ropes"),
            N_("Taken off the Strength or Dexterity that one who is bound must roll under."),
            high=20,
        ),
    ] = 8
    subdue_penalty: Annotated[
        Typed,
        About(
            N_("Penalty to strike to subdue"),
            N_("Taken off the hit roll of a strike with the flat. Fists do not pay it."),
            high=10,
        ),
    ] = 0
    crush_damage: Annotated[
        Typed,
        _davidson(
            N_("Crush damage"),
            N_("A number or dice, before Strength. Mastery's dice count unless they are worse."),
            dice=True,
        ),
    ] = "1"
    throw_damage: Annotated[
        Typed,
        _davidson(N_("Throw damage"), N_("A number or dice. A throw deals at least 1."), dice=True),
    ] = "1d2"
    throw_sizes: Annotated[
        Typed,
        _davidson(
            N_("Size limit of a throw"),
            N_("How many sizes larger than the thrower the thrown may be."),
            high=5,
        ),
    ] = 0
    hurt_damage: Annotated[
        Typed, _condordm(N_("Hurt damage"), N_("A number or dice, before Strength."), dice=True)
    ] = "1d6+1"
    choke_rounds: Annotated[
        Typed,
        _condordm(
            N_("Rounds of choking"),
            N_("The round of a choke in which its victim passes out."),
            low=1,
            high=20,
        ),
    ] = 3
