"""Noticing that the user wants to stop: Esc, a signal, or a pointer that is not where we left it."""

import _thread
import contextlib
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from autoplay.devices.desktop.system import System
from autoplay.errors import DesktopError, Stopped

POLL = 0.01  # short enough for the quickest tap of a key or button
_DRIFT = 6  # points; a knocked desk moves a mouse less
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Guard:
    """Stopped is raised wherever the playing thread is, except inside `steady`, where it waits for the end."""

    def __init__(self, system: System, between_levels: Callable[[int, int, bool], None]) -> None:
        self.system, self.between_levels = system, between_levels
        self.reason: str | None = None
        self.left_at: list[tuple[int, int]] = []  # where we sent the pointer, from where it was last seen
        self.deaf_until = 0.0  # while we ourselves press Esc
        self._lock, self._depth, self._raised = threading.RLock(), 0, False
        self._has_failed = False
        self._done = threading.Event()
        self._handlers: dict[int, Any] = {}
        self._thread = threading.Thread(target=self._watch, name="guard", daemon=True)

    def start(self) -> None:
        if threading.current_thread() is threading.main_thread():
            self._handlers = {number: signal.signal(number, self._on_signal) for number in _SIGNALS}
        self._thread.start()

    def close(self) -> None:
        self._raised = True
        self._done.set()
        if self._thread.is_alive():
            self._thread.join()
        for number, handler in self._handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        self._handlers = {}

    def _on_signal(self, number: int, _: object) -> None:
        self.reason = self.reason or (
            "Ctrl-C was pressed" if number == signal.SIGINT else f"{signal.Signals(number).name} came"
        )
        if not self._depth and not self._raised:
            self.check()

    def check(self) -> None:
        if self.reason:
            self._raised = True
            raise DesktopError(self.reason) if self._has_failed else Stopped(self.reason)

    @contextlib.contextmanager
    def steady(self) -> Iterator[None]:
        """Around each call to the system: an exception in the middle of one can leave the button held."""
        self._depth += 1
        try:
            with self._lock:
                yield
        finally:
            self._depth -= 1

    def look(self) -> tuple[int, int, bool]:
        """Call while steady."""
        x, y, down = self.system.pointer()
        # The pointer can lag behind what we sent: a window manager freezes it while it handles a click.
        seen = next((at for at, place in enumerate(self.left_at) if math.dist((x, y), place) <= _DRIFT), None)
        if seen is not None:
            del self.left_at[:seen]
        elif self.left_at:
            self.reason = self.reason or "the mouse was moved"
        return x, y, down

    def _poll(self) -> None:
        with self._lock:
            if self.system.escape_down() and time.monotonic() > self.deaf_until:
                self.reason = "Esc was pressed"
            pointer = self.look()
            if not self.left_at:
                self.between_levels(*pointer)

    def _watch(self) -> None:
        try:
            while not self._done.wait(POLL) and not self.reason:
                self._poll()
        except Exception as error:  # play must not go on with nobody watching for Esc
            self._has_failed = True
            self.reason = f"play was stopped, since Esc and the mouse can no longer be watched ({error})"
        if self.reason and self._handlers and not self._raised:
            _thread.interrupt_main()
