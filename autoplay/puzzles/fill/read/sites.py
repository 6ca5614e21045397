"""The surveyor: a network that says, at each site of a lattice, whether a cell or a wall is there."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.fill.read.lattices import Edges
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid

SURVEYOR = Path(__file__).with_name("surveyor.onnx")
SIDE = 8  # pixels to a site
SPAN = 20  # sites along a side of what it is trained on; it does worse when shown less
# Its outputs, as log-odds: the centre of a cell to visit; that of any place on the board, obstacles too; a wall.
OPEN, LAID, WALL = range(3)
PLANES = 7
_FEWEST_CELLS = 3
_MOST_LOOKS = 3
_PHASES = (0, 0), (0, 1), (1, 0), (1, 1)


class Survey(NamedTuple):
    """Each array is (rows, cols) of log-odds. The grid has a ring of places that are not on the board."""

    grid: Grid
    open: Array
    laid: Array
    wall_right: Array
    wall_below: Array

    @property
    def strength(self) -> float:
        """The log-odds of its plainest places. At a pitch or a place that is a little off, none is plain."""
        return float(np.sort(np.maximum(self.open, self.laid), axis=None)[-_FEWEST_CELLS:].mean())


def picture(frame: Frame, edges: Edges, sites: Grid) -> Array:
    """(h, w, 4): the colours and the edges."""
    on_edges = sites._replace(box=Box(*(value / edges.zoom for value in sites.box)))
    return np.dstack([sites.picture(frame, SIDE), on_edges.picture(edges.either, SIDE)])


def planes(seen: Array) -> Array:
    """(h, w, 4) -> (PLANES, h, w)."""
    colours = np.ascontiguousarray(seen[..., :3])
    as_seen = colours.transpose(2, 0, 1) / np.float32(128) - 1
    return np.concatenate([as_seen, network.local_contrast(colours), np.sqrt(seen[None, ..., 3] / np.float32(64))])


def _turned(stack: Array) -> Array:
    return np.ascontiguousarray(stack.transpose(0, 2, 1)[:, ::-1, ::-1])


def _score(frame: Frame, edges: Edges, sites: Grid, model: Path, is_turned: bool = False) -> Array:
    """(outputs, rows, cols). Turned over, the same picture gives other errors."""
    rows, cols = (max(SPAN, count + count % 2) for count in sites.shape)
    top, left = (rows - sites.rows) // 2, (cols - sites.cols) // 2
    seen = planes(picture(frame, edges, sites.part(-top, -left, rows, cols)))
    scores = network.run(model, (_turned(seen) if is_turned else seen)[None])[0]
    return (_turned(scores) if is_turned else scores)[:, top : top + sites.rows, left : left + sites.cols]


def _board(scores: Array) -> tuple[int, int, int, int] | None:
    """The sites at the centres of the board's first and last places: top, left, bottom and right."""
    top, left = max(_PHASES, key=lambda at: network.sigmoid(scores[OPEN, at[0] :: 2, at[1] :: 2]).sum())
    centres = scores[:, top::2, left::2]
    is_open = centres[OPEN] > 0
    if is_open.sum() < _FEWEST_CELLS:
        return None
    _, parts, stats, _ = cv2.connectedComponentsWithStats((is_open | (centres[LAID] > 0)).astype(np.uint8))
    x, y, width, height = stats[np.bincount(parts[is_open]).argmax(), :4].tolist()
    return top + 2 * y, left + 2 * x, top + 2 * (y + height - 1), left + 2 * (x + width - 1)


def survey(frame: Frame, edges: Edges, sites: Grid, model: Path = SURVEYOR) -> Survey | None:
    """None if no board lies there. The network looks again, with the board in the middle, until that stays as it is."""
    found = _board(_score(frame, edges, sites, model))
    for _ in range(_MOST_LOOKS):
        if found is None:
            return None
        top, left, bottom, right = found
        rows, cols = (bottom - top) // 2 + 3, (right - left) // 2 + 3
        sites = sites.part(top - 3, left - 3, 2 * rows + 2, 2 * cols + 2)
        scores = _score(frame, edges, sites, model)
        found = _board(scores)
        if found == (3, 3, 2 * rows - 3, 2 * cols - 3):
            break
    scores = (scores + _score(frame, edges, sites, model, is_turned=True)) / 2
    at_centres, between = slice(1, -1, 2), slice(2, None, 2)
    return Survey(
        Grid(sites.part(0.5, 0.5, 2 * rows, 2 * cols).box, rows, cols),
        scores[OPEN, at_centres, at_centres],
        scores[LAID, at_centres, at_centres],
        scores[WALL, at_centres, between],
        scores[WALL, between, at_centres],
    )
