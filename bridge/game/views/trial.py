"""The DM's trial of a fight as it stands, and the same fight as a bout file."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random

from bridge.bouts.write import write_bout
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import CopyBout, Trial
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import BoutFile, Fate, PlanReport, Result, Sampled, TrialReport
from bridge.text import odds as wording
from bridge.translate import _, ngettext
from engine import N_, Fight, Sides, Tactic, TrialStats, fight_out

RUNS = 1000
ROUNDS = 20

_PLANS: dict[Tactic, str] = {"capture": N_("Take them alive"), "rearm": N_("Just fight")}


def _in_party(fight: Fight, command: Trial | CopyBout) -> dict[str, bool]:
    """Those who were not named join their own team, or oppose those whom they wrestle."""
    in_party = dict.fromkeys(command.party, True) | dict.fromkeys(command.foes, False)
    while len(in_party) < len(fight.wrestlers):
        for who, each in fight.wrestlers.items():
            for other in each.links():
                allied = bool(each.helping and each.helping.leader == other)
                for known, joins in ((who, other), (other, who)):
                    if known in in_party:
                        in_party.setdefault(joins, in_party[known] == allied)
    return in_party


def _sides(in_party: dict[str, bool], plan: Tactic) -> Sides:
    return {
        "party": {who: plan for who in in_party if in_party[who]},
        "foes": {who: "rearm" for who in in_party if not in_party[who]},
    }


def _line_up(tx: Transaction, command: Trial | CopyBout) -> tuple[Group, Fight, dict[str, bool]]:
    group = tx.group(*command.party, *command.foes)
    in_party = _in_party(tx.fight(group), command) if group else {}
    if len(set(in_party.values())) < 2:
        raise ProblemError("refused", _("Select the tokens of one side, and target the other's."))
    return group, tx.fight(group), in_party


def _names(group: Group) -> dict[str, str]:
    return {who: record.info.name for who, record in group.items()}


def _plan_report(label: str, stats: TrialStats, sides: Sides, names: dict[str, str]) -> PlanReport:
    fates = [
        Fate(
            who,
            names[who],
            who in sides["party"],
            Sampled(*stats.captured(who)),
            Sampled(*stats.out(who)),
            Sampled(*stats.damage(who)),
        )
        for side in sides.values()
        for who in side
    ]
    return PlanReport(
        _(label),
        stats.runs,
        wins=Sampled(*stats.wins("party")),
        wins_a_prisoner=Sampled(*stats.wins_a_prisoner("party")),
        loses=Sampled(*stats.wins("foes")),
        rounds=Sampled(*stats.rounds()),
        fates=fates,
    )


def _assumption(runs: int) -> str:
    sampled = ngettext(
        "Sampled from {runs} fight for each plan.",
        "Sampled from {runs} fights for each plan.",
        runs,
    )
    assumed = [_("The foes fight with their weapons."), wording.trial_assumption(ROUNDS)]
    return " ".join([sampled.format(runs=runs), wording.margins(runs), *assumed])


def _report(
    fight: Fight, in_party: dict[str, bool], names: dict[str, str], time_used: Callable[[], float]
) -> Result:
    """The plans take turns, so that both have as many runs when time is up."""
    sides = [_sides(in_party, plan) for plan in _PLANS]
    tallies = [TrialStats(fight, each) for each in sides]
    fights = [fight_out(fight, each, ROUNDS, Random(0), lambda: time_used() < 1) for each in sides]
    for runs in islice(zip(*fights, strict=False), RUNS):
        for stats, run in zip(tallies, runs, strict=True):
            stats.add(run)
    if not tallies[0].runs:
        raise ProblemError("refused", _("This fight is too large for a trial. Pick fewer tokens."))
    plans = zip(_PLANS.values(), tallies, sides, strict=True)
    return TrialReport([_plan_report(*plan, names) for plan in plans], _assumption(tallies[0].runs))


def trial(tx: Transaction, command: Trial, context: Context) -> partial[Result]:
    group, fight, in_party = _line_up(tx, command)
    if len({in_party[who] for who in in_party if fight[who].resists}) < 2:
        over = _("This fight is over: all of one side are out, helpless or bound.")
        raise ProblemError("refused", over)
    return partial(_report, fight, in_party, _names(group))


def copy_bout(tx: Transaction, command: CopyBout, context: Context) -> BoutFile:
    group, fight, in_party = _line_up(tx, command)
    edition = next(iter(group.values())).info.edition
    return BoutFile(write_bout(fight, edition, _names(group), _sides(in_party, "capture")))
