"""Finding grids of equal cells by their edges.

An *edge* is a straight, upright or level step in colour: a tile's outline, or the break between two pieces that touch.
A *comb* is a row of evenly spaced edges along one axis, and a grid is two combs that cross. A cell's *face* is what
lies inside its gap, border and bevel. Each step is written for upright edges, and is run again on the transposed frame.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.vision import compare, network

FEWEST_CELLS, MOST_CELLS = 3, 8  # along a side
_LEAST_PITCH = 28  # pixels
_MOST_OBLONG = 2.1  # a cell's longer side over its shorter
_MOST_PIXELS = 2_200_000  # a larger frame is searched at a smaller scale
_RUN = 7  # pixels along which a step must hold to be an edge
_LEAST_STEP = 3  # levels of 255
_MOST_LINES = 56  # on each axis
_MOST_COMBS = 400
_BIN = 4  # pixels along a line that are counted together
_WIDEST_RIM = 0.16  # of the pitch, from a cell's side to its face
_LEAST_SUPPORT = 0.25  # the share of a cell's side that must be edge for that side to speak for a grid
_LEAST_OUTLINE = 0.4  # the same, for the outer side of a line of cells that the combs left out
_MOST_ROWS = 150  # of pixels, by which a board's lines are placed
_OUTER_WEIGHT = 0.15
_FAINT = 0.15  # a mean step, in its logarithm, that the pieces' own shapes may have by chance
_WEAKEST_RIM = 0.2  # of the strongest edge between two faces
_AS_BOLD = 0.5  # of the lines within a grid, for one outside it to be the same line
_MOSTLY = 0.8  # of the cells
_COMMON = 0.7  # an edge at one offset in this share of all the cells belongs to their skin, and not to what they show
_STEPS = np.r_[0:256, -255:0]
_SQUASHED = np.copysign(np.log1p(np.abs(_STEPS) / compare.NOTICEABLE), _STEPS).astype(np.float32)


class Side(enum.Enum):
    LEFT = enum.auto()
    RIGHT = enum.auto()
    TOP = enum.auto()
    BOTTOM = enum.auto()

    @property
    def opposite(self) -> Side:
        return {Side.LEFT: Side.RIGHT, Side.RIGHT: Side.LEFT, Side.TOP: Side.BOTTOM, Side.BOTTOM: Side.TOP}[self]


class Axis(NamedTuple):
    """Where the faces lie along one axis, in pixels."""

    start: float
    pitch: float
    face: float
    cells: int

    @property
    def rim(self) -> float:
        return (self.pitch - self.face) / 2

    def lines(self, pitches: Array) -> Array:
        """(pitches, cells + 1): where the cells would begin and end at each pitch, about the same middle."""
        middle = self.start + self.cells * self.pitch / 2
        return middle + pitches[:, None] * (np.arange(self.cells + 1) - self.cells / 2)


@dataclass(frozen=True)
class Tiling:
    across: Axis
    down: Axis

    @property
    def rows(self) -> int:
        return self.down.cells

    @property
    def cols(self) -> int:
        return self.across.cells

    @property
    def box(self) -> Box:
        x, y = self.across, self.down
        return Box(x.start - x.rim, y.start - y.rim, x.pitch * x.cells, y.pitch * y.cells)

    def shifted(self, offset: Point) -> Tiling:
        x, y = self.across, self.down
        return Tiling(x._replace(start=x.start + offset[0]), y._replace(start=y.start + offset[1]))

    def is_within(self, frame: Frame) -> bool:
        """Whether all its faces are, give or take a pixel."""
        first, last = self.face(0), self.face(self.rows * self.cols - 1)
        inside = Box.of(frame).grown(2)
        return inside.holds(first[:2]) and inside.holds((last.x + last.width, last.y + last.height))

    def grown(self, side: Side, lines: int) -> Tiling:
        """With more lines of cells on that side, or fewer."""
        is_across = side in (Side.LEFT, Side.RIGHT)
        axis = self.across if is_across else self.down
        before = lines if side in (Side.LEFT, Side.TOP) else 0
        axis = axis._replace(start=axis.start - before * axis.pitch, cells=axis.cells + lines)
        return Tiling(axis, self.down) if is_across else Tiling(self.across, axis)

    def beyond(self, side: Side) -> Tiling:
        """The line of cells that would come next on that side."""
        cells = self.cols if side in (Side.LEFT, Side.RIGHT) else self.rows
        return self.grown(side, 1).grown(side.opposite, -cells)

    def line(self, side: Side) -> Array:
        """The cells along that side."""
        cells = np.arange(self.rows * self.cols).reshape(self.rows, self.cols)
        return {Side.LEFT: cells[:, 0], Side.RIGHT: cells[:, -1], Side.TOP: cells[0], Side.BOTTOM: cells[-1]}[side]

    def face(self, cell: int) -> Box:
        row, col = divmod(cell, self.cols)
        x, y = self.across, self.down
        return Box(x.start + col * x.pitch, y.start + row * y.pitch, x.face, y.face)

    def faces(self, frame: Frame, side: int) -> Array:
        """(cells, side, side, 3), row by row. What lies outside the frame repeats its last pixels."""
        size = max(1, round(self.across.face)), max(1, round(self.down.face))
        faces = np.empty((self.rows * self.cols, side, side, 3), np.uint8)
        for cell in range(len(faces)):
            box = self.face(cell)
            box = Box(round(box.x), round(box.y), *size)
            face = box.cut(frame)
            if face.shape[1::-1] != size:
                face = cv2.getRectSubPix(frame, size, (box.centre[0] - 0.5, box.centre[1] - 0.5))
            faces[cell] = cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA)
        return faces


def _steps(frame: Frame) -> tuple[Array, Array]:
    """How much each pixel differs from the one to its left, and from the one above."""
    padded = cv2.copyMakeBorder(frame, 1, 0, 1, 0, cv2.BORDER_REPLICATE)
    steps = []
    for neighbours in (padded[1:, :-1], padded[:-1, 1:]):
        blue, green, red = cv2.split(cv2.absdiff(frame, neighbours))
        steps.append(cv2.max(cv2.max(blue, green), red))
    return steps[0], steps[1]


def _upright_edges(across: Array, along: Array) -> Array:
    """(h, w) of 0 or 1. A step counts if it stands out from those beside it, and from the texture along it."""
    step = cv2.blur(across, (1, _RUN))
    peak = cv2.morphologyEx(step, cv2.MORPH_TOPHAT, np.ones((1, 7), np.uint8))
    texture = cv2.blur(along, (3, _RUN))
    is_edge = cv2.subtract(peak, texture) >= _LEAST_STEP
    is_sharp = across >= _LEAST_STEP
    return cv2.morphologyEx((is_edge & is_sharp).view(np.uint8), cv2.MORPH_OPEN, np.ones((_RUN, 1), np.uint8))


def find_edges(frame: Frame) -> tuple[Array, Array]:
    """The upright edges, and the level ones transposed."""
    across, down = _steps(frame)
    return _upright_edges(across, down), _upright_edges(cv2.transpose(down), cv2.transpose(across))


class _Combs(NamedTuple):
    first: Array  # the outer side of the first cell
    pitch: Array
    cells: Array
    support: Array  # (combs, bins + 1): the running sum, along the lines, of the share of them that is edge


def _lines(edges: Array) -> Array:
    """The columns with the most edge in them, from left to right."""
    lengths = edges.sum(axis=0, dtype=np.float32)[None]
    _, columns = network.peaks(lengths, _LEAST_PITCH)
    return np.sort(columns[:_MOST_LINES])


def _binned(edges: Array, reach: int) -> Array:
    """(w, bins): the share of each stretch of a column that has an edge within reach."""
    near = cv2.dilate(edges, np.ones((1, 2 * reach + 1), np.uint8))
    bins = len(edges) // _BIN
    return near[: bins * _BIN].reshape(bins, _BIN, -1).sum(axis=1, dtype=np.uint8).T / np.float32(_BIN)


def _combs(edges: Array) -> _Combs:
    """The likeliest combs. Each is set by its first and last inner lines, since a gap displaces the outer ones."""
    lines, width = _lines(edges), edges.shape[1]
    exact = _binned(edges, 1)
    lengths = exact.sum(axis=1) * _BIN
    left, right = (lines[index] for index in np.triu_indices(len(lines), 1))
    found = []
    for cells in range(FEWEST_CELLS, MOST_CELLS + 1):
        pitch = (right - left) / (cells - 2)
        room = (1 - _WIDEST_RIM) * pitch
        fits = (pitch >= _LEAST_PITCH) & (left >= room) & (right + room <= width)
        first, pitch = (left - pitch)[fits], pitch[fits]
        inner = np.rint(first[:, None] + pitch[:, None] * np.arange(1, cells)).astype(int)
        is_long = lengths[inner].min(axis=1) > _LEAST_SUPPORT * FEWEST_CELLS * pitch / _MOST_OBLONG
        first, pitch, inner = first[is_long], pitch[is_long], inner[is_long]
        outer = [_strongest_near(lengths, at, _WIDEST_RIM * pitch) for at in (first, first + cells * pitch)]
        support = exact[np.column_stack([inner, *outer])].mean(axis=1)
        found.append((first, pitch, np.full(len(first), cells), support))
    first, pitch, counts, support = (np.concatenate(part) for part in zip(*found, strict=True))
    likelihood = (support**3).sum(axis=1) * (counts + 1) / pitch
    best = np.argsort(-likelihood, kind="stable")[:_MOST_COMBS]
    return _Combs(first[best], pitch[best], counts[best], np.pad(support[best].cumsum(axis=1), ((0, 0), (1, 0))))


def _strongest_near(lengths: Array, places: Array, reach: Array) -> Array:
    shares = np.linspace(-1, 1, 21)
    near = np.rint(places[:, None] + reach[:, None] * shares).astype(int).clip(0, len(lengths) - 1)
    return near[np.arange(len(near)), lengths[near].argmax(axis=1)]


def _support(combs: _Combs, crossing: _Combs) -> Array:
    """(combs, crossing): the share of a comb's lines that is edge, where the other comb spans them."""
    last = combs.support.shape[1] - 1
    begin = np.rint(crossing.first / _BIN).astype(int).clip(0, last)
    end = np.rint((crossing.first + crossing.cells * crossing.pitch) / _BIN).astype(int).clip(0, last)
    return (combs.support[:, end] - combs.support[:, begin]) / np.maximum(1, end - begin)


def _rough_grids(upright: Array, level: Array, most: int) -> list[Tiling]:
    """Best first. Each side of a cell speaks for a grid or against it, so a whole board beats a part, and a larger."""
    across, down = _combs(upright), _combs(level)
    cols, rows = across.cells[:, None], down.cells[None]
    upright_share, level_share = _support(across, down), _support(down, across).T
    share = np.minimum(upright_share, level_share)
    sides = (cols + 1) * rows + (rows + 1) * cols
    scores = np.sqrt(sides) * (share + upright_share + level_share - 3 * _LEAST_SUPPORT) * share
    is_too_oblong = np.abs(np.log(across.pitch[:, None] / down.pitch[None])) > np.log(_MOST_OBLONG)
    scores[is_too_oblong | (share < _LEAST_SUPPORT)] = 0
    found: list[Tiling] = []
    while len(found) < most and scores.max(initial=0) > 0:
        x, y = np.unravel_index(scores.argmax(), scores.shape)
        found.append(Tiling(_axis(across, int(x)), _axis(down, int(y))))
        scores[np.ix_(_alike(across, int(x)), _alike(down, int(y)))] = 0
    return found


def _axis(combs: _Combs, index: int) -> Axis:
    return Axis(
        float(combs.first[index]), float(combs.pitch[index]), float(combs.pitch[index]), int(combs.cells[index])
    )


def _alike(combs: _Combs, index: int) -> Array:
    """Which combs have the same cells as this one, but for taking the other side of a gap."""
    reach = 0.4 * combs.pitch[index]
    ends = combs.first + combs.cells * combs.pitch
    has_the_same_ends = (np.abs(combs.first - combs.first[index]) < reach) & (np.abs(ends - ends[index]) < reach)
    return has_the_same_ends & (combs.cells == combs.cells[index])


def _profiles(board: Frame) -> tuple[Array, Array]:
    """For each column, the mean step from the one before: (w,) in size, and (w,) with its sign.

    Steps are counted by their logarithm, so that a faint edge all the way down outweighs a bold one in one piece.
    """
    rows = board[:: max(1, len(board) // _MOST_ROWS)].astype(np.int16)
    steps = np.diff(rows, axis=1, prepend=rows[:, :1])
    signed = _SQUASHED[steps]
    return np.abs(signed).mean(axis=0).mean(axis=1), signed.mean(axis=0).mean(axis=1)


def _at(profile: Array, places: Array) -> Array:
    return np.interp(places, np.arange(len(profile)), profile, left=0, right=0)


def _best_pitch(sizes: Array, signed: Array, rough: Axis) -> float:
    """The one at which the inner lines are most like each other. The rough one may join two sides of a gap."""
    reach = _WIDEST_RIM * rough.pitch
    pitches = rough.pitch + np.arange(-reach, reach, 0.25) / (rough.cells - 2)
    offsets = np.arange(-reach, reach, 0.5)
    # An outer line is like the others only on its inner side, and a tray's bold edge may be near it.
    weights = np.ones((rough.cells + 1, len(offsets)))
    weights[0] = _OUTER_WEIGHT * (offsets >= -1)
    weights[-1] = _OUTER_WEIGHT * (offsets <= 1)
    places = rough.lines(pitches)[..., None] + offsets
    peaks = cv2.morphologyEx(sizes[None], cv2.MORPH_TOPHAT, np.ones((1, 2 * round(reach) + 1)))[0]
    agreement = np.zeros(len(pitches))
    for profile in (peaks, np.maximum(signed, 0) / 2, np.maximum(-signed, 0) / 2):
        values = _at(cv2.GaussianBlur(profile[None], (0, 0), 0.8)[0], places)
        values = np.minimum(values, values[:, 1:-1].max()) * weights
        agreement += (values.sum(axis=1) ** 2 - (values**2).sum(axis=1)).sum(axis=1)  # each line times each other
    return float(pitches[agreement.argmax()])


def _rim(sizes: Array, sides: Array, inwards: int, pitch: float) -> float:
    """How far from these sides of the cells lies the last edge that most of them have."""
    reach = round(_WIDEST_RIM * pitch)
    depths = np.arange(-reach, 2 * reach)
    steps = _at(sizes, sides[:, None] + inwards * depths)
    steps -= np.median(steps[:, depths >= reach], axis=1, keepdims=True)
    common = np.quantile(steps, 1 - _COMMON, axis=0)[depths < reach]
    is_an_edge = common >= min(common.max(), max(_FAINT, _WEAKEST_RIM * common.max()))
    return float(depths[np.flatnonzero(is_an_edge)[-1]])


def _fitted(frame: Frame, rough: Axis, crossing: Axis) -> Axis:
    top = max(0, round(crossing.start))
    bottom = round(crossing.start + crossing.cells * crossing.pitch)
    left = max(0, round(rough.start - rough.pitch / 2))
    right = round(rough.start + (rough.cells + 0.5) * rough.pitch)
    sizes, signed = _profiles(frame[top:bottom, left:right])
    rough = rough._replace(start=rough.start - left)
    pitch = _best_pitch(sizes, signed, rough)
    lines = rough.lines(np.array([pitch]))[0]
    # A pixel further in, since scaling smears an edge.
    start = _rim(sizes, lines[:-1], 1, pitch) + 1
    end = _rim(sizes, lines[1:], -1, pitch) + 1
    return Axis(float(left + lines[0] + start), pitch, pitch - max(2, start + end), rough.cells)


def _scaled(axis: Axis, scale: float) -> Axis:
    return Axis(axis.start * scale, axis.pitch * scale, axis.face * scale, axis.cells)


def _off_the_paper(frame: Frame, grid: Tiling) -> Array | None:
    """If the grid is only the ruling of squared paper: (h, w) of 0 or 1, for what lies on that paper."""
    colours = np.median(grid.faces(frame, 5), axis=(1, 2))
    paper = np.median(colours, axis=0)
    if (np.abs(colours - paper).max(axis=1) < compare.NOTICEABLE).mean() < _MOSTLY:
        return None
    unruled = cv2.medianBlur(np.ascontiguousarray(frame[::_BIN, ::_BIN]), 5)
    is_paper = cv2.inRange(unruled, paper - compare.NOTICEABLE, paper + compare.NOTICEABLE)
    things = cv2.dilate(cv2.morphologyEx(1 - is_paper // 255, cv2.MORPH_OPEN, np.ones((3, 3))), np.ones((5, 5)))
    return cv2.resize(things, frame.shape[1::-1], interpolation=cv2.INTER_NEAREST)


def has_an_edge(frame: Frame, tiling: Tiling, side: Side) -> bool:
    x, y, width, height = tiling.box
    is_upright = side in (Side.LEFT, Side.RIGHT)
    if is_upright:
        line = Box(x + width if side is Side.RIGHT else x, y, 0, height)
    else:
        line = Box(x, y + height if side is Side.BOTTOM else y, width, 0)
    strip = line.grown(max(tiling.across.rim, tiling.down.rim) + _RUN)
    if not Box.of(frame).grown(-1).holds(line.centre):  # a picture may be cropped to the board
        return True
    upright, level = find_edges(strip.cut(frame))
    return bool(_binned(upright if is_upright else level, 1).mean(axis=1).max() > _LEAST_OUTLINE)


def _boldness(strip: Frame, lines: Array, reach: int) -> Array:
    """(lines,): how far the upright edge near each stands out from the rest of the strip."""
    sizes = cv2.dilate(_profiles(strip)[0][None], np.ones((1, 2 * reach + 1)))[0]
    return _at(sizes, lines) - np.median(sizes)


def lines_running_on(frame: Frame, tiling: Tiling, side: Side) -> float:
    """The share of the lines between its cells that go on past that side, as far as the frame shows."""
    is_beside = side in (Side.LEFT, Side.RIGHT)
    outwards, crossing = (tiling.across, tiling.down) if is_beside else (tiling.down, tiling.across)
    beyond = tiling.beyond(side).box
    lines = crossing.start - crossing.rim + crossing.pitch * np.arange(1, crossing.cells)
    boldness = []
    for box in (tiling.box, beyond.grown(-outwards.rim - 1)):  # clear of the last cells' own borders
        box = Box(*box.overlap(Box.of(frame)).rounded())
        if min(box.width, box.height) < _BIN:
            return 0.0
        strip, start = (box.cut(frame).swapaxes(0, 1), box.y) if is_beside else (box.cut(frame), box.x)
        boldness.append(_boldness(strip, lines - start, round(crossing.rim) + 1))
    within, outside = boldness
    return float((outside > max(_FAINT, _AS_BOLD * np.median(within))).mean())


def runs_on(frame: Frame, tiling: Tiling, side: Side) -> bool:
    """Whether most of the lines between its cells go on past that side."""
    return lines_running_on(frame, tiling, side) > 0.5


def has_room(frame: Frame, tiling: Tiling, side: Side) -> bool:
    """For one more line of cells."""
    grown = tiling.grown(side, 1)
    return grown.is_within(frame) and max(grown.rows, grown.cols) <= MOST_CELLS


def is_cut_off(frame: Frame, tiling: Tiling) -> bool:
    """Whether it runs past the frame's edge."""
    at_the_edge = (side for side in Side if not tiling.grown(side, 1).is_within(frame))
    return not tiling.is_within(frame) or any(runs_on(frame, tiling, side) for side in at_the_edge)


def whole(frame: Frame, tiling: Tiling) -> Tiling:
    """The grid as far as its lines run on, and there is room."""
    for side in Side:
        while has_room(frame, tiling, side) and runs_on(frame, tiling, side):
            tiling = tiling.grown(side, 1)
    return tiling


def larger(frame: Frame, tiling: Tiling) -> Iterator[Tiling]:
    """The grid with one more line of cells, on each side where edges divide that line, or end it."""
    for side in Side:
        grown = tiling.grown(side, 1)
        if has_room(frame, tiling, side) and (runs_on(frame, tiling, side) or has_an_edge(frame, grown, side)):
            yield grown


def find(frame: Frame, most: int = 4, within: Box | None = None) -> Iterator[Tiling]:
    """The likeliest grids, best first. They may overlap: what the cells show must tell which is meant."""
    box = Box(*(within or compare.content(frame)).overlap(Box.of(frame)).rounded())
    shrink = max(1, int(np.ceil(np.sqrt(box.area / _MOST_PIXELS))))
    if min(box.width, box.height) < FEWEST_CELLS * _LEAST_PITCH * shrink:
        return
    part = box._replace(width=box.width // shrink * shrink, height=box.height // shrink * shrink).cut(frame)
    part = network.rescale(part, 1 / shrink)
    upright, level = find_edges(part)
    found = _rough_grids(upright, level, most)
    things = _off_the_paper(part, found[0]) if found else None
    if things is not None:  # the ruling has crowded out whatever lies on it
        found += _rough_grids(upright * things, level * things.T, most // 2)
    content = box.cut(frame)
    for grid in found:
        across, down = _scaled(grid.across, shrink), _scaled(grid.down, shrink)
        yield Tiling(_fitted(content, across, down), _fitted(content.swapaxes(0, 1), down, across)).shifted(box[:2])
