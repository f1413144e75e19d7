"""Looks after the running bridge's data: takes the copies, and tells the DM what is wrong."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple, Protocol, Self

import structlog

from bridge.backups import copies, recovery
from bridge.backups.summary import Summary, summarise
from bridge.protocol.commands import Answer
from bridge.protocol.messages import Request
from bridge.protocol.views import Option, Prompt
from bridge.store.database import Database
from bridge.store.errors import StorageError
from bridge.store.world_store import WorldKey
from bridge.translate import ENGLISH, _, language, speaking

log = structlog.get_logger()

AFTER_PLAY_SECONDS = 300
AFTER_LEAVING_SECONDS = 2
_IDLE_SECONDS = 3600
_WAKE_SECONDS = 0.5  # On Windows, Ctrl+C does not wake an idle loop.


class Findings(NamedTuple):
    worlds: Summary = {}  # noqa: RUF012
    lost: dict[WorldKey, copies.Copy] = {}  # noqa: RUF012
    copy_failure: str = ""

    @classmethod
    def of(cls, snapshot: Database) -> Self:
        return cls(summarise(snapshot), copies.lost_worlds(snapshot))

    def damaged(self) -> Summary:
        return {key: world for key, world in self.worlds.items() if world.damaged_rows}

    def troubles(self) -> dict[str, str]:
        """Return a description of each trouble, by the id of its prompt."""
        found = {}
        if lost := [str(copy.worlds[key]) for key, copy in self.lost.items()]:
            found["data-lost"] = _(
                "The bridge's data file went missing, or was damaged or replaced. A copy has play "
                "that it lacks: {worlds}."
            ).format(worlds="; ".join(lost))
            if since := [str(self.worlds[key]) for key in self.lost if key in self.worlds]:
                sentence = _("Putting that back sets aside what is there now: {worlds}.")
                found["data-lost"] += " " + sentence.format(worlds="; ".join(since))
        if damaged := [world.title for world in self.damaged().values()]:
            found["data-damaged"] = _(
                "Some of the bridge's data for {worlds} is damaged. Dropping the damaged rows "
                'keeps all else. To go back to a copy instead, run the "restore" command.'
            ).format(worlds=", ".join(damaged))
        if self.copy_failure:
            sentence = _("The bridge could not make a safety copy of its data. {cause}")
            found["data-not-copied"] = sentence.format(cause=self.copy_failure)
        return found


class Worlds(Protocol):
    """The worlds that are connected."""

    def close_worlds(self, keys: Iterable[WorldKey]) -> None: ...

    def retell(self) -> None: ...


class Keeper:
    def __init__(self, database: Database, worlds: Worlds) -> None:
        self._database, self._worlds = database, worlds
        self._findings = Findings()
        self._due, self._language = 0.0, ENGLISH

    def look_in(self, seconds: float) -> None:
        """Reschedule the next check, unless it is due. It reports in the current language."""
        if not self._is_due():
            self._due, self._language = time.monotonic() + seconds, language.get()

    def _is_due(self) -> bool:
        return time.monotonic() >= self._due

    def look(self) -> Findings:
        """Check the data, and copy it if it has changed. Any thread may call this."""
        findings = self._findings
        try:
            with closing(Database.snapshot(self._database.path, is_open_here=True)) as snapshot:
                findings = Findings.of(snapshot)
                copies.take_copy(snapshot, findings.worlds)
        except StorageError as error:
            findings = findings._replace(copy_failure=str(error))
        except Exception as error:  # Play must go on.
            log.error("The data could not be checked", exc_info=error)
            cause = _("The bridge hit a bug. Its window has the details to report.")
            findings = findings._replace(copy_failure=cause)
        for key, sentence in findings.troubles().items():
            if key not in self._findings.troubles():
                log.error(sentence)
        return findings

    async def run(self, until: asyncio.Future[None]) -> None:
        while not until.done():
            if self._is_due():
                self._due, before = time.monotonic() + _IDLE_SECONDS, self._findings
                with speaking(self._language):
                    findings = await asyncio.to_thread(self.look)
                if self._findings is before:  # Otherwise the DM has answered meanwhile.
                    self._tell(findings)
            await asyncio.wait([until], timeout=_WAKE_SECONDS)

    def _tell(self, findings: Findings) -> None:
        before, self._findings = self._findings, findings
        if findings.troubles() != before.troubles():
            self._worlds.retell()

    def prompts(self) -> list[Prompt]:
        options = {
            "data-lost": [Option("yes", _("Put it back")), Option("no", _("Go on without it"))],
            "data-damaged": [Option("yes", _("Drop the damaged rows"))],
            "data-not-copied": [Option("yes", _("Try again"))],
        }
        return [Prompt(key, text, options[key]) for key, text in self._findings.troubles().items()]

    def takes(self, request: Request) -> bool:
        """Carry out the DM's answer to one of these prompts. Return False for any other request."""
        answer, findings = request.command, self._findings
        if request.sender or not isinstance(answer, Answer):
            return False
        match answer.prompt, answer.choice:
            case "data-lost", "yes" if findings.lost:
                self._worlds.close_worlds(findings.lost)
                recovery.put_back_worlds(self._database, findings.lost)
                self._tell(Findings())
            case "data-lost", "no" if findings.lost:
                copies.decline_lost_play(self._database)
                self._tell(findings._replace(lost={}))
            case "data-damaged", "yes" if findings.damaged():
                self.drop_damaged_rows(*findings.damaged())
            case "data-not-copied", "yes" if findings.copy_failure:
                self._tell(findings._replace(copy_failure=""))
            case _:
                return False
        self.look_in(0)
        return True

    def drop_damaged_rows(self, *worlds: WorldKey) -> None:
        self._worlds.close_worlds(worlds)
        recovery.drop_damaged_rows(self._database, worlds)
        self._tell(Findings())
        self.look_in(0)
