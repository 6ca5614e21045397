"""Spending the time: a constructed answer first, then beams for a shorter one, and a proof where one is in reach."""

import functools
import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from autoplay.core.messages import msg
from autoplay.puzzles.effort import Progress
from autoplay.puzzles.sliding.solve.compiled import bands, whole
from autoplay.puzzles.sliding.solve.compiled.deepen import Prover
from autoplay.puzzles.sliding.solve.compiled.patterns import Patterns, patterns
from autoplay.puzzles.sliding.solve.compiled.whole import Budget, Found
from autoplay.puzzles.sliding.solve.compiled.workers import WORKERS, side_by_side
from autoplay.puzzles.sliding.solve.construct import construct, finish
from autoplay.puzzles.sliding.solve.guides import BAND, Guide, band_guides, guides
from autoplay.puzzles.sliding.solve.problem import Problem, Result, Route, join

_MOST_WHOLE = 110  # cells; a larger board is searched band by band
_USUAL_RATE = 5e6  # boards a second in a wide beam; a narrow one spends its time in Python
_BAND_RATE = 3e6
_BAND_DETOUR = 1.9  # a large board's solution, over its tiles' distance
_WORTH_A_CORE = 150  # boards; narrower beams would only take turns at Python's lock
_PILOT_WORK = 15_000  # boards: about a millisecond or two

Steering = Callable[[Problem, Patterns, Guide, Budget, threading.Event], Found]


@dataclass(frozen=True)
class Client:
    """Whoever waits for the answer."""

    cancel: threading.Event
    progress: Progress = lambda what, share: None
    improved: Callable[[Route], None] = lambda route: None


class Search:
    def __init__(self, problem: Problem, seconds: float, optimal: bool, client: Client) -> None:
        self._began = time.perf_counter()
        self._problem = problem
        self._seconds = seconds
        self._optimal = optimal
        self._client = client
        self._tables = patterns(problem.layout)
        self._prover = Prover(problem, self._tables, client.cancel)
        constructing = time.perf_counter()
        self._best = construct(problem)
        # What is kept back pays for tracing, finishing and checking a long route.
        kept_back = 0.015 * seconds + (time.perf_counter() - constructing) / 2 + 2.5e-6 * len(self._best)
        self._end = self._began + seconds - kept_back
        self._proved = False

    @property
    def _cost(self) -> int:
        return self._problem.cost(self._best)

    def _offer(self, route: Route) -> None:
        if self._problem.better(self._best, route) is route:
            self._best = route
            self._client.improved(route)

    def _prove(self, deadline: float) -> bool:
        def progress(bound: int) -> None:
            if self._optimal and time.perf_counter() - self._began > 0.3:
                if self._problem.clicks:
                    what = msg("proving: at least {bound} clicks, and {known} found", bound=bound, known=known)
                else:
                    what = msg("proving: at least {bound} moves, and {known} found", bound=bound, known=known)
                self._client.progress(what, None)

        known = self._cost
        shortest = self._prover.prove(known, deadline, progress)
        self._best = shortest or self._best
        self._proved = bool(shortest) or self._prover.bound >= known
        return self._proved

    def _beams(self, steer: Steering, problem: Problem, chosen: Sequence[Guide], budget: Budget) -> list[Found]:
        """One on each core, each with its own guide."""
        stop = threading.Event()
        jobs = [
            functools.partial(steer, problem, self._tables, guide, budget._replace(worker=worker), stop)
            for worker, guide in enumerate(chosen)
        ]
        return side_by_side(jobs, self._client.cancel, stop.set, math.inf)

    def _widen(self, turn: int, width: int, deadline: float, expected: int) -> float:
        """Returns the boards that one beam keeps in a second."""
        problem = self._problem
        choice = guides(problem.layout, problem.clicks)
        chosen = [choice[(turn * WORKERS + worker) % len(choice)] for worker in range(WORKERS)]
        ends = self._beams(whole.search, problem, chosen, Budget(width, self._cost, deadline, expected))
        for found in ends:
            self._offer(found.route if found.solved else finish(problem, found.route))
        return min(found.rate for found in ends)

    def _search_whole(self) -> None:
        problem, seconds, end = self._problem, self._seconds, self._end
        cells = problem.layout.cells
        guess = min(self._cost, round(problem.distance * (1.1 if problem.clicks else 1.6)) + 4)
        rate = 1.5e6
        if guess * 40 < 0.25 * rate * seconds:  # a narrow beam tells how long a solution is, and how fast beams go
            rate = self._widen(0, max(40, _PILOT_WORK // guess), self._began + 0.3 * seconds, 0)
            guess = min(self._cost, round(1.15 * guess) + 10 if cells < 64 else guess)
        in_reach = not problem.clicks and (cells <= 16 or self._cost < 60)
        if self._prove(min(end, time.perf_counter() + seconds * (0.7 if in_reach else 0.01))):
            return
        for turn in range(len(guides(problem.layout, problem.clicks))):
            left = end - time.perf_counter()
            if left < (0.3 * seconds if turn else 0):
                break
            rate = self._widen(turn, max(8, int(max(rate, _USUAL_RATE) * left / guess)), end, round(0.97 * guess))
            guess = self._cost
        if in_reach:
            self._prove(end)

    def _best_band(self, problem: Problem) -> Found:
        detour = _BAND_DETOUR / (2 if problem.clicks else 1)
        expected = round(detour * problem.distance) + 200
        width = max(8, int(_BAND_RATE * (self._end - time.perf_counter()) / expected))
        chosen = band_guides(problem.layout)[: WORKERS if width > _WORTH_A_CORE else 1]
        ends = self._beams(bands.search, problem, chosen, Budget(width, 2 * expected, self._end, expected))

        def outlook(found: Found) -> tuple[bool, float]:
            return not found.solved, problem.cost(found.route) + detour * problem.after(found.route).distance

        return min(ends, key=outlook)

    def _search_by_bands(self) -> None:
        rest = self._problem
        cells = np.arange(rest.layout.cells)  # where each of the rest's cells is on the whole board
        route = [rest.start]
        while rest.layout.cells > _MOST_WHOLE and rest.distance and time.perf_counter() < self._end:
            turned = rest.turned_upright()
            rest, cells = rest.seen_as(turned), cells[turned.ravel()]
            found = self._best_band(rest)
            route = join(route, cells[found.route].tolist())
            rest = rest.after(found.route)
            if found.solved:
                below = rest.layout.grid[BAND:]
                rest, cells = rest.seen_as(below), cells[below.ravel()]
        left = self._end - time.perf_counter()
        if left > 0 and rest.distance:
            ending = Search(rest, left, False, Client(self._client.cancel)).run().route
        else:
            ending = construct(rest)
        self._offer(join(route, cells[ending].tolist()))

    def run(self) -> Result:
        self._client.improved(self._best)
        if self._problem.layout.cells <= _MOST_WHOLE:
            self._search_whole()
        elif not self._prove(time.perf_counter() + 0.02 * self._seconds):
            self._search_by_bands()
        if not self._proved:
            self._prove(math.inf if self._optimal else 0)
        return Result(self._best, self._proved)
