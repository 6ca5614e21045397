"""Line by line, as a person would: never short, but it cannot fail and takes milliseconds."""

import numpy as np

from autoplay.geometry import Array
from autoplay.puzzles.sliding.solve.compiled import inline, kernel, neighbours


@inline
def _step(board: Array, where: Array, route: Array, cell: int) -> None:
    """route[0] is the number of cells in the route."""
    blank, tile = len(board) - 1, board[cell]
    board[where[blank]], where[tile] = tile, where[blank]
    board[cell], where[blank] = blank, cell
    if route[0] > 1 and route[route[0] - 1] == cell:  # a step straight back cancels
        route[0] -= 1
    else:
        route[0] += 1
        route[route[0]] = cell


@inline
def _way_to(came: Array, end: int) -> list[int]:
    """The steps of a breadth-first search that led to `end`. Its start came from itself."""
    steps = []
    while came[end] != end:
        steps.append(end)
        end = came[end]
    return steps[::-1]


@inline
def _fetch_blank(board: Array, where: Array, route: Array, beside: Array, locked: Array, wanted: Array) -> None:
    """Take the blank to the nearest wanted cell without disturbing a locked one."""
    came, queue = np.full(len(board), -1), np.empty(len(board), np.int64)
    cell = where[len(board) - 1]
    came[cell], head, tail = cell, 0, 0
    while not wanted[cell]:
        for way in range(4):
            other = beside[cell, way]
            if other >= 0 and came[other] < 0 and not locked[other]:
                came[other], queue[tail] = cell, other
                tail += 1
        cell = queue[head]
        head += 1
    for step in _way_to(came, cell):
        _step(board, where, route, step)


@inline
def _pair_home(board: Array, where: Array, route: Array, window: Array) -> None:
    """The last two tiles of a line, with the blank, inside a 3x2 window: search its 216 states."""
    start = 0
    for place in range(6):
        tile = board[window[place]]
        start += place * (36 * (tile == window[0]) + 6 * (tile == window[1]) + (tile == len(board) - 1))
    came, queue = np.full(216, -1), np.empty(216, np.int64)
    state, head, tail = start, 0, 0
    came[state] = state
    while state // 6 != 1:
        first, second, blank = state // 36, state // 6 % 6, state % 6
        for to in (blank ^ 1, blank - 2, blank + 2):
            after = 36 * (blank if first == to else first) + 6 * (blank if second == to else second) + to
            if 0 <= to < 6 and came[after] < 0:
                came[after], queue[tail] = state, after
                tail += 1
        state = queue[head]
        head += 1
    for step in _way_to(came, state):
        _step(board, where, route, window[step % 6])


@kernel
def _solve(board: Array, where: Array, route: Array, beside: Array, cols: int) -> None:
    cells = len(board)
    locked, wanted, window = np.zeros(cells, np.bool_), np.zeros(cells, np.bool_), np.empty(6, np.int64)
    corner, tall, wide = 0, cells // cols, cols
    while tall > 2 or wide > 2:
        along, inward, length = (1, cols, wide) if tall >= wide else (cols, 1, tall)
        for place in range(6):
            window[place] = corner + along * (length - 2 + place % 2) + inward * (place // 2)
        for place in range(length):
            tile = target = corner + along * place
            if place == length - 2 and (board[tile] != tile or board[tile + along] != tile + along):
                target = window[1]  # out of the way, so that the last tile can come near
            elif place == length - 1 and board[window[0]] != window[0]:
                target = window[5]
            while where[tile] != target:
                at, inside = where[tile], False
                for spot in range(6):
                    inside |= at == window[spot]
                if inside and place == length - 1:
                    break
                down, right = target // cols - at // cols, target % cols - at % cols
                vertical, horizontal = at + cols * np.sign(down), at + np.sign(right)
                locked[at] = True
                wanted[vertical], wanted[horizontal] = not locked[vertical], not locked[horizontal]
                _fetch_blank(board, where, route, beside, locked, wanted)
                locked[at] = wanted[vertical] = wanted[horizontal] = False
                _step(board, where, route, at)
            locked[where[tile]] = True
        if board[window[0]] != window[0] or board[window[1]] != window[1]:
            for spot in range(6):
                wanted[window[spot]] = True
            _fetch_blank(board, where, route, beside, locked, wanted)
            for spot in range(6):
                wanted[window[spot]], locked[window[spot]] = False, spot < 2
            _pair_home(board, where, route, window)
        corner += inward
        tall, wide = (tall - 1, wide) if tall >= wide else (tall, wide - 1)
    while board[cells - 1] != cells - 1 or board[corner] != corner:  # the last three go round
        at = where[cells - 1] - corner
        _step(board, where, route, corner + (1 if at == 0 else cols + 1 if at == 1 else 0 if at == cols else cols))


def construct(board: Array, blank: int, rows: int, cols: int) -> list[int]:
    """For a blank whose home is not the last cell: reach the goal with the blank pushed there, then undo that."""
    cells = rows * cols
    push = [*range(blank, cells - cols, cols), *range(cells - cols + blank % cols, cells)]
    rename = np.arange(cells)
    rename[push] = np.roll(push, 1)
    renamed = rename[board].astype(np.int64)
    route = np.empty(cells * 8 * (rows + cols) + 99, np.int64)
    route[:2] = 1, np.argmax(renamed)
    _solve(renamed, np.argsort(renamed).astype(np.int64), route, neighbours(rows, cols), cols)
    return join(route[1 : route[0] + 1].tolist(), push[::-1])


def join(first: list[int], second: list[int]) -> list[int]:
    """One route and then the other, less any steps that cancel where they meet."""
    shared = 1
    while shared < min(len(first), len(second)) and first[-1 - shared] == second[shared]:
        shared += 1
    return first[: len(first) - shared + 1] + second[shared:]
