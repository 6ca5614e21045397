"""Whether a grid in play is still in plain view.

Play changes the cells around the path's head, and games recolour, fade in and animate the rest of the path. All that
leaves a cell's outline where it was. A cover or a scroll does not.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from autoplay.core.geometry import Array
from autoplay.puzzles.fill import tiles
from autoplay.puzzles.fill.rules import Cell
from autoplay.vision.compare import NOTICEABLE

_REPAINTED = 0.5  # share of a tile
_PLAIN_CHANGE = 2 * NOTICEABLE  # levels
_LEAST_OUTLINE = 0.04  # share of a tile
_OUTLINE_KEPT, _OUTLINE_ADDED = 0.5, 0.6  # shares of the old outline, and of the new
_SAME_CHANGE, _GROWTH = 0.6, 1.1  # a cosine, and a ratio
_BLUR = 0.06  # of a cell
_SHOWS_THROUGH = 0.9  # correlation
_LEAST_CONTRAST = 0.15  # of what it was


def _count(marks: Array) -> Array:
    return marks.sum(axis=(1, 2))


def are_repainted(now: Array, before: Array) -> Array:
    """(tiles, side, side, 3) -> (tiles,): whether most of each has plainly changed."""
    return (tiles.difference(now, before) > _PLAIN_CHANGE).mean(axis=(1, 2)) > _REPAINTED


def _are_replaced(now: Array, before: Array, is_on_path: Array) -> Array:
    """Whether each has lost its outline, or has been painted over with something of another shape."""
    new, old = tiles.edges(now), tiles.edges(before)
    new_outline, old_outline = new > NOTICEABLE, old > NOTICEABLE
    least = _LEAST_OUTLINE * new[0].size
    had_outline, has_outline = _count(old_outline) > least, _count(new_outline) > least
    is_lost = had_outline & (_count(old_outline & (new > NOTICEABLE / 2)) < _OUTLINE_KEPT * _count(old_outline))
    is_added = has_outline & (_count(new_outline & (old <= NOTICEABLE / 2)) > _OUTLINE_ADDED * _count(new_outline))
    return is_lost | (are_repainted(now, before) & (is_added | ~(had_outline | is_on_path)))


def _are_fading_in(now: Array, last: Array, fresh: Array) -> Array:
    """Whether each has gone further in the way that it had begun to change."""
    change, begun = ((later - fresh).reshape(len(now), -1).astype(np.float32) for later in (now, last))
    size, size_begun = np.linalg.norm(change, axis=1), np.linalg.norm(begun, axis=1)
    return ((change * begun).sum(axis=1) > _SAME_CHANGE * size * size_begun) & (size > _GROWTH * size_begun)


def count_foreign(now: Array, last: Array, fresh: Array, is_on_path: Array) -> int:
    """How many of these tiles are neither as they were last seen, nor as they were dealt."""
    has_changed = tiles.difference(now, last).max(axis=(1, 2), initial=0) > NOTICEABLE
    if not has_changed.any():
        return 0
    now, last, fresh, is_on_path = (values[has_changed] for values in (now, last, fresh, is_on_path))
    are_replaced = _are_replaced(now, last, is_on_path) & _are_replaced(now, fresh, np.zeros_like(is_on_path))
    return int((are_replaced & ~(is_on_path & _are_fading_in(now, last, fresh))).sum())


def blurred(tiles_of_grid: Array) -> Array:
    """(rows, cols, side, side, 3): by more than a backdrop blurs them."""
    rows, cols, side = tiles_of_grid.shape[:3]
    picture = tiles_of_grid.swapaxes(1, 2).reshape(rows * side, cols * side, 3).astype(np.float32)
    return cv2.GaussianBlur(picture, (0, 0), _BLUR * side).reshape(rows, side, cols, side, 3).swapaxes(1, 2)


def without_backdrop(now: Array, last: Array, cells: Sequence[Cell]) -> Array | None:
    """The tiles as they would be without it, if these cells show through one just as they were last seen."""
    seen, known = (np.concatenate([grid[cell].reshape(-1, 3) for cell in cells]) for grid in (now, last))
    seen_mean, known_mean = seen.mean(axis=0), known.mean(axis=0)
    seen_size, known_size = np.linalg.norm(seen - seen_mean), np.linalg.norm(known - known_mean)
    is_alike = ((seen - seen_mean) * (known - known_mean)).sum() > _SHOWS_THROUGH * seen_size * known_size
    if not is_alike or seen_size < _LEAST_CONTRAST * known_size:
        return None
    return (now - seen_mean) * (known_size / seen_size) + known_mean
