"""A fifth-edition monster's routine, from the sentence of its Multiattack."""

import re

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.monsters.routine import Routine, repeated
from bridge.sheets.weapons import Blows, Weapon, best
from bridge.sheets.words.prose import folded
from bridge.translate import _

_NUMBERS = (
    r"one|once|uses(?! (?:one|two|three))|ein(?:en|e|mal)?|une?|uno",
    "two|twice|zwei(?:mal)?|deux|dos",
    "three|drei|trois|tres",
    "four|vier|quatre|cuatro",
    "five|funf|cinq|cinco",
    "six|sechs|seis",
    "seven",
    "eight",
)
_COUNT = re.compile(
    r"\b(?:" + "|".join(f"({n}|{words})" for n, words in enumerate(_NUMBERS, 1)) + r")\b"
    r"(?! (?:action|turn|round|target|creature|foe|enem|hand|f(?:ee)?t\b))"
)
MULTIATTACK = re.compile(r"multi.?at+a[cq]|mehrfachangriff|at+aques? multipl|мультиатак|wielokrotn")
_REPLACEMENT = re.compile(r"(?:it can )?replace.*")
_ANY_BLOWS = re.compile(rf"melee|(?:{_COUNT.pattern}|weapon) attacks(,|\.?$)")
_ONLY_SOMETIMES = re.compile(r"\bif it (?:used|has|is)\b")
_OTHER_CHOICE = re.compile(r"(?:,| attacks?|[\]}]) or (?=it |makes |uses |one |two |three |four )")
_MOST_TERMS = 10


def _is_named(weapon: Weapon, clause: str) -> bool:
    """Whether a clause names a weapon, by a link to its id or by a word of its name."""
    words = re.findall(r"\w{3,}", f"{weapon.item.words} {folded(weapon.item.name)}".split("(")[0])
    stems = [weapon.item.text("_id").lower(), *(word.rstrip("s") for word in words)]
    return any(stem in clause for stem in stems if stem not in ("", "attack"))


def _routine(blows: Blows, choice: str) -> Routine:
    """Return the routine in a sentence. A count goes with the words after it, or is the total."""
    counts = list(_COUNT.finditer(choice))[:_MOST_TERMS]
    ends = [count.start() for count in counts[1:]]
    routine: Routine = []
    for count, end in zip(counts, [*ends, len(choice)], strict=False):
        clause = choice[count.end() : end]
        named = [each for each in blows.ready if _is_named(each, clause)]
        if named and not clause.startswith(" of which"):
            routine += repeated(best(named), count.lastindex or 1)
    if not routine and counts and blows.chosen and _ANY_BLOWS.search(choice):
        return repeated(blows.chosen, counts[0].lastindex or 1)
    return routine


def routines(sheet: SheetBuilder, blows: Blows) -> list[Routine]:
    passages = [each for each in sheet.abilities if MULTIATTACK.search(each.item.words)]
    sentences = [_REPLACEMENT.sub("", line) for each in passages for line in each.sentences]
    choices = [choice for line in sentences for choice in _OTHER_CHOICE.split(line)]
    usual = [choice for choice in choices if not _ONLY_SOMETIMES.search(choice)] or choices
    found = [routine for choice in usual[:_MOST_TERMS] if (routine := _routine(blows, choice))]
    if passages and blows.chosen and not found:
        doubt = _("No routine of melee blows could be read from {name}, so it has one blow.")
        sheet.doubt("routine", doubt.format(name=passages[0].item.name))
    return found
