"""The pointer and the keys, and the one place where the picture's pixels become the desktop's units.

The portal's specification gives a place in the monitor's logical units. GNOME takes the picture's pixels instead, and
yet its portal may refuse a place beyond the logical size. So the unit is measured, and a place that would be refused is
reached by a relative move.
"""

import contextlib
import math

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Point
from autoplay.core.messages import msg
from autoplay.devices.wayland import Refused, keys
from autoplay.devices.wayland.monitor import Monitor, Place

_MAIN_BUTTON = 272  # BTN_LEFT; a left-handed setting swaps only the buttons of real mice
_PROBES = (0.45, 0.9), (0.4, 0.88)  # shares of the monitor; two, since the pointer may lie at one already
_PROBE_STEP = 40.0  # logical units
_TRIES = 3
_EXACT = 2  # pixels


def _pixel(x: float, y: float) -> Place:
    return math.floor(x), math.floor(y)


class Hand:
    """Except for `measure` and `has_arrived`, call it while the guard is steady."""

    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor
        self._session = monitor.session
        height, width = monitor.picture().shape[:2]
        self._size = monitor.session.size or (width, height)
        self._scale = width / self._size[0]  # pixels to a logical unit
        self._unit = self._scale  # and to a unit of an absolute move
        self._at: Point | None = None  # where it was sent, while nobody else can have moved it
        self._is_held = False
        self._keys: list[int] = []

    @property
    def is_busy(self) -> bool:
        return self._is_held or bool(self._keys)

    def _probe(self, share: Point) -> float | None:
        """The unit in which the desktop took a place."""
        x, y = share[0] * self._size[0], share[1] * self._size[1]
        units = {_pixel(x * unit, y * unit): unit for unit in (1, self._scale)}
        with self._monitor.guard.steady():
            for place in units:
                self._monitor.expect_pointer(place)
            self._session.move_to(x, y)
        seen = self._monitor.shows_pointer_at(list(units), _EXACT)
        return units[seen] if seen else None

    def _steps_truly(self) -> bool:
        """It also shows that the stream tells of the pointer in pixels."""
        x, y, _ = self._monitor.pointer()
        place = _pixel(x + _PROBE_STEP * self._scale, y)
        with self._monitor.guard.steady():
            self._monitor.expect_pointer(place)
            self._session.move_by(_PROBE_STEP, 0.0)
        return self._monitor.shows_pointer_at([place], _EXACT) is not None

    def measure(self) -> None:
        """Move without clicking, and see where the pointer goes."""
        for _ in range(_TRIES):
            self._monitor.wait_for_hand()
            unit, again = map(self._probe, _PROBES)
            if unit and unit == again and (unit == self._scale or self._steps_truly()):
                self._unit = unit
                return
        raise DesktopError(
            msg(
                "the pointer does not go where it is sent; leave the mouse alone and try again, "
                "or set the monitor's scale to 100%"
            )
        )

    def forget_place(self) -> None:
        self._at = None

    def _jump(self, x: float, y: float) -> None:
        self._monitor.expect_pointer(_pixel(x, y))
        self._session.move_to(x / self._unit, y / self._unit)
        self._at = x, y

    def move(self, place: Place) -> None:
        x, y = place[0] + 0.5, place[1] + 0.5
        right, bottom = (self._unit * side - 0.5 for side in self._size)
        if x <= right and y <= bottom:
            self._jump(x, y)
            return
        if self._at is None:
            self._jump(min(x, right), min(y, bottom))
        assert self._at
        self._monitor.expect_pointer(place)
        self._session.move_by((x - self._at[0]) / self._scale, (y - self._at[1]) / self._scale)
        self._at = x, y

    def has_arrived(self, place: Place) -> bool:
        return self._monitor.shows_pointer_at([place], _EXACT) is not None

    def press(self) -> None:
        self._is_held = True
        self._session.button(_MAIN_BUTTON, is_down=True)

    def turn_wheel(self, notches: int) -> None:
        self._session.turn_wheel(notches)

    def press_keys(self, chord: str) -> None:
        for keysym in keys.keysyms(chord):
            self._keys.append(keysym)
            self._session.key(keysym, is_down=True)

    def release(self) -> None:
        """Let go of the button and of every key. When a session ends, the desktop does that itself."""
        while self._keys:
            with contextlib.suppress(Refused):
                self._session.key(self._keys.pop(), is_down=False)
        if self._is_held:
            self._is_held = False
            with contextlib.suppress(Refused):
                self._session.button(_MAIN_BUTTON, is_down=False)
