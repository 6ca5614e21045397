"""The monitor that the person has shared: its picture, and the watch for their wish to stop."""

import contextlib
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NoReturn

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.devices.desktop.guard import DRIFT, HAND_STILL, Guard
from autoplay.devices.stop import POLL
from autoplay.devices.wayland import Refused, pipewire

if TYPE_CHECKING:
    from autoplay.devices.wayland.portal import Portal

# Seconds.
_FIRST_PICTURE = 10.0
_STIR = 0.2  # after which the pointer is moved by a hair
_IS_LATE = 1.5  # by then
_CLOSING = 0.15  # by which the news that sharing has stopped may follow the failures that it causes
_LAG = 2.0  # at most, before a move of ours shows in the stream

_NOWHERE = -100, -100  # the pointer, until it has been on this monitor

Place = tuple[int, int]  # in the picture's pixels


class Monitor:
    """Its guard's thread calls `pointer`, `escape_down` and `_note_pointer`."""

    def __init__(self, session: "Portal", stream: pipewire.Stream) -> None:
        self.session = session
        self.guard = Guard(self, self._note_pointer)
        self.user_moved_at = time.perf_counter()  # they may just have pressed Share
        self._stream = stream
        self._seen = _NOWHERE
        self._sent: deque[tuple[float, Place]] = deque(maxlen=256)

    def _note_closing(self) -> None:
        if self.session.is_closed:
            self.guard.reason = self.guard.reason or msg("screen sharing was stopped")

    def pointer(self) -> tuple[int, int, bool]:
        """The person's buttons cannot be seen."""
        self._note_closing()
        return *(self._stream.pointer or _NOWHERE), False

    def escape_down(self) -> bool:
        return False

    def _lately_sent(self) -> list[Place]:
        return [place for at, place in self._sent if time.perf_counter() - at < _LAG]

    def _note_pointer(self, x: int, y: int, _: bool) -> None:
        if (x, y) != self._seen and all(math.dist((x, y), place) > DRIFT for place in self._lately_sent()):
            self.user_moved_at = time.perf_counter()
        self._seen = x, y

    def expect_pointer(self, place: Place) -> None:
        """Call while steady, before sending it there."""
        self._sent.append((time.perf_counter(), place))
        if self.guard.left_at:
            self.guard.left_at.append(place)

    def shows_pointer_at(self, places: list[Place], reach: float) -> Place | None:
        """Waits until the stream has it at one of them."""
        deadline = time.perf_counter() + _LAG
        while time.perf_counter() < deadline:
            seen = self.pointer()[:2]
            if near := [place for place in places if math.dist(place, seen) <= reach]:
                return near[0]
            self.guard.sleep(POLL / 2)
        return None

    def wait_for_hand(self) -> None:
        while not self.guard.left_at and time.perf_counter() - self.user_moved_at < HAND_STILL:
            self.guard.sleep(POLL)

    def watch_pointer(self, playing: bool) -> None:
        """While playing, a pointer that is not where we sent it stops the run."""
        with self.guard.steady():
            if self.guard.left_at and not playing:
                self._seen = self.guard.look()[:2]
                self.guard.left_at = []
            elif playing and not self.guard.left_at:
                self.guard.left_at = [self.pointer()[:2], *self._lately_sent()]

    def fail(self, error: DesktopError) -> NoReturn:
        """Unless it is only the person's doing."""
        deadline = time.perf_counter() + _CLOSING
        while not self.session.is_closed and time.perf_counter() < deadline:
            time.sleep(POLL)
        self._note_closing()
        self.guard.check()
        raise error from None

    def wait_for_picture(self, may_stir: bool, say: Callable[[str], None]) -> None:
        """A still screen may send not even a first one, until the pointer moves."""
        step = 1.0
        began = time.perf_counter()
        has_told = False
        while self._stream.picture is None and not self._stream.fault:
            waited = time.perf_counter() - began
            if waited > _FIRST_PICTURE:
                raise pipewire.unusable(msg("no picture came within {seconds:g} s", seconds=_FIRST_PICTURE))
            if waited > _IS_LATE and not has_told:
                has_told = True
                say(msg("no picture has come yet; move the mouse over the shared monitor"))
            if may_stir and waited > _STIR:
                with contextlib.suppress(Refused), self.guard.steady():  # the guard tells of a session that has ended
                    self.session.move_by(step, 0.0)
                step = -step
            self.guard.sleep(_STIR / 4)

    def picture(self) -> Frame:
        """The latest. It is shared, so copy it before painting on it."""
        self.guard.check()
        if self._stream.fault:
            self.fail(pipewire.unusable(self._stream.fault))
        assert self._stream.picture is not None
        return self._stream.picture


@contextlib.contextmanager
def opened(for_input: bool, say: Callable[[str], None]) -> Iterator[Monitor]:
    from autoplay.devices.wayland import portal  # jeepney is installed only on Linux

    with portal.opened(for_input) as session:
        pipewire.load()  # before the person is asked in vain
        session.start(time.sleep, say)
        with contextlib.closing(pipewire.Stream(session.open_pipewire(), session.node)) as stream:
            monitor = Monitor(session, stream)
            with contextlib.closing(monitor.guard):
                monitor.guard.start()
                monitor.wait_for_picture(may_stir=for_input, say=say)
                yield monitor
