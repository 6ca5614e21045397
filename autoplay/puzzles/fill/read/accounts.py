"""The ways to account for a board: a meaning for each look, and a yes or no for each wall."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.fill.read.looks import Look, Meaning
from autoplay.puzzles.fill.read.sites import Survey
from autoplay.puzzles.fill.rules import Cell, Wall

_SURVEYOR_WEIGHT = 0.6  # it sees only a few cells around, and its errors are not independent of the interpreter's
_MOST_ODDS = 7.0  # no network is believed beyond this
_WALL_SLOPE, _WALL_SHIFT = 1.7, 0.5  # training favours walls, and the mean of two views is surer than its size says
_DISPUTED = 3.0  # log-odds of a hole, beyond which the interpreter alone cannot make it a cell
_OUT_OF_REACH = 99.0


@dataclass(frozen=True)
class Account:
    cost: float
    meanings: dict[Cell, Meaning]
    walls: frozenset[Wall]
    meant: Sequence[tuple[Look, Meaning]]

    def cells(self, *meanings: Meaning) -> list[Cell]:
        return sorted(cell for cell, meaning in self.meanings.items() if meaning in meanings)


def _look_costs(survey: Survey, look: Look, scores: Array) -> Array:
    """For each meaning."""
    is_open = np.mean([np.clip(survey.open[cell], -_MOST_ODDS, _MOST_ODDS) for cell in look.cells])
    costs = -scores
    costs[Meaning.HOLE] += _SURVEYOR_WEIGHT * is_open
    if is_open < -_DISPUTED:
        costs[Meaning.HOLE] = min(costs[Meaning.HOLE], costs.min() + 1)
    costs -= costs.min()
    if len(look.cells) > 1:
        costs[[Meaning.START, Meaning.END]] = _OUT_OF_REACH
    return costs


def _wall_odds(survey: Survey) -> dict[Wall, float]:
    """Between places that may both be cells."""
    may_be_open = survey.open > -_MOST_ODDS / 2
    found = {}
    for scores, (down, across) in ((survey.wall_right, (0, 1)), (survey.wall_below, (1, 0))):
        odds = _WALL_SLOPE * (scores - _WALL_SHIFT)
        both = may_be_open & np.roll(may_be_open, (-down, -across), axis=(0, 1))
        for row, col in np.argwhere(both & (odds > -_MOST_ODDS / 2)).tolist():
            found[(row, col), (row + down, col + across)] = float(odds[row, col])
    return found


def _cheapest_picks(costs: Sequence[Array]) -> Iterator[tuple[float, list[int]]]:
    """Every way to pick one of each list's options, the cheapest first."""
    orders = [np.argsort(each).tolist() for each in costs]
    queue = [(float(sum(each.min() for each in costs)), 0, (0,) * len(costs))]
    while queue:
        cost, last_changed, ranks = heapq.heappop(queue)
        yield cost, [order[rank] for order, rank in zip(orders, ranks, strict=True)]
        for index in range(last_changed, len(costs)):  # so that each way is reached only once
            order, rank = orders[index], ranks[index]
            if rank + 1 < len(order):
                more = float(costs[index][order[rank + 1]] - costs[index][order[rank]])
                heapq.heappush(queue, (cost + more, index, (*ranks[:index], rank + 1, *ranks[index + 1 :])))


def cheapest_first(survey: Survey, looks: Sequence[Look], scores: Array) -> Iterator[Account]:
    walls = _wall_odds(survey)
    costs = [_look_costs(survey, look, each) for look, each in zip(looks, scores, strict=True)]
    costs += [np.maximum(0, [odds, -odds]) for odds in walls.values()]
    for cost, picks in _cheapest_picks(costs):
        meant = [(look, Meaning(pick)) for look, pick in zip(looks, picks, strict=False)]
        meanings = {cell: meaning for look, meaning in meant for cell in look.cells}
        standing = frozenset(wall for wall, pick in zip(walls, picks[len(looks) :], strict=True) if pick)
        yield Account(cost, meanings, standing, meant)
