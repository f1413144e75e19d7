"""What an attack's name says of it: in English, and in common words of five other languages."""

import re
from enum import IntEnum
from functools import lru_cache

from bridge.sheets.words.numbers import in_figures
from bridge.sheets.words.prose import any_word


class Kind(IntEnum):
    """The kinds of attack. A later kind is chosen as the weapon before an earlier one."""

    POWER = 0
    """Breath, a gaze or a thrown rock: no blow, and nothing in the hand."""
    BOW = 1
    BARE_HAND = 2
    NOW_AND_THEN = 3
    """Natural, but needing a charge or a grip first, like a trample or a hug."""
    NATURAL = 4
    HELD = 5


_MADE = any_word(
    r"\w*(sword|axe|club|hammer|staff)|ax|blade(?!s)|dagger|knife|mace|flail|morning ?star"
    r"|spear|javelin|lance|trident|fork|pike|halberd|glaive|pole ?arm|scimitar|sickle|scythe|pick"
    r"|cudgel|rapier|sabre|saber|cutlass|harpoon|garrott?e"
    r"|\w*(schwert|axt|beil|keule|kolben|speer)|dolch|messer|lanze|hellebarde|sabel|knuppel"
    r"|epee|hache|dague|massue|gourdin|marteau|espada|hacha|daga|maza|garrote|lanza|martillo"
    r"|spada|ascia|pugnale|mazza|clava|lancia|machado|adaga|lanca"
)
_ANY_WEAPON = any_word(r"weapon|\w*waffen?|arme|arma")
_BODY = any_word(
    "bite|claw|talon|beak|fist|hoof|hooves|horn|antler|tusk|tail|wing|sting(er)?|tentacle|pseudopod"
    "|touch|bump|(head)?butt|gore|kick|slam|blow|pincer|mandible|jaw|fang|paw|limb|fin|sucker"
    "|(fore)?leg|tongue|flipper|thorn|barb|strand"
    "|proboscis|tendril|vine|branch|spine|antennae?|feeler|swarm|rend|jump"
    "|teeth|tooth|hands|nail|snout|elbow"
    "|biss|klauen?|krallen?|pranken?|schnabel|faust|hufe?|schwanz|stachel|tentakel|beruhrung"
    "|morsure|griffe|serre|bec|poing|sabot|corne|tentacule|mordisco|mordedura|garra|cuerno"
    "|morso|artigli|artiglio|mordida"
)
_EITHER = any_word("attack|blades|maul|cane|whip|lash|chain|angriff|attaque|ataque|attacco")
_BOW = any_word(
    r"(long|short|cross)?bow|sling|blowgun|\w*bogen|\w*armbrust|schleuder|arc|arbalete|fronde"
    r"|arco|ballesta|balestra"
)
_THROWN = any_word("thrown?|hurl|rock|boulder|dart|bolt|felsen|rocher")
_POWER = any_word(
    "breath|gaze|song|wail|charm|spit|spray|squirt|spurt|jet|spore|gas|cloud|beam|ray|whirlwind"
    r"|spittle|effect|special|additional|power|\w*odem|atem|blick|souffle|regard|aliento|soffio|sopro"
)
_NOW_AND_THEN = any_word(
    "trample|stomp|swoop|hug|squeeze|constrict(ion)?|coil|strangle|swallow(ed)?|hold|blood drain"
    "|ram|charge|crush|choke|spike|umarmung|trampeln"
)
_BARE_HAND = any_word(
    r"unarmed|punch|brawl|grapple|overbear|waffenlos\w*|unbewaffnet\w*|mains nues|desarmado"
)
_IN_ITS_PLACE = re.compile(
    r"\b(?:charg|div|leap|pounc|swoop|trampl|lung)(?:e?s?|ing)\b"
    r"|\brake|^or |\b(?:if|when|instead)\b"
)
"""Marks a blow that is made now and then, in place of the usual one."""
_COUNT = re.compile(
    r"^(\d\d?)(?: ?x)? |(?:\bx ?|\(| (?=\d+x))(\d\d?)"
    r"(?: ?x| attacks|/1|(?:/| per | a )ro?u?n?d)?\)?$"
)
RATE = re.compile(r"\b([35]) ?(?:/|per|(?:attacks )?(?:in|every|per)) ?2\b")
"""Three or five attacks in two rounds."""
# What follows these only qualifies the attack: "Bite + special", "Beak (2 hull)".
_QUALIFIER = re.compile(r"[(+&]| plus | and ")

# "Rock fist" and "Special bite" are blows, whereas "Tail spray" and "Thrown spines" are not.
_ENDS_IN_BODY = re.compile(rf"^(?!.*\b(?:throw|hurl|shoot|fling)).*{_BODY.pattern}\W*$")

TWO_HANDED = any_word(
    r"(two|2).?hand(ed|er)?|2h|pole ?arm|great ?(sword|axe)|halberd|(zwei|beid|biden)hand\w*"
    "|deux.mains|dos manos|due mani|duas maos"
)
LIGHT = any_word("torch|lantern|fackel|laterne|torche|lanterne|antorcha|linterna|torcia|tocha")


def _by_icon(icon: str) -> Kind | None:
    """Return the kind of attack that the folder of a Foundry icon implies, if any."""
    if icon.startswith(("icons/weapons/bows/", "icons/weapons/crossbows/")):
        return Kind.BOW
    if icon.startswith("icons/weapons/"):
        return Kind.HELD
    return Kind.NATURAL if icon.startswith("icons/creatures/") else None


def _by_words(name: str, is_character: bool) -> Kind | None:
    made, body = _MADE.search(name), _BODY.search(name)
    if made:
        return None if body else Kind.HELD
    is_blow = _ENDS_IN_BODY.search(name)
    tests = (
        (_BOW, Kind.BOW),
        (None if is_blow else _THROWN, Kind.POWER),
        (None if is_blow or is_character else _POWER, Kind.POWER),
        (_BARE_HAND, Kind.BARE_HAND),
        (None if is_character else _NOW_AND_THEN, Kind.NOW_AND_THEN),
        (_BODY, Kind.NATURAL),
        (_ANY_WEAPON, Kind.HELD),
    )
    return next((kind for words, kind in tests if words and words.search(name)), None)


@lru_cache(maxsize=1024)
def kind_by_name(name: str, is_character: bool) -> Kind | None:
    """Return the kind of attack that a name stands for, or None if it does not tell."""
    kind = _by_words(_QUALIFIER.split(name)[0], is_character)
    kind = _by_words(name, is_character) if kind is None else kind
    is_rare = kind in (Kind.NATURAL, None) and not is_character and _IN_ITS_PLACE.search(name)
    return Kind.NOW_AND_THEN if is_rare else kind


def count_in(name: str) -> int:
    """Return the number of blows in a name such as "2 Claws" or "Claw (x2)", or else 0."""
    found = _COUNT.search(in_figures(name))
    return int(found[1] or found[2]) if found else 0


def kind_by_look(name: str, icon: str, is_person: bool) -> Kind | None:
    """Return the kind of an unclear name, by its icon or its owner: a goblin's "Maul" is held."""
    if (kind := _by_icon(icon.lstrip("/"))) is not None:
        return kind
    if _EITHER.search(name):
        return Kind.HELD if is_person else Kind.NATURAL
    return None
