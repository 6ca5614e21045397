"""A game's counter of lines, such as "0/11". Words are slow to read, so it is asked only where looks leave doubt."""

import functools
import re
import threading

from autoplay.core.geometry import Box, Frame
from autoplay.vision import words

_REACH = 0.6  # of the figure's longer side, within which its counter lies
_FRACTION = re.compile(r"(?<![\d:])(\d+)\s*/\s*(\d+)(?![\d:])")
_ONE_AT_A_TIME = threading.Lock()  # images are read side by side, and the OCR engine keeps state


class Counter:
    def __init__(self, frame: Frame, figure: Box) -> None:
        self._picture = figure.grown(_REACH * max(figure.width, figure.height)).overlap(Box.of(frame)).cut(frame)

    @functools.cached_property
    def _fractions(self) -> set[tuple[int, int]]:
        with _ONE_AT_A_TIME:
            lines = words.read(self._picture)
        return {(int(done), int(total)) for line in lines for done, total in _FRACTION.findall(line.text)}

    def shows(self, done: int, total: int) -> bool:
        return (done, total) in self._fractions

    def shows_more_than(self, done: int, total: int) -> bool:
        """As it would if some of the lines that were drawn had been twice lines."""
        is_higher = (done <= shown < whole and total < whole <= total + done for shown, whole in self._fractions)
        return not self.shows(done, total) and any(is_higher)
