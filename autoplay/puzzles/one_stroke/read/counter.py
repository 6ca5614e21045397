"""A game's counter of lines, such as "0/11". Words are slow to read, so it is asked only where looks leave doubt."""

import functools

from autoplay.core.geometry import Box, Frame
from autoplay.vision import word_process
from autoplay.vision.text import counters

_REACH = 0.6  # of the figure's longer side, within which its counter lies


class Counter:
    def __init__(self, frame: Frame, figure: Box) -> None:
        self._picture = figure.grown(_REACH * max(figure.width, figure.height)).overlap(Box.of(frame)).cut(frame)

    @functools.cached_property
    def _fractions(self) -> list[counters.Fraction]:
        return counters.fractions(word_process.read_now(self._picture))

    def shows(self, done: int, total: int) -> bool:
        return (done, total) in self._fractions

    def shows_more_than(self, done: int, total: int) -> bool:
        """As it would if some of the lines that were drawn had been twice lines."""
        is_higher = (done <= shown < whole and total < whole <= total + done for shown, whole in self._fractions)
        return not self.shows(done, total) and any(is_higher)
