"""Iterative deepening (IDA*): the search that proves a solution shortest."""

import functools
import threading
import time
from collections.abc import Callable

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.solve.compiled.kernels import kernel
from autoplay.puzzles.sliding.solve.compiled.patterns import Patterns, indices
from autoplay.puzzles.sliding.solve.compiled.workers import WORKERS, side_by_side
from autoplay.puzzles.sliding.solve.problem import Problem, Route, neighbours

_SPLIT_DEPTH = 9  # about a thousand subtrees, so dealing them out in turn balances the workers


@kernel
def _probe(
    board: Array, index: Array, route: Array, bound: int, worker: int, workers: int, stop: Array,
    beside: Array, table: Array, group: Array, share: Array,
) -> int:  # fmt: skip
    """Look for a solution of at most `bound` moves; return its length, or -1."""
    tried, left = np.zeros(bound + 2, np.int64), np.zeros((bound + 2, 2), np.int64)
    for slot in range(len(index)):
        left[0, 2 * slot // len(index)] += table[index[slot]]
    depth = subtrees = 0
    while not stop[0]:
        here, way = np.uint32(route[depth]), tried[depth]
        if way == 4:
            if depth == 0:
                return -1
            depth -= 1
            back = np.uint32(route[depth])
            tile = board[here] = board[back]
            index[np.uint32(group[0, tile])] += share[0, tile, here] - share[0, tile, back]
            index[np.uint32(group[1, tile])] += share[1, tile, here] - share[1, tile, back]
            continue
        tried[depth] += 1
        if beside[here, way] < 0 or (depth and beside[here, way] == route[depth - 1]):
            continue
        to = np.uint32(beside[here, way])
        tile = board[to]
        first, second = np.uint32(group[0, tile]), np.uint32(group[1, tile])
        one = np.uint32(index[first] + share[0, tile, here] - share[0, tile, to])
        two = np.uint32(index[second] + share[1, tile, here] - share[1, tile, to])
        plain = left[depth, 0] + table[one] - table[np.uint32(index[first])]
        mirrored = left[depth, 1] + table[two] - table[np.uint32(index[second])]
        if depth + 1 + max(plain, mirrored) > bound:
            continue
        route[depth + 1] = to
        if plain == 0:
            return depth + 1
        if depth == _SPLIT_DEPTH:
            subtrees += 1
            if subtrees % workers != worker:
                continue
        board[here], index[first], index[second] = tile, one, two
        depth += 1
        tried[depth], left[depth, 0], left[depth, 1] = 0, plain, mirrored
    return -1


@kernel
def _probe_clicks(
    board: Array, route: Array, bound: int, worker: int, workers: int, stop: Array, beside: Array, cols: int
) -> int:
    """The same, counting clicks. A click moves at most a side less one tiles, each one step along one axis."""
    rows = len(board) // cols
    state = np.zeros((len(route), 5), np.int64)  # ways tried, last way, clicks, vertical and horizontal distance
    for cell in range(len(board)):
        if cell != route[0]:
            state[0, 3] += abs(board[cell] // cols - cell // cols)
            state[0, 4] += abs(board[cell] % cols - cell % cols)
    state[0, 1] = 4
    depth = subtrees = 0
    while not stop[0]:
        here, way = route[depth], state[depth, 0]
        if way == 4:
            if depth == 0:
                return -1
            depth -= 1
            board[here] = board[route[depth]]
            continue
        state[depth, 0] += 1
        to = beside[here, way]
        if to < 0 or way ^ 1 == state[depth, 1]:
            continue
        tile, clicks = board[to], state[depth, 2] + (way != state[depth, 1])
        down = state[depth, 3] + abs(tile // cols - here // cols) - abs(tile // cols - to // cols)
        across = state[depth, 4] + abs(tile % cols - here % cols) - abs(tile % cols - to % cols)
        room = (to // cols, rows - 1 - to // cols, to % cols, cols - 1 - to % cols)[way]  # free with this click
        vertical = (max(0, down - room * (way < 2)) + rows - 2) // (rows - 1)
        horizontal = (max(0, across - room * (way > 1)) + cols - 2) // (cols - 1)
        if clicks + max(vertical + horizontal, 2 * max(vertical, horizontal) - 1) > bound:  # the axes alternate
            continue
        route[depth + 1] = to
        if down + across == 0:
            return depth + 1
        if depth == _SPLIT_DEPTH:
            subtrees += 1
            if subtrees % workers != worker:
                continue
        board[here] = tile
        depth += 1
        state[depth, 0], state[depth, 1], state[depth, 2], state[depth, 3], state[depth, 4] = (
            0,
            way,
            clicks,
            down,
            across,
        )
    return -1


class Prover:
    """Raises a lower bound until it meets a known solution or finds a better one."""

    def __init__(self, problem: Problem, tables: Patterns, cancel: threading.Event) -> None:
        self._problem = problem
        self._tables = tables
        self._cancel = cancel
        self._index = indices(tables, problem)
        # The tables have the parity of the true length, so bounds in moves rise by two.
        self.bound = 1 if problem.clicks else int(tables.table[self._index].reshape(2, -1).sum(axis=1).max())
        self._heavy = False

    def _part(self, worker: int, workers: int, stop: Array) -> Route | None:
        """An empty route if there is none within the bound, and None if it was stopped before it could tell."""
        problem = self._problem
        rows, cols, _ = problem.layout
        board = problem.board.astype(np.uint16)
        route = np.full(self.bound * (20 if problem.clicks else 1) + 2, problem.start, np.int32)
        common = route, self.bound, worker, workers, stop, neighbours(rows, cols)
        if problem.clicks:
            length = _probe_clicks(board, *common, cols)
        else:
            length = _probe(board, self._index.copy(), *common, *self._tables[:3])
        if length < 0:
            return None if stop[0] else []
        stop[0] = True
        return route[: length + 1].tolist()

    def prove(self, known: int, deadline: float, progress: Callable[[int], None]) -> Route | None:
        """A shortest route, if one costs less than `known`. If none does, `bound` ends at `known`."""
        while self.bound < known and (began := time.perf_counter()) < deadline:
            progress(self.bound)
            workers = WORKERS if self._heavy else 1
            stop = np.zeros(1, np.bool_)
            jobs = [functools.partial(self._part, worker, workers, stop) for worker in range(workers)]
            routes = side_by_side(jobs, self._cancel, functools.partial(stop.fill, True), deadline)
            if any(routes) or None in routes:
                return next(filter(None, routes), None)
            self._heavy = time.perf_counter() - began > 5e-4
            self.bound += 1 if self._problem.clicks else 2
        return None
