"""What a browser's tab and a phone share: a game that is reached without the desktop's screen or pointer."""

import time
from abc import abstractmethod
from collections.abc import Iterator

from autoplay.core.errors import Blocked, Interference
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Gesture
from autoplay.core.messages import msg
from autoplay.devices import Abilities, Device, Finding, UserClick
from autoplay.devices.performer import Performer, places
from autoplay.devices.stop import Stop


class Remote(Performer, Device):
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
            raise Interference(
                msg("{x:.0f},{y:.0f} is outside the game's picture, which is {size}", x=point[0], y=point[1], size=size)
            )

    def _admit(self, gesture: Gesture) -> None:
        self._check()
        self._stop.check_input()
        if obstacle := self.obstacle(gesture):
            raise Blocked(obstacle)
        for point in places(gesture):
            self._check_inside(point)

    def user_clicks(self) -> list[UserClick]:
        return []

    def notices(self) -> list[str]:
        return []

    def redact(self, frame: Frame, board: Point | None = None) -> Frame:
        return frame
