"""A small, strict stand-in for Foundry VTT, in which the browser tests run the real module.

`World` is the server and `Client` is one user's tab; `page/` is what runs in that tab. It is
written from Foundry's public type definitions and from open-source game systems, and it throws on
whatever it does not know. Teach it only what those sources show: never bend it to fit the module.
"""

from .client import Client, chromium
from .hub import Trap
from .schema import GROUND
from .store import Write
from .world import World

__all__ = ["GROUND", "Client", "Trap", "World", "Write", "chromium"]
