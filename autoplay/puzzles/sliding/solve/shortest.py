"""The shortest route on a small board: breadth first from both ends, until they meet."""

from collections.abc import Iterator

from autoplay.puzzles.sliding.solve.problem import Problem, Route, neighbours

MOST_CELLS = 9  # the hardest 3x3 takes some 20,000 boards


class _Side:
    """All boards within some distance of one end."""

    def __init__(self, board: bytes, problem: Problem) -> None:
        self._blank = problem.layout.blank
        self._beside = neighbours(problem.layout.rows, problem.layout.cols).tolist()
        self._clicks = problem.clicks
        self.came: dict[bytes, bytes | None] = {board: None}
        self.rim = [board]

    def _next_boards(self, board: bytes) -> Iterator[bytes]:
        gap = board.index(self._blank)
        for way in range(4):
            cells, here = bytearray(board), gap
            while (to := self._beside[here][way]) >= 0:
                cells[here], cells[to] = cells[to], self._blank
                here = to
                yield bytes(cells)
                if not self._clicks:
                    break

    def grow(self, other: "_Side") -> bytes | None:
        """One step farther. Returns the first board that the other side has too."""
        rim, self.rim = self.rim, []
        for board in rim:
            for after in self._next_boards(board):
                if after not in self.came:
                    self.came[after] = board
                    self.rim.append(after)
                    if after in other.came:
                        return after
        return None

    def way_back(self, board: bytes | None) -> Iterator[int]:
        """The blank's cell in each board from this one to the side's end."""
        while board is not None:
            yield board.index(self._blank)
            board = self.came[board]


def shortest(problem: Problem) -> Route:
    """The board must be solvable, and not yet solved."""
    start = _Side(bytes(problem.board.tolist()), problem)
    goal = _Side(bytes(range(problem.layout.cells)), problem)
    meeting = None
    while meeting is None:
        meeting = start.grow(goal) if len(start.rim) <= len(goal.rim) else goal.grow(start)
    stops = [*start.way_back(meeting)][::-1] + [*goal.way_back(meeting)][1:]
    cols, route = problem.layout.cols, stops[:1]
    for stop in stops[1:]:  # a click may cover several cells
        here = route[-1]
        step = (1 if here // cols == stop // cols else cols) * (1 if stop > here else -1)
        route += range(here + step, stop + step, step)
    return route
