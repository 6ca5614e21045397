"""The time and the memory that a search may take."""

import math
import time

from autoplay.core.messages import msg
from autoplay.puzzles.effort import Effort

MOST_MEGABYTES = 512
USUAL_CELLS = 20  # in a box this small, every search ends within seconds
_PATIENCE_IN_PLAY = 20.0  # seconds to a first answer in a larger box
_PER_HOP_IN_PLAY = 0.015  # seconds; a small part of what playing it takes, so a long answer is worth improving


class Spent(Exception):
    """Its text says which limit was met, and what to try."""


class Budget:
    def __init__(self, effort: Effort, cell_count: int) -> None:
        self._began = time.perf_counter()
        self._usual = math.inf if effort.optimal else effort.seconds
        self._per_hop = _PER_HOP_IN_PLAY if effort.is_urgent else 0
        self._seconds = self._usual
        if effort.is_urgent:  # a level with no answer is lost, which is worse than a late one
            self._seconds = math.inf if cell_count <= USUAL_CELLS else max(self._usual, _PATIENCE_IN_PLAY)

    def note_an_answer(self, hops: int) -> None:
        self._seconds = max(self._usual, self._per_hop * hops)

    def check(self, bytes_needed: int) -> None:
        if bytes_needed > MOST_MEGABYTES * 2**20:
            raise Spent(msg("the search outgrew its {megabytes} MB of memory", megabytes=MOST_MEGABYTES))
        if time.perf_counter() - self._began > self._seconds:
            raise Spent(
                msg(
                    "the search outgrew its {seconds:g} s; allow it more with --time, or use --optimal",
                    seconds=self._seconds,
                )
            )
