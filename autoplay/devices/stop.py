"""Stopping or suspending a run from outside: by a signal, or for a reason that a device has noticed."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from autoplay.core.errors import Blocked, Stopped
from autoplay.core.messages import msg

POLL = 0.01  # seconds; short enough for the quickest tap of a key or button
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_CTRL_Z: int | None = getattr(signal, "SIGTSTP", None)


class Stop:
    """Stopped is raised wherever the playing thread is, except inside `steady`, where it waits for the end."""

    def __init__(self) -> None:
        self.reason: str | None = None
        self._lock = threading.RLock()
        self._depth = 0
        self._raised = False
        self._handlers: dict[int, Any] = {}
        self._is_holding: Callable[[], bool] = lambda: False
        self._release: Callable[[], None] = lambda: None
        self._must_suspend = False
        self._was_suspended = False  # since the last frame

    def before_suspending(self, is_holding: Callable[[], bool], release: Callable[[], None]) -> None:
        self._is_holding, self._release = is_holding, release

    def start(self) -> None:
        if threading.current_thread() is threading.main_thread():
            self._handlers = {number: signal.signal(number, self._on_signal) for number in _SIGNALS}
            if _CTRL_Z and signal.getsignal(_CTRL_Z) == signal.SIG_DFL:
                self._handlers[_CTRL_Z] = signal.signal(_CTRL_Z, self._on_ctrl_z)

    def close(self) -> None:
        self._raised = True
        for number, handler in self._handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        self._handlers = {}

    def _on_signal(self, number: int, _: object) -> None:
        self.reason = self.reason or (
            msg("Ctrl-C was pressed")
            if number == signal.SIGINT
            else msg("{signal} came", signal=signal.Signals(number).name)
        )
        if not self._depth and not self._raised:
            self.check()

    def _on_ctrl_z(self, number: int, _: object) -> None:
        """A release must wait for the next check, since this may have come in the middle of a move."""
        self._must_suspend = True
        if not self._depth and not self._is_holding():
            self._suspend()

    def _suspend(self) -> None:
        """Returns once the shell lets the process go on."""
        assert _CTRL_Z
        self._must_suspend, self._was_suspended = False, True
        self._release()
        handler = signal.signal(_CTRL_Z, signal.SIG_DFL)
        signal.raise_signal(_CTRL_Z)
        signal.signal(_CTRL_Z, handler)

    def _error(self, reason: str) -> BaseException:
        return Stopped(reason)

    def check(self) -> None:
        if self.reason:
            self._raised = True
            raise self._error(self.reason)
        if self._must_suspend:
            self._suspend()

    def note_frame(self) -> None:
        """Call before each grab."""
        self._was_suspended = False

    def check_input(self) -> None:
        """Call before each press or move."""
        self.check()
        if self._was_suspended:
            raise Blocked(msg("play was suspended, and the game may have changed since"))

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
