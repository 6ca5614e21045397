"""A grid as a graph, in which a path through every cell is a loop through every node.

Two more nodes, the *entry* and the *exit*, count as joined to each other. The entry neighbours each cell where the
path may start, and the exit each where it may end. Only cells of the right colour qualify, so the graph keeps the two
colours of a chessboard.
"""

from dataclasses import dataclass

from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill

Link = tuple[int, int]  # two nodes that are neighbours
Links = list[tuple[int, ...]]  # for each node, some of its neighbours


@dataclass(frozen=True)
class Graph:
    cells: list[Cell]  # by node
    beside: Links
    stops: list[int]  # the nodes to pass in order: the entry, the waypoints and the exit

    @property
    def entry(self) -> int:
        return self.stops[0]

    @property
    def exit(self) -> int:
        return self.stops[-1]

    @property
    def has_waypoints(self) -> bool:
        """Besides its ends."""
        return len(self.stops) > 2


def _end_colours(cells: list[Cell], first: Cell | None, last: Cell | None) -> tuple[int, int]:
    """Where both ends are free, a path can be turned round, so either colour will do for its start."""
    if len(cells) % 2:
        commoner = int(2 * sum(map(rules.colour, cells)) > len(cells))
        return commoner, commoner
    start = rules.colour(first) if first else 1 - rules.colour(last or cells[0])
    return start, 1 - start


def graph_of(puzzle: Fill) -> Graph:
    """Of a grid with several cells, against which there is no simple reason."""
    neighbours = rules.neighbours(puzzle)
    cells = list(neighbours)
    nodes = {cell: node for node, cell in enumerate(cells)}
    beside = [tuple(nodes[other] for other in neighbours[cell]) for cell in cells]
    ends = rules.first_cell(puzzle), puzzle.end
    for end, colour in zip(ends, _end_colours(cells, *ends), strict=True):
        fitting = [nodes[end]] if end else [nodes[cell] for cell in cells if rules.colour(cell) == colour]
        for node in fitting:
            beside[node] += (len(beside),)
        beside.append(tuple(fitting))
    between = [nodes[cell] for cell in puzzle.waypoints if cell not in ends]
    return Graph(cells, beside, [len(cells), *between, len(cells) + 1])


def without(nodes: tuple[int, ...], node: int) -> tuple[int, ...]:
    at = nodes.index(node)
    return nodes[:at] + nodes[at + 1 :]
