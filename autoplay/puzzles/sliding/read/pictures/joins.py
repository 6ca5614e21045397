"""How well the pieces of one arrangement are joined."""

import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.read.pictures.arrange import Arrangement, Evidence


def _neighbours(board: Array) -> tuple[Array, Array, Array]:
    """For each seam: its direction (0 across, 1 down), the piece before it, and the piece after it."""
    first = np.concatenate([board[:, :-1].ravel(), board[:-1].ravel()])
    second = np.concatenate([board[:, 1:].ravel(), board[1:].ravel()])
    return (np.arange(len(first)) >= board[:, 1:].size).astype(int), first, second


def _best_rivals(table: Array) -> Array:
    """(2, n, n): for each seam, the best other one that either of its two sides could make."""
    rivals = []
    for axis in (1, 2):
        second, first = np.split(np.sort(table, axis=axis).take([-2, -1], axis=axis), 2, axis=axis)
        rivals.append(np.where(table == first, second, first))
    return np.maximum(*rivals)


class Joins:
    """Scores are in nats. The blank's seams count only in `at_the_blank`."""

    def __init__(self, evidence: Evidence, arrangement: Arrangement) -> None:
        count, blank = len(arrangement.pieces), arrangement.blank
        table = np.stack([evidence.beside, evidence.below])
        is_between_pieces = np.broadcast_to(~np.eye(count, dtype=bool), table.shape).copy()
        is_between_pieces[:, blank] = False
        is_between_pieces[:, :, blank] = False
        is_made = np.zeros(table.shape, bool)
        is_made[_neighbours(np.reshape(arrangement.pieces, (-1, evidence.cols)))] = True
        lies_so = np.zeros(table.shape, bool)
        lies_so[_neighbours(np.arange(count).reshape(-1, evidence.cols))] = True

        self.scores = table[is_made & is_between_pieces]
        self.at_the_blank = table[is_made & ~is_between_pieces]
        self.gain = float(self.scores.sum() - table[lies_so & is_between_pieces].sum())  # over the pieces as they lie
        rivals = _best_rivals(np.where(is_between_pieces, table, -np.inf))
        self.mutual = float((table >= rivals)[is_made & is_between_pieces].mean())  # the share that have no better
        # Any two patches of a page go on into each other, so a seam mends only what no other could.
        leads = np.maximum(0, table - np.maximum(0, rivals))
        new = np.where(is_made & is_between_pieces & ~lies_so, leads, 0).sum(axis=0)
        self.mended = new.sum(axis=0) + new.sum(axis=1)  # (pieces,): by the seams that were not there before
