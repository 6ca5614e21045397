"""Which of the ways of numbering its tiles a board has, or why it has none."""

from collections import Counter
from dataclasses import replace

import numpy as np

from autoplay.core.geometry import Array
from autoplay.core.messages import msg
from autoplay.puzzles.sliding.rules import Cells
from autoplay.vision.digits.once_each import BLANK, LEAST_MARGIN, NO_EVIDENCE, SURE, WEAK, Verdict, judge

_LIKELY = np.log(0.75)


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
    if other.fit > usual.fit + LEAST_MARGIN + 1:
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
    return tuple(cell for cell, tile in enumerate(cells) if scores[cell, BLANK if tile is None else tile] < WEAK)


def complaint(scores: Array) -> str | None:
    """What plainly makes this grid something other than a sliding puzzle."""
    sure = Counter(first for first, top in zip(_firsts(scores), scores.max(axis=1), strict=True) if top > SURE)
    if sure[BLANK] > 1:
        return msg("{count} cells are empty", count=sure[BLANK])
    for number, times in sure.most_common(1):
        if times > 1:
            return msg("{number} appears {times} times", number=number, times=times)
    return msg("no cell is empty") if scores[:, BLANK].max() < NO_EVIDENCE else None
