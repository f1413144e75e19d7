"""How bestiaries say that a monster seizes its prey. All patterns are for folded text."""

import re
from typing import NamedTuple

from bridge.sheets.words.prose import any_word
from engine import ClutchKind


class ClutchPatterns(NamedTuple):
    kind: ClutchKind
    name: re.Pattern[str]
    """Matches the name of an attack or an ability that is this clutch."""
    sentence: re.Pattern[str]
    """Matches, from its start, a sentence that describes this clutch."""
    catches_with: re.Pattern[str]
    """Matches the name of the blow that catches, if the text is not that blow's own."""


def _all(*patterns: str) -> str:
    """Return a pattern for a sentence that has each of these patterns, in any order."""
    return "".join(f"(?=.*?(?:{each}))" for each in patterns)


def _either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


def _called(words: str) -> str:
    """Return a pattern for a name that ends with one of the words: "Tail Grab", not "Grab Bag"."""
    rest = rf"whole|hold|attack|and|or|of death|coil|grip|{_PERSON}|{_LIMBS}|{_JAWS}|{_TALONS}"
    return rf"(?<!\bto )\b(?:{words})(?:e?s|ed?|ing|ion|er|or)?\b(?! (?!{rest})[a-z])"


def _verb(stems: str) -> str:
    """Return a pattern for these verbs in any form: grab, grabs, grabbed, grabbing."""
    return rf"\b(?:{stems})(?:[bgnp]?(?:e?s|ed?|ing))?\b"


def _at_prey(stems: str, link: str = "") -> str:
    """Return a pattern like "grips the victim", or with a `link`, "wraps its tail around him"."""
    between = rf"(?:\w+ ){{0,3}}(?:{link}) " if link else r"(?:up |hold of |and \w+ )?"
    return rf"(?<!\bthe )(?<!\ba ){_verb(stems)} {between}(?:the \w+ of )?{_PREY}"


def _passive(participles: str) -> str:
    """Return a pattern like "is held", "becomes firmly stuck" or "once attached"."""
    helper = "is|are|be|been|becomes?|remains?|stays?|once|while"
    return rf"(?<!not )\b(?:{helper}) (?:\w+ly |then |also |\w+ed and )?(?:{participles})\b"


def _by_a_blow(*deeds: str) -> str:
    """Return a pattern for one of these deeds in a sentence with a hit, dice or lasting harm."""
    return _all("|".join(deeds), f"{_A_HIT}|{_DICE}|{_HARM_GOES_ON}")


def _for_good(*deeds: str) -> str:
    """Return a pattern for one of these vaguer deeds in a sentence with lasting harm."""
    return _all("|".join(deeds), _HARM_GOES_ON)


_LIMBS = "tentacle|tendril|strand|limb|arm|vine|tongue|tounge|sucker|leg|pincer|tentakel|fangarme?"
_JAWS = "bite|beak|jaw|maw|proboscis|biss|schnabel|morsure|mordisco"
_TALONS = "talon|claw|klauen?|krallen?|serre|griffe|garra"
_MOUTH, LIMB, TALON = map(any_word, (_JAWS, _LIMBS, _TALONS))

_PERSON = "victim|target|prey|opponent|foe|enemy|creature|character|adventurer|host"
_PREY = (
    rf"(?:(?:(?:the|its|their|an?|one|that) (?:[\w-]+ )?)?(?:{_PERSON})|a (?:man|halfling)\b"
    r"|(?:him|her|them|it|anyone|whoever)\b)"
)
_ANY_PREY = rf"\b(?:{_PERSON}|man|him|anyone|whoever)s?\b"
_VICTIM = "(?:victim|target|opponent|foe|character|adventurer|anyone|whoever)s?"
_DEED = r"(?:swallow|gulp|grab|grasp|grip|seize|cling|hug|squeeze|strangle|wrap|hold|hang)s?\b"
_IN_COMBAT = r"\d|\battack|\bhits?\b|damage|saving throw"
_A_HIT = (
    r"(?<!\bto )\bhit(?:s|ting)?\b(?! points?| dic?e)|\bsuccessful|\bsucceeds"
    r"|\bbit(?:es?|ten|ing)\b|\bstr(?:uck|ikes)"
)
_A_ROLL = r"\b(?:natural (?:\d+|twenty|attack|roll)|unmodified|critical|roll (?:of|is))\b|\b1\d\+"
_DICE = r"\dd\d|\b\d-\d"
EACH_ROUND = re.compile(
    r"(?:per|each|every|subsequent|following|next|later|/) ?(?:\w+ )?round|(?:start|end) of each"
    r"|(?:damage|points?|hp|blood|d\d\d?) a round|thereafter"
    r"|(?:pro|jede) runde|(?:par|por|cada) (?:round|asalto|rodada)"
)
_GOES_ON = rf"{EACH_ROUND.pattern}|\bautomatic"
GOES_ON = re.compile(_GOES_ON)
LASTS = re.compile(r"\b(?:continu|maintain|keeps? (?:on|hold)|until|breaks? (?:free|loose)|escape)")
HARM = re.compile(
    r"damage|\bpoints?\b|\dhp\b|\bhp\b|suffer|takes|/round|d\d\d? (?:an?|per|each) round"
    "|schaden|degats|dano|danni"
)
# In this sentence, or in the next one, which follows on a line of its own.
_HARM_GOES_ON = rf"{_GOES_ON}|\n(?=.*(?:{HARM.pattern})).*(?:{_GOES_ON})"

SWALLOW = ClutchPatterns(
    "swallow",
    _either(
        _called("swallow"), r"verschl[iu]|\bavale|\bgober|\bengull|\bengol|\btragar|\binghiott"
    ),
    _either(
        _all(r"(?<!-)\bswallow(?:s|ed)?\b(?! treasure| riches)|\bgulp(?:s|ed)? down", _IN_COMBAT),
        _all(
            _verb("devour|eat|eaten|gulp|ingest|gobbl|consum"),
            rf"\bwhole\b(?! [a-z]+s\b)|{_A_ROLL}",
            _ANY_PREY,
            f"{_A_ROLL}|{_IN_COMBAT}",
        ),
        _all(r"\b(?:in|into|inside|down) its (?:stomach|belly|gullet|throat)", _DICE, _GOES_ON),
        _all(r"\bdigested\b", _A_HIT, _DICE, _GOES_ON),
        _all(r"\b(?:is|are) engulfed|\bengulfed (?:target|creature|victim)"),
        _all(rf"\b(?:engulfs|flows over) {_PREY}", _DICE, _GOES_ON, r"\binside|digest"),
    ),
    _MOUTH,
)
HUG = ClutchPatterns(
    "hug",
    _either(_called("(?:bear)?hug(?!e)"), r"umarm|etreinte|\babra[zc]o|\babbraccio"),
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
LATCH = ClutchPatterns(
    "latch",
    _either(
        _called(r"attach|latch|hold|jaw.?lock|lock\w*.?jaw"),
        r"\blatch on|blood.?(?:drain|suck)|(?:drain|suck)\w* blood",
        "blutsaug|blut saugen|(?:fest|ver)beiss|succion|chupar sangue?|chupar sangre",
    ),
    _either(
        _all(_at_prey("attach|stick|adher|fasten|clamp|latch|glu", "to|onto") + "(?<! it)"),
        _all(r"\b(?:stick|adhere)s? (?:on and|to (?:the )?(?:flesh|skin))"),
        _all(r"\bflesh\b.{0,20}\bsticks\b"),
        _by_a_blow(_at_prey("lock|clamp|latch|fasten", "on|onto|in|into"), r"\battaches\b"),
        _for_good(
            _verb("latch|lock|hold|hang|fasten|clamp") + " (?:on|onto|fast|shut|tight|down)\\b",
            _verb("latch|lock|clamp") + r" (?:its|their) jaws|\bjaws (?:\w+ )?(?:lock|clamp)",
            _verb("attach|embed") + " (?:itself|themselves)",
            _passive("attached|fixed|latched"),
            _at_prey("cling", "to|onto"),
            r"(?:\bnot|\bnever|n't|\brefuses to) let(?:s|ting)? go",
        ),
        _all(
            _verb("drain|draw|suck|drink|siphon") + r" (?:[\w'-]+ ){0,7}blood|\bblood.?sucking"
            r"|\b(?:suck|drink|siphon)s \S+ (?:hp|hit points)",
            _GOES_ON,
        ),
    ),
    _MOUTH,
)
TALONS = ClutchPatterns(
    "talons",
    _either(_called("carry (?:off|away)|snatch|abduct")),
    _either(
        r"(?!(?!.*attack).*capable of)"  # "Capable of carrying" is a load, not an attack.
        r"(?=.*(?:attack|\bhit|\broll|swoop|talon|claw|size|large as|prey))"
        rf".*\b(?:carr(?:y|ies|ied|ying) (?:{_PREY}s? |an? \S+ (?:{_PERSON}) )?(?:off|away)"
        rf"|(?:fl(?:y|ies)|takes) (?:off|away) with (?:an? \S+ )?{_PREY}s?)\b"
        r"(?! \w* ?(?:treasure|loot|food))",
        _all(
            _verb("lift|pick|pluck|haul|snatch|seiz|carr[yi]|bear|born"),
            r"\baloft|\binto the (?:air|sky)|\bto its (?:nest|eyrie)|\bfl(?:y|ies) (?:off|away)",
            _ANY_PREY,
            f"{_A_HIT}|{_A_ROLL}|{TALON.pattern}",
        ),
    ),
    TALON,
)
COILS = ClutchPatterns(
    "coils",
    _either(
        _called(
            "constrict|squeez|coil|strangl|strangulat|wrap|smother|seiz|enfold|entwin|^envelop"
        ),
        rf"^grasp$|^grasping (?:{_LIMBS})|umschling|\bwurge|\bconstri[cz]+ion|\bstritol",
    ),
    _either(
        _all(r"\bconstrict(?:s|ed|ing|ion)?\b|\b(?:strangl|squeez)(?:es?|ing) for\b", _IN_COMBAT),
        _all(_at_prey("wrap|coil|wind|twin|loop", "a?round|about")),
        _by_a_blow(
            _at_prey("enfold|envelop|entwin|encircl|smother|strangl|throttl|squeez"),
            _passive("enfolded|enveloped|entwined|squeezed"),
            rf"\ba (?:\w+ )?(?:hold|grip) on {_PREY}|\bin (?:its )?coils",
        ),
        _for_good(
            rf"\b(?:a?round|on) {_PREY}'s (?:throat|neck)",
            _at_prey("engulf|entangl|ensnar|suffocat"),
            _passive("entangled|ensnared|crushed"),
        ),
    ),
    _MOUTH,
)
ARMS = ClutchPatterns(
    "arms",
    _either(r"(?!grab and)" + _called("grab|grabb"), "sticky tongue"),
    _either(
        _by_a_blow(
            _at_prey("grab|grappl|grasp|grip|seiz|snar|pin"),
            _at_prey("hold|stick") + "(?<! it)",
            _passive("grabbed|grappled|grasped|gripped|seized|snared|pinned|held|stuck"),
        ),
        _all(f"{_at_prey('catch|trap')}|{_passive('caught|trapped')}", LIMB.pattern, _A_HIT),
        _all(r"\b(?:victim|prey|target) is (?:stuck|held|grabbed|grappled|seized)\b"),
        _all(r"\bonce (?:grabbed|seized)\b"),
        _all(
            _verb("drag|pull|reel") + r" .{0,60}?\b(?:in)?to(?:wards)? "
            r"(?:its|their|the) (?:mouth|maw|chest|jaws|mandibles)"
        ),
    ),
    _either(LIMB.pattern, TALON.pattern),
)
GRAPPLE = ClutchPatterns(
    "arms",
    re.compile(r"\bgrapple\b"),
    _either(
        _all(r"\bgrappl(?:ed?|ing)\b.{0,70}(?:\(escape|escape dc)|\battempts to grapple\b"),
        _all(r"(?:\bor|\belse|\band|(?:[,:]|^) ?(?:it|the target)) (?:be|becomes?|is) grappled"),
    ),
    _either(LIMB.pattern, TALON.pattern),
)
"""Fifth edition's one word for every hold that can be escaped."""

WORDINGS = (SWALLOW, GRAPPLE, HUG, LATCH, TALONS, COILS, ARMS)
"""The wordings in order of precedence. A monster gets the first that its sheet uses."""
FIFTH_EDITION = (
    SWALLOW,
    GRAPPLE,
    LATCH._replace(name=re.compile("^attach"), sentence=re.compile(_all(r"\battaches to\b"))),
)
"""Fifth edition's set phrases. In its English, any other words for a hold are only colour."""

NOT_AT_PREY = _either(
    any_word("ship|boat|vessel|hull|doorway|hold person|hold monster|the spell").pattern,
    # Something other than the monster's body takes hold.
    any_word(
        "web|webbing|gas|net|oil|rope|whip(?!-)|spray|saliva|whirlwind"
        "|the current|(?:acid|spittle) cling|(?:terror|fear) (?:grip|seize)"
    ).pattern,
    r"\b(?:wisdom|charisma) saving|\bparaly\w+ or be held|\bheld (?:motionless|frozen|at bay)",
    r"\bengulfed (?:in|by) (?:\w+ ){0,2}(?:flames?|fire|rage|fury|madness|darkness|smoke)\b",
    r"\b(?:wrap|envelop)s itself in\b|\bsqueez\w+ through",
    # The monster is the one that is seized, or cannot be.
    r"\b(?:immune to|cannot be|can't be) (?:being )?(?:grappl|constrict|swallow|held)",
    r"\b(?:weapon|sword|blade)s? .{0,50}\bstuck",
    r"\b(?:(?:that|who) (?:\w+ or )?swallows|grappling) it\b|\b(?:if|when) swallowed, (?:it|the)",
    # The victim is the one who seizes.
    rf"(?:^|, |\b(?:if|when|unless|until|and|that) )(?:the |an? |any )?{_VICTIM} (?:who |that )?"
    rf"(?:(?:must|may|can|will|tries|attempts|to|then|\w+ly) )*{_DEED}",
    rf"\b{_VICTIM}\b.*\b(?:(?:un|\w+ly |not )able to|hard to|cannot|can't|no longer) "
    rf"{_DEED}(?! {_PREY})",
)
NOT_THIS_ONE = re.compile(r"\bsome (?:\w+ ){0,2}(?:can|may)\b")
ABOUT_PREY = re.compile(rf"{_PERSON}|{_DICE}|\broll|round|grappl|opfer|\bhits?\b")
"""Words about prey. An ability whose text has none is no clutch, whatever its name."""
HINT = _either(
    _all(
        _verb("swallow|constrict|seiz|grasp|grab|engulf|envelop|entangl|grappl|latch|enfold")
        + rf"|{_verb('smother|strangl|entwin|snatch')}|\bhugs?\b|\bheld in\b|\bpick up\b"
        r"|\bchoke hold|\bcarry(?:ing)? off\b|\bdrains? (?:their )?blood",
        r"\b(?:victim|prey|opponent|foe|target|enemy|people|anyone|sized creature)s?\b",
    ),
    _all(r"\bautomatic(?:ally)? (?:\w+ ){0,5}damage|damage automatically", EACH_ROUND.pattern),
    _all(_at_prey("grip|pin|squeez|snar|ensnar")),
    _all(_at_prey("attach|cling|stick|clamp|lock", "to|on|onto")),
    _all(_at_prey("drag|pull|hold|lift"), _A_HIT),
    _all(rf"\bboth (?:\w+ )?(?:{_TALONS}|paw|arm)s\b", _DICE, r"\b(?:extra|additional|bonus)\b"),
    # A hit that goes on hurting, with no other cause given.
    r"(?!.*(?:poison|venom|bleed|burn|acid|fire|disease|regain|regenerat))"
    + _all(_A_HIT, rf"(?:{_DICE})\S* (?:\w+ ){{0,4}}(?:per|each|every|a) (?:\w+ )?round"),
)
"""Wording too weak to give a monster a clutch, but strong enough to warn the DM."""
