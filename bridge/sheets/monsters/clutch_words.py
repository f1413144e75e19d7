"""How bestiaries say that a monster seizes its prey. All patterns are for folded text."""

import re
from typing import NamedTuple

from bridge.sheets.prose import any_word
from engine import ClutchKind


class Wording(NamedTuple):
    kind: ClutchKind
    name: re.Pattern[str]
    """Enough in the name of an attack or an ability."""
    sentence: re.Pattern[str]
    """Enough in one sentence of any text."""
    catches_with: re.Pattern[str]
    """The name of the blow that catches, if the text is not that blow's own."""


def _both(first: str, second: str) -> str:
    return rf"^(?=.*?(?:{first}))(?=.*?(?:{second}))"


_PREY = r"(?:the |its |their |a |an )?(?:victim|target|prey|opponent|foe|creature|them\b|it\b)"
_IN_COMBAT = r"\d|\battack|\bhits?\b|damage|saving throw"
_ON_A_HIT = r"\bhits?\b|damage|\bsuccessful"
EACH_ROUND = re.compile(
    r"(?:per|each|every|subsequent|following|next|/) ?(?:\w+ )?round|(?:start|end) of each"
    r"|(?:damage|points) a round|thereafter|(?:pro|jede) runde|(?:par|por) (?:round|asalto)"
)
_GOES_ON = rf"{EACH_ROUND.pattern}|\bautomatic"
_MOUTH = any_word("bite|beak|jaw|maw|proboscis|biss|schnabel|morsure|mordisco")
LIMB = any_word(
    "tentacle|tendril|strand|limb|arm|vine|tongue|tounge|sucker|leg|pincer|tentakel|fangarme?"
)
TALON = any_word("talon|claw|klauen?|krallen?|serre|griffe|garra")

SWALLOW = Wording(
    "swallow",
    re.compile(r"\bswallow|verschl[iu]|\bavale|\bgober|\bengull|\btragar|\binghiott"),
    re.compile(
        _both(r"(?<!-)\bswallow(?:s|ed)?\b(?! treasure| riches)|\bgulps? down", _IN_COMBAT)
        + r"|\b(?:is|are) engulfed|\bengulfed (?:target|creature|victim)"
    ),
    _MOUTH,
)
HUG = Wording(
    "hug",
    re.compile(r"\b(?:bear)?hug\b|umarm|etreinte|\babrazo|\babbraccio"),
    re.compile(
        _both(r"\bhug(?:s|ged)?\b", rf"\dd\d|\bboth\b|damage|\bhugs? {_PREY}")
        + "|"
        + _both(
            r"\b(?:both|(?:two|three) \w+ more) (?:of )?(?:its )?"
            r"(?:claw|paw|arm|tentacle|fist|pincer)",
            r"\b(?:latch|crush|squeez|grab|rend)",
        )
    ),
    any_word("claw|paw|arm|fist|tentacle|pincer|klauen?|pranken?|griffe|garra"),
)
LATCH = Wording(
    "latch",
    re.compile(
        r"blood.?(?:drain|suck)|(?:drain|suck)\w* blood|\battach\b|\blatch|\bhold\b(?! [a-z])"
        r"|\bjaw.?lock|\block\w*.?jaw|blutsaug|blut saugen|succion|chupar sangre"
    ),
    re.compile(
        rf"\b(?:attach(?:es|ed)?|sticks?|adheres?|fastens?|clamps?|latch(?:es)?) "
        rf"(?:itself )?(?:on)?to {_PREY}"
        r"|\battaches (?:itself )?and\b|\b(?:sticks?|adheres?) to (?:the )?(?:flesh|skin)"
        r"|\b(?:flesh|victim)\b.{0,20}\bsticks\b|"
        + _both(
            r"\b(?:latch|lock|hold|hang)(?:e?s|ing)? (?:on(?:to)?|fast|its jaws)\b"
            r"|\b(?:lock|clamp)(?:s|ed)? (?:shut|tight|down)|\b(?:once|while|remains?) attached"
            rf"|\b(?:not|never|n't|refuses to) let(?:s|ting)? go|\bclings? to {_PREY}"
            r"|\b(?:drain|suck|drink)(?:s|ing)? (?:[\w']+ ){0,4}blood|\bblood.?sucking",
            _GOES_ON,
        )
    ),
    _MOUTH,
)
TALONS = Wording(
    "talons",
    re.compile(r"\bcarry (?:off|away)|\bsnatch"),
    re.compile(
        r"^(?!(?!.*attack).*capable of)"  # That is its load, not its attack.
        r"(?=.*(?:attack|\bhit|\broll|swoop|talon|claw|size|large as|prey))"
        rf".*\b(?:carr(?:y|ies|ied|ying) (?:(?:{_PREY}s?|him|her) )?(?:off|away)"
        rf"|fl(?:y|ies) (?:off|away) with (?:{_PREY}s?|him|her))\b"
        r"(?! \w* ?(?:treasure|loot|food))"
    ),
    TALON,
)
COILS = Wording(
    "coils",
    re.compile(
        r"\bconstrict|\bsqueeze\b|\bcoils?\b|\bstrang(?:le|ulation)\b|\bwrap\b|\bsmother|^grasp"
        r"|\bseize\b|\benfold|\bentwine|^envelop|umschling|\bwurge|\bconstric|\bstritol"
    ),
    re.compile(
        _both(r"\bconstrict(?:s|ing|ion)?\b|\b(?:strangl|squeez)(?:es|ing) for\b", _IN_COMBAT)
        + "|"
        + _both(
            rf"\b(?:enfold|envelop|entwine|smother|strangle|throttle)s? {_PREY}|\bin its coils"
            rf"|\baround {_PREY}'s (?:throat|neck)",
            _GOES_ON,
        )
        + rf"|\b(?:wraps?|coils?|winds?) (?:\w+ ){{0,3}}(?:around|about) {_PREY}"
        r"|\bvictim (?:becomes|is) (?:entangled|enveloped)"
        rf"|\b(?:hits?|attack) (?:\w+ )?entangles? {_PREY}|\battacks by (?:engulf|envelop)ing"
        rf"|\b(?:has|gets|gains|establishe[sd]) a (?:hold|grip) on {_PREY}|\bbitten is held\b"
    ),
    _MOUTH,
)
ARMS = Wording(
    "arms",
    re.compile(r"\bgrab\b(?! and)|sticky tongue"),
    re.compile(
        _both(rf"\b(?:grab|seize|grip)s? (?:hold of )?{_PREY}", _ON_A_HIT)
        + r"|\b(?:victim|prey) is (?:stuck|held|grabbed|seized)\b"
        r"|\bsticks the victim|\bhas been grasped|\bonce (?:grabbed|grappled|seized)\b"
        r"|\b(?:victim|prey|target|it) is grappled\b"
        r"|\b(?:drag|pull)\w* [^.]{0,60}?\b(?:in)?to(?:wards)? "
        r"(?:its|their|the) (?:mouth|chest|jaws|mandibles)"
    ),
    re.compile(f"{LIMB.pattern}|{TALON.pattern}"),
)
GRAPPLE = Wording(
    "arms",
    re.compile(r"\bgrapple\b"),
    re.compile(r"\bgrappled?\b[^.]{0,30}\bescape\b|\battempts to grapple\b"),
    re.compile(f"{LIMB.pattern}|{TALON.pattern}"),
)
"""Fifth edition's one word for every hold that can be escaped."""

WORDINGS = (SWALLOW, GRAPPLE, HUG, LATCH, TALONS, COILS, ARMS)
"""A monster has one clutch, so the first of these that its sheet uses is the one."""

NOT_AT_PREY = any_word("ship|boat|vessel|hull|web|gas|doorway|hold person|hold monster")
NOT_THIS_ONE = re.compile(r"\bsome (?:\w+ ){0,2}(?:can|may)\b")
ABOUT_PREY = re.compile(r"victim|target|prey|opponent|foe|creature|\dd\d|\broll|round|grappl|opfer")
"""An ability's name is not enough if it has a text that says none of this."""
ONLY_THE_HELPLESS = re.compile(r"\ban? (?:unconscious|sleeping|paraly[sz]ed|helpless) victim")
HINT = re.compile(
    _both(
        r"\b(?:swallow|constrict|seiz|grasp|grab|engulf|envelop|entangl|grappl|latch)"
        r"(?:e?s?|ing)\b|\b(?:hug|enfold|smother|strangle|entwine)s?\b|\bheld in\b|\bpick up\b"
        r"|\bcarry(?:ing)? off\b|\bdrains? blood",
        r"\b(?:victim|prey|opponent|foe|target|enemy|people|sized creature)s?\b",
    )
    + "|"
    + _both(r"\bautomatic(?:ally)? (?:\w+ ){0,5}damage|damage automatically", EACH_ROUND.pattern)
)
"""Too little to give it a clutch, and too much to say nothing."""
