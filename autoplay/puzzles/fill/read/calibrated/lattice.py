"""Where the taught cell repeats in a frame, at whatever size."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.puzzles.fill.rules import WAYS, Cell
from autoplay.vision.cell_grid import Grid

SIDE, RIM = 12, 2  # pixels across a cell when it is searched for, and of its surroundings
_ALIKE = 0.55  # correlation; low, as a cell's neighbours vary and are part of its picture
_SAME_COLOUR = 30  # levels of 255
_LEAST_CONTRAST = 3  # levels of 255
_OFF_THE_LATTICE = 0.15  # of a cell
_MOST_PEAKS = 1500
_ZOOMS = 1.1 ** np.arange(-14, 15)  # levels of one game may fit 4 or 15 cells into the same width
_SMALLEST_PITCH = 14  # pixels
_TRIES = 2
_RIVAL = 0.7  # of the best size's score


def _peaks(frame: Frame, pattern: Frame, pitch: Point) -> tuple[Array, Array]:
    """The centres, in cells of this pitch, of what looks like the pattern; and their correlations."""
    size = round(frame.shape[1] * SIDE / pitch[0]), round(frame.shape[0] * SIDE / pitch[1])
    is_flat = np.ptp(pattern, axis=(0, 1)).max() < _LEAST_CONTRAST  # it would match everywhere
    if is_flat or min(size) < SIDE:
        return np.zeros((0, 2)), np.zeros(0)
    small = cv2.resize(frame, size, interpolation=cv2.INTER_AREA)
    small = cv2.copyMakeBorder(small, RIM, RIM, RIM, RIM, cv2.BORDER_REPLICATE)
    subdued = small.clip(pattern.min(axis=(0, 1)), pattern.max(axis=(0, 1)))  # or walls would outweigh thin lines
    subdued, pattern = (cv2.GaussianBlur(picture, (3, 3), 0) for picture in (subdued, pattern))
    likeness = np.nan_to_num(cv2.matchTemplate(subdued, pattern, cv2.TM_CCOEFF_NORMED), posinf=0, neginf=0)
    rows, cols = np.nonzero((likeness > _ALIKE) & (likeness == cv2.dilate(likeness, np.ones((SIDE // 2 + 1,) * 2))))
    middle = RIM + SIDE // 2
    is_of_its_colour = np.abs(small[rows + middle, cols + middle] - pattern[middle, middle].astype(int)) < _SAME_COLOUR
    kept = np.flatnonzero(is_of_its_colour.all(axis=1))[:_MOST_PEAKS]
    rows, cols = rows[kept], cols[kept]
    around = np.pad(likeness, 1, mode="edge")
    here = likeness[rows, cols]
    before = np.stack([around[rows + 1, cols], around[rows, cols + 1]], axis=1)
    after = np.stack([around[rows + 1, cols + 2], around[rows + 2, cols + 1]], axis=1)
    finer = (after - before) / (2 * (2 * here[:, None] - before - after) + 1e-6)  # the top of a parabola
    in_frame = (np.stack([cols, rows], axis=1) + finer + SIDE / 2) * frame.shape[1::-1] / size
    return in_frame / pitch, here


def _largest_group(points: Array) -> dict[int, Cell]:
    """Of those that lie a cell apart, each one's row and column."""
    largest: dict[int, Cell] = {}
    is_free = np.ones(len(points), bool)
    for origin in range(len(points)):
        if not is_free[origin]:
            continue
        is_free[origin] = False
        group, queue = {origin: (0, 0)}, [origin]
        for one in queue:
            for down, across in (*WAYS.values(), (1, 1), (1, -1), (-1, 1), (-1, -1)):
                is_there = np.abs(points - points[one] - (across, down)).max(axis=1) < _OFF_THE_LATTICE
                for other in np.flatnonzero(is_there & is_free)[:1]:
                    is_free[other] = False
                    group[other] = group[one][0] + down, group[one][1] + across
                    queue.append(other)
        largest = max(largest, group, key=len)
    return largest


def _fitted(centres: Array, cells: Iterable[Cell], pitch: Point) -> Grid:
    """The least grid that holds these cells. Along a single row or column, the other pitch keeps its proportion."""
    places = np.array(list(cells))[:, ::-1]
    places -= places.min(axis=0)
    steps, offsets = places - places.mean(axis=0), (centres - centres.mean(axis=0)) / pitch
    # A long side tells the scale better than a short one, so both lean a little on their common scale.
    common = (steps * offsets).sum() / (steps**2).sum()
    true_pitch = ((steps * offsets).sum(axis=0) + common) / ((steps**2).sum(axis=0) + 1) * pitch
    corner = centres.mean(axis=0) - (places.mean(axis=0) + 0.5) * true_pitch
    cols, rows = counts = places.max(axis=0) + 1
    return Grid(Box(*corner.tolist(), *(counts * true_pitch).tolist()), int(rows), int(cols))


def best_at(frame: Frame, pattern: Frame, pitch: Point) -> tuple[float, Grid] | None:
    """The most cells of about this size that hang together, after a score of how many and how like they are."""
    points, likeness = _peaks(frame, pattern, pitch)
    if len(group := _largest_group(points)) < 2:
        return None
    members = list(group)
    return float((likeness[members] - _ALIKE).sum()), _fitted(points[members] * pitch, group.values(), pitch)


def grids(frame: Frame, pattern: Frame, pitch: Point) -> Iterator[Grid]:
    """Likely parts of the board: at the example's own size first, and then the best at any size."""
    if found := best_at(frame, pattern, pitch):
        yield found[1]
    pitches = [(zoom * pitch[0], zoom * pitch[1]) for zoom in _ZOOMS if zoom * min(pitch) >= _SMALLEST_PITCH]
    rough = [found for tried in pitches if (found := best_at(frame, pattern, tried))]
    for score, grid in sorted(rough, reverse=True)[:_TRIES]:
        if score < _RIVAL * max(rough)[0]:
            return
        yield (best_at(frame, pattern, grid.pitch) or (0, grid))[1]
