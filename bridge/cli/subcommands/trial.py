"""`grapple-bridge trial`."""

import secrets
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import click
from rich.console import Console
from rich.progress import track
from rich.progress_bar import ProgressBar
from rich.table import Column, Table

from bridge.bouts.file import Bout, read_bout
from bridge.bouts.run import run
from bridge.cli.language import language_option
from bridge.cli.output import UNUSABLE, plain, report_unusable, show, show_json
from bridge.cli.subcommands.play import report_mismatches
from bridge.inputs.readers import InputError
from bridge.text import odds as wording
from bridge.translate import _, ngettext
from engine import Estimate, Fight, Sides, TrialStats, fight_out

MAX_RUNS = 100_000
MAX_ROUNDS = 200

_INTERRUPTED = 130


def _share(share: Estimate) -> str:
    return f"{share.value:.1%} ±{share.margin * 100:.1f}"


def _mean(mean: Estimate) -> str:
    return f"{mean.value:.1f} ±{mean.margin:.1f}"


def _figures(stats: TrialStats, sides: Sides, part: Callable[[Estimate], float]) -> dict[str, Any]:
    return {
        "wins": {side: part(stats.wins(side)) for side in sides},
        "undecided": part(stats.wins(None)),
        "rounds": part(stats.rounds()),
        "creatures": {
            who: {
                "captured": part(stats.captured(who)),
                "out": part(stats.out(who)),
                "damage": part(stats.damage(who)),
            }
            for side in sides.values()
            for who in side
        },
    }


def _as_json(stats: TrialStats, sides: Sides, seed: int) -> dict[str, Any]:
    return {
        "runs": stats.runs,
        **_figures(stats, sides, lambda estimate: estimate.value),
        "margins": _figures(stats, sides, lambda estimate: round(estimate.margin, 4)),
        "sampled": True,
        "seed": seed,
    }


def _table(*columns: Column) -> Table:
    return Table(*columns, box=None, pad_edge=False)


def _figure(heading: str) -> Column:
    return Column(heading, justify="right", no_wrap=True)


def _report(bout: Bout, stats: TrialStats, sides: Sides, seed: int) -> None:
    show(plain(bout.title, "bold underline"))
    winners = _table(Column(_("Winner")), _figure(_("Share")), Column(width=20))
    for side in (*sides, None):
        wins = stats.wins(side)
        bar = ProgressBar(total=1, completed=wins.value, width=20)
        winners.add_row(plain(side or _("Undecided")), _share(wins), bar)
    show(winners)
    show()
    figures = map(_figure, (_("Captured"), _("Out"), _("Damage taken")))
    fates = _table(Column(), Column(_("Tactic")), *figures)
    for who, tactic in (each for side in sides.values() for each in side.items()):
        shares = map(_share, (stats.captured(who), stats.out(who)))
        fates.add_row(plain(bout.audience.name(who)), tactic, *shares, _mean(stats.damage(who)))
    show(fates)
    show()
    show(_("Rounds in a fight: {mean}").format(mean=_mean(stats.rounds())))
    sampled = ngettext(
        "Sampled from {runs} fight, with --seed {seed}.",
        "Sampled from {runs} fights, with --seed {seed}.",
        stats.runs,
    )
    for line in (sampled.format(runs=stats.runs, seed=seed), wording.margins(stats.runs)):
        show(plain(line, "italic"))


def _sample(fight: Fight, sides: Sides, runs: int, rounds: int, seed: int) -> TrialStats:
    stats, console = TrialStats(fight, sides), Console(stderr=True)
    fights = islice(fight_out(fight, sides, rounds, Random(f"trial {seed}")), runs)
    quiet = not console.is_terminal
    try:
        for each in track(
            fights, _("Fighting"), runs, console=console, transient=True, disable=quiet
        ):
            stats.add(each)
    except KeyboardInterrupt:
        stopped = _("Stopped after {done} of {runs} fights. Ask for fewer with --runs.")
        show(stopped.format(done=stats.runs, runs=runs), error=True)
        raise SystemExit(_INTERRUPTED) from None
    return stats


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--runs",
    type=click.IntRange(1, MAX_RUNS),
    default=2000,
    show_default=True,
    help="How many times to fight it out.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, MAX_ROUNDS),
    default=20,
    show_default=True,
    help="After this many rounds, a fight is undecided.",
)
@click.option("--seed", type=int, help="The same seed gives the same result.")
@click.option("--json", "as_json", is_flag=True, help="Shares and means, as one line of JSON.")
@language_option
def trial(file: Path, runs: int, rounds: int, seed: int | None, as_json: bool) -> None:
    """Play a bout, then fight it out many times: who wins, and at what cost."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    try:
        bout = read_bout(file)
        sides = bout.sides()
        steps = run(bout, seed)
    except InputError as error:
        report_unusable(file, error, as_json)
        raise SystemExit(UNUSABLE) from None
    report_mismatches(file, bout, steps)
    stats = _sample(steps[-1].after if steps else bout.opening, sides, runs, rounds, seed)
    if as_json:
        show_json(_as_json(stats, sides, seed))
    else:
        _report(bout, stats, sides, seed)
        show(plain(wording.trial_assumption(rounds), "italic"))
