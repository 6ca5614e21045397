"""The one place where a gesture becomes presses, moves and rests. A device supplies only those."""

from abc import ABC, abstractmethod

from autoplay.core.geometry import Point
from autoplay.core.gestures import Drag, Gesture, Hover, Key, Scroll, Tap
from autoplay.devices import Clock

_SWIPE = 0.5, 0.35, 0.1, -0.2, -0.45, -0.5, -0.5  # shares of the distance, around the middle
_SWIPE_REST = 0.05  # seconds


def places(gesture: Gesture) -> tuple[Point, ...]:
    match gesture:
        case Tap(at) | Hover(at) | Scroll(at):
            return (at,)
        case Drag(points):
            return points
        case Key():
            return ()


class Performer(Clock, ABC):
    # Whether a press or a move returns only once the game has had it. The time that takes then counts as rest.
    _waits_for_game = True

    @property
    @abstractmethod
    def _is_holding(self) -> bool:
        """Whether the button, the finger or a key is down."""

    @abstractmethod
    def _move(self, to: Point) -> None: ...

    @abstractmethod
    def _press(self, at: Point, on_dialog: bool) -> None:
        """Move there, and press."""

    @abstractmethod
    def _press_key(self, key: Key) -> None: ...

    @abstractmethod
    def _release(self) -> None:
        """Let go of whatever is down. It is called on every way out."""

    def _admit(self, gesture: Gesture) -> None:
        """Raises if the gesture must not be begun."""

    def _send_whole(self, drag: Drag) -> bool:
        """For a device that has one command for a press, its way and its release. Returns whether it was used."""
        return False

    def perform(self, gesture: Gesture) -> None:
        keeps_holding = False
        try:
            if not isinstance(gesture, Drag):
                self._release()
            self._admit(gesture)
            match gesture:
                case Hover(at):
                    self._move(at)
                case Tap():
                    self._tap(gesture)
                case Scroll():
                    self._scroll(gesture)
                case Key():
                    self._type(gesture)
                case Drag():
                    self._drag(gesture)
                    keeps_holding = not gesture.lift
        finally:
            if not keeps_holding:
                self._release()

    def _scroll(self, scroll: Scroll) -> None:
        """As a finger does it: resting at the end, so that the page does not fly on."""
        x, y = scroll.at
        self._drag(Drag(tuple((x, y + share * scroll.distance) for share in _SWIPE), _SWIPE_REST))

    def _tap(self, tap: Tap) -> None:
        if not self._send_whole(Drag((tap.at,), tap.hold)):
            self._press(tap.at, tap.on_dialog)
            self.sleep(tap.hold)

    def _type(self, key: Key) -> None:
        self._press_key(key)
        if self._is_holding:  # a phone's key comes up by itself
            self.sleep(key.hold)

    def _drag(self, drag: Drag) -> None:
        if not self._is_holding:
            if self._send_whole(drag):
                return
            self._move(drag.points[0])  # games that poll must see the pointer arrive before the press
            if not self._waits_for_game:
                self.sleep(drag.rest)
        for point in drag.points:
            began = self.now()
            if self._is_holding:
                self._move(point)
            else:
                self._press(point, on_dialog=False)
            rested = self.now() - began if self._waits_for_game else 0
            self.sleep(max(0, drag.rest - rested))
