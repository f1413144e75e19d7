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


def _all(*patterns: str) -> str:
    """A sentence that has each of these, in any order."""
    return "^" + "".join(f"(?=.*?(?:{each}))" for each in patterns)


def _either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def _called(words: str) -> str:
    """A name that ends with one of these: "Tail Grab" is a grab, and "Grab Bag" is a bag."""
    rest = rf"whole|hold|attack|and|or|of death|coil|grip|{_PERSON}|{_LIMBS}|{_JAWS}|{_TALONS}"
    return rf"(?<!\bto )\b(?:{words})(?:e?s|ed|ing|ion|er|or)?\b(?! (?!{rest})[a-z])"


_LIMBS = "tentacle|tendril|strand|limb|arm|vine|tongue|tounge|sucker|leg|pincer|tentakel|fangarme?"
_JAWS = "bite|beak|jaw|maw|proboscis|biss|schnabel|morsure|mordisco"
_TALONS = "talon|claw|klauen?|krallen?|serre|griffe|garra"
_MOUTH, LIMB, TALON = map(any_word, (_JAWS, _LIMBS, _TALONS))

_PERSON = "victim|target|prey|opponent|foe|enemy|creature|character|adventurer|host"
_PREY = (
    rf"(?:(?:the |its |their |an? )?(?:{_PERSON})|a (?:man|halfling)\b"
    r"|(?:him|her|them|it|anyone|whoever)\b)"
)
_ANY_PREY = rf"\b(?:{_PERSON}|man|him|anyone|whoever)s?\b"
_IN_COMBAT = r"\d|\battack|\bhits?\b|damage|saving throw"
_A_HIT = (
    r"\bhit(?:s|ting)?\b(?! points?| dic?e)|\bsuccessful|\bbit(?:e|ten|ing)\b|\bstr(?:uck|ikes)"
)
_A_ROLL = r"\b(?:natural|unmodified|critical|roll (?:of|is))\b|\b1\d\+"
EACH_ROUND = re.compile(
    r"(?:per|each|every|subsequent|following|next|later|/) ?(?:\w+ )?round|(?:start|end) of each"
    r"|(?:damage|points|hp|d\d\d?) a round|thereafter"
    r"|(?:pro|jede) runde|(?:par|por|cada) (?:round|asalto|rodada)"
)
_GOES_ON = rf"{EACH_ROUND.pattern}|\bautomatic"
_DICE = r"\dd\d|\b\d-\d"

SWALLOW = Wording(
    "swallow",
    _either(
        _called("swallow"), r"verschl[iu]|\bavale|\bgober|\bengull|\bengol|\btragar|\binghiott"
    ),
    _either(
        _all(r"(?<!-)\bswallow(?:s|ed)?\b(?! treasure| riches)|\bgulp(?:s|ed)? down", _IN_COMBAT),
        _all(
            r"\b(?:devour|eat|eaten|gulp|ingest|gobbl|consum)(?:e?s|ed|e)?\b",
            rf"\bwhole\b(?! [a-z]+s\b)|{_A_ROLL}",
            _ANY_PREY,
            f"{_A_ROLL}|{_IN_COMBAT}",
        ),
        _all(r"\b(?:in|into|inside|down) its (?:stomach|belly|gullet|throat)", _DICE, _GOES_ON),
        _all(r"\bdigested\b", _A_HIT, _DICE, _GOES_ON),
        r"\b(?:is|are) engulfed|\bengulfed (?:target|creature|victim)",
        _all(rf"\b(?:engulfs|flows over) {_PREY}", _DICE, _GOES_ON, r"\binside|digest"),
    ),
    _MOUTH,
)
HUG = Wording(
    "hug",
    _either(_called("(?:bear)?hug"), r"umarm|etreinte|\babra[zc]o|\babbraccio"),
    _either(
        _all(r"\bhug(?:s|ged)?\b(?! the (?!victim))", rf"\dd\d|\bboth\b|damage|\bhugs? {_PREY}"),
        _all(
            r"\b(?:both|two|three \w+ more|two \w+ more) (?:of )?(?:its )?"
            r"(?:fore)?(?:claw|paw|arm|tentacle|fist|pincer|hand(?!ed)|limb)",
            rf"\bboth\b|\bmore\b|{_A_HIT}|\bconnect",
            r"\b(?:latch|crush|squeez|grab|rend|embrac|clasp)|\bpulls \w+ close",
        ),
    ),
    any_word("claw|paw|arm|fist|tentacle|pincer|klauen?|pranken?|griffe|garra"),
)
LATCH = Wording(
    "latch",
    _either(
        _called(r"attach|latch|hold|jaw.?lock|lock\w*.?jaw"),
        r"\blatch on|blood.?(?:drain|suck)|(?:drain|suck)\w* blood",
        "blutsaug|blut saugen|(?:fest|ver)beiss|succion|chupar sangue?|chupar sangre",
    ),
    _either(
        rf"\b(?:attach(?:es|ed)?|sticks?|adheres?|fastens?|clamps?|latch(?:es)?|glues) "
        rf"(?:itself )?(?:on)?to (?!it\b){_PREY}",
        r"\battaches (?:itself )?and\b|\b(?:sticks?|adheres?) to (?:the )?(?:flesh|skin)",
        r"\b(?:flesh|victim)\b.{0,20}\bsticks\b",
        _all(
            r"\b(?:latch|lock|hold|hang|fasten|clamp)(?:e?s|ing)? (?:on(?:to)?|fast|its jaws)\b"
            r"|\b(?:lock|clamp)(?:s|ed)? (?:shut|tight|down)|\bjaws (?:\w+ )?(?:lock|clamp)"
            r"|\b(?:once|while|remains?|stays?) (?:attached|fixed)"
            r"|\b(?:attach|embed)\w* itself|\battaches (?:on|after|with) a"
            rf"|(?:\bnot|\bnever|n't|\brefuses to) let(?:s|ting)? go|\bclings? to {_PREY}"
            r"|\b(?:drain|suck|drink|siphon)(?:s|ing)? (?:[\w'-]+ ){0,4}blood|\bblood.?sucking"
            r"|\b(?:suck|drink|siphon)s \S+ (?:hp|hit points)",
            _GOES_ON,
        ),
    ),
    _MOUTH,
)
TALONS = Wording(
    "talons",
    _either(_called("carry (?:off|away)|snatch|abduct")),
    _either(
        r"^(?!(?!.*attack).*capable of)"  # That is its load, not its attack.
        r"(?=.*(?:attack|\bhit|\broll|swoop|talon|claw|size|large as|prey))"
        rf".*\b(?:carr(?:y|ies|ied|ying) (?:{_PREY}s? |an? \S+ (?:{_PERSON}) )?(?:off|away)"
        rf"|(?:fl(?:y|ies)|takes) (?:off|away) with (?:an? \S+ )?{_PREY}s?)\b"
        r"(?! \w* ?(?:treasure|loot|food))",
        _all(
            r"\b(?:lift|pluck|haul|snatch|seiz|carr[yi]|bear|born)(?:e?s|ed|e)?\b",
            r"\baloft|\binto the (?:air|sky)|\bto its (?:nest|eyrie)|\bfl(?:y|ies) (?:off|away)",
            _ANY_PREY,
            f"{_A_HIT}|{_A_ROLL}|{TALON.pattern}",
        ),
    ),
    TALON,
)
COILS = Wording(
    "coils",
    _either(
        _called(
            "constrict|squeez|squeeze|coil|strangle|strangl|strangulat|wrap|smother|seize|enfold"
            "|entwine|^envelop"
        ),
        rf"^grasp$|^grasping (?:{_LIMBS})|umschling|\bwurge|\bconstri[cz]+ion|\bstritol",
    ),
    _either(
        _all(r"\bconstrict(?:s|ing|ion)?\b|\b(?:strangl|squeez)(?:es|ing) for\b", _IN_COMBAT),
        _all(
            r"\b(?:enfold|envelop|entwin|smother|suffocat|strangl|throttl|encircl|ensnar)"
            rf"(?:e?s|e|ing)? (?:the \w+ of )?{_PREY}|\bin (?:its )?coils"
            rf"|\b(?:a?round|on) {_PREY}'s (?:throat|neck)"
            r"|\bis (?:ensnared|entwined|enfolded|held and (?:crushed|squeezed))",
            _GOES_ON,
        ),
        rf"\b(?:wrap|coil|wind|twine|loop)s? (?:\w+ ){{0,3}}(?:a?round|about) {_PREY}",
        r"\bvictim (?:becomes|is) (?:entangled|enveloped)",
        rf"\b(?:hits?|attack) (?:\w+ )?entangles? {_PREY}|\battacks by (?:engulf|envelop)ing",
        rf"\b(?:has|gets|gains|establishe[sd]) a (?:hold|grip) on {_PREY}|\bbitten is held\b",
    ),
    _MOUTH,
)
ARMS = Wording(
    "arms",
    _either(r"(?!grab and)" + _called("grab|grabb"), "sticky tongue"),
    _either(
        _all(rf"\b(?:grab|seize|grip|grasp)s? (?:hold of )?{_PREY}", rf"{_A_HIT}|damage"),
        _all(
            rf"\b(?:hold|catche|snare|trap)s (?:hold of )?{_PREY}"
            r"|\bis (?:held|caught|stuck|snared|trapped)\b",
            LIMB.pattern,
            _A_HIT,
        ),
        _all(rf"\bpins {_PREY}", _A_HIT, _GOES_ON),
        r"\b(?:victim|prey) is (?:stuck|held|grabbed|seized)\b",
        r"\bsticks the victim|\bhas been grasped|\bonce (?:grabbed|grappled|seized)\b",
        r"\b(?:victim|prey|target|it) is grappled\b",
        r"\b(?:drag|pull)\w* [^.]{0,60}?\b(?:in)?to(?:wards)? "
        r"(?:its|their|the) (?:mouth|chest|jaws|mandibles)",
    ),
    _either(LIMB.pattern, TALON.pattern),
)
GRAPPLE = Wording(
    "arms",
    re.compile(r"\bgrapple\b"),
    re.compile(r"\bgrappled?\b[^.]{0,30}\bescape\b|\battempts to grapple\b"),
    _either(LIMB.pattern, TALON.pattern),
)
"""Fifth edition's one word for every hold that can be escaped."""

WORDINGS = (SWALLOW, GRAPPLE, HUG, LATCH, TALONS, COILS, ARMS)
"""A monster has one clutch, so the first of these that its sheet uses is the one."""

NOT_AT_PREY = _either(
    any_word("ship|boat|vessel|hull|doorway|hold person|hold monster|the spell").pattern,
    # Something other than its body takes hold.
    any_word(
        "web|gas|net|oil|the current|(?:acid|spittle) cling|(?:terror|fear) (?:grip|seize)"
    ).pattern,
    r"\bengulfed in (?:flame|fire)|\b(?:wrap|envelop)s itself in\b|\bsqueez\w+ through",
    # It is the one that is seized, or cannot be.
    r"\b(?:immune to|cannot be|can't be) (?:being )?(?:grappl|constrict|swallow|held)",
    r"\b(?:that|who) (?:\w+ or )?swallows it\b",
)
NOT_THIS_ONE = re.compile(r"\bsome (?:\w+ ){0,2}(?:can|may)\b")
ABOUT_PREY = re.compile(rf"{_PERSON}|{_DICE}|\broll|round|grappl|opfer|\bhits?\b")
"""An ability's name is not enough if it has a text that says none of this."""
ONLY_THE_HELPLESS = re.compile(r"\ban? (?:unconscious|sleeping|paraly[sz]ed|helpless) victim")
HINT = _either(
    _all(
        r"\b(?:swallow|constrict|seiz|grasp|grab|engulf|envelop|entangl|grappl|latch)"
        r"(?:e?s?|ing)\b|\b(?:hug|enfold|smother|strangle|entwine)s?\b|\bheld in\b|\bpick up\b"
        r"|\bcarry(?:ing)? off\b|\bdrains? blood",
        r"\b(?:victim|prey|opponent|foe|target|enemy|people|sized creature)s?\b",
    ),
    _all(r"\bautomatic(?:ally)? (?:\w+ ){0,5}damage|damage automatically", EACH_ROUND.pattern),
    _all(rf"\bboth (?:\w+ )?(?:{_TALONS}|paw|arm)s\b", _DICE, r"\b(?:extra|additional|bonus)\b"),
    # A hit that goes on hurting, with no other cause given.
    r"^(?!.*(?:poison|venom|bleed|burn|acid|fire|disease|regain|regenerat))"
    + _all(_A_HIT, rf"(?:{_DICE})\S* (?:\w+ ){{0,4}}(?:per|each|every|a) (?:\w+ )?round"),
    _all(_DICE, r"\b(?:rund[aey]|asalto|rodada|turno|(?:par|ogni|chaque) round)\b|раунд"),
)
"""Too little to give it a clutch, and too much to say nothing."""
