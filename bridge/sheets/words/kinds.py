"""Words for the broad kinds of creature that sheets without a field for them still name."""

from bridge.sheets.words.prose import any_word
from engine import Size

# The first size with a word in the name wins, so a "goblin wolf rider" is small.
PEOPLES: dict[Size, str] = {
    "tiny": "pixie|sprite",
    "small": "kobold|goblin|halfling|gnome|halbling|gnom|gobelin|halfelin|trasgo|mediano|gnomo",
    "large": "ogre|troll|minotaur|centaur|oger|ogro|minotaurus|minotaure|minotauro|zentaur",
    "medium": "human|man|men|dwarf|elf|orc|hobgoblin|gnoll|bugbear|dryad|medusa|werewolf|wererat"
    "|doppelganger|noble|bandit|brigand|mensch|zwerg|ork|rauber|humain|nain|elfe|orque|enano|orco",
}
_PERSON = any_word("|".join(PEOPLES.values()) + "|skeleton|skelett|squelette")
_ARMED = any_word(r"(by|[1-9]) weapon|wield(ing)?|armed with")
_UNDEAD_NAMES = (
    "undead|skeleton|zombie|ghoul|ghast|wight|mummy|vampire|lich|revenant|untoter?|skelett|ghul"
    "|mumie|vampir|squelette|goule|momie|esqueleto|zombi|momia|scheletro"
)
_SPIRIT_NAMES = (
    "ghost|wraith|spectre|specter|shadow|shade|phantom|apparition|banshee|poltergeist|haunt"
    "|geist|gespenst|schatten|todesalb|fantome|fantasma|espectro|spettro"
)

UNDEAD = f"{_UNDEAD_NAMES}|{_SPIRIT_NAMES}"
FORMLESS = (
    f"{_SPIRIT_NAMES}|ooze|slime|\\w*jelly|pudding|blob|mou?ld|swarm|wisp|whirlwind|tornado"
    r"|\w*schleim|\w*schlick|\w*schwarm|\w*gallerte|gelee|nuee|cieno|enjambre"
)
"""Creatures that are too fluid, too thin or too many to take hold of."""
BREATHLESS = (
    f"{UNDEAD}|construct|golem|statue|automaton|elemental|plant|tree|treant|vine|grass|fungus"
    r"|konstrukt|\w*elementar|elementaire"
)


def uses_weapons(name: str, biography: tuple[str, ...]) -> bool:
    return bool(_PERSON.search(name) or any(map(_ARMED.search, biography)))
