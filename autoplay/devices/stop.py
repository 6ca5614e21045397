"""Stopping a run from outside: by a signal, or for a reason that a device has noticed."""

import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any

from autoplay.errors import Stopped

POLL = 0.01  # seconds; short enough for the quickest tap of a key or button
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Stop:
    """Stopped is raised wherever the playing thread is, except inside `steady`, where it waits for the end."""

    def __init__(self) -> None:
        self.reason: str | None = None
        self._lock = threading.RLock()
        self._depth = 0
        self._raised = False
        self._handlers: dict[int, Any] = {}

    def start(self) -> None:
        if threading.current_thread() is threading.main_thread():
            self._handlers = {number: signal.signal(number, self._on_signal) for number in _SIGNALS}

    def close(self) -> None:
        self._raised = True
        for number, handler in self._handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        self._handlers = {}

    def _on_signal(self, number: int, _: object) -> None:
        self.reason = self.reason or (
            "Ctrl-C was pressed" if number == signal.SIGINT else f"{signal.Signals(number).name} came"
        )
        if not self._depth and not self._raised:
            self.check()

    def _error(self, reason: str) -> BaseException:
        return Stopped(reason)

    def check(self) -> None:
        if self.reason:
            self._raised = True
            raise self._error(self.reason)

    @contextlib.contextmanager
    def steady(self) -> Iterator[None]:
        """Around each call to the system: an exception in the middle of one can leave the button held."""
        self._depth += 1
        try:
            with self._lock:
                yield
        finally:
            self._depth -= 1

    def sleep(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        self.check()
        while (left := end - time.perf_counter()) > 0:
            time.sleep(min(left, POLL))
            self.check()
