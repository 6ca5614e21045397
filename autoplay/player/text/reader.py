"""Reading the words that come on screen after a given frame, in the background."""

import difflib
import functools
from collections import deque
from collections.abc import Sequence
from concurrent import futures
from dataclasses import dataclass
from typing import NamedTuple

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.game import Game
from autoplay.vision import compare
from autoplay.vision.stillness import RESTLESS, Stillness
from autoplay.vision.text import counters, phrases
from autoplay.vision.text.phrases import Announcement
from autoplay.vision.word_process import Unreadable
from autoplay.vision.words import Words

_MOST_WAITING = 3  # frames
_AT_REST = 0.04  # seconds; frames are grabbed faster than a game paints them, so two alike prove nothing
_LONGEST_READ = 60.0  # seconds
_SAME_LABEL = 0.85  # of the letters; OCR may read one differently each time
_ENDINGS = ("won", "claimed", "lost")  # tables of phrases
_LIT_UP = 1.3  # times their old contrast, at which faint words count as new


def has_its_label(line: Words, others: Sequence[Words]) -> bool:
    """A near spelling is the same label only if it means the same: 'Solved!' is not the button 'Solve'."""
    letters, meaning = phrases.letters(line.text), phrases.found_in(line.text, *_ENDINGS)
    alike = [other for other in others if phrases.found_in(other.text, *_ENDINGS) == meaning]
    ratios = (difflib.SequenceMatcher(None, letters, phrases.letters(other.text)).ratio() for other in alike)
    return max(ratios, default=0) >= _SAME_LABEL


@dataclass(frozen=True)
class Text:
    """The words in those parts of a frame that have changed."""

    frame: Frame
    lines: Sequence[Words] = ()
    earlier: Sequence[Words] = ()  # in the same parts, before
    new: Sequence[Words] = ()  # the lines less old ones that have only moved, dimmed or counted on

    @functools.cached_property
    def announcement(self) -> Announcement | None:
        replaced = [line.text for line in self.earlier if not has_its_label(line, self.lines)]
        numbers = [line for line in self.lines if line not in self.new and not phrases.letters(line.text)]
        return phrases.announcement(counters.with_labels([*self.new, *numbers]), replaced)


class _Part(NamedTuple):
    frame: Frame
    lines: futures.Future[list[Words]]
    earlier: futures.Future[list[Words]]


class TextReader:
    """`before` is a frame of play, and `board` the board's place in it."""

    def __init__(self, game: Game, before: Frame, board: Box) -> None:
        self._game = game
        self.before = before
        self.board = board
        self._page = compare.blanked(before, board)
        self._stillness = Stillness(game.now, before)
        self._parts: dict[Box, _Part] = {}  # of the frame sampled last
        self._waiting: deque[tuple[Frame, list[_Part]]] = deque()
        self._standing: tuple[float, Frame] | None = None  # an unread frame, and for how long it has stood
        self._glimpse: tuple[float, Frame] | None = None  # of those that have gone, the one that stood longest
        self._is_new: dict[Words, bool] = {}
        self.latest = Text(before)
        self.announcement: Announcement | None = None  # the weightiest so far
        self.next_level: int | None = None  # the number that the level counter has gone up to
        self.fault: str | None = None  # why words cannot be read

    @property
    def is_busy(self) -> bool:
        return any(not part.earlier.done() or not part.lines.done() for part in self._parts.values())

    def see(self, frame: Frame, may_read: bool = True) -> None:
        """Take in the words that have been read, and start on this frame if it is worth it."""
        self._stillness.see(frame)
        self._keep_glimpse(frame)
        is_at_rest = self._stillness.seconds >= _AT_REST
        is_restless = self._game.now() - self._stillness.read_at > RESTLESS and not self._waiting
        has_room = is_at_rest and len(self._waiting) < _MOST_WAITING
        if may_read and (has_room or is_restless) and self._stillness.is_worth_reading():
            self._sample(frame)
        self._collect()

    def _keep_glimpse(self, frame: Frame) -> None:
        """Of a screen that changes before it has come to rest."""
        if self._stillness.is_still:
            self._standing = (self._stillness.seconds, frame) if self._stillness.is_worth_reading() else None
        elif self._standing and (self._glimpse is None or self._standing[0] > self._glimpse[0]):
            self._glimpse = self._standing

    def look_back(self, frame: Frame) -> None:
        """Start on the glimpse too, before this frame. It is worth the time only where words are the sole evidence."""
        if self._glimpse and not self.announcement:
            self._sample(self._glimpse[1])
            self._sample(frame)
        self._glimpse = self._standing = None

    def finish(self, frame: Frame) -> Text:
        """Read this frame too, and wait until all is read, or the game has had its last word."""
        self._stillness.see(frame)
        if self._stillness.has_news():
            self._sample(frame)
        deadline = self._game.now() + _LONGEST_READ
        self._collect()
        while self._waiting and not self.fault and not (self.announcement and self.announcement.is_final):
            futures.wait(self._jobs(), timeout=0.02)
            self._game.sleep(0)  # lets the user stop it
            self._collect()
            if self._game.now() > deadline:
                self.fault = msg("reading them takes too long")
        return self.latest

    def cancel(self) -> None:
        while self._waiting:
            for job in self._jobs():
                job.cancel()
            self._waiting.popleft()
        self._parts = {}

    def _jobs(self) -> list[futures.Future[list[Words]]]:
        return [job for part in self._waiting[0][1] for job in (part.lines, part.earlier)]

    def _part(self, frame: Frame, box: Box) -> _Part:
        """What has been read once is not read again."""
        known = self._parts.get(box)
        if known and not compare.changed_share(known.frame, frame, box):
            return known
        lines = self._game.words.submit(frame, [box])
        had_anything = box.cut(self._page).size and not compare.is_flat(box.cut(self._page))
        earlier = known.earlier if known else self._game.words.submit(self._page, [box] if had_anything else [])
        return _Part(frame, lines, earlier)

    def _sample(self, frame: Frame) -> None:
        self._stillness.note_read()
        self._parts = {box: self._part(frame, box) for box in compare.changed_boxes(self.before, frame)}
        self._waiting.append((frame, list(self._parts.values())))

    def _collect(self) -> None:
        if notices := self._game.notices():
            self._hear(phrases.announcement(notices))
        while self._waiting and all(job.done() for job in self._jobs()):
            try:
                self._take(*self._waiting.popleft())
            except Unreadable as error:
                self.fault = str(error)

    def _take(self, frame: Frame, parts: list[_Part]) -> None:
        lines = [line for part in parts for line in part.lines.result()]
        earlier = [line for part in parts for line in part.earlier.result()]
        for line in set(lines) - self._is_new.keys():
            is_another_label = bool(phrases.letters(line.text)) and not has_its_label(line, earlier)
            self._is_new[line] = is_another_label and has_come_up(line.box, frame, self.before)
        self.latest = Text(frame, lines, earlier, [line for line in lines if self._is_new[line]])
        self.next_level = self.next_level or counters.next_level(earlier, lines)
        self._hear(self.latest.announcement)

    def _hear(self, said: Announcement | None) -> None:
        if said and (self.announcement is None or said.meaning > self.announcement.meaning):
            self.announcement = said


def has_come_up(line: Box, frame: Frame, before: Frame) -> bool:
    """By its picture: old words change pixels too, when the page shifts or dims."""
    brightening = compare.brightening(before, frame, line)
    return brightening is None or brightening > _LIT_UP
