"""Additive pattern tables: for a group of tiles, the fewest moves of those tiles that bring them home."""

import contextlib
import functools
import math
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Array
from autoplay.core.messages import msg
from autoplay.puzzles.effort import Progress
from autoplay.puzzles.sliding.solve import cache
from autoplay.puzzles.sliding.solve.compiled.kernels import kernel
from autoplay.puzzles.sliding.solve.problem import Layout, Problem, neighbours, steps_between
from autoplay.storage import files

MOST_CELLS = 25  # a set of cells must fit the low bits of a queue entry
_QUICK_ENTRIES = 150_000  # a table this small is built in a few hundredths of a second


class Patterns(NamedTuple):
    """A board is looked up in two views: as it is, and mirrored or grouped the other way."""

    table: Array  # all groups' tables, end to end
    group: Array  # (2, tiles): which index a tile is part of; the second view's follow the first's
    share: Array  # (2, tiles, cells): what the tile adds to that index when it is in that cell
    base: Array  # where each index's table starts


@kernel
def _fill(table: Array, homes: Array, blank: int, beside: Array, cols: int) -> None:
    """Breadth first from the goal. The blank moves free of charge, so a state holds its whole region."""
    cells, count = len(beside), len(homes)
    not_left = not_right = 0
    for cell in range(cells):
        not_left |= (beside[cell, 2] >= 0) << cell
        not_right |= (beside[cell, 3] >= 0) << cell
    seen = np.zeros(len(table), np.uint32)
    # Entries: 5 bits for each tile's cell, then 5 for the blank's. A ring, as only two layers are alive.
    ring = 1 << 12
    while ring < len(table) // 4:
        ring *= 2
    ring *= 1 if len(table) > 1 << 22 else 16
    queue, weights = np.empty(ring, np.int64), np.empty(count, np.int64)
    state = 0
    for tile in range(count):
        weights[tile] = cells**tile
        state |= int(homes[tile]) << 5 * tile
    head, tail, layer_end, depth = 0, 0, 0, -1
    index = taken = region = 0
    while head < tail or depth < 0:
        if head == layer_end and depth >= 0:
            depth, layer_end = depth + 1, tail
        if depth >= 0:
            state, region = queue[head & ring - 1] >> MOST_CELLS, queue[head & ring - 1] & (1 << MOST_CELLS) - 1
            head += 1
        index = taken = 0
        for tile in range(count):
            cell = state >> 5 * tile & 31
            index += cell * weights[tile]
            taken |= 1 << cell
        for move in range(4 * count if depth >= 0 else 1):
            tile = move >> 2
            source = target = state >> 5 * tile & 31
            if depth >= 0:
                target = beside[source, move & 3]
                if target < 0 or not region >> target & 1:
                    continue
            after = index + (target - source) * weights[tile]
            grown = 1 << (source if depth >= 0 else blank)
            if seen[after] & grown:
                continue
            free, before = ~(taken ^ 1 << source ^ 1 << target) & (1 << cells) - 1, 0
            while grown != before:
                before = grown
                grown |= ((grown & not_left) >> 1 | (grown & not_right) << 1 | grown << cols | grown >> cols) & free
            if not seen[after]:
                table[after] = max(depth, 0)
            seen[after] |= grown
            queue[tail & ring - 1] = (state + ((target - source) << 5 * tile)) << MOST_CELLS | grown
            tail += 1
        depth = max(depth, 0)


def _build(layout: Layout, groups: list[list[int]], progress: Callable[[float], None]) -> Array:
    rows, cols, blank = layout
    cells = layout.cells
    if cells > MOST_CELLS:  # single tiles: plain Manhattan distance
        return steps_between(rows, cols)[np.ravel(groups)].astype(np.uint8).ravel()
    ends = np.cumsum([cells ** len(group) for group in groups])
    table = np.zeros(ends[-1], np.uint8)
    parts = np.split(table, ends[:-1])
    placings = sum(math.perm(cells, len(group)) for group in groups)
    with ThreadPoolExecutor(2) as pool:
        jobs = [
            pool.submit(_fill, part, np.array(group, np.int64), blank, neighbours(rows, cols), cols)
            for part, group in zip(parts, groups, strict=True)
        ]
        while wait(jobs, timeout=0.2).not_done:
            progress(np.count_nonzero(table) / placings)
    for job in jobs:
        job.result()
    return table


def _stored(layout: Layout, progress: Progress) -> Array:
    """The file ends with a checksum of the groups and the table, so a stale or damaged one is rebuilt."""
    groups, path = cache.STORED[layout], cache.table_file(layout)
    seed = zlib.crc32(repr(groups).encode())
    with contextlib.suppress(OSError):
        data = np.fromfile(path, np.uint8)
        if len(data) > 4 and zlib.crc32(data[:-4].data, seed).to_bytes(4) == data[-4:].tobytes():
            return data[:-4]
    what = msg("building the {rows}x{cols} tables, once", rows=layout.rows, cols=layout.cols)
    progress(what, 0)
    table = _build(layout, groups, lambda share: progress(what, share))
    with contextlib.suppress(BadInput):  # without a cache they are just built again next time
        files.write(path, table.tobytes() + zlib.crc32(table.data, seed).to_bytes(4))
    return table


def _quick_groups(order: list[int], cells: int) -> list[list[int]]:
    size = 1
    while cells <= MOST_CELLS and size < min(4, cells - 3) and cells ** (size + 1) <= _QUICK_ENTRIES:
        size += 1
    return [order[start : start + size] for start in range(0, len(order), size)]


@functools.lru_cache(maxsize=8)
def _slot(layout: Layout) -> list[Patterns]:
    return []


def patterns(layout: Layout, progress: Progress = lambda what, share: None) -> Patterns:
    if known := _slot(layout):
        return known[0]
    rows, cols, blank = layout
    cells = rows * cols
    same, by_column = np.arange(cells), np.arange(cells).reshape(rows, cols).T.ravel()
    if layout in cache.STORED:
        groups, table = cache.STORED[layout], _stored(layout, progress)
        views = [(groups, same), (groups, by_column)]
    else:
        views = [(_quick_groups([c for c in order.tolist() if c != blank], cells), same) for order in (same, by_column)]
        table = _build(layout, views[0][0] + views[1][0], lambda share: None)
    group, share = np.zeros((2, cells), np.int32), np.zeros((2, cells, cells), np.int32)
    base: list[int] = []
    start = 0
    for view, (groups, mirror) in enumerate(views):
        for homes in groups:
            for place, home in enumerate(homes):
                group[view, mirror[home]], share[view, mirror[home]] = len(base), mirror * cells**place
            base.append(start)
            start = (start + cells ** len(homes)) % len(table)  # a mirrored view shares the first's tables
    known.append(Patterns(table, group, share, np.array(base, np.int32)))
    return known[0]


def indices(tables: Patterns, problem: Problem) -> Array:
    """Where each group's entry for this board is."""
    board = problem.board
    found, cells = tables.base.copy(), np.flatnonzero(board != problem.layout.blank)
    for view in (0, 1):
        np.add.at(found, tables.group[view, board[cells]], tables.share[view, board[cells], cells])
    return found
