"""Reading numbers as a whole: each appears once, yet each cell must show its own."""

from dataclasses import dataclass

import lap
import numpy as np

from autoplay.core.geometry import Array

BLANK = -1  # the last column of the scores
SURE = np.log(0.9)
WEAK = np.log(0.25)  # a cell under this is read partly by elimination, which only a few may be
NO_EVIDENCE = np.log(0.002)  # under this the cell shows something else, or is covered
LEAST_MARGIN = 4.0  # log-odds against the next best whole reading: about 50 to 1


@dataclass(frozen=True)
class Verdict:
    cells: tuple[int | None, ...]
    confidence: float
    doubtful: tuple[int, ...]  # empty when the reading can be trusted
    fit: float  # the log-likelihood


def _best(scores: Array) -> tuple[Array, float]:
    cost, picks, _ = lap.lapjv(-scores)  # SciPy's takes half a second to import, which would fall in mid-level
    return picks, -float(cost)


def judge(scores: Array, labels: list[int]) -> Verdict:
    """The best way to give each cell one of these labels."""
    table = np.maximum(scores[:, labels], -25)
    count, picks = len(table), table.argmax(axis=1)
    if len(set(picks.tolist())) < count:
        picks = _best(table)[0]
    own = table[np.arange(count), picks]
    fit, margin = float(own.sum()), 25.0
    doubtful = set(np.flatnonzero(own < NO_EVIDENCE).tolist())
    if (own < WEAK).sum() > count // 6:
        doubtful.update(np.flatnonzero(own < WEAK).tolist())
    for cell in [] if doubtful else np.flatnonzero(own < SURE):
        without = table.copy()
        without[cell, picks[cell]] = -1e6
        other, other_fit = _best(without)
        margin = min(margin, fit - other_fit)
        if fit - other_fit < LEAST_MARGIN:
            doubtful.update(np.flatnonzero(other != picks).tolist())
    cells = tuple(None if labels[pick] == BLANK else labels[pick] for pick in picks)
    confidence = float(np.exp(own).mean() / (1 + np.exp(-margin)))
    return Verdict(cells, confidence, tuple(sorted(doubtful)), fit)
