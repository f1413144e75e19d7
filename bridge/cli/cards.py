"""Cards as terminal text."""

from rich.text import Text

from bridge.cli.output import plain, show
from bridge.text.cards import Card, Line
from bridge.translate import _

_STYLES = {True: "green", False: "red", None: ""}


def _arithmetic(line: Line) -> Text:
    dice = " + ".join(f"{die.face} (d{die.sides})" for die in line.dice)
    parts = " ".join(f"{each.value:+} {each.label} ({each.rule})" for each in line.modifiers)
    if line.kind == "check" and parts:
        parts = _("against {parts}").format(parts=parts.removeprefix("+"))
    total = f"= {line.total}" if line.total is not None and (parts or len(line.dice) > 1) else ""
    text = plain(f"  {line.text}: {' '.join(filter(None, [dice, parts, total]))}")
    if line.result:
        text += plain(", ") + plain(line.result, _STYLES[line.success])
    return text


def show_card(card: Card) -> None:
    show(plain(card.title, "bold"))
    for line in card.lines:
        if line.kind in ("roll", "check"):
            show(_arithmetic(line))
        else:
            names = ", ".join(name for name, _text in line.folds)
            show(
                plain(
                    f"  {line.text} {names}".rstrip(),
                    "cyan" if line.kind == "outcome" else "italic",
                )
            )
