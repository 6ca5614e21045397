"""Line by line, as a person would: never short, but it cannot fail and takes milliseconds."""

from collections.abc import Container
from typing import TypeVar

import numpy as np

from autoplay.puzzles.sliding.solve.problem import Problem, Route, join, neighbours

State = TypeVar("State")


def _way_to(came: dict[State, State], end: State) -> list[State]:
    """The steps of a breadth-first search that led to `end`. Its start came from itself."""
    steps = []
    while came[end] != end:
        steps.append(end)
        end = came[end]
    return steps[::-1]


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


class _Builder:
    """For a board whose blank belongs in the last cell."""

    def __init__(self, board: list[int], rows: int, cols: int) -> None:
        self._board = board
        self._rows = rows
        self._cols = cols
        self._blank = len(board) - 1
        self._where = np.argsort(board).tolist()
        self._beside = [[cell for cell in four if cell >= 0] for four in neighbours(rows, cols).tolist()]
        self._locked: set[int] = set()
        self._route = [self._where[self._blank]]

    def _step(self, cell: int) -> None:
        gap, tile = self._route[-1], self._board[cell]
        self._board[gap], self._board[cell] = tile, self._blank
        self._where[tile] = gap
        goes_straight_back = len(self._route) > 1 and self._route[-2] == cell
        if goes_straight_back:
            self._route.pop()
        else:
            self._route.append(cell)

    def _fetch_blank(self, wanted: Container[int]) -> None:
        """Take the blank to the nearest wanted cell without disturbing a locked one."""
        queue = [self._route[-1]]
        came = {queue[0]: queue[0]}
        for cell in queue:
            if cell in wanted:
                break
            for other in self._beside[cell]:
                if other not in came and other not in self._locked:
                    came[other] = cell
                    queue.append(other)
        for step in _way_to(came, cell):
            self._step(step)

    def _bring(self, tile: int, target: int, near_enough: Container[int] = ()) -> None:
        cols = self._cols
        while (at := self._where[tile]) != target and at not in near_enough:
            vertical = at + cols * _sign(target // cols - at // cols)
            horizontal = at + _sign(target % cols - at % cols)
            self._locked.add(at)
            self._fetch_blank((vertical, horizontal))
            self._locked.remove(at)
            self._step(at)
        self._locked.add(at)

    def _bring_pair(self, window: list[int]) -> None:
        """The last two tiles of a line, by searching the 120 states of a 3x2 window whose first cells are theirs."""
        first, second = window[:2]
        if (self._where[first], self._where[second]) != (first, second):
            self._bring(first, second)  # out of the way, so that the last tile can come near
            self._bring(second, window[5], near_enough=window)
            self._fetch_blank(window)
            self._locked.difference_update(window)
            queue = [(self._where[first], self._where[second], self._route[-1])]
            came = {queue[0]: queue[0]}
            for state in queue:
                one, other, gap = state
                if (one, other) == (first, second):
                    break
                for to in self._beside[gap]:
                    after = gap if one == to else one, gap if other == to else other, to
                    if to in window and after not in came:
                        came[after] = state
                        queue.append(after)
            for _, _, step in _way_to(came, state):
                self._step(step)
        self._locked.update((first, second))

    def solve(self) -> Route:
        cols = self._cols
        corner, tall, wide = 0, self._rows, cols
        while tall > 2 or wide > 2:
            along, inward, length = (1, cols, wide) if tall >= wide else (cols, 1, tall)
            line = [corner + along * place for place in range(length)]
            for tile in line[:-2]:
                self._bring(tile, tile)
            self._bring_pair([cell + inward * depth for depth in range(3) for cell in line[-2:]])
            corner += inward
            tall, wide = (tall - 1, wide) if tall >= wide else (tall, wide - 1)
        ring = [corner, corner + 1, corner + cols + 1, corner + cols]
        while self._route[-1] != self._blank or self._board[corner] != corner:  # the last three go round
            self._step(ring[(ring.index(self._route[-1]) + 1) % 4])
        return self._route


def construct(problem: Problem) -> Route:
    """For a blank whose home is not the last cell: reach the goal with the blank pushed there, then undo that."""
    rows, cols, blank = problem.layout
    cells = rows * cols
    push = [*range(blank, cells - cols, cols), *range(cells - cols + blank % cols, cells)]
    rename = np.arange(cells)
    rename[push] = np.roll(push, 1)
    return join(_Builder(rename[problem.board].tolist(), rows, cols).solve(), push[::-1])


def finish(problem: Problem, route: Route) -> Route:
    """For a search that ran out of time or ideas."""
    return join(route, construct(problem.after(route)))
