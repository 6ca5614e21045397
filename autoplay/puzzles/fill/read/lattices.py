"""Finding where something repeats at one pitch, across and down, whatever it looks like.

Each step is written for the direction across, and is run again on the transposed edges.
"""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.fill.read import twins
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid

_MOST_PIXELS = 2_200_000  # a larger frame is searched at a smaller scale
_LEAST_PITCH = 6.5  # pixels of the edge maps, which are half the frame's size
_BAND = 4  # rows of an edge map that are searched as one
_MOST_PITCHES = 16
_MOST_FINE_PITCHES, _FINE = 5, 18  # those cost the most to follow up, and a board of small cells has many to echo
_COARSE_PITCH = 6  # pixels to a cell, where the repeating part is outlined
_ALIKE = 0.3  # the correlation between a place and the next cell's
_FLAT = 8.0  # a variance of the edge maps, below which nothing is there to repeat
_LEAST_WEIGHT = 0.45  # a cell that repeats perfectly both ways weighs 1
_MOST_REGIONS = 2  # at one pitch
_PITCHES_TRIED = np.linspace(0.96, 1.04, 33)  # times the rough one
_HARMONICS = np.arange(1, 7)
_SHARES = np.linspace(
    0, 0.5, 48, endpoint=False
)  # of a cell; whatever is symmetric about one place is so half a cell on
_MARGIN = 1.5  # cells
_SAME_PITCH, _SAME_PLACE = 0.025, 0.14  # of the distance between sites
# A hairline of 10 levels of 255 counts for half as much as black on white.
_STEPS = np.maximum(0, np.arange(256) - 1.5)
_SQUASHED = (255 * _STEPS / (_STEPS + 9)).astype(np.uint8)


def _halved(image: Array) -> Array:
    return cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_LINEAR)


def _steps(before: Frame, after: Frame) -> Array:
    return _halved(cv2.LUT(cv2.cvtColor(cv2.absdiff(before, after), cv2.COLOR_BGR2GRAY), _SQUASHED))


class Edges:
    """How the colour steps across and down. It is taken before any scaling, which would wipe out hairlines."""

    def __init__(self, frame: Frame) -> None:
        self.zoom = 2  # frame pixels to one of the maps'
        while frame.shape[0] * frame.shape[1] > _MOST_PIXELS:
            frame, self.zoom = _halved(frame), 2 * self.zoom
        even = frame[: len(frame) // 2 * 2, : frame.shape[1] // 2 * 2]
        padded = cv2.copyMakeBorder(even, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
        self.across = _steps(padded[1:-1, :-2], padded[1:-1, 2:])
        self.down = _steps(padded[:-2, 1:-1], padded[2:, 1:-1])
        self.either = cv2.max(self.across, self.down)


class Lattice(NamedTuple):
    """Its *sites* lie half a cell apart: centres, sides and corners, though it is not yet known which are which."""

    sites: Grid
    weight: float  # about how many cells repeat


def _echoes(steps: Array, longest: int) -> Array:
    """For each distance, how much the edges recur at it."""
    bands = cv2.resize(steps, (steps.shape[1], max(1, len(steps) // _BAND)), interpolation=cv2.INTER_AREA)
    bands = bands.astype(np.float32)
    bands = cv2.GaussianBlur(bands, (3, 1), 0) - cv2.blur(bands, (11, 1))
    size = cv2.getOptimalDFTSize(bands.shape[1] + longest)
    power = (np.abs(np.fft.rfft(bands, size)) ** 2).sum(axis=0)
    return np.maximum(0, np.fft.irfft(power, size)[:longest])


def _pitches(edges: Edges) -> list[float]:
    """The likeliest first."""
    longest = max(edges.across.shape)
    across, down = _echoes(edges.across, longest), _echoes(edges.down.T, longest)
    echoes = 0.25 * (across + down) + np.sqrt(across * down)
    tried = np.arange(_LEAST_PITCH, longest / 2.05, 0.25)
    once, twice = (np.interp(times * tried, np.arange(longest), echoes) for times in (1, 2))
    # A tile's own width echoes too, but not again at twice the distance.
    scores = (0.4 * once + np.sqrt(once * twice)).astype(np.float32)
    if not len(scores):
        return []
    _, best = network.peaks(scores[None], 0, reach=5)
    pitches = tried[best[:_MOST_PITCHES]].tolist()
    return [pitch for rank, pitch in enumerate(pitches) if rank < _MOST_FINE_PITCHES or pitch > _FINE]


def _recurrence(steps: Array) -> Array:
    """At the coarse pitch: how alike each place is to the one a cell before it or after it."""
    window = _COARSE_PITCH + 1, _COARSE_PITCH + 1
    detail = steps - cv2.blur(steps, (_COARSE_PITCH - 1, 1))
    power = cv2.blur(detail * detail, window)
    first, second = np.s_[:, :-_COARSE_PITCH], np.s_[:, _COARSE_PITCH:]
    found = np.zeros_like(steps)
    if steps.shape[1] > _COARSE_PITCH:
        alike = cv2.blur(detail[first] * detail[second], window) / (0.5 * (power[first] + power[second]) + _FLAT)
        found[first] = alike
        found[second] = np.maximum(found[second], alike)
    return np.maximum(found, 0)


def _regions(edges: Edges, pitch: float) -> list[tuple[Box, float]]:
    """The parts of the edge maps that repeat at this pitch, each with its weight."""
    across, down = (
        network.rescale(each, _COARSE_PITCH / pitch).astype(np.float32) for each in (edges.across, edges.down)
    )
    alike = _recurrence(across), _recurrence(np.ascontiguousarray(down.T)).T
    strength = 0.15 * (alike[0] ** 2 + alike[1] ** 2) + 0.7 * alike[0] * alike[1]
    repeats = (np.maximum(*alike) > 2 * _ALIKE) | (np.minimum(*alike) > _ALIKE)
    count, parts, stats, _ = cv2.connectedComponentsWithStats(repeats.astype(np.uint8))
    weights = np.bincount(parts.ravel(), strength.ravel(), count) / _COARSE_PITCH**2
    boxes = stats[:, :4] * pitch / _COARSE_PITCH
    heaviest = 1 + np.argsort(-weights[1:])[:_MOST_REGIONS]
    return [(Box(*boxes[part].tolist()), weights[part]) for part in heaviest if weights[part] > _LEAST_WEIGHT]


def _repeated(steps: Array, pitch: float) -> Array:
    """The edges that are met again one cell away in some direction. Titles and buttons drop out."""
    step, (height, width) = round(pitch), steps.shape
    around = np.pad(cv2.dilate(steps, np.ones((3, 3), np.uint8)), step)
    left, right, above, below = (
        around[top : top + height, start : start + width]
        for top, start in ((step, 0), (step, 2 * step), (0, step), (2 * step, step))
    )
    sideways, upright = cv2.max(left, right), cv2.max(above, below)
    both_ways = cv2.min(steps, cv2.min(sideways, upright))
    return cv2.addWeighted(both_ways, 0.85, cv2.min(steps, cv2.max(sideways, upright)), 0.15, 0)


def _axis(profiles: Array, rough: float) -> tuple[float, float]:
    """(2, pixels) of edges along one axis -> the pitch, and a place about which each cell is symmetric."""
    places = np.arange(profiles.shape[1]) + 0.5
    profiles = profiles - profiles.mean(axis=1, keepdims=True)
    pitches = rough * _PITCHES_TRIED
    turns = np.exp(-2j * np.pi * places / pitches[:, None]).astype(np.complex64)
    waves = accumulate([turns] * len(_HARMONICS), np.multiply)
    spectra = np.stack([wave @ profiles.T for wave in waves], axis=1)  # pitches, harmonics, profiles
    best = int(np.argmax((np.abs(spectra) ** 2).sum(axis=(1, 2))))
    symmetry = (np.exp(4j * np.pi * np.outer(_SHARES, _HARMONICS)) @ (spectra[best] ** 2).sum(axis=1)).real
    return float(pitches[best]), float(_SHARES[np.argmax(symmetry)] * pitches[best])


def _sites(edges: Edges, region: Box, rough: float) -> Grid:
    region = Box(*region.grown(0.25 * rough).overlap(Box.of(edges.across)).rounded())
    parts = np.stack([_repeated(region.cut(steps), rough) for steps in (edges.across, edges.down)])
    fitted = [_axis(parts.mean(axis=axis, dtype=np.float32), rough) for axis in (1, 2)]
    starts, lengths, counts = [], [], []
    for axis, (pitch, place) in enumerate(fitted):
        is_one_line = region[2 + axis] < 2.2 * rough and region[3 - axis] > region[2 + axis]
        pitch = fitted[1 - axis][0] if is_one_line else pitch
        count = 2 * math.ceil(region[2 + axis] / pitch + 2 * _MARGIN - 0.5)
        middle = place + pitch / 2 * round((region[2 + axis] / 2 - place) / (pitch / 2))
        starts.append(edges.zoom * (region[axis] + middle - (count + 1) * pitch / 4))
        lengths.append(edges.zoom * count * pitch / 2)
        counts.append(count)
    return Grid(Box(*starts, *lengths), counts[1], counts[0])


def _of_twins(edges: Edges) -> Iterator[Lattice]:
    for cells, count in twins.find(edges.either):
        halves = Grid(Box(*(edges.zoom * float(value) for value in cells.box)), 2 * cells.rows, 2 * cells.cols)
        more = round(2 * _MARGIN) + 1  # a cell with a mark has no twin, and may lie outside them
        yield Lattice(halves.part(-more - 0.5, -more - 0.5, halves.rows + 2 * more, halves.cols + 2 * more), count)


def _is_within(lattice: Lattice, other: Lattice) -> bool:
    """Whether its middle sites are the other's too."""
    sites, others = lattice.sites, other.sites
    middle = sites.cell((sites.rows // 2, sites.cols // 2)).centre
    offsets = (np.subtract(middle, others.box[:2]) / others.pitch) % 1 - 0.5
    is_in_step = np.abs(np.divide(sites.pitch, others.pitch) - 1).max() < _SAME_PITCH
    return bool(others.box.holds(middle) and is_in_step and np.abs(offsets).max() < _SAME_PLACE)


def find(edges: Edges, most: int) -> list[Lattice]:
    """The likeliest first: a fine texture has more cells than a board, and a multiple of the pitch as much area."""
    regions = [(weight, pitch, region) for pitch in _pitches(edges) for region, weight in _regions(edges, pitch)]
    regions.sort(key=lambda each: each[0] * each[1], reverse=True)
    found = [Lattice(_sites(edges, region, pitch), weight) for weight, pitch, region in regions[:most]]
    for lattice in _of_twins(edges):
        if not any(_is_within(lattice, other) for other in found):
            found.append(lattice)
    return sorted(found, key=lambda lattice: lattice.weight * lattice.sites.pitch[0], reverse=True)[:most]
