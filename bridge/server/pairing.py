"""Who is let in: a browser exchanges a code for a token, and shows the token from then on."""

import time
from collections import deque
from collections.abc import Callable

import structlog

from bridge.protocol.messages import ProblemError
from bridge.store.pairings import Pairings
from bridge.translate import _

log = structlog.get_logger()

WRONG_CODES_A_MINUTE = 5


def unpaired() -> ProblemError:
    sentence = _(
        "This browser is not paired with the bridge. "
        "Type the code from the bridge's window or its page."
    )
    return ProblemError("unpaired", sentence)


class PairingDesk:
    def __init__(self, pairings: Pairings, show_code: Callable[[str], object]) -> None:
        self._pairings, self._show_code = pairings, show_code
        self._wrong_codes: deque[float] = deque(maxlen=WRONG_CODES_A_MINUTE)

    def pair(self, code: str) -> str:
        """Return a token for this code. Raises ProblemError if the code is not accepted."""
        wrong = self._wrong_codes
        if len(wrong) == wrong.maxlen and time.monotonic() - wrong[0] < 60:
            sentence = _("Too many wrong codes. Wait a minute, then retry.")
            raise ProblemError("too_many_tries", sentence)
        if token := self._pairings.exchange(code):
            log.info("A browser has been paired")
            return token
        wrong.append(time.monotonic())
        self._offer_code()
        sentence = _(
            "That code is wrong, used or expired. "
            "Type the newest one from the bridge's window or its page."
        )
        raise ProblemError("wrong_code", sentence)

    def admit(self, token: str) -> None:
        """Raise ProblemError unless the token is a paired browser's."""
        if not self._pairings.admits(token):
            self._offer_code()
            raise unpaired()

    def _offer_code(self) -> None:
        """Show the DM a new code, unless one still works."""
        if not self._pairings.has_live_code():
            self._show_code(self._pairings.new_code())
