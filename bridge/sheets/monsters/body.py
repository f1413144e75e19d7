"""Whether a monster can be held, whether it can be choked, and whether it flings."""

import re
from itertools import chain
from pathlib import PurePosixPath
from typing import NamedTuple

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.weapons import Blows
from bridge.sheets.words import kinds
from bridge.sheets.words.prose import any_word, folded
from bridge.translate import _


def _as_noun(words: str) -> re.Pattern[str]:
    """Return a pattern for these words as a name's noun: "wraith king", not "shadow hound"."""
    ranks = "of|king|queen|lord|ruler|warrior|knight|archer|mage|priest|guard|spawn"
    return re.compile(rf"\b(?:{words})(?:e?s)?\b(?! (?!(?:{ranks})s?\b)[a-z])")


def _as_claim(words: str) -> re.Pattern[str]:
    """Return a pattern for these words as said of the monster itself, not of what it summons."""
    lead_in = r"^|, |\b(?:is|are|as|its|their) "
    return re.compile(rf"(?:{lead_in})(?:an? )?(?:(?!not )[\w-]+,? )?({words})\b")


class _Signs(NamedTuple):
    name: re.Pattern[str]
    ability: re.Pattern[str]
    """Matches the name of an ability."""
    claim: re.Pattern[str]
    """Matches a sentence of the monster's description."""
    rule: re.Pattern[str]
    """Matches a sentence of any of the monster's text."""


_FORMLESS = _Signs(
    re.compile(_as_noun(kinds.FORMLESS).pattern + r"|\bgelatinous|\b(?:air|fire|water) elemental"),
    re.compile(r"\bincorporeal|\binsubstantial|\bamorphous|^swarm\b"),
    _as_claim(
        "incorporeal|non-?corporeal|insubstantial|immaterial|amorphous|formless mass|korperlose?"
    ),
    re.compile(r"\b(?:cannot|can't) be (?:grappled|wrestled)|\bimmune to grappling"),
)
_BREATHLESS = _Signs(
    re.compile(
        _as_noun(kinds.BREATHLESS).pattern + r"|\b(?:undead|skeletal|skeleton|zombie|mummified)\b"
    ),
    re.compile(r"^(?:undead|construct)\b(?! control| command| master| minion| slay)"),
    _as_claim("undead|constructs?|plants?(?! ?-)|fung(?:us|i)|mushrooms?|animated"),
    re.compile(
        r"(?<!\bthey )(?<!\bthat )(?<!\bwho )\b(?:does|do)(?: not|n't) "
        r"(?:need to (?:[a-z]+,? ){0,4})?breathe\b(?! fire| air| water| under)"
        r"|\b(?:can be|is|are) turned (?:as|by a cleric)|\b(?:like|as with) (?:all|other) undead"
    ),
)
_BREATHLESS_TYPE = any_word("undead|construct|elemental|plant")
_OPENING_SENTENCES = 4
# CondorDM's own example of a creature that flings is no larger than a man.
_FLINGS = any_word("bugbear|grottenschrat|gobelours|osgo")


def _evidence(sheet: SheetBuilder, signs: _Signs, description: tuple[str, ...]) -> str | None:
    """Return the first words on the sheet that match any of the signs, or None."""
    # An index writes "giant vampire bat" as "Bat, Giant Vampire".
    called = " ".join(reversed(sheet.actor.words.partition("(")[0].replace("*", "").split(", ")))
    names = [" ".join(called.split()), sheet.creature_type]
    if sheet.is_foreign:  # A translation keeps its picture.
        picture = folded(PurePosixPath(sheet.actor.text("img")).stem)
        names.append(" ".join(re.findall("[a-z]+", picture.replace("%20", " "))))
    found = chain(
        map(signs.name.search, names),
        (signs.ability.search(passage.item.words) for passage in sheet.abilities),
        map(signs.claim.search, description),
        map(signs.rule.search, sheet.all_text),
    )
    return next((match[match.lastindex or 0] for match in found if match), None)


def read_body(sheet: SheetBuilder, blows: Blows) -> None:
    from_word = _('from the word "{word}"')
    has_fields = "holdable" in sheet.stats
    formless = _evidence(sheet, _FORMLESS, sheet.biography)
    if any(blow.item.words == "swarm" for blow in blows.ready):
        formless = "swarm"
    if not has_fields:
        source = from_word.format(word=formless) if formless else sheet.sources["holdable"]
        sheet.guess("holdable", not formless, source)

    if _BREATHLESS_TYPE.search(sheet.creature_type):
        sheet.set("chokeable", False, _("its creature type"))
    elif word := formless or _evidence(sheet, _BREATHLESS, sheet.biography[:_OPENING_SENTENCES]):
        sheet.guess("chokeable", False, from_word.format(word=word))
    elif not sheet.stats["holdable"]:
        sheet.guess("chokeable", False, _("it cannot be held"))
    elif not has_fields:
        sheet.guessed.append("chokeable")

    if flings := _FLINGS.search(sheet.actor.words):
        sheet.guess("whiplash", "basic", from_word.format(word=flings[0]))
