"""Fitting a regular grid to spotted numbers. It needs no tile edges, which many games don't draw."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point

_MOST_SPOTS = 900  # a 20x20 board and a page of text
_MOST_GRIDS = 4
_MOST_WORK = 4000  # spots taken into lattices; on a page full of numbers, every seed grows one
SAME_HEIGHT = 0.36  # in the logarithm: old-style figures differ this much


@dataclass(frozen=True)
class Grid:
    """Where a board's numbers are. They need not be in the middle of their tiles."""

    origin: Point  # the first cell's number
    pitch: Point
    rows: int
    cols: int
    height: float  # of the digits

    @classmethod
    def over(cls, box: Box, rows: int, cols: int) -> Grid:
        """For tiles that are known by their whole faces."""
        pitch = box.width / cols, box.height / rows
        return cls((box.x + pitch[0] / 2, box.y + pitch[1] / 2), pitch, rows, cols, pitch[1] / 2)

    def centres(self) -> Array:
        row, col = np.divmod(np.arange(self.rows * self.cols), self.cols)
        return np.stack([col, row], axis=1) * self.pitch + self.origin

    def part(self, top: float, left: float, rows: int, cols: int) -> Grid:
        origin = self.origin[0] + left * self.pitch[0], self.origin[1] + top * self.pitch[1]
        return replace(self, origin=origin, rows=rows, cols=cols)

    def shifted(self, offset: Point) -> Grid:
        return replace(self, origin=(self.origin[0] + offset[0], self.origin[1] + offset[1]))

    def cell(self, index: int) -> Box:
        return self.part(*divmod(index, self.cols), 1, 1).box

    @property
    def box(self) -> Box:
        (x, y), (across, down) = self.origin, self.pitch
        return Box(x - across / 2, y - down / 2, across * self.cols, down * self.rows)

    @property
    def slack(self) -> Array:
        """How far a number at rest may be from its place; more sideways, for left-aligned ones."""
        return np.maximum(0.1 * np.array(self.pitch), np.array([0.42, 0.28]) * self.height)


def _grow(spots: Array, seed: int, pitch: Array) -> tuple[Grid | None, Array]:
    """Take in the spots that fall on the lattice, outwards from the seed, refitting on the way."""
    places, origin, height = spots[:, :2], spots[seed, :2].copy(), spots[seed, 2]
    members, low, high = np.array([seed]), np.zeros(2), np.zeros(2)
    for _ in range(24):
        index = np.round((places - origin) / pitch)
        miss = np.abs(places - origin - index * pitch) / Grid((0, 0), tuple(pitch), 1, 1, height).slack
        fits = (miss.max(axis=1) < 1.3) & (np.abs(np.log(spots[:, 2] / height)) < SAME_HEIGHT)
        found = np.flatnonzero(fits & (index >= low - 1).all(axis=1) & (index <= high + 1).all(axis=1))
        found = found[np.unique(index[found] @ (1, 1000), return_index=True)[1]]  # spots come strongest first
        if len(found) <= len(members):
            break
        members, low, high = found, index[found].min(axis=0), index[found].max(axis=0)
        height = np.median(spots[found, 2])
        for axis in np.flatnonzero(high > low):
            pitch[axis], origin[axis] = np.polyfit(index[found, axis], places[found, axis], 1, w=spots[found, 3])
    cols, rows = (high - low + 1).astype(int).tolist()
    if min(rows, cols) < 2 or max(rows, cols) > 24 or len(members) < 3 or pitch.min() < height:
        return None, members
    return Grid(tuple((origin + low * pitch).tolist()), tuple(pitch.tolist()), rows, cols, float(height)), members


def grids(spots: Array) -> list[Grid]:
    """The likeliest grids, best first. One may have stray rows or columns around the board."""
    spots = spots[:_MOST_SPOTS]
    found: list[tuple[float, Grid]] = []
    tried: list[list[Array]] = [[] for _ in spots]
    work = 0
    for seed in np.flatnonzero(spots[:, 3] > 0.45)[:120]:
        if work > _MOST_WORK:
            break
        offset, height = np.abs(spots[:, :2] - spots[seed, :2]), spots[seed, 2]
        alike = (np.abs(np.log(spots[:, 2] / height)) < SAME_HEIGHT) & (spots[:, 3] > 0.5 * spots[seed, 3])
        beside = offset[alike & (offset[:, 1] < 0.35 * height) & (offset[:, 0] > height), 0]
        under = offset[alike & (offset[:, 0] < 0.6 * height) & (offset[:, 1] > height), 1]
        if not (len(beside) and len(under)):
            continue
        pitch = np.array([beside.min(), under.min()])
        if not 0.4 < pitch[0] / pitch[1] < 3.5 or any(np.abs(pitch / old - 1).max() < 0.2 for old in tried[seed]):
            continue
        grid, members = _grow(spots, seed, pitch)
        work += len(members)
        if grid:
            for member in members:
                tried[member].append(np.array(grid.pitch))
            weight = spots[members, 3].sum()
            if len(members) >= 0.4 * grid.rows * grid.cols:
                found.append((weight * weight / (grid.rows * grid.cols), grid))
    return [grid for _, grid in sorted(found, key=lambda item: -item[0])[:_MOST_GRIDS]]


def board_box(frame: Frame, grid: Grid) -> Box:
    """The grid's box, shifted onto the tiles where their edges show that the numbers sit in a corner."""
    bins, box = 24, grid.box
    inside = box.cut(frame)
    if inside.shape[0] < 0.97 * box.height or inside.shape[1] < 0.97 * box.width:
        inside = cv2.getRectSubPix(frame, box.rounded()[2:], box.centre) if Box.of(frame).holds(box.centre) else inside
    small = cv2.resize(inside, (bins * grid.cols, bins * grid.rows), interpolation=cv2.INTER_AREA).astype(np.int16)
    shift = [0.0, 0.0]
    for axis, image in enumerate((small, small.transpose(1, 0, 2))):
        edges = np.abs(np.diff(image, axis=1, append=image[:, -1:])).max(axis=2)
        # The median keeps only edges that run the board's whole length, which digits don't.
        profile = np.median(np.median(edges, axis=0).reshape(-1, bins), axis=0)
        phase = (profile * np.exp(2j * np.pi * (np.arange(bins) + 1) / bins)).sum()
        offset = float(np.angle(phase)) / (2 * np.pi)
        room = 0.5 - 0.6 * grid.height / grid.pitch[axis]  # the number must still lie on its tile
        if abs(phase) > max(5, 0.7 * profile.sum()) and 0.12 < abs(offset) < room:
            shift[axis] = offset * grid.pitch[axis]
    return box._replace(x=box.x + shift[0], y=box.y + shift[1])
