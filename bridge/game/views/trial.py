"""The DM's trial of a fight as it stands, and the same fight as a bout file."""

from collections.abc import Callable
from functools import partial

import engine
from bridge.bouts.write import write_bout
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import MAX_TRIAL_SECONDS, CopyBout, Trial
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import BoutFile, Fate, PlanReport, Result, Sampled, TrialReport
from bridge.text import odds as wording
from bridge.translate import _, ngettext
from engine import ENOUGH_RUNS, N_, TRIAL_ROUNDS, Comparison, Fight, Tactic, TrialStats

_MORE_TIME = 4
_FIRST_RUN_SECONDS = 3
_WAYS: dict[Tactic, str] = {
    "wrestle": N_("Wrestle and tie"),
    "subdue": N_("Strike to subdue"),
    "rearm": N_("Just fight"),
}


def _line_up(tx: Transaction, command: Trial | CopyBout) -> tuple[Group, Fight]:
    group = tx.group(*command.party, *command.foes)
    fight = engine.lined_up(tx.fight(group), command.party, command.foes) if group else None
    if not fight or len(fight.party) in (0, len(group)):
        raise ProblemError("refused", _("Select the tokens of one side, and target the other's."))
    return group, fight


def _names(group: Group) -> dict[str, str]:
    return {who: record.info.name for who, record in group.items()}


def _plan_report(way: Tactic, stats: TrialStats, fight: Fight, names: dict[str, str]) -> PlanReport:
    fates = [
        Fate(
            who,
            names[who],
            who in fight.party,
            Sampled(*stats.captured(who)),
            Sampled(*stats.out(who)),
            Sampled(*stats.damage(who)),
        )
        for who in sorted(names, key=lambda who: who not in fight.party)
    ]
    return PlanReport(
        _(_WAYS[way]),
        stats.runs,
        wins=Sampled(*stats.wins("party")),
        wins_a_prisoner=Sampled(*stats.wins_a_prisoner("party")),
        loses=Sampled(*stats.wins("foes")),
        rounds=Sampled(*stats.rounds()),
        fates=fates,
    )


def _summary(comparison: Comparison) -> str:
    if not (way := comparison.best_way()):
        return _("None of these ways won a prisoner.")
    stats = comparison.ways[way]
    return _(
        "The best way to a prisoner is “{way}”: it works in {chance} fights of 100. It costs about "
        "{damage} hp, and in {risk} fights of 100 somebody on this side is out."
    ).format(
        way=_(_WAYS[way]),
        chance=round(100 * stats.wins_a_prisoner("party").value),
        damage=round(stats.cost("party").value),
        risk=round(100 * stats.loses_someone("party").value),
    )


def _assumptions(runs: int) -> str:
    sampled = ngettext(
        "Sampled from {runs} fight for each plan.",
        "Sampled from {runs} fights for each plan.",
        runs,
    )
    foes = _("The foes fight to kill, and go on with any hold that they have.")
    assumed = [foes, wording.trial_assumption(TRIAL_ROUNDS)]
    return " ".join([sampled.format(runs=runs), wording.margins(runs), *assumed])


def _report(
    fight: Fight,
    names: dict[str, str],
    players: set[str],
    seconds: float,
    time_used: Callable[[], float],
) -> Result:
    """Run the trial and report it. The first fight of each tactic may overrun `seconds`."""
    comparison = engine.compare(fight, lambda: time_used() < seconds, players)
    if not comparison.runs and seconds < _FIRST_RUN_SECONDS:
        comparison = engine.compare(
            fight, lambda: time_used() < _FIRST_RUN_SECONDS, players, runs=1
        )
    if not comparison.runs:
        raise ProblemError("refused", _("This fight is too large for a trial. Pick fewer tokens."))
    can_sharpen = comparison.runs < ENOUGH_RUNS and seconds < MAX_TRIAL_SECONDS
    return TrialReport(
        [_plan_report(*way, fight, names) for way in comparison.ways.items()],
        _assumptions(comparison.runs),
        _summary(comparison),
        min(_MORE_TIME * seconds, MAX_TRIAL_SECONDS) if can_sharpen else None,
    )


def trial(tx: Transaction, command: Trial, context: Context) -> partial[Result]:
    group, fight = _line_up(tx, command)
    if len({who in fight.party for who in group if fight[who].resists}) < 2:
        over = _("This fight is over: all of one side are out, helpless or bound.")
        raise ProblemError("refused", over)
    players = {who for who, record in group.items() if record.info.is_player_character}
    return partial(_report, fight, _names(group), players, command.seconds)


def copy_bout(tx: Transaction, command: CopyBout, context: Context) -> BoutFile:
    group, fight = _line_up(tx, command)
    edition = next(iter(group.values())).info.edition
    return BoutFile(write_bout(fight, edition, _names(group), engine.sides_of(fight, "capture")))
