"""The one judge of whether a screen keeps still, and of when it is worth the time to read it."""

from collections.abc import Callable

from autoplay.core.geometry import Box, Frame
from autoplay.vision.compare import changed_share

_SPARKLE = 0.0005  # share of the pixels that may change in a picture that counts as still
RESTLESS = 0.4  # seconds after which a screen that will not keep still is read as it is


def is_same(one: Frame, other: Frame, box: Box | None = None) -> bool:
    return changed_share(one, other, box) <= _SPARKLE


class Stillness:
    """Give it each frame in turn. The first counts as read."""

    def __init__(self, now: Callable[[], float], frame: Frame) -> None:
        self._now = now
        self._latest = self.last_read = frame
        self._changed_at = self.read_at = now()
        self.is_still = False  # from the frame before to the latest

    @property
    def seconds(self) -> float:
        """For which it has kept still."""
        return self._now() - self._changed_at

    def see(self, frame: Frame, box: Box | None = None) -> None:
        self.is_still = is_same(self._latest, frame, box)
        if not self.is_still:
            self._changed_at = self._now()
        self._latest = frame

    def has_news(self) -> bool:
        """Whether anything at all has changed since the last reading."""
        return changed_share(self.last_read, self._latest) > 0

    def is_worth_reading(self, box: Box | None = None, restless: float = RESTLESS) -> bool:
        """Reading takes time, so none is spent on a frame in the middle of a change, unless they all are."""
        if self._now() - self.read_at > restless:
            return self.has_news()
        return self.is_still and not is_same(self.last_read, self._latest, box)

    def note_read(self, began: float | None = None) -> None:
        self.last_read = self._latest
        self.read_at = self._now() if began is None else began
