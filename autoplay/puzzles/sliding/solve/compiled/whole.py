"""Steering one beam over a whole board, as wide as the time allows."""

import threading
import time
from typing import NamedTuple

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.solve.compiled import layers
from autoplay.puzzles.sliding.solve.compiled.beam import STRETCH, Beam
from autoplay.puzzles.sliding.solve.compiled.patterns import Patterns
from autoplay.puzzles.sliding.solve.compiled.workers import WORKERS
from autoplay.puzzles.sliding.solve.guides import UNIT, Guide
from autoplay.puzzles.sliding.solve.problem import Problem, Route

_ENDGAME = 15, 50  # moves from the goal, between which the beam narrows
_PARTING = 12  # the depth at which beams that share tables share out the boards
_STALL = 12  # layers with no better board


class Found(NamedTuple):
    route: Route
    solved: bool  # if not, the route leads to the most promising board
    rate: float  # boards kept per second


class Budget(NamedTuple):
    width: int
    limit: int  # layers, after which to give up
    deadline: float
    expected: int = 0  # layers. With this, the width adapts to finish by the deadline
    worker: int = 0  # which of the beams that run side by side


def _beacon(guide: Guide, board: Array, cols: int, stalled: int) -> Array:
    """A stalled blank has tidied all around it. Draw it to the worst tile, harder the longer it has stalled."""
    cells = np.flatnonzero(board < len(board))
    costs = guide.cost[board[cells], cells]
    row, col = np.divmod(np.arange(len(board)), cols)
    away = abs(row[cells] - row[board.argmax()]) + abs(col[cells] - col[board.argmax()])
    worst = cells[np.argmax(costs * np.minimum(away, 4))]
    strength = (UNIT + np.sqrt(costs.mean() * UNIT)) * min(4, 0.5 + stalled / 60)
    return (strength * (abs(row - row[worst]) + abs(col - col[worst]))).astype(np.int32)


def _shares(expected: int, clicks: bool) -> Array:
    """Of the width, for each depth. Near the goal the guide is nearly exact, so a narrow beam will do."""
    depths = np.arange(expected + 8 + expected // 25)  # the tail allows for a longer solution
    ahead = (expected - depths) * (1.6 if clicks else 1)
    rising = np.minimum(1, 0.4 + depths / 50)  # near the start there are few good boards to lose
    return rising * np.clip((ahead - _ENDGAME[0]) / (_ENDGAME[1] - _ENDGAME[0]), 0.07 if expected < 200 else 0.5, 1)


def search(problem: Problem, tables: Patterns, guide: Guide, budget: Budget, stop: threading.Event) -> Found:
    began = time.perf_counter()
    width, limit, deadline, expected, worker = budget
    stretch = 2 if 0 < expected < 150 else STRETCH
    beam = Beam(problem, tables, guide, 3 * width if expected else width, limit // stretch)
    shares = _shares(expected, problem.clicks)
    record, stalled = 1, 0
    beacon = None
    while beam.is_alive and beam.depth < limit and not stop.is_set() and (now := time.perf_counter()) < deadline:
        if expected and beam.work > 4 * width:
            affordable = beam.work / (now - began) * (deadline - now)
            ahead = shares[min(beam.depth, expected) :]
            width = int(affordable * ahead[0] / ahead.sum())
        best = int(np.argmin(beam.records[:, layers.SCORE]))
        score = int(beam.records[best, layers.SCORE])
        beam.cancel_drift(score)
        record, stalled = (score, 0) if score < record else (record, stalled + stretch)
        if stalled > _STALL and not guide.weight:
            if beacon is None or stalled % (5 * _STALL) < stretch:
                beacon = _beacon(guide, beam.board(best), problem.layout.cols, stalled)
            beam.pull += beacon
        else:
            beacon = None
        if beam.depth == _PARTING and expected > _ENDGAME[1] and guide.weight:
            beam.favour(worker, WORKERS)
        beam.advance(width, stretch)
    return Found(beam.route(), beam.is_solved, beam.work / (time.perf_counter() - began))
