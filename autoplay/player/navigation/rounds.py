"""Noticing that a game's levels have come round again."""

import re
from dataclasses import dataclass

import cv2

from autoplay.core.geometry import Array, Box, Frame
from autoplay.player.game import Game
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Puzzle, Reading
from autoplay.vision import compare
from autoplay.vision.text import counters

_REMEMBERED = 100  # levels, beside the first


@dataclass(frozen=True)
class _Met:
    number: int  # in this run
    puzzle: Puzzle
    entry: int | None  # in the game's list
    page: Array  # around the board, as a JPEG


class Rounds:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._met: list[_Met] = []

    def _level_numbers(self, packed: Array) -> set[int]:
        page = cv2.imdecode(packed, cv2.IMREAD_COLOR)
        assert page is not None
        lines = self._game.wait_for(self._game.words.submit(page, [Box.of(page)])) or []
        texts = counters.with_labels(lines)
        shares = (re.fullmatch(r"(\d+)\s*/\s*\d+", text) for text in texts)  # as in "8 / 10"
        return counters.levels(texts) or {int(share[1]) for share in shares if share}

    def _is_the_same_level(self, one: _Met, other: _Met) -> bool:
        """Two levels may have one puzzle. The game's own count then tells them apart."""
        if one.puzzle.kind != other.puzzle.kind or not registry.KINDS[one.puzzle.kind].is_same(
            one.puzzle, other.puzzle
        ):
            return False
        if one.page.tobytes() == other.page.tobytes():
            return one.entry == other.entry or other.entry is None
        numbers, other_numbers = self._level_numbers(one.page), self._level_numbers(other.page)
        if numbers or other_numbers:
            return numbers == other_numbers
        return one.entry == other.entry or other.entry is None

    def note(self, number: int, reading: Reading, frame: Frame, entry: int | None) -> int | None:
        """Returns the number that this level had before, if it has been played. `entry` is the one just pressed."""
        page = cv2.imencode(".jpg", compare.blanked(frame, reading.box), [cv2.IMWRITE_JPEG_QUALITY, 70])[1]
        met = _Met(number, reading.puzzle, entry, page)
        earlier = next((old.number for old in self._met if self._is_the_same_level(old, met)), None)
        self._met.append(met)
        del self._met[1:-_REMEMBERED]
        return earlier
