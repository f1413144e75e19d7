"""The numbers of CondorDM's grappling. Hints and tooltips name them too."""

PROFICIENCY_BONUS = 1  # C1
GRAB_TO_HIT = 2  # C2
WHIPLASH_CHECK = -4  # C8
WHIPLASH = {
    "basic": {"low": 4, "high": 6, "terrain": 4},
    "epic": {"low": 6, "high": 8, "terrain": 8},
}
"""The sides of each whiplash die."""
