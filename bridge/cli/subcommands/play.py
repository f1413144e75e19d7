"""`grapple-bridge play`."""

from collections.abc import Iterator
from pathlib import Path

import click

from bridge.bouts.file import Bout, read_bout
from bridge.bouts.run import PlayedStep, run
from bridge.bouts.steps import NEXT_ROUND
from bridge.cli.cards import show_card
from bridge.cli.language import language_option
from bridge.cli.output import UNUSABLE, plain, report_unusable, show, show_json
from bridge.inputs.readers import InputError
from bridge.text.cards import ROUND_ENDS, TIME_PASSES, Narrator, move_title
from bridge.translate import _
from engine import CONDITIONS, EDITIONS, Fight, Move

_SURPRISED = 1

seed_option = click.option("--seed", type=int, help="Fix the dice that the file does not give.")


def _show_round(number: int) -> None:
    show(plain(_("Round {number}").format(number=number), "magenta"))


def _state_of(fight: Fight, who: str) -> Iterator[str]:
    yield _("{hp} hp").format(hp=fight[who].hp)
    if fight[who].subdual:
        yield _("tally {subdual}").format(subdual=fight[who].subdual)
    for condition in sorted(fight.conditions(who)):
        yield _(CONDITIONS[condition].label)


def _narrate(bout: Bout, steps: list[PlayedStep]) -> None:
    narrator = Narrator(bout.audience, EDITIONS[bout.edition])
    show(plain(bout.title, "bold underline"))
    _show_round(bout.first_round)
    for played in steps:
        move = played.step.move
        if isinstance(move, Move):
            show_card(narrator.card(move_title(bout.audience, move), played.events))
        elif move != NEXT_ROUND or played.events:
            title = ROUND_ENDS if move == NEXT_ROUND else TIME_PASSES
            show_card(narrator.card(_(title), played.events))
        if played.refused:
            show(plain("  " + _("Refused: {reason}").format(reason=played.refused), "yellow"))
        if move == NEXT_ROUND:
            _show_round(played.round)
    last = steps[-1].after if steps else bout.opening
    show(plain(_("At the end"), "magenta"))
    for who in last.wrestlers:
        show(f"  {bout.audience.name(who)}: {', '.join(_state_of(last, who))}")
    show()


def report_mismatches(path: Path, bout: Bout, steps: list[PlayedStep]) -> bool:
    """Print warnings and broken expectations. Return True if an expectation is broken."""
    for doubt in bout.doubts:
        show(plain(f"{path}: {doubt}", "yellow"), error=True)
    for number, played in enumerate(steps, 1):
        place = f"{path}: " + _("step {number}").format(number=number)
        for warning in played.warnings():
            said = _("{place}: warning: {warning}").format(place=place, warning=warning)
            show(plain(said, "yellow"), error=True)
        for surprise in played.surprises():
            show(plain(f"{place}: {surprise}", "red"), error=True)
    return any(played.surprises() for played in steps)


def _play_file(path: Path, as_json: bool, seed: int | None) -> int:
    try:
        bout = read_bout(path)
        steps = run(bout, seed)
    except InputError as error:
        report_unusable(path, error, as_json)
        return UNUSABLE
    if as_json:
        show_json({"title": bout.title, "steps": [played.as_json() for played in steps]})
    else:
        _narrate(bout, steps)
    return _SURPRISED if report_mismatches(path, bout, steps) else 0


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each file.")
@seed_option
@language_option
def play(files: tuple[Path, ...], as_json: bool, seed: int | None) -> None:
    """Play bout files, showing the arithmetic."""
    raise SystemExit(max(_play_file(path, as_json, seed) for path in files))
