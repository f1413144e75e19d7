"""The engine's best-play forecast, and the same chain under a fixed policy in icepool."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import icepool
from msgspec.structs import replace

from bridge.inputs import creature_fields
from bridge.sheets import read_sheet
from engine.model.options import Options
from engine.model.state import Fight, Wrestler
from engine.odds import forecast
from engine.rulesets.condordm.lock import Lock
from tests.harness.actors import veteran_and_bugbear

ROUNDS = 10

_FREE, _ONE_HAND, _TWO_HANDS, _DOWN, _PINNED = range(5)


def veteran_against_bugbear() -> Fight:
    readings = [read_sheet(actor, "ose") for actor in veteran_and_bugbear()]
    veteran, bugbear = (
        Wrestler(creature_fields.creature_from(each.stats, each.edition), each.stats["hp"])
        for each in readings
    )
    return Fight("davidson", Options(), {"veteran": veteran, "bugbear": bugbear})


def by_the_engine(fight: Fight) -> list[Fraction]:
    return forecast(fight, "veteran", "bugbear", "pinned", ROUNDS).chances


def locks_on_an_ogre(strengths: Sequence[int]) -> Fight:
    """CondorDM's rules. A guard of each Strength has the neck, and "0" is the mover."""

    def wrestler(**fields: object) -> Wrestler:
        stats = creature_fields.complete({"thac0": 18, "ac": 5, **fields}, "2e")
        return Wrestler(creature_fields.creature_from(stats, "2e"), hp=20)

    guards = {
        str(n): replace(
            wrestler(strength=strength, grappling=True), grips=(Lock(str(n), "ogre", n, "neck"),)
        )
        for n, strength in enumerate(strengths)
    }
    return Fight("condordm", Options(), guards | {"ogre": wrestler(size="large")})


def to_choke_it(fight: Fight) -> list[Fraction]:
    return forecast(fight, "0", "ogre", "unconscious", ROUNDS).chances


def by_icepool(fight: Fight) -> list[Fraction]:
    """He grabs, takes down and pins; the bugbear tries to escape each round."""
    holder, target = fight["veteran"].creature, fight["bugbear"].creature
    lead = holder.attack_bonus - target.attack_bonus
    lands = icepool.d20 + holder.attack_bonus >= target.grab_ac

    @cache
    def contest(attack_bonus: int) -> Any:
        def verdict(his: int, foes: int) -> str:
            if (his == 20) != (foes == 20):
                return "won" if his == 20 else "twenty"
            return (
                "won"
                if his + attack_bonus > foes
                else "lost"
                if his + attack_bonus < foes
                else "tie"
            )

        return icepool.map(verdict, icepool.d20, icepool.d20)

    def attack(state: int) -> Any:
        if state < _TWO_HANDS:
            return lands.if_else(
                _TWO_HANDS if state else lands.if_else(_TWO_HANDS, _ONE_HAND), state
            )
        outcomes = {"won": state + 1, "twenty": _FREE, "lost": state, "tie": state}
        return contest(lead - 2 * (state == _TWO_HANDS)).map(outcomes)

    def escape(state: int) -> Any:
        if state in (_FREE, _PINNED):
            return state
        outcomes = {"won": state, "twenty": _FREE, "lost": _FREE, "tie": state}
        return contest(lead + 2 * (state == _DOWN)).map(outcomes)

    transitions = {state: attack(state).map(escape) for state in range(_PINNED)}
    chain: Any = icepool.Die([_FREE])
    chances = []
    for _ in range(ROUNDS):
        chain = chain.map(transitions)
        chances.append(chain.probability(_PINNED))
    return chances
