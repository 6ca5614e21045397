"""Reading a board as a whole: each number appears once, yet each cell must show its own."""

from collections import Counter
from dataclasses import dataclass, replace

import lap
import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.rules import Cells

BLANK = -1  # the last column of the scores
SURE = np.log(0.9)
_LIKELY = np.log(0.75)
_WEAK = np.log(0.25)  # a cell under this is read partly by elimination, which only a few may be
_NO_EVIDENCE = np.log(0.002)  # under this the cell shows something else, or is covered
_LEAST_MARGIN = 4.0  # nats to the next best whole reading: about 50 to 1


@dataclass(frozen=True)
class Verdict:
    cells: Cells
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
    doubtful = set(np.flatnonzero(own < _NO_EVIDENCE).tolist())
    if (own < _WEAK).sum() > count // 6:
        doubtful.update(np.flatnonzero(own < _WEAK).tolist())
    for cell in [] if doubtful else np.flatnonzero(own < SURE):
        without = table.copy()
        without[cell, picks[cell]] = -1e6
        other, other_fit = _best(without)
        margin = min(margin, fit - other_fit)
        if fit - other_fit < _LEAST_MARGIN:
            doubtful.update(np.flatnonzero(other != picks).tolist())
    cells = tuple(None if labels[pick] == BLANK else labels[pick] for pick in picks)
    confidence = float(np.exp(own).mean() / (1 + np.exp(-margin)))
    return Verdict(cells, confidence, tuple(sorted(doubtful)), fit)


def _firsts(scores: Array) -> list[int]:
    return [BLANK if pick == scores.shape[1] - 1 else pick for pick in scores.argmax(axis=1).tolist()]


def judge_any(scores: Array) -> Verdict:
    """The same, over the ways in which games number their tiles."""
    count, firsts = len(scores), _firsts(scores)
    if len(set(firsts)) == count and set(firsts) <= {BLANK, *range(1, count + 1)} and scores.max(axis=1).min() > SURE:
        plain = BLANK in firsts and (count not in firsts or 1 not in firsts or scores.max(axis=1).min() > -0.01)
        if plain:  # includes a blank that belongs in the middle
            return judge(scores, firsts)
    usual, *others = (judge(scores, [BLANK, *range(first, first + count - 1)]) for first in (1, 0, 2))
    other = max(others, key=lambda verdict: verdict.fit)
    # Numbering from 0 or 2 is rare, and one misread cell apart from the usual: it must be plain to see.
    if other.fit > usual.fit + _LEAST_MARGIN + 1:
        telling = [cell for cell in range(count) if other.cells[cell] != usual.cells[cell]]
        unsure = {
            cell
            for cell in telling
            if scores[cell, BLANK if other.cells[cell] is None else other.cells[cell]] < _LIKELY
        }
        return replace(other, doubtful=tuple(sorted(unsure | set(other.doubtful))))
    if other.fit > usual.fit and not usual.doubtful:
        differ = tuple(cell for cell in range(count) if usual.cells[cell] != other.cells[cell])
        return Verdict(usual.cells, usual.confidence, differ, usual.fit)
    return usual


def shaky(scores: Array, cells: Cells) -> tuple[int, ...]:
    """The cells that, on their own, don't look like what the whole board makes of them."""
    return tuple(cell for cell, tile in enumerate(cells) if scores[cell, BLANK if tile is None else tile] < _WEAK)


def complaint(scores: Array) -> str | None:
    """What plainly makes this grid something other than a sliding puzzle."""
    sure = Counter(first for first, top in zip(_firsts(scores), scores.max(axis=1), strict=True) if top > SURE)
    if sure[BLANK] > 1:
        return f"{sure[BLANK]} cells are empty"
    for number, times in sure.most_common(1):
        if times > 1:
            return f"{number} appears {times} times"
    return "no cell is empty" if scores[:, BLANK].max() < _NO_EVIDENCE else None
