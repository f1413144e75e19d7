"""Timers that give a prompt its default answer. They run here, as browsers throttle hidden tabs."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec.structs import replace

from bridge.protocol.views import Countdown, Prompt


class _Timer:
    def __init__(self, seconds: float, expire: Callable[[], None]) -> None:
        self._seconds, self._expire = seconds, expire
        self._running: asyncio.TimerHandle | None = None

    def resume(self) -> None:
        if not self._running:
            self._running = asyncio.get_running_loop().call_later(self._seconds, self._expire)

    def pause(self) -> None:
        self._seconds = self.reading().seconds_left
        if self._running:
            self._running.cancel()
            self._running = None

    def reading(self) -> Countdown:
        if not self._running:
            return Countdown(self._seconds, paused=True)
        left = self._running.when() - asyncio.get_running_loop().time()
        return Countdown(round(max(0, left), 1), paused=False)


class Countdowns:
    def __init__(self, expire: Callable[[Prompt], None]) -> None:
        self._expire = expire
        self._timers: dict[str, _Timer] = {}
        self._game_paused = False

    def update(
        self,
        prompts: Sequence[Prompt],
        seconds: int,
        paused: Collection[str],
        *,
        game_paused: bool = False,
    ) -> None:
        """Keep a timer for each of these prompts that has a default, and drop all other timers."""
        self._game_paused = game_paused
        timed = {prompt.id: prompt for prompt in prompts if prompt.default and seconds}
        for key in self._timers.keys() - timed.keys():
            self._timers.pop(key).pause()
        for key in timed.keys() - self._timers.keys():
            self._timers[key] = _Timer(seconds, partial(self._expire, timed[key]))
        for key, timer in self._timers.items():
            (timer.pause if game_paused or key in paused else timer.resume)()

    def stamped(self, prompts: Sequence[Prompt]) -> list[Prompt]:
        return [
            replace(prompt, countdown=replace(timer.reading(), game_paused=self._game_paused))
            if (timer := self._timers.get(prompt.id))
            else prompt
            for prompt in prompts
        ]
