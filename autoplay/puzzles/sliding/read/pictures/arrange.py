"""The best whole arrangements of a board's pieces.

A piece is named by the cell where it lies now, and the blank is a piece too, with no seams. Scores are in nats.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import lap
import numpy as np

from autoplay.core.geometry import Array

_BEAM = 500  # part-made arrangements kept at each cell
_KEPT = 40  # whole ones
_FORBIDDEN = -1e4
_OWN_EDGE = -2.0  # the least for a line of seams: one edge of the picture's own, such as a horizon, breaks them all
_UNSOLVABLE = -6.0  # a few games deal such boards, so parity only settles what the seams leave open


class Arrangement(NamedTuple):
    pieces: tuple[int, ...]  # for each cell, the piece that belongs there
    blank: int  # which piece that is
    score: float


@dataclass(frozen=True)
class Evidence:
    beside: Array  # (n, n): for piece j right of piece i
    below: Array  # (n, n): for piece j under piece i
    home: Array  # (n, n): for piece i in cell j
    cols: int

    @property
    def rows(self) -> int:
        return len(self.home) // self.cols

    def with_blank(self, blank: int, homes: Array) -> Evidence:
        """`homes` is the evidence for this piece's being the blank, and at home in each cell."""
        beside, below, home = self.beside.copy(), self.below.copy(), self.home.copy()
        for seams in (beside, below):
            seams[blank] = 0
            seams[:, blank] = 0
        home[blank] = homes
        return Evidence(beside, below, home, self.cols)

    def turned(self) -> Evidence:
        """With the board upside down, so that a search starts from its last cell."""
        return Evidence(self.beside.T, self.below.T, self.home[:, ::-1], self.cols)

    def lines(self, orders: Array) -> Array:
        """(k, n) arrangements -> (k, lines): the score of each whole line of seams, upright or level."""
        boards = orders.reshape(len(orders), -1, self.cols)
        across = self.beside[boards[:, :, :-1], boards[:, :, 1:]]
        down = self.below[boards[:, :-1], boards[:, 1:]]
        return np.hstack([across.sum(axis=1), down.sum(axis=2)])

    def scores(self, orders: Array) -> Array:
        lines = np.maximum(self.lines(orders), _OWN_EDGE)
        return lines.sum(axis=1) + self.home[orders, np.arange(orders.shape[1])].sum(axis=1)


def _regrets(scores: Array) -> tuple[Array, float]:
    """What each pair costs against the best one-to-one matching, and that matching's score.

    The regrets of any whole matching add up to its shortfall, and none is below 0. So a part-made arrangement that has
    used up the best seams does not pass for better than one that has saved them.
    """
    cost, picks, _ = lap.lapjv(-scores)
    losses = scores[np.arange(len(scores)), picks][:, None] - scores
    # Prices for the columns under which no row gains by taking another's pick: shortest paths, from either end.
    swaps = losses[np.argsort(picks)]
    lowest, highest = np.zeros(len(scores)), np.zeros(len(scores))
    for _ in range(len(scores)):
        lowest = (lowest[:, None] + swaps).min(axis=0)
        highest = (highest[None] - swaps).max(axis=1)
    prices = (lowest + highest) / 2
    return losses + prices[picks][:, None] - prices[None], -float(cost)


def _seam_regrets(seams: Array, lines: int) -> tuple[Array, float]:
    """The same, where each of the board's lines begins and ends at its border, which is the last row and column."""
    count = len(seams)
    scores = np.pad(seams, (0, lines))
    scores[count:, count:] = _FORBIDDEN
    scores[np.arange(count), np.arange(count)] = _FORBIDDEN
    regrets, best = _regrets(scores)
    return regrets[: count + 1, : count + 1].astype(np.float32), best


def ceiling(evidence: Evidence) -> float:
    """No arrangement scores more."""
    seams = _seam_regrets(evidence.beside, evidence.rows)[1] + _seam_regrets(evidence.below, evidence.cols)[1]
    return seams + _regrets(evidence.home)[1]


def _beam_search(evidence: Evidence) -> Array:
    """(k, n): fills the cells row by row, keeping the beginnings with the least regret."""
    count, cols = len(evidence.home), evidence.cols
    beside = _seam_regrets(evidence.beside, evidence.rows)[0]
    below = _seam_regrets(evidence.below, cols)[0]
    home = _regrets(evidence.home)[0].astype(np.float32)
    border = count
    orders = np.zeros((1, 0), int)
    regret = np.zeros(1, np.float32)
    taken = np.zeros((1, count), np.float32)
    for cell in range(count):
        own = home[:, cell].copy()
        if (cell + 1) % cols == 0:
            own += beside[:count, border]
        if cell + cols >= count:
            own += below[:count, border]
        left = orders[:, -1] if cell % cols else border
        above = orders[:, -cols] if cell >= cols else border
        options = (regret[:, None] + own + beside[left, :count] + below[above, :count] + taken).ravel()
        width = min(_BEAM, len(orders) * (count - cell))
        kept = np.argpartition(options, width - 1)[:width]
        parents, pieces = np.divmod(kept, count)
        orders = np.column_stack([orders[parents], pieces])
        regret = options[kept]
        taken = taken[parents]
        taken[np.arange(width), pieces] = np.inf
    return orders


def _variations(order: Array, cols: int) -> Array:
    """The near rivals that a beam may have dropped early: two pieces swapped, or the whole picture rolled round."""
    first, second = np.array(list(combinations(range(len(order)), 2))).T
    swapped = np.tile(order, (len(first), 1))
    swapped[np.arange(len(first)), first] = order[second]
    swapped[np.arange(len(first)), second] = order[first]
    board = order.reshape(-1, cols)
    rolled = [np.roll(board, shift, axis=(0, 1)).ravel() for shift in np.ndindex(board.shape)]
    return np.vstack([swapped, rolled])


def _can_be_reached(orders: Array, blank: int, cols: int) -> Array:
    """By sliding, from where the pieces lie now. As `rules.obstacle`, for many goals at once."""
    inversions = np.triu(orders[:, :, None] > orders[:, None, :]).sum(axis=(1, 2))
    row, col = np.divmod((orders == blank).argmax(axis=1), cols)
    return (inversions + row + col + blank // cols + blank % cols) % 2 == 0


def best(evidence: Evidence, blank: int) -> list[Arrangement]:
    """Best first."""

    def ranked(orders: Array) -> tuple[Array, Array]:
        orders = np.array(list(dict.fromkeys(map(tuple, orders.tolist()))))
        scores = evidence.scores(orders) + _UNSOLVABLE * ~_can_be_reached(orders, blank, evidence.cols)
        ranks = np.argsort(-scores, kind="stable")[:_KEPT]
        return orders[ranks], scores[ranks]

    orders, scores = ranked(np.vstack([_beam_search(evidence), _beam_search(evidence.turned())[:, ::-1]]))
    varied = -np.inf
    while scores[0] > varied:
        varied = scores[0]
        orders, scores = ranked(np.vstack([orders, _variations(orders[0], evidence.cols)]))
    return [Arrangement(tuple(order), blank, score) for order, score in zip(orders.tolist(), scores, strict=True)]
