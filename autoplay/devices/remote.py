"""What a browser's tab and a phone share: a game that is reached without the desktop's screen or pointer."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator

from autoplay.devices import Abilities, Clock, Device, Finding, UserClick
from autoplay.devices.stop import Stop
from autoplay.errors import Blocked, Interference
from autoplay.geometry import Box, Frame, Point
from autoplay.gestures import Drag, Gesture, Hover, Key, Tap


class Remote(Device, Clock, ABC):
    """Any page or app may show until `keep_to_game` is called. From then on, another one ends the run."""

    abilities: Abilities
    is_watched: bool  # the user may be finding their way to the game

    def __init__(self, stop: Stop) -> None:
        self._stop = stop
        self._box = Box(0, 0, 0, 0)  # of the last frame

    @abstractmethod
    def keep_to_game(self) -> None:
        """The last frame showed the game."""

    @abstractmethod
    def check_key(self, name: str) -> None:
        """Raises BadInput if there is no such key."""

    @abstractmethod
    def findings(self) -> Iterator[Finding]:
        """For `doctor`."""

    @abstractmethod
    def _send(self, gesture: Gesture) -> None:
        """The button or finger is down afterwards only if it is a drag."""

    @abstractmethod
    def _lift(self) -> None:
        """It raises nothing: it is called on every way out."""

    def _check(self) -> None:
        """Raises if the run must end."""
        self._stop.check()

    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        self._stop.sleep(seconds)

    def _check_inside(self, point: Point) -> None:
        if not self._box.holds(point):
            size = f"{self._box.width:.0f}x{self._box.height:.0f}"
            raise Interference(f"{point[0]:.0f},{point[1]:.0f} is outside the game's picture, which is {size}")

    def perform(self, gesture: Gesture) -> None:
        keeps_holding = False
        try:
            if not isinstance(gesture, Drag):
                self._lift()
            self._check()
            if obstacle := self.obstacle(gesture):
                raise Blocked(obstacle)
            for point in _points(gesture):
                self._check_inside(point)
            self._send(gesture)
            keeps_holding = isinstance(gesture, Drag) and not gesture.lift
        finally:
            if not keeps_holding:
                self._lift()

    def user_clicks(self) -> list[UserClick]:
        return []

    def notices(self) -> list[str]:
        return []

    def redact(self, frame: Frame, board: Point | None = None) -> Frame:
        return frame


def _points(gesture: Gesture) -> tuple[Point, ...]:
    match gesture:
        case Tap(at) | Hover(at):
            return (at,)
        case Drag(points):
            return points
        case Key():
            return ()
