"""Whether a monster can be held, whether it can be choked, and whether it flings."""

import re

from bridge.sheets import kinds
from bridge.sheets.builder import SheetBuilder
from bridge.sheets.prose import any_word
from bridge.sheets.weapons import Blows
from bridge.translate import _


def _as_noun(words: str) -> re.Pattern[str]:
    """A shadow, a wraith king and a swarm of bats are what they are called; a shadow hound not."""
    ranks = "of|king|queen|lord|warrior|knight|archer|mage|priest|guard|spawn"
    return re.compile(rf"\b(?:{words})(?:e?s)?\b(?! (?!(?:{ranks})s?\b)[a-z])")


def _as_claim(words: str) -> re.Pattern[str]:
    """Said of the monster itself, and not of what it fears, summons or turns others into."""
    lead_in = r"^|, |\b(?:is|are|as|its|their) "
    return re.compile(rf"(?:{lead_in})(?:an? )?(?:(?!not )[\w-]+,? )?(?P<word>{words})\b")


_FORMLESS_NAME = re.compile(
    _as_noun(kinds.FORMLESS).pattern + r"|\bgelatinous|\b(?:air|fire|water) elemental"
)
_FORMLESS_TEXT = _as_claim(
    "incorporeal|non-?corporeal|insubstantial|immaterial|amorphous|formless mass|korperlose?"
)
_FORMLESS_ABILITY = re.compile(r"\bincorporeal|\binsubstantial|\bamorphous|^swarm\b")
_BREATHLESS_NAME = re.compile(
    _as_noun(kinds.BREATHLESS).pattern + r"|\b(?:undead|skeletal|skeleton|zombie|mummified)\b"
)
_BREATHLESS_TEXT = _as_claim("undead|constructs?|plants?(?! ?-)|animated")
_BREATHLESS_TYPE = any_word("undead|construct|elemental|plant")
_BREATHLESS_ABILITY = re.compile(r"^(?:undead|construct)\b")
_OPENING_SENTENCES = 4
# CondorDM's own example of a creature that flings is no larger than a man.
_FLINGS = any_word("bugbear|grottenschrat|gobelours|osgo")


def _evidence(
    sheet: SheetBuilder,
    name: re.Pattern[str],
    ability: re.Pattern[str],
    claim: re.Pattern[str],
    text: tuple[str, ...],
) -> str | None:
    """The word in its name, the names of its abilities or its text that says so."""
    # An index writes "giant vampire bat" as "Bat, Giant Vampire".
    called = " ".join(reversed(sheet.actor.words.partition("(")[0].replace("*", "").split(", ")))
    names = [*map(name.search, (" ".join(called.split()), sheet.creature_type))]
    names += (ability.search(passage.item.words) for passage in sheet.abilities)
    if found := next(filter(None, names), None):
        return found[0]
    said = next(filter(None, map(claim.search, text)), None)
    return said["word"] if said else None


def read_body(sheet: SheetBuilder, blows: Blows) -> None:
    from_word = _('from the word "{word}"')
    formless = _evidence(sheet, _FORMLESS_NAME, _FORMLESS_ABILITY, _FORMLESS_TEXT, sheet.biography)
    if any(blow.item.words == "swarm" for blow in blows.ready):
        formless = "swarm"
    if formless and "holdable" not in sheet.stats:
        sheet.guess("holdable", False, from_word.format(word=formless))

    opening = sheet.biography[:_OPENING_SENTENCES]
    if _BREATHLESS_TYPE.search(sheet.creature_type):
        sheet.set("chokeable", False, _("its creature type"))
    elif word := formless or _evidence(
        sheet, _BREATHLESS_NAME, _BREATHLESS_ABILITY, _BREATHLESS_TEXT, opening
    ):
        sheet.guess("chokeable", False, from_word.format(word=word))
    elif sheet.stats.get("holdable") is False:
        sheet.guess("chokeable", False, _("it cannot be held"))

    if flings := _FLINGS.search(sheet.actor.words):
        sheet.guess("whiplash", "basic", from_word.format(word=flings[0]))
