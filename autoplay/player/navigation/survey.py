"""Keeping a description of the screen up to date, in the background."""

import functools
from concurrent.futures import Future
from dataclasses import dataclass

from autoplay.core.geometry import Box, Frame
from autoplay.player.game import Game
from autoplay.player.navigation import screens
from autoplay.player.navigation.screens import Screen
from autoplay.vision import compare
from autoplay.vision.layout import Layout
from autoplay.vision.stillness import Stillness

# Seconds.
_AT_REST = 0.04  # frames are grabbed faster than a game paints them, so two alike prove nothing
_AT_REST_IF_SLIGHT = 0.2  # a dialog may be about to come, and would have to wait its turn
_RESTLESS, _RESTLESS_IF_SLIGHT = 0.6, 1.6  # after which a screen that will not keep still is read as it is
_SLIGHT = 0.1  # share of the frame
_TWINKLE = 0.002  # the same: a clock, or a blinking hint
_MARGIN = 40  # pixels around what has changed


@dataclass(frozen=True)
class Survey:
    screen: Screen
    frame: Frame
    is_whole: bool  # or only of what has changed since play
    puzzle: Box | None

    def fits(self, frame: Frame) -> bool:
        return compare.changed_share(self.frame, frame) <= _TWINKLE


@dataclass(frozen=True)
class _Job:
    layout: Future[Layout]
    frame: Frame
    page: Frame
    is_whole: bool


class Surveyor:
    """`before` is the last frame of play, if a level has been played."""

    def __init__(self, game: Game, before: Frame | None) -> None:
        self._game = game
        self._before = before
        self._stillness: Stillness | None = None
        self._job: _Job | None = None
        self.latest: Survey | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    @property
    def still_seconds(self) -> float:
        return self._stillness.seconds if self._stillness else 0

    @functools.cached_property
    def _page_before(self) -> Frame | None:
        return None if self._before is None else self._game.page(self._before)

    def _start(self, frame: Frame, is_whole: bool) -> None:
        page = self._game.page(frame)
        part = Box.of(frame)
        if not is_whole and self._page_before is not None:
            changes = compare.changed_boxes(self._page_before, page)
            part = functools.reduce(Box.joined, changes).grown(_MARGIN).overlap(part) if changes else Box(0, 0, 0, 0)
        self._job = _Job(self._game.words.survey(page, Box(*part.rounded())), frame, page, is_whole)

    def _collect(self, puzzle: Box | None) -> None:
        job = self._job
        if job is None or not job.layout.done():
            return
        layout = Layout() if job.layout.exception() else job.layout.result()  # the verdict tells of that fault
        self.latest = Survey(screens.describe(layout, job.page, self._page_before, puzzle), job.frame, job.is_whole, puzzle)
        self._job = None

    def see(self, frame: Frame, wants_the_whole: bool, puzzle: Box | None) -> None:
        """`puzzle` is the place of something small that was read as one."""
        stillness = self._stillness = self._stillness or Stillness(self._game.now, frame)
        stillness.see(frame)
        self._collect(puzzle)
        latest = self.latest
        is_known = latest and latest.fits(frame) and latest.is_whole >= wants_the_whole and bool(latest.puzzle) >= bool(puzzle)
        if self._job or is_known:
            return
        is_slight = not wants_the_whole and self._before is not None and self._is_slight(self._before, frame)
        is_at_rest = stillness.seconds >= (_AT_REST_IF_SLIGHT if is_slight else _AT_REST)
        if is_at_rest or self._game.now() - stillness.read_at > (_RESTLESS_IF_SLIGHT if is_slight else _RESTLESS):
            stillness.note_read()
            self._start(frame, is_whole=not is_slight)
            self._collect(puzzle)

    @staticmethod
    def _is_slight(before: Frame, frame: Frame) -> bool:
        return compare.changed_share(before, frame) < _SLIGHT

    def forget(self) -> None:
        """Something was pressed, so all that was seen may be out of date."""
        if self._job:
            self._job.layout.cancel()
        self._job = self.latest = self._stillness = None
