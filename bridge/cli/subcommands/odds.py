"""`grapple-bridge odds`."""

import sys
from fractions import Fraction
from pathlib import Path
from time import process_time
from typing import Any

import click
from rich.progress_bar import ProgressBar
from rich.table import Table

import engine
from bridge.bouts.file import Bout, read_bout
from bridge.bouts.run import run
from bridge.cli.language import language_option
from bridge.cli.output import UNUSABLE, plain, report_unusable, show, show_json
from bridge.cli.subcommands.play import report_mismatches, seed_option
from bridge.inputs import readers
from bridge.inputs.readers import InputError
from bridge.text import odds as wording
from bridge.translate import _, ngettext
from engine import (
    GOALS,
    MAX_ROUNDS,
    N_,
    Fight,
    Forecast,
    Goal,
    Move,
    chance,
    forecast,
)

_USUAL_ROUNDS = 5
_USUAL_SECONDS = 2
_LONGEST_FRACTION = 24


def _percent(odds: Fraction) -> str:
    """Format a chance as a percentage, which is never rounded to 0% or 100%."""
    shown = f"{float(odds):.1%}"
    return shown if odds in (0, 1) else {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def _bars(heading: str, chances: dict[str, Fraction]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(plain(heading))
    table.add_column(_("Chance"), justify="right")
    table.add_column(width=20)
    table.add_column(_("Exactly"))
    for label, odds in chances.items():
        exact = str(odds) if len(str(odds)) <= _LONGEST_FRACTION else _("see --json")
        bar = ProgressBar(total=1, completed=float(odds), width=20)
        table.add_row(plain(label), _percent(odds), bar, exact)
    return table


def _within(count: int) -> str:
    rounds = ngettext("{count} round", "{count} rounds", count).format(count=count)
    return _("this round") if count == 1 else rounds


def _show_forecast(fight: Fight, goal: Goal, ahead: Forecast, rounds: int) -> None:
    deadlines = {_within(count): odds for count, odds in enumerate(ahead.chances, 1)}
    show()
    show(_bars(_("{goal} within").format(goal=wording.goal_label(goal)), deadlines))
    if ahead.best_move:
        show(_("Best next move: {move}").format(move=_(ahead.best_move.label)))
    goals = engine.RULESETS[fight.ruleset].goals
    if goal not in goals and not ahead.chances[-1]:
        hint = _("No move of these rules leads there. Try --goal with: {goals}.")
        show(hint.format(goals=", ".join(goals)))
    if len(ahead.chances) < rounds:
        show(plain(wording.cut_short(len(ahead.chances)), "yellow"))
        show(plain(_("For more, allow more --seconds."), "yellow"))


def _explain_a_closed_grab(bout: Bout, fight: Fight, who: str, target: str) -> None:
    """Say why no grab is listed, since without one there is no wrestling at all."""
    grab = Move("grab", who, target)
    if not fight.grip(who, target) and (refusal := engine.refusal(fight, grab)):
        show(_("No grab is open. {reason}").format(reason=bout.audience.refusal(grab, refusal)))


def _forecast(
    fight: Fight, who: str, target: str, goal: Goal, rounds: int, seconds: float
) -> Forecast:
    start = process_time()
    ahead = forecast(fight, who, target, goal, rounds, lambda: (process_time() - start) / seconds)
    if not ahead.chances:
        raise InputError(_("this fight has too many futures. Use fewer holds, or more --seconds."))
    return ahead


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--who", required=True, help="The creature that moves.")
@click.option("--target", required=True, help="The creature that it wrestles.")
@click.option("--goal", help=f"Add a forecast of: {', '.join(GOALS)}.")
@click.option(
    "--rounds",
    type=click.IntRange(1, MAX_ROUNDS),
    help=f"How far to forecast; {_USUAL_ROUNDS} unless given.",
)
@click.option(
    "--seconds",
    type=click.IntRange(1, 600),
    default=_USUAL_SECONDS,
    show_default=True,
    help="How long a forecast may work before it gives the rounds that it has.",
)
@click.option("--json", "as_json", is_flag=True, help="Exact fractions, as one line of JSON.")
@seed_option
@language_option
def odds(
    file: Path,
    who: str,
    target: str,
    goal: str | None,
    rounds: int | None,
    seconds: int,
    as_json: bool,
    seed: int | None,
) -> None:
    """Play a bout, then give the exact chance of each open move."""
    if rounds and not goal:
        raise click.UsageError(_("--rounds needs a goal. Add --goal pinned, or the like."))
    rounds = rounds or _USUAL_ROUNDS
    try:
        bout = read_bout(file)
        steps = run(bout, seed)
        fight = steps[-1].after if steps else bout.opening
        creature = readers.choice(fight.wrestlers, readers.UNKNOWN_CREATURE)
        who = readers.read_at("--who", creature, who)
        target = readers.read_at("--target", creature, target)
        if who == target:
            raise InputError(_("--who and --target are the same. Name two creatures."))
        a_goal = readers.choice(GOALS, N_("{value} is not a known goal."))
        aim = readers.read_at("--goal", a_goal, goal) if goal else None
        ahead = _forecast(fight, who, target, aim, rounds, seconds) if aim else None
    except InputError as error:
        report_unusable(file, error, as_json)
        raise SystemExit(UNUSABLE) from None
    report_mismatches(file, bout, steps)
    moves = {
        move: odds
        for move in engine.candidates(fight, who, target)
        if move.part not in ("feet", "mouth") and (odds := chance(fight, move)) is not None
    }
    sys.set_int_max_str_digits(0)  # A long forecast's fractions run to thousands of digits.
    if as_json:
        by_name = {move.name: str(odds) for move, odds in moves.items() if move.item == "weapon"}
        line: dict[str, Any] = {"moves": by_name}
        if ahead:
            line["forecast"] = [str(odds) for odds in ahead.chances]
            line |= {"cut_short": True} if len(ahead.chances) < rounds else {}
        show_json(line)
        return
    pairing = bout.audience.say(N_("{who} against {target}"), who, target)
    if moves:
        show(_bars(pairing, {_(move.label): odds for move, odds in moves.items()}))
    else:
        closed = _("No move with a roll is open. Is one out, or a next_round due?")
        show(f"{pairing}: {closed}")
    _explain_a_closed_grab(bout, fight, who, target)
    if aim and ahead:
        _show_forecast(fight, aim, ahead, rounds)
        show(plain(wording.assumption(bout.audience, aim, who, target), "italic"))
