"""Reading a screen's labels in the background, whenever it has come to rest on something new."""

from concurrent.futures import Future

from autoplay.geometry import Box, Frame
from autoplay.player.game import Game
from autoplay.vision.compare import SPARKLE, changed_boxes, changed_share
from autoplay.vision.word_process import Unreadable
from autoplay.vision.words import Words

_STILL = 0.1  # seconds
_DIALOG = 0.01  # share of the frame
_RESTLESS = 0.7  # after which a screen that will not keep still is read as it is


class LabelSearch:
    def __init__(self, game: Game, before: Frame) -> None:
        self._game = game
        self._before = before
        self._previous = before
        self._changed_at = self._read_at = game.now()
        self._job: Future[list[Words]] | None = None
        self._was_whole = False
        self._has_been_read = False
        self.frame = before  # that was read last, or is being read
        self.lines: list[Words] = []

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def is_ahead(self, frame: Frame) -> bool:
        """Whether something has come up whose first reading is still to be had."""
        return not self._has_been_read and (self.is_busy or changed_share(self.frame, frame) > _DIALOG)

    def _start(self, frame: Frame, whole: bool) -> None:
        boxes = [Box.of(frame)] if whole else changed_boxes(self._before, frame)
        self._job = self._game.words.submit(frame, boxes, thorough=True)
        self._was_whole = whole
        self.frame = frame
        self.lines = []

    def see(self, frame: Frame, whole: bool) -> bool:
        """Returns True when `lines` has just been read: in what changed since play, or in the `whole` frame."""
        now = self._game.now()
        if changed_share(self._previous, frame) > SPARKLE:
            self._changed_at = now
        self._previous = frame
        if self._job is None:
            is_due = now - self._changed_at > _STILL or now - self._read_at > _RESTLESS
            if is_due and changed_share(self.frame, frame) > SPARKLE:
                self._start(frame, whole=False)
            elif whole and not self._was_whole:
                self._start(frame, whole=True)
        if self._job is None or not self._job.done():
            return False
        try:
            self.lines = self._job.result()
        except Unreadable:  # the verdict reports it
            self.lines = []
        self._job = None
        self._read_at = now
        self._has_been_read |= changed_share(self._before, self.frame) > _DIALOG
        return True

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
