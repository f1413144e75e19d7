"""What is said of a beast in place of words that suit only hands, coils or arms."""

from engine import N_

_SEIZES = N_("{who} seizes {target} with its {attack}.")
_BUSY = N_("{who} is busy gripping with its {attack}."), N_("{who} is busy gripping.")

BEAST_WORDS: dict[str, tuple[str, ...]] = {
    N_("{who}, second hand"): (N_("{who} tightens its grip"),),
    N_("{who} has one hand on {target}."): (
        N_("{who} has a loose grip on {target} with its {attack}."),
        N_("{who} has a loose grip on {target}."),
    ),
    N_("{who} has both hands on {target}."): (
        N_("{who} has a firm grip on {target} with its {attack}."),
        N_("{who} has a firm grip on {target}."),
    ),
    N_("{who} already has both hands on {target}."): (
        N_("{who} already has a firm grip on {target}."),
    ),
    N_("{who} needs both hands on {target}."): (N_("{who} needs a firm grip on {target}."),),
    N_("{who} is gripping with both hands."): _BUSY,
    N_("{who} has no free hand."): _BUSY,
    N_("{who} coils around {target}."): (_SEIZES, N_("{who} seizes {target}.")),
    N_("{who} wraps an arm around {target}."): (_SEIZES,),
    N_("{who} squeezes {target}."): (N_("{who} hurts {target} with its {attack}."),),
    N_("1 hand"): (N_("loose grip"),),
    N_("2 hands"): (N_("firm grip"),),
    N_("coils"): ("{attack}",),
    N_("arms"): ("{attack}",),
}
"""The wordings for each template, the best first."""


def for_a_beast(template: str, attack: str) -> str:
    """Return the best wording that needs no attack name if the beast has none."""
    wordings = BEAST_WORDS.get(template, ())
    return next((each for each in wordings if attack or "{attack}" not in each), template)
