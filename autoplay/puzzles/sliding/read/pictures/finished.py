"""Finding the finished picture, where the page shows one beside the board."""

import cv2
import lap
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from autoplay.core.geometry import Array, Box, Frame
from autoplay.vision import compare
from autoplay.vision.grids import Tiling

_COARSE = 4  # samples across a cell while the page is searched
_FINE = 12  # and when a place is judged
_LEAST_PITCH = 14  # pixels
_LEAST_ZOOM, _MOST_ZOOM = 0.15, 1.5  # against the board
_ZOOM_STEP = 1.09
_PROBES = 8  # the most detailed pieces, by which the page is searched
_PLACES = 3  # that are looked at closely
_NOISE = 12.0  # in squared levels: what resampling and compression leave between two copies of a plain piece
_HOPELESS = 1.0  # a misfit that a flat picture of each piece's own colour would have
_MOST_MISFIT = 0.3
_WEIGHT = 6.0  # nats for each factor of e by which a piece is nearer to one cell than to another


def distances(pieces: Array, cells: Array) -> Array:
    """(pieces, cells): mean squared differences."""
    pieces, cells = (part.reshape(len(part), -1).astype(np.float32) - 128 for part in (pieces, cells))
    squares = np.einsum("ij,ij->i", pieces, pieces)[:, None] + np.einsum("ij,ij->i", cells, cells)
    return np.maximum(0, squares - 2 * pieces @ cells.T) / pieces.shape[1]


def _detail(pieces: Array) -> Array:
    return pieces.var(axis=(1, 2)).mean(axis=1) + _NOISE


def _shrunk(pieces: Array, side: int) -> Array:
    return np.stack([cv2.resize(piece, (side, side), interpolation=cv2.INTER_AREA) for piece in pieces])


def _best_place(page: Frame, probes: Array, tiling: Tiling, cell: Array, board: Box) -> tuple[float, Box]:
    """Where a picture with cells of this size, in pixels of the page, holds something like each probe."""
    size = np.rint(np.array(page.shape[1::-1]) * _COARSE / cell).astype(int)
    span = _COARSE * np.array([tiling.cols, tiling.rows])
    wide, tall = size - span + 1
    if min(wide, tall) < 1:
        return np.inf, board
    small = cv2.resize(page, size.tolist(), interpolation=cv2.INTER_AREA)
    windows = sliding_window_view(small, (_COARSE, _COARSE, 3))[:, :, 0]
    misfits = distances(probes, windows.reshape(-1, *probes.shape[1:])) / _detail(probes)[:, None]
    misfits = np.log1p(misfits).reshape(len(probes), *windows.shape[:2])
    misfits = np.minimum.reduce([misfits[:, top : top + tall] for top in range(0, span[1], _COARSE)])
    misfits = np.minimum.reduce([misfits[:, :, left : left + wide] for left in range(0, span[0], _COARSE)]).mean(axis=0)
    step = np.array(page.shape[1::-1]) / size
    width, height = span * step
    xs, ys = np.arange(wide) * step[0], np.arange(tall) * step[1]
    inner = board.grown(-cell.min() / 2)
    on_board = np.outer(
        (ys + height > inner.y) & (ys < inner.y + inner.height), (xs + width > inner.x) & (xs < inner.x + inner.width)
    )
    misfits[on_board] = np.inf
    row, col = np.unravel_index(misfits.argmin(), misfits.shape)
    return float(misfits[row, col]), Box(xs[col], ys[row], width, height)


def _places(frame: Frame, tiling: Tiling, pieces: Array) -> list[Box]:
    coarse = _shrunk(pieces, _COARSE)
    probes = coarse[np.argsort(-_detail(coarse))[:_PROBES]]
    pitch = np.array([tiling.across.pitch, tiling.down.pitch])
    around = Box(*compare.content(frame).rounded())
    page, shrink = around.cut(frame), 1
    found = []
    zoom = max(_LEAST_ZOOM, _LEAST_PITCH / pitch.min())
    while zoom < _MOST_ZOOM:
        while zoom * pitch.min() / shrink > 4 * _COARSE:  # halving is quick, and leaves the next resizing little to do
            page = cv2.resize(page[: len(page) // 2 * 2, : page.shape[1] // 2 * 2], None, fx=0.5, fy=0.5)
            shrink *= 2
        board = Box(*np.divide(tiling.box.shifted((-around.x, -around.y)), shrink))
        misfit, box = _best_place(page, probes, tiling, zoom * pitch / shrink, board)
        found.append((misfit, Box(*np.multiply(box, shrink).tolist()).shifted(around[:2])))
        zoom *= _ZOOM_STEP
    return [box for misfit, box in sorted(found)[:_PLACES] if misfit < np.log1p(_HOPELESS)]


class _Comparison:
    """The pieces against the cells of a picture. Its place is x, y, width, height, and how much of a cell is face."""

    def __init__(self, frame: Frame, tiling: Tiling, pieces: Array, near: Box) -> None:
        self._rows, self._cols = tiling.rows, tiling.cols
        self._pieces = _shrunk(pieces, _FINE)
        self._detail = _detail(self._pieces)
        self._around = Box(*near.grown(near.width / self._cols).overlap(Box.of(frame)).rounded())
        blur = 0.35 * np.array([near.width / self._cols, near.height / self._rows]) / _FINE
        self._page = cv2.GaussianBlur(self._around.cut(frame), (0, 0), sigmaX=blur[0], sigmaY=blur[1])

    def apart(self, place: Array) -> Array:
        x, y, width, height, face = place
        within = 0.5 + face * ((np.arange(_FINE) + 0.5) / _FINE - 0.5)
        xs = x - self._around.x + width * (np.arange(self._cols)[:, None] + within).ravel() / self._cols
        ys = y - self._around.y + height * (np.arange(self._rows)[:, None] + within).ravel() / self._rows
        picture = compare.sample(self._page, np.stack(np.meshgrid(xs, ys), axis=-1))
        cells = picture.reshape(self._rows, _FINE, self._cols, _FINE, 3).swapaxes(1, 2)
        return distances(self._pieces, cells.reshape(self._rows * self._cols, -1))

    def misfit(self, place: Array) -> float:
        """What the best one-to-one matching leaves unexplained, as a share of the pieces' own detail."""
        costs = np.log1p(self.apart(place) / self._detail[:, None])
        total = lap.lapjv(costs.astype(float), extend_cost=True)[0]
        return float(np.expm1(total / len(costs)))

    def refined(self, box: Box, face: float) -> tuple[float, Array]:
        cell = box.width / self._cols
        moves = [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1), (-1, 0, 1, 0), (0, -1, 0, 1)]
        ways = np.array([*((*move, 0) for move in moves), (0, 0, 0, 0, 1 / cell)])
        place = np.array([*box, face])
        least = self.misfit(place)
        for step in cell * np.repeat([0.12, 0.06, 0.03, 0.015], 2):
            for way in (*ways, *-ways):
                if (misfit := self.misfit(place + step * way)) < least:
                    least = misfit
                    place = place + step * way
        return least, place


def homes(frame: Frame, tiling: Tiling, faces: Array, blank: int) -> Array | None:
    """(n, n): the evidence in nats for piece i in cell j. None if the page does not show the finished picture."""
    pieces = np.delete(faces, blank, axis=0)
    face = tiling.across.face / tiling.across.pitch
    fits = [
        (*_Comparison(frame, tiling, pieces, box).refined(box, face), box) for box in _places(frame, tiling, pieces)
    ]
    if not fits:
        return None
    misfit, place, box = min(fits, key=lambda fit: fit[0])
    if misfit > _MOST_MISFIT:
        return None
    apart = _Comparison(frame, tiling, faces, box).apart(place)
    # Differences that are no greater than the true matches have must count for little.
    noise = _NOISE + np.median(apart.min(axis=1))
    scores = -_WEIGHT * np.log(apart + noise)
    return scores - np.median(scores)
