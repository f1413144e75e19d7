"""Answers the set-up steps on the bridge's page: progress, installing the module, and a code."""

import asyncio
from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from bridge.server import DEFAULT_PORT
from bridge.server.lobby import Lobby
from bridge.store.pairings import CODE_MINUTES

ModuleState = Literal["no_foundry", "missing", "outdated", "installed"]


class LocalFoundry(NamedTuple):
    """The Foundry on this computer, if there is one."""

    module_state: Callable[[], ModuleState] = lambda: "no_foundry"
    install: Callable[[], str | None] = lambda: None
    """Installs the module. Returns the cause and the cure if that fails."""


class Progress(Struct):
    module: ModuleState
    enabled: bool
    paired: bool
    wrestled: bool
    code: str
    """The last code that the page asked for, for as long as it works."""
    key: str
    """The lasting key, for a page that was opened by a one-time link."""
    minutes: int = CODE_MINUTES
    default_port: int = DEFAULT_PORT


class Installed(Struct):
    problem: str | None


class Code(Struct):
    code: str


class SetUp:
    def __init__(self, lobby: Lobby, foundry: LocalFoundry) -> None:
        self._lobby, self._foundry = lobby, foundry
        self._code = ""

    def admits(self, key: str) -> bool:
        return self._lobby.set_up_key.admits(key)

    async def answer(self, question: str) -> Struct | None:
        match question:
            case "progress":
                return await self._progress()
            case "install":
                return Installed(await asyncio.to_thread(self._foundry.install))
            case "code":
                self._code = self._lobby.pairings.new_code()
                return Code(self._code)
        return None

    async def _progress(self) -> Progress:
        module, lobby = await asyncio.to_thread(self._foundry.module_state), self._lobby
        paired = lobby.pairings.count() > 0
        return Progress(
            module,
            enabled=paired or lobby.foundry_has_called,
            paired=paired,
            wrestled=lobby.has_history(),
            code=self._code if lobby.pairings.is_live(self._code) else "",
            key=lobby.set_up_key.value,
        )
