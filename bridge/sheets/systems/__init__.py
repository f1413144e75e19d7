"""One reader for each game system."""

from bridge.sheets.systems import (
    adnd2e,
    ars,
    basic_fantasy,
    dnd5e,
    fantastic_depths,
    ose,
    practice,
    unknown,
)
from bridge.version import MODULE_ID

GAME_SYSTEMS = {
    "ose": ose.SYSTEM,
    "fantastic-depths": fantastic_depths.SYSTEM,
    "ars": ars.SYSTEM,
    "adnd2e": adnd2e.SYSTEM,
    "basicfantasyrpg": basic_fantasy.SYSTEM,
    "dnd5e": dnd5e.SYSTEM,
}
SYSTEMS = GAME_SYSTEMS | {MODULE_ID: practice.SYSTEM}
ALIASES = {"ose-dev": "ose"}
UNKNOWN = unknown.SYSTEM
