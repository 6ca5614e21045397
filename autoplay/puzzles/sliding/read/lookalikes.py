"""Numbers that make a board by chance. A board must explain what lies around them, and what else its tiles show."""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.sliding.read.lattice import Grid
from autoplay.vision import compare, digits, grids, ruling
from autoplay.vision.grids import Tiling

_NEAR = 5  # pitches
_MOST_NEAR = 30  # spots that are named
_RULED = 0.9  # of the sides between a grid's cells; a board with a margin of page around it has fewer
_SIDE = 40  # samples across a tile
_RIM = 6  # of them, for borders and round corners
_PLAY = 1  # of them, by which one tile may lie off another
_NUMBER = 0.75  # of its height, above and below its middle
_MARK = 0.004  # of a tile: the least that a star or a lock takes
_LEAST_STROKES = 6  # edges across a line of print, such as a word or three stars
_APART = 0.08  # of the pitch, between tiles that do not all but touch
_SAME_FLOOR = 8  # levels of 255
_TRAY = np.linspace(-0.15, 0.35, 12)  # pitches outside the cells, where a tray ends; a menu's panel has a heading too
_LEAST_STEP = 3  # levels, at the edge of the faintest tray


def _alike(grid: Grid, spots: Array) -> Array:
    """(n, 2): the plain numbers near it that are as high as its own, in pitches from its first."""
    alike = spots[(np.abs(np.log(spots[:, 2] / grid.height)) < 0.2) & (spots[:, 3] > 0.6)]
    places = (alike[:, :2] - grid.origin) / grid.pitch
    return places[(np.abs(places) < _NEAR).all(axis=1)]


def _has_numbers_left_over(frame: Frame, grid: Grid, spots: Array) -> bool:
    """More on its lattice, as in Minesweeper; or anywhere near, the number that comes after its last."""
    places, count = _alike(grid, spots), grid.rows * grid.cols
    is_on_the_lattice = (np.abs(places - np.round(places)) < 0.15).all(axis=1)
    is_inside = ((places > -0.5) & (places < (grid.cols - 0.5, grid.rows - 0.5))).all(axis=1)
    if (is_on_the_lattice & ~is_inside).sum() > 1:
        return True
    centres = places[~(is_on_the_lattice & is_inside)][:_MOST_NEAR] * grid.pitch + grid.origin
    patches = [digits.patch(frame, centre, grid.height, grid.pitch) for centre in centres]
    return bool(patches) and bool((digits.name(np.stack(patches)).argmax(axis=1) == count).any())


def _lies_in(grid: Grid, tiling: Tiling) -> bool:
    """Whether its numbers have cells of their own there, and leave as many others over."""
    steps = np.divide(grid.pitch, (tiling.across.pitch, tiling.down.pitch))
    is_in_step = bool((np.abs(steps - np.round(steps)) < 0.1).all() and steps.min() > 0.9)
    is_larger = tiling.rows * tiling.cols >= 2 * grid.rows * grid.cols
    return is_in_step and is_larger and all(tiling.box.holds(centre) for centre in grid.centres())


def stands_alone(frame: Frame, grid: Grid, spots: Array) -> bool:
    """For a small board, since a few numbers of any other puzzle may lie as its tiles would."""
    if _has_numbers_left_over(frame, grid, spots):
        return False
    around = grids.find(frame, within=grid.box.grown(_NEAR * max(grid.pitch)))
    return not any(_lies_in(grid, tiling) and ruling.divided_share(frame, tiling) > _RULED for tiling in around)


def _faces(frame: Frame, grid: Grid, box: Box, cells: list[int]) -> Array:
    """(cells, _SIDE, _SIDE, 3)"""
    tiles = Grid.over(box, grid.rows, grid.cols)
    size = round(grid.pitch[0]), round(grid.pitch[1])
    whole = (cv2.getRectSubPix(frame, size, tiles.cell(cell).centre) for cell in cells)
    return np.stack([cv2.resize(tile, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) for tile in whole])


def _bands(grid: Grid, box: Box) -> tuple[Array, Array]:
    """The rows of a face that lie above its number, and those below."""
    rows = np.arange(_RIM // 2, _SIDE - _RIM // 2)
    heights = (box.y + (rows + 0.5) * grid.pitch[1] / _SIDE - grid.origin[1]) / grid.height
    return rows[heights < -_NUMBER], rows[heights > _NUMBER]


def _unlikeness(faces: Array, model: Array) -> Array:
    """(cells, _SIDE, _SIDE): how far each sample lies from all those of the model that are near its place."""
    near = np.ones((2 * _PLAY + 1,) * 2, np.uint8)
    darkest, lightest = cv2.erode(model, near).astype(int), cv2.dilate(model, near).astype(int)
    return np.maximum(darkest - faces, faces - lightest).max(axis=3)


def _shows_progress(faces: Array, rows: Array, cols: int) -> bool:
    """Whether the first few stand out from all the rest, which are alike. A board may colour its tiles by rows."""
    either_way = np.maximum(
        _unlikeness(faces, faces[-1]), np.concatenate([_unlikeness(faces[-1:], face) for face in faces])
    )
    samples = either_way[:, rows, _RIM:-_RIM].reshape(len(faces), -1)
    marks = np.sort(samples, axis=1)[:, -round(_MARK * _SIDE**2) :].min(axis=1)
    first = int((marks > 2 * compare.NOTICEABLE).sum())
    return 0 < first < len(faces) - cols and first != cols and bool(marks[first:].max() < compare.NOTICEABLE)


def _strokes(band: Array) -> float:
    """The most edges across any row of it, on the usual tile."""
    slopes = np.diff(band.astype(int), axis=2)
    boldest = np.take_along_axis(slopes, np.abs(slopes).argmax(axis=3)[..., None], axis=3)[..., 0]
    signs = np.sign(boldest) * (np.abs(boldest) > compare.NOTICEABLE)
    edges = (signs != 0) & (np.diff(signs, axis=2, prepend=0) != 0)
    return float(np.median(edges.sum(axis=2).max(axis=1, initial=0)))


def is_a_menu(frame: Frame, grid: Grid, box: Box, cells: list[int]) -> bool:
    """For tiles that lie in order. Levels show how far one has come, or have a caption on an otherwise plain face."""
    faces, bands = _faces(frame, grid, box, cells), _bands(grid, box)
    fewer, more = sorted(_strokes(faces[:, rows, _RIM:-_RIM]) for rows in bands)
    has_captions = more >= _LEAST_STROKES and fewer <= _LEAST_STROKES / 3
    rows = np.concatenate(bands)
    return has_captions or (rows.size > 0 and _shows_progress(faces, rows, grid.cols))


def _gap(faces: Array) -> float:
    """The share of the pitch that lies bare between two tiles, across or down, whichever is more."""
    usual = np.median(faces, axis=0)
    is_bare = np.abs(usual - usual[0, 0]).max(axis=2) < _SAME_FLOOR
    middle = slice(_SIDE // 3, -_SIDE // 3)
    lines = is_bare[middle].all(axis=0), is_bare[:, middle].all(axis=1)
    return float(max(np.cumprod(line).sum() + np.cumprod(line[::-1]).sum() for line in lines) / _SIDE)


def _has_a_tray(frame: Frame, grid: Grid, box: Box) -> bool:
    """Whether each lane between the tiles meets an edge, or the picture's, just past both its ends."""
    lanes = [[(col, at) for at in ends] for col in range(1, grid.cols) for ends in (-_TRAY, grid.rows + _TRAY)]
    lanes += [[(at, row) for at in ends] for row in range(1, grid.rows) for ends in (-_TRAY, grid.cols + _TRAY)]
    points = np.array(lanes) * grid.pitch + box[:2]
    colours = compare.sample(frame, points).astype(int)
    has_an_edge = np.abs(colours[:, 2:] - colours[:, :-2]).max(axis=(1, 2)) >= _LEAST_STEP
    is_cut_off = np.array([not Box.of(frame).holds(end) for end in points[:, -1]])
    return bool((has_an_edge | is_cut_off).all())


def may_be_buttons(frame: Frame, grid: Grid, box: Box, cells: list[int]) -> bool:
    """For tiles that lie in order. A board's all but touch, or lie in a tray that fits them."""
    return _gap(_faces(frame, grid, box, cells)) > _APART and not _has_a_tray(frame, grid, box)
