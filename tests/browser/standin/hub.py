"""The socket side of the server: every tab's writes and module messages pass through here."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from .schema import Doc, RefusedError
from .store import ROLES, Store, Write


@dataclass
class Trap:
    """A fault that lies in wait for one write."""

    fault: Literal["reject", "fail_reply", "hold_reply"]
    matches: Callable[[Write], bool]
    caught: asyncio.Future[Write] = field(default_factory=asyncio.Future)
    release: Callable[[], None] = lambda: None  # Sends a reply that was held.

    async def sprung(self) -> Write:
        """Wait for the write."""
        return await asyncio.wait_for(asyncio.shield(self.caught), 10)


class Hub:
    def __init__(self, store: Store, manifest: Doc, describe: Callable[[], Doc]) -> None:
        self.store = store
        self.traps: list[Trap] = []
        self.sent: dict[str, list[Doc]] = defaultdict(list)
        self.delay = 0.0
        self.in_flight = 0  # Frames that tabs have sent, and that have not yet arrived.
        self.paused = False
        self.entered: list[tuple[str, str]] = []
        self._activity: dict[str, Doc] = {}
        self._channels = [f"module.{manifest['id']}"] if manifest.get("socket") else []
        self._describe = describe
        self._tabs: dict[ServerConnection, str] = {}

    async def serve(self, tab: ServerConnection, user: str) -> None:
        self._announce(user, active=True)
        self._tabs[tab] = user
        session = {"userId": user, "online": list(self._tabs.values()), "data": self.store.data}
        state = {"paused": self.paused, "activity": self._activity}
        _send(tab, {"kind": "session", **self._describe(), **session, **state})
        line: asyncio.Queue[tuple[float, Doc]] = asyncio.Queue()
        carrier = asyncio.create_task(self._carry(tab, line))
        try:
            with suppress(ConnectionClosed):
                async for text in tab:
                    frame = json.loads(text)
                    # A ping is the test's own, and slow writes must not slow the test's hands.
                    if frame["kind"] == "ping" or not (self.delay or self.in_flight):
                        self._receive(tab, frame)
                        continue
                    delay = self.delay if frame["kind"] == "write" else 0
                    self.in_flight += 1
                    line.put_nowait((time.monotonic() + delay, frame))
            await line.join()
        finally:
            carrier.cancel()
            del self._tabs[tab]
            self._announce(user, active=False)

    async def _carry(self, tab: ServerConnection, line: asyncio.Queue[tuple[float, Doc]]) -> None:
        """Deliver a tab's frames late but in order, as a slow connection does."""
        while True:
            due, frame = await line.get()
            await asyncio.sleep(due - time.monotonic())
            self._receive(tab, frame)
            self.in_flight -= 1
            line.task_done()

    def pause(self, *, paused: bool, user: str | None) -> None:
        self.paused = paused
        for tab in self._tabs:
            _send(tab, {"kind": "pause", "paused": paused, "user": user})

    def send_to_scene(self, token: str, scene: str, place: Doc) -> str:
        """Move a token to another scene as Foundry does: make a copy, and delete the original."""
        user, old = self.first_gm(), self.store.get(token)
        [new] = self.commit(Write("create", "Token", [old | place], scene, user=user))
        parent = token.partition(".Token.")[0]
        self.commit(Write("delete", "Token", [{"_id": old["_id"]}], parent, user=user))
        return new

    def first_gm(self) -> str | None:
        users = self.store.data["users"]
        return next((user["_id"] for user in users if user["role"] >= ROLES["assistant"]), None)

    def commit(self, write: Write) -> list[str]:
        """Apply a write and tell every tab. Returns the UUIDs of the documents that changed."""
        done = replace(write, data=self.store.apply(write))
        if done.data:
            frame = {"kind": "write", **vars(done)}
            for tab, user in self._tabs.items():
                # Tabs take the result whole, so that the rules of a write live only in the store.
                _send(tab, frame | {"roots": self.store.roots(done)})
                self.sent[user].append(frame)
        return [done.uuid(entry) for entry in done.data]

    def _receive(self, tab: ServerConnection, frame: Doc) -> None:
        match frame["kind"]:
            case "ping":
                _send(tab, {"kind": "reply", "id": frame["id"]})
            case "emit" if frame["channel"] in self._channels:
                self._relay(tab, frame)
            case "pause":
                self.pause(paused=frame["paused"], user=self._tabs[tab])
            case "activity":
                self._share(tab, frame)
            case "entered":
                self.entered.append((frame["token"], frame["region"]))
            case "teleport":
                self.send_to_scene(frame["token"], frame["scene"], frame["place"])
            case "write":
                self._write(tab, frame["id"], Write(**frame["write"], user=self._tabs[tab]))

    def _share(self, sender: ServerConnection, activity: Doc) -> None:
        """Tell the other users which scene one is viewing, and what he has targeted."""
        self._activity[self._tabs[sender]] = activity
        for tab, user in self._tabs.items():
            if user != self._tabs[sender]:
                _send(tab, activity | {"user": self._tabs[sender]})

    def _relay(self, sender: ServerConnection, frame: Doc) -> None:
        recipients = frame.pop("recipients", None)
        frame["sender"] = self._tabs[sender]
        for tab, user in self._tabs.items():
            if tab is not sender and (recipients is None or user in recipients):
                _send(tab, frame)
                self.sent[user].append(frame)

    def _write(self, tab: ServerConnection, request: int, write: Write) -> None:
        def reply(**outcome: object) -> None:
            _send(tab, {"kind": "reply", "id": request, **outcome})

        trap = next((t for t in self.traps if not t.caught.done() and t.matches(write)), None)
        if trap:
            trap.caught.set_result(write)
            if trap.fault == "reject":
                return reply(fault="The test rejected this write")
        try:
            self.store.authorize(write)
            uuids = self.commit(write)
        except RefusedError as refusal:
            return reply(refusal=str(refusal))
        except (AttributeError, KeyError, TypeError) as error:
            return reply(refusal=f"Malformed {write.type} data: {error!r}")
        if not trap:
            return reply(result=uuids)
        if trap.fault == "fail_reply":
            return reply(fault="The test lost the reply to this write")
        trap.release = lambda: reply(result=uuids)
        return None

    def _announce(self, user: str, *, active: bool) -> None:
        """A user comes with the first tab and goes with the last."""
        if user not in self._tabs.values():
            self._activity.pop(user, None)
            for tab in self._tabs:
                _send(tab, {"kind": "presence", "user": user, "active": active})


def _send(tab: ServerConnection, frame: Doc) -> None:
    # Unlike `send`, this never waits, so every tab sees every frame in one order.
    broadcast([tab], json.dumps(frame))
