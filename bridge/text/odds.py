"""What is said beside a forecast or a trial, in the panel and the command alike."""

from bridge.text.audience import Audience
from bridge.translate import _, ngettext
from engine import CONDITIONS, N_, Goal

_ENOUGH_RUNS = 30


def goal_label(goal: Goal) -> str:
    return _("Free") if goal == "free" else _(CONDITIONS[goal].label)


def assumption(audience: Audience, goal: Goal, who: str, target: str) -> str:
    sentence = (
        N_("Exact, if {who} only tries to escape, nobody else moves and nobody is hurt.")
        if goal == "free"
        else N_(
            "Exact, if {target} only tries to escape and never hits back. A trial shows the cost."
        )
    )
    return audience.say(sentence, who, target)


def trial_assumption(rounds: int) -> str:
    picks = _(
        "Each goes for his holder first, and else for the foe who is nearest to being beaten."
    )
    limits = ngettext(
        "Everyone can reach everyone, and nobody casts a spell or flees. "
        "After {count} round a fight is undecided.",
        "Everyone can reach everyone, and nobody casts a spell or flees. "
        "After {count} rounds a fight is undecided.",
        rounds,
    )
    return f"{picks} {limits.format(count=rounds)}"


def cut_short(rounds: int) -> str:
    return ngettext(
        "This fight has too many futures: there was time for only {count} round.",
        "This fight has too many futures: there was time for only {count} rounds.",
        rounds,
    ).format(count=rounds)


def margins(runs: int) -> str:
    """Return the note on a trial's margins, which a handful of runs cannot vouch for."""
    if runs < _ENOUGH_RUNS:
        return _("So few are only a rough guide, and the true figures may lie outside the ±.")
    return _("Each ± holds 95 times in 100.")
