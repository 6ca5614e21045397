"""Reading the words that come on screen after a given frame, in the background."""

from collections import deque
from concurrent import futures
from dataclasses import dataclass

from autoplay.geometry import Box, Frame
from autoplay.player import phrases
from autoplay.player.game import Game
from autoplay.player.phrases import Announcement, Meaning
from autoplay.vision.compare import SPARKLE, changed_boxes, changed_share
from autoplay.vision.word_process import Unreadable
from autoplay.vision.words import Words

_RESTLESS = 0.4  # seconds after which a screen that will not keep still is read as it is
_MOST_WAITING = 3  # frames
_LONGEST_READ = 60.0  # seconds


@dataclass
class _Job:
    boxes: list[Box]
    words: futures.Future[list[Words]]
    earlier: futures.Future[list[Words]] | None = None  # the same parts of the first frame


def _texts(words: futures.Future[list[Words]]) -> list[str]:
    return [line.text for line in words.result()]


class Messages:
    def __init__(self, game: Game, before: Frame) -> None:
        self._game = game
        self._before = before
        self._previous = before
        self._sampled = before
        self._sampled_at = game.now()
        self._jobs: deque[_Job] = deque()
        self.announcement: Announcement | None = None  # the weightiest so far
        self.lines: list[Words] = []  # in what had changed, when last read
        self.fault: str | None = None  # why words cannot be read

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def see(self, frame: Frame) -> None:
        """Take in the words that have been read, and start on this frame if it is still and has changed."""
        is_still = changed_share(self._previous, frame) <= SPARKLE
        is_overdue = not self._jobs and self._game.now() - self._sampled_at > _RESTLESS
        self._previous = frame
        if (is_still and len(self._jobs) < _MOST_WAITING) or is_overdue:
            self._sample(frame)
        self._collect()

    def finish(self, frame: Frame) -> None:
        """Read this frame too, and wait until all is read."""
        self._sample(frame)
        deadline = self._game.now() + _LONGEST_READ
        while self._jobs and not self._is_decided:
            futures.wait([self._jobs[0].earlier or self._jobs[0].words], timeout=0.02)
            self._game.sleep(0)  # lets the user stop it
            self._collect()
            if self._game.now() > deadline:
                self.fault = "reading them takes too long"
                return

    def cancel(self) -> None:
        while self._jobs:
            self._jobs.pop().words.cancel()

    @property
    def _is_decided(self) -> bool:
        return self.announcement is not None and self.announcement.meaning in (Meaning.LOST, Meaning.WON)

    def _sample(self, frame: Frame) -> None:
        """Each part that differs from the first frame is read whole, unless it is as it was when last read."""
        if not changed_share(self._sampled, frame):
            return
        boxes = [box for box in changed_boxes(self._before, frame) if changed_share(self._sampled, frame, box)]
        self._sampled = frame
        self._sampled_at = self._game.now()
        if boxes:
            self._jobs.append(_Job(boxes, self._game.words.submit(frame, boxes)))

    def _collect(self) -> None:
        if notices := self._game.notices():
            self._hear(phrases.announcement(notices))
        while self._jobs and not self._is_decided and (self._jobs[0].earlier or self._jobs[0].words).done():
            try:
                self._take(self._jobs.popleft())
            except Unreadable as error:
                self.fault = str(error)

    def _take(self, job: _Job) -> None:
        self.lines = job.words.result()
        said = phrases.announcement(_texts(job.words), _texts(job.earlier) if job.earlier else ())
        if said and not job.earlier:  # old words change pixels too, when the page shifts or dims
            boxes = [box.overlap(Box.of(self._before)) for box in job.boxes]
            job.earlier = self._game.words.submit(self._before, [box for box in boxes if box.area])
            self._jobs.appendleft(job)
        else:
            self._hear(said)

    def _hear(self, said: Announcement | None) -> None:
        if said:
            weights = list(Meaning)
            heard = [said, self.announcement] if self.announcement else [said]
            self.announcement = min(heard, key=lambda one: weights.index(one.meaning))

    def quote(self, over: Box) -> str | None:
        """What was announced, or else the largest line of words that lies over this place."""
        if self.announcement:
            return repr(self.announcement.text)
        lines = [line for line in self.lines if over.holds(line.box.centre) and any(map(str.isalpha, line.text))]
        return repr(max(lines, key=lambda line: line.box.height).text) if lines else None
