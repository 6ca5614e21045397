"""Steering a beam to put a large board's top rows right, which leaves a smaller board.

A beam over all of it would lose its way: it tidies wherever the blank is, and leaves single tiles far from home.
"""

import threading
import time

import numpy as np

from autoplay.puzzles.sliding.solve.compiled import layers
from autoplay.puzzles.sliding.solve.compiled.beam import STRETCH, Beam
from autoplay.puzzles.sliding.solve.compiled.patterns import Patterns
from autoplay.puzzles.sliding.solve.compiled.whole import Budget, Found
from autoplay.puzzles.sliding.solve.guides import BAND, UNIT, Guide
from autoplay.puzzles.sliding.solve.problem import Problem, steps_between

# These were tuned on random boards.
_BEACON = 0.8 * UNIT  # for each step between the blank and the tile that it is to fetch
_NEAR = 7  # steps from the blank at which a tile is half as well worth fetching
_STALL = 6  # layers with no progress, for each of which the beacon grows by its first strength
_NARROWEST = 24


def search(problem: Problem, tables: Patterns, guide: Guide, budget: Budget, stop: threading.Event) -> Found:
    """It is `solved` when the band is. The budget is for all of the board."""
    began = time.perf_counter()
    width, limit, deadline, expected, _ = budget
    rows, cols, _ = problem.layout
    band = BAND * cols  # both its cells and its tiles are those below this
    steps = steps_between(rows, cols)
    beam = Beam(problem, tables, guide, 3 * width, limit // STRETCH)
    record, stalled = np.inf, 0
    winner = None
    while beam.is_alive and beam.depth < limit and not stop.is_set() and (now := time.perf_counter()) < deadline:
        records = beam.records
        if len(finished := np.flatnonzero(records[:, layers.FRONT] >= band)):
            winner = int(finished[np.argmin(records[finished, layers.SCORE])])
            break
        if beam.work > 20 * width:
            affordable = beam.work / (now - began) * (deadline - now)
            width = int(affordable / max(expected - beam.depth, expected / 3))
        best = int(np.argmin(records[:, layers.SCORE] + beam.pull[records[:, layers.BLANK]]))
        board = beam.board(best)
        cells = np.flatnonzero(board < band)
        costs = guide.cost[board[cells], cells]
        left = costs.sum()
        record, stalled = (left, 0) if left < record else (record, stalled + STRETCH)
        wanted = cells[np.argmax(costs / (_NEAR + steps[records[best, layers.BLANK], cells]))]
        beam.cancel_drift(records[best, layers.SCORE])
        beam.pull += round(_BEACON * (1 + stalled / _STALL)) * steps[wanted]
        beam.advance(max(_NARROWEST, width))
    is_done = winner is not None or beam.is_solved
    return Found(beam.route(winner), is_done, beam.work / (time.perf_counter() - began))
