"""Keeping a description of the screen up to date, in the background."""

import functools
from concurrent.futures import Future
from dataclasses import dataclass

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.game import Game
from autoplay.player.navigation import buttons, screens
from autoplay.player.navigation.facts import Screen
from autoplay.profiles import Button
from autoplay.vision import compare, faces
from autoplay.vision.layout import Layout
from autoplay.vision.stillness import Stillness

# Seconds.
_AT_REST = 0.04  # frames are grabbed faster than a game paints them, so two alike prove nothing
_AT_REST_IF_SLIGHT = 0.2  # a dialog may be about to come, and would have to wait its turn
_RESTLESS, _RESTLESS_IF_SLIGHT = 0.4, 1.6  # after which a screen that will not keep still is read as it is
_AGAIN = 0.5  # between readings of a screen that has hardly changed: a cross may have come
_SLIGHT = 0.1  # share of the frame
_TWINKLE = 0.001  # the same
_MASCOT = 0.15  # share of its shorter side
_MARGIN = 40  # pixels around what has changed


@dataclass(frozen=True)
class Survey:
    screen: Screen
    frame: Frame
    is_whole: bool  # or only of what has changed since play
    is_a_glance: bool  # that is, not whole though much has changed
    puzzle: Box | None
    read_at: float

    def fits(self, frame: Frame) -> bool:
        """Give or take a clock, or one small picture that moves clear of the buttons."""
        if compare.changed_share(self.frame, frame) <= _TWINKLE:
            return True
        moving = compare.changed_box(self.frame, frame)
        is_small = max(moving[2:]) < _MASCOT * min(frame.shape[:2])
        labels = (button.box.grown(button.box.height) for button in self.screen.buttons)
        return is_small and not any(label.overlap(moving).area for label in labels)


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
        self._was_slight = False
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
        if fault := job.layout.exception():
            self._game.say_once(msg("buttons cannot be read: {fault}", fault=fault))
        layout = Layout() if fault else job.layout.result()
        screen = screens.describe(layout, job.page, self._page_before, puzzle)
        is_a_glance = not job.is_whole and not self._is_slight(job.frame)
        self.latest = Survey(screen, job.frame, job.is_whole, is_a_glance, puzzle, self._game.now())
        self._job = None

    def _has_news(self, frame: Frame, wants_the_whole: bool, puzzle: Box | None) -> bool:
        latest = self.latest
        if latest is None or latest.is_a_glance:
            return True
        if (wants_the_whole and not latest.is_whole) or (puzzle and not latest.puzzle):
            return True
        is_due = self._game.now() - latest.read_at > _AGAIN
        return compare.changed_share(latest.frame, frame) > 0 if is_due else not latest.fits(frame)

    def _look(self, frame: Frame, puzzle: Box | None) -> Stillness:
        self._stillness = self._stillness or Stillness(self._game.now, frame)
        self._stillness.see(frame)
        self._collect(puzzle)
        return self._stillness

    def _is_slight(self, frame: Frame) -> bool:
        return self._before is not None and compare.changed_share(self._before, frame) < _SLIGHT

    def sees_a_backdrop(self, frame: Frame) -> bool:
        return self._before is not None and compare.is_mostly_darker(self._before, frame)

    def see(self, frame: Frame, wants_the_whole: bool, puzzle: Box | None) -> None:
        """`puzzle` is the place of something small that was read as one."""
        stillness = self._look(frame, puzzle)
        if self._job or not self._has_news(frame, wants_the_whole, puzzle):
            return
        is_slight = not wants_the_whole and self._is_slight(frame)
        if self._was_slight and not is_slight:  # a dialog is on its way in
            stillness.note_read()
        self._was_slight = is_slight
        is_at_rest = stillness.seconds >= (_AT_REST_IF_SLIGHT if is_slight else _AT_REST)
        if is_at_rest or self._game.now() - stillness.read_at > (_RESTLESS_IF_SLIGHT if is_slight else _RESTLESS):
            stillness.note_read()
            self._start(frame, is_whole=not is_slight)
            self._collect(puzzle)

    def _has_a_dialog(self, frame: Frame) -> bool:
        edges = faces.gradient(self._game.page(frame))
        return faces.dialog(edges, faces.find(edges)) is not None

    def glance(self, frame: Frame, button: Button | None) -> None:
        """Read only what has come up with the end of the level, as soon as it or this button can be made out."""
        earlier = self.latest
        stillness = self._look(frame, None)
        if self._job or self.latest is not earlier or (earlier and earlier.fits(frame)):
            return
        has_come = button is not None and buttons.is_about_there(button, frame)
        is_slight = self._is_slight(frame)
        is_at_rest = stillness.seconds > _AT_REST_IF_SLIGHT
        may_be_ready = has_come or is_at_rest or button is None
        if may_be_ready and self.sees_a_backdrop(frame) and self._has_a_dialog(frame):
            self._start(frame, is_whole=True)
        elif has_come if is_slight else is_at_rest:
            self._start(frame, is_whole=False)
        self._collect(None)

    def forget(self) -> None:
        """Something was pressed, so all that was seen may be out of date."""
        if self._job:
            self._job.layout.cancel()
        self._job = self.latest = self._stillness = None
