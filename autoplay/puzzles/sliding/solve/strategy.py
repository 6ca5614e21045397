"""Spending the time: a constructed answer first, then beams for a shorter one, and a proof where one is in reach."""

import math
import threading
import time
from concurrent.futures import wait

import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.kind import Effort
from autoplay.puzzles.sliding.solve.beam import MOST_CELLS, Beam, Found
from autoplay.puzzles.sliding.solve.construct import construct, join
from autoplay.puzzles.sliding.solve.deepen import Prover
from autoplay.puzzles.sliding.solve.guides import guides
from autoplay.puzzles.sliding.solve.patterns import patterns
from autoplay.puzzles.sliding.solve.workers import WORKERS, pool

_ALWAYS_PROVED = 9  # cells
_USUAL_RATE = 5e6  # boards a second in a wide beam; a narrow one spends its time in Python
_PILOT_WORK = 15_000  # boards: about a millisecond or two
_compiled: set[bool] = set()


def prepare(blank: int, rows: int, cols: int, effort: Effort) -> None:
    """Compile by solving a tiny board, while another thread builds the tables."""
    clicks = effort.fewest == "clicks"
    if clicks not in _compiled:
        effort.progress("compiling the solver (slow only the first time)", None)
        tiny, board = patterns(2, 2, 3, effort.progress), np.array([0, 1, 3, 2])
        tables = pool().submit(patterns, rows, cols, blank, effort.progress)
        construct(board, 3, 2, 2)
        Beam(board, 3, 2, 2, tiny, clicks).search(guides(2, 2, 3, clicks)[0], 2, 4, math.inf, threading.Event())
        Prover(board, 3, 2, 2, tiny, clicks).prove(3, math.inf, lambda bound: None)
        tables.result()
        _compiled.add(clicks)
    patterns(rows, cols, blank, effort.progress)
    guides(rows, cols, blank, clicks)


class Search:
    def __init__(self, board: Array, blank: int, rows: int, cols: int, effort: Effort) -> None:
        self.began = time.perf_counter()
        self.board, self.blank, self.shape, self.effort = board, blank, (rows, cols), effort
        self.clicks = effort.fewest == "clicks"
        tables = patterns(rows, cols, blank, effort.progress)
        self.beam = Beam(board, blank, rows, cols, tables, self.clicks)
        self.prover = Prover(board, blank, rows, cols, tables, self.clicks)
        self.guides = guides(rows, cols, blank, self.clicks)
        self.best = construct(board, blank, rows, cols)
        self.proved = False

    def cost(self, route: list[int]) -> int:
        return int(np.count_nonzero(np.diff(route, 2))) + 1 if self.clicks else len(route) - 1

    def offer(self, found: Found) -> None:
        """A beam that ran out of time or ideas is finished by construction."""
        route = found.route
        if not found.solved:
            board = self.board.tolist()
            for here, there in zip(route, route[1:], strict=False):
                board[here], board[there] = board[there], board[here]
            route = join(route, construct(np.array(board), self.blank, *self.shape))
        self.best = min(self.best, route, key=lambda route: (self.cost(route), len(route)))

    def prove(self, deadline: float) -> bool:
        def progress(bound: int) -> None:
            if self.effort.optimal and time.perf_counter() - self.began > 0.3:
                what = f"proving: at least {bound} {self.effort.fewest}, and {known} found"
                self.effort.progress(what, None)

        known = self.cost(self.best)
        shortest = self.prover.prove(known, deadline, progress)
        self.best, self.proved = shortest or self.best, bool(shortest) or self.prover.bound >= known
        return self.proved

    def widen(self, turn: int, width: int, deadline: float, expected: int) -> float:
        """One beam on each core, each with its own taste. Returns the boards that one keeps in a second."""
        stop, limit = threading.Event(), self.cost(self.best)
        chosen = [self.guides[(turn * WORKERS + worker) % len(self.guides)] for worker in range(WORKERS)]
        jobs = [pool().submit(self.beam.search, guide, width, limit, deadline, stop, expected) for guide in chosen]
        try:
            while wait(jobs, timeout=0.05).not_done:  # short waits let Ctrl-C in
                pass
        finally:
            stop.set()
        for job in jobs:
            self.offer(job.result())
        return min(job.result().rate for job in jobs)

    def run(self) -> None:
        cells, seconds = len(self.board), self.effort.seconds
        if cells <= _ALWAYS_PROVED or cells > MOST_CELLS:
            self.prove(math.inf if cells <= _ALWAYS_PROVED or self.effort.optimal else self.began + 0.2 * seconds)
            return
        # What is kept back pays for tracing, finishing and checking a long route.
        end = self.began + 0.985 * seconds - 2.5e-6 * len(self.best)
        row, col = np.divmod(np.arange(cells), self.shape[1])
        steps = int((abs(row - row[self.board]) + abs(col - col[self.board])).sum())
        guess = min(self.cost(self.best), round(steps * (1.1 if self.clicks else 1.6)) + 4)
        rate = 1.5e6
        if guess * 40 < 0.25 * rate * seconds:  # a narrow beam tells how long a solution is, and how fast beams go
            rate = self.widen(0, max(40, _PILOT_WORK // guess), self.began + 0.3 * seconds, 0)
            guess = min(self.cost(self.best), round(1.15 * guess) + 10 if cells < 64 else guess)
        in_reach = not self.clicks and (cells <= 16 or self.cost(self.best) < 60)
        if self.prove(min(end, time.perf_counter() + seconds * (0.7 if in_reach else 0.01))):
            return
        for turn in range(len(self.guides)):
            left = end - time.perf_counter()
            if left < (0.3 * seconds if turn else 0):
                break
            rate = self.widen(turn, max(8, int(max(rate, _USUAL_RATE) * left / guess)), end, round(0.97 * guess))
            guess = self.cost(self.best)
        self.prove(math.inf if self.effort.optimal else end if in_reach else 0)
