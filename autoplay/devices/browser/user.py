"""Telling the user's presses in a page from our own, which the page sees alike."""

import math
import time
from collections import deque
from typing import NamedTuple

from autoplay.core.geometry import Frame, Point
from autoplay.devices import HOVER_REACH, UserClick
from autoplay.devices.browser.tab import View

_ARRIVED = 1.0  # seconds after which input of ours that was not seen never will be: it went to an inner frame
_SPACING = 0.1  # between the frames kept


class _Seen(NamedTuple):
    time: float
    frame: Frame
    view: View


class Doings(NamedTuple):
    clicks: list[UserClick]
    pressed_escape: bool


class User:
    def __init__(self) -> None:
        self._our_presses = 0  # that no view has reported yet
        self._our_escapes = 0
        self._sent_at = -math.inf
        self._recent: deque[_Seen] = deque(maxlen=12)
        self._last: _Seen | None = None

    def note_ours(self, presses: int, escapes: int) -> None:
        self._our_presses += presses
        self._our_escapes += escapes
        self._sent_at = time.monotonic()

    def _click(self, at: Point, before: _Seen) -> UserClick:
        away = [
            seen.frame
            for seen in self._recent
            if seen.frame.shape == before.frame.shape
            and (seen.view.pointer is None or math.dist(seen.view.pointer, at) > HOVER_REACH)
        ]
        scale = before.frame.shape[1] / before.view.width
        return UserClick((scale * at[0], scale * at[1]), before.frame, (away or [before.frame])[-1], before.view.title)

    def see(self, view: View, frame: Frame) -> Doings:
        """Returns what the user has done since the last view."""
        now = time.monotonic()
        clicks = [self._click(at, self._last) for at in view.presses[self._our_presses :]] if self._last else []
        doings = Doings(clicks, view.escapes > self._our_escapes)
        may_be_late = now - self._sent_at < _ARRIVED
        self._our_presses = max(0, self._our_presses - len(view.presses)) if may_be_late else 0
        self._our_escapes = max(0, self._our_escapes - view.escapes) if may_be_late else 0
        self._last = _Seen(now, frame, view)
        if not self._recent or now - self._recent[-1].time > _SPACING:
            self._recent.append(self._last)
        return doings
