"""The engine's templates, translated and filled in."""

from msgspec.structs import asdict

import engine
from bridge.text.audience import Audience
from bridge.translate import _, ngettext
from engine import PARTS, Grip, Options


def explain(template: str, options: Options) -> str:
    """A hint or a tooltip, with the numbers that this table plays by."""
    return _(template).format(**engine.numbers(options))


def part_name(part: str) -> str:
    """A part that somebody typed stays as it was typed."""
    return _(part) if part in PARTS else part


def damage_taken(audience: Audience, who: str, amount: int) -> str:
    sentence = ngettext("{who} takes {amount} damage.", "{who} takes {amount} damage.", amount)
    return sentence.format(who=audience.name(who), amount=amount)


def grip_label(grip: Grip) -> str:
    """Such as "2 hands, pinned" or "neck, choke 2"."""
    fields = asdict(grip.public())
    words = {name: part_name(v) if isinstance(v, str) else v for name, v in fields.items()}
    return ", ".join(_(label).format(**words) for label in grip.labels())
