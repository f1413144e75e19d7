"""The numbers of CondorDM's grappling. Hints and tooltips name them too."""

from engine.model.formula import Formula

PROFICIENCY_BONUS = 1  # C1
GRAB_TO_HIT = 2  # C2
CHOKE_ROUNDS = 3  # C6
HURT_DAMAGE = Formula(1, 6, 1)  # C7
WHIPLASH_CHECK = -4  # C8
WHIPLASH = {
    "basic": {"low": 4, "high": 6, "terrain": 4},
    "epic": {"low": 6, "high": 8, "terrain": 8},
}
"""The sides of each die."""
