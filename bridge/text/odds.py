"""What is said beside a forecast, in the panel and the command alike."""

from bridge.text.audience import Audience
from bridge.translate import _, ngettext
from engine import CONDITIONS, N_, Goal


def goal_label(goal: Goal) -> str:
    return _("Free") if goal == "free" else _(CONDITIONS[goal].label)


def assumption(audience: Audience, goal: Goal, who: str, target: str) -> str:
    sentence = (
        N_("Exact, if {who} only tries to escape, nobody else moves and nobody is hurt.")
        if goal == "free"
        else N_(
            "Exact, if {target} only tries to escape and never hits back. A trial has the cost."
        )
    )
    return audience.say(sentence, who, target)


def cut_short(rounds: int) -> str:
    return ngettext(
        "This fight has too many futures: there was time for only {count} round.",
        "This fight has too many futures: there was time for only {count} rounds.",
        rounds,
    ).format(count=rounds)
