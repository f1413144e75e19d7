"""The engine's templates, translated and filled in."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import asdict

import engine
from bridge.text.audience import Audience
from bridge.translate import _, ngettext
from engine import DMS_MODIFIER, N_, PARTS, Grip, Intent, Options, Outcome, Wrestler, sentence_for

INTENTS: dict[Intent, str] = {
    "grapple": N_("Grapple"),
    "escape": N_("Escape"),
    "other": N_("Something else"),
}


def explain(template: str, options: Options) -> str:
    """Return a hint or a tooltip, with the numbers that this table plays by."""
    return _(template).format(**engine.numbers(options))


def credited(text: str, *, ours: bool) -> str:
    return " ".join([text, _("This rule is Grapple Bridge's own.")]) if ours else text


def part_name(part: str) -> str:
    """Return a body part's translated name, or the text itself if somebody typed it."""
    return _(PARTS[part]) if part in PARTS else part


def outcome(audience: Audience, event: Outcome) -> str:
    part = part_name(event.detail)
    return audience.say(sentence_for(event), event.who, event.target, detail=part)


def damage_taken(audience: Audience, who: str, amount: int, *, subdues: bool = False) -> str:
    sentence = (
        ngettext(
            "{who} takes {amount} subduing damage.", "{who} takes {amount} subduing damage.", amount
        )
        if subdues
        else ngettext("{who} takes {amount} damage.", "{who} takes {amount} damage.", amount)
    )
    return sentence.format(who=audience.name(who), amount=amount)


def grip_label(audience: Audience, grip: Grip) -> str:
    """Return a label such as "2 hands, pinned" or "neck, choke 2"."""
    fields = asdict(grip.public())
    words = {name: part_name(v) if isinstance(v, str) else v for name, v in fields.items()}
    del words["target"]
    return ", ".join(audience.say(label, grip.holder, **words) for label in grip.labels())


def _joint_label(audience: Audience, grips: Iterable[Grip]) -> str:
    """Return all that one creature has on another, such as "arms \N{MULTIPLICATION SIGN}3"."""
    counted = Counter(grip_label(audience, grip) for grip in grips).items()
    return ", ".join(
        label if n == 1 else f"{label} \N{MULTIPLICATION SIGN}{n}" for label, n in counted
    )


def grip_labels(audience: Audience, grips: Iterable[Grip]) -> dict[tuple[str, str], str]:
    """Return one label for each holder and target."""
    pairs: dict[tuple[str, str], list[Grip]] = {}
    for grip in grips:
        pairs.setdefault((grip.holder, grip.target), []).append(grip)
    return {ends: _joint_label(audience, each) for ends, each in pairs.items()}


def declaration(wrestler: Wrestler) -> list[str]:
    """Return a sentence for the intent that the wrestler has declared this round, if any."""
    if not wrestler.round.declared:
        return []
    return [_("Declared: {intent}.").format(intent=_(INTENTS[wrestler.round.intent]))]


def waiting_rulings(wrestler: Wrestler) -> list[str]:
    """Return a sentence for each of the DM's rulings that waits for the wrestler."""
    reason = wrestler.modifier_reason or _(DMS_MODIFIER)
    modifier = _("Next roll: {modifier} ({reason}).").format(
        modifier=f"{wrestler.modifier:+}", reason=reason
    )
    applies = {
        modifier: wrestler.modifier,
        _("Unaware: loses the next free attack."): wrestler.unaware,
    }
    return [sentence for sentence in applies if applies[sentence]]
