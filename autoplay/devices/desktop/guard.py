"""Noticing that the user wants to stop: Esc, a signal, or a pointer that is not where we left it."""

import _thread
import math
import threading
import time
from collections.abc import Callable
from typing import Protocol

from autoplay.core.errors import DesktopError, Stopped
from autoplay.core.messages import msg
from autoplay.devices.stop import POLL, Stop

DRIFT = 6  # points; a knocked desk moves a mouse less
HAND_STILL = 0.25  # seconds without a movement, before the pointer is taken from the user


class Watched(Protocol):
    def pointer(self) -> tuple[int, int, bool]: ...
    def escape_down(self) -> bool: ...


class Guard(Stop):
    def __init__(self, system: Watched, between_levels: Callable[[int, int, bool], None]) -> None:
        super().__init__()
        self.system, self.between_levels = system, between_levels
        self.left_at: list[tuple[int, int]] = []  # where we sent the pointer, from where it was last seen
        self.deaf_until = 0.0  # while we ourselves press Esc
        self._has_failed = False
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="guard", daemon=True)

    def start(self) -> None:
        super().start()
        self._thread.start()

    def close(self) -> None:
        self._raised = True
        self._done.set()
        if self._thread.is_alive():
            self._thread.join()
        super().close()

    def _error(self, reason: str) -> BaseException:
        return DesktopError(reason) if self._has_failed else Stopped(reason)

    def look(self) -> tuple[int, int, bool]:
        """Call while steady."""
        x, y, down = self.system.pointer()
        # The pointer can lag behind what we sent: a window manager freezes it while it handles a click.
        seen = next((at for at, place in enumerate(self.left_at) if math.dist((x, y), place) <= DRIFT), None)
        if seen is not None:
            del self.left_at[:seen]
        elif self.left_at:
            self.reason = self.reason or msg("the mouse was moved")
        return x, y, down

    def _poll(self) -> None:
        with self._lock:
            if self.system.escape_down() and time.monotonic() > self.deaf_until:
                self.reason = msg("Esc was pressed")
            pointer = self.look()
            if not self.left_at:
                self.between_levels(*pointer)

    def _watch(self) -> None:
        try:
            while not self._done.wait(POLL) and not self.reason:
                self._poll()
        except Exception as error:  # play must not go on with nobody watching for Esc
            self._has_failed = True
            self.reason = msg(
                "play was stopped, since Esc and the mouse can no longer be watched ({error})", error=error
            )
        if self.reason and self._handlers and not self._raised:
            _thread.interrupt_main()
