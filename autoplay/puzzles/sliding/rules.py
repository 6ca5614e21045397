"""The rules of sliding tiles.

A *cell* is an index, row by row. A *move* names the tile that slides one cell into the blank.
A *run* is several moves in one direction, which some games take as one click.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from autoplay.core.messages import joined, msg
from autoplay.puzzles import words
from autoplay.puzzles.reading import Puzzle, Solution

LARGEST_SIDE = 20


def _no_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(msg("a tile is a number, or null for the blank"))
    return value


Tiles = tuple[tuple[Annotated[int | None, BeforeValidator(_no_truth_value)], ...], ...]
Cells = tuple[int | None, ...]


def flatten(tiles: Tiles) -> Cells:
    return tuple(tile for row in tiles for tile in row)


def fold(cells: Sequence[int | None], cols: int) -> Tiles:
    return tuple(tuple(cells[start : start + cols]) for start in range(0, len(cells), cols))


def cell_name(cell: int, cols: int) -> str:
    return words.cell_name(divmod(cell, cols))


def cell_names(cells: Sequence[int], cols: int) -> str:
    """The first few."""
    names = joined("; ", (cell_name(cell, cols) for cell in cells[:4]))
    return msg("{cells} and {count} more", cells=names, count=len(cells) - 4) if len(cells) > 4 else names


def _check_shape(tiles: Tiles) -> None:
    rows, cols = len(tiles), Counter(map(len, tiles)).most_common(1)[0][0] if tiles else 0
    for index, row in enumerate(tiles):
        if len(row) != cols:
            raise ValueError(
                msg(
                    "row {row} has {count} cells where the others have {cols}", row=index + 1, count=len(row), cols=cols
                )
            )
    if not (2 <= rows <= LARGEST_SIDE and 2 <= cols <= LARGEST_SIDE):
        raise ValueError(
            msg(
                "the board is {rows}x{cols}; each side must be from 2 to {most}",
                rows=rows,
                cols=cols,
                most=LARGEST_SIDE,
            )
        )


def _usual_goal(cells: Cells) -> list[int | None]:
    """Ascending, with the blank standing for the number missing from 1..n, or last after 0..n-2."""
    if 0 in cells:
        return [*range(len(cells) - 1), None]
    return [number if number in cells else None for number in range(1, len(cells) + 1)]


def _check_tiles(cells: Cells, cols: int, any_numbers: bool) -> None:
    first = 0 if 0 in cells else 1
    missing = sorted(set(range(first, first + len(cells) - 1)) - set(cells))
    hints = [msg("{tile} is missing", tile=missing[0])] if missing and not any_numbers else []
    seen: dict[int | None, int] = {}
    for cell, tile in enumerate(cells):
        if tile in seen:
            first_place, place = cell_name(seen[tile], cols), cell_name(cell, cols)
            if tile is None:
                fault = msg("the blank is both at {one} and at {other}", one=first_place, other=place)
            else:
                fault = msg("tile {tile} is both at {one} and at {other}", tile=tile, one=first_place, other=place)
            raise ValueError(joined("; ", [fault, *hints]))
        seen[tile] = cell
    if None not in seen:
        raise ValueError(msg("the board has no blank"))
    strays = [] if any_numbers else sorted(set(seen) - set(_usual_goal(cells)), key=seen.__getitem__)
    if strays:
        fault = msg("tile {tile} at {cell} is out of range", tile=strays[0], cell=cell_name(seen[strays[0]], cols))
        raise ValueError(joined("; ", [fault, *hints]))


class Sliding(Puzzle):
    """A sliding-tile board."""

    kind: Literal["sliding"] = "sliding"
    tiles: Tiles = Field(description="The numbers as printed, row by row; null is the blank.")
    goal: Tiles | None = Field(default=None, description="The finished board, if not the numbers in ascending order.")
    board: tuple[float, float, float, float] | None = Field(
        default=None, description="x, y, width and height in the frame."
    )
    picture: bool | None = Field(
        default=None, description="True where the tiles are pieces of a picture, each numbered by its home cell."
    )

    @field_validator("tiles", "goal")
    @classmethod
    def _find_blank(cls, tiles: Tiles | None) -> Tiles | None:
        """Where no cell is null, -1 is the blank, or else 0."""
        cells = flatten(tiles or ())
        if tiles is None or (None in cells and -1 not in cells):
            return tiles
        mark = -1 if -1 in cells else 0
        return tuple(tuple(None if tile == mark else tile for tile in row) for row in tiles)

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_shape(self.tiles)
        _check_tiles(flatten(self.tiles), len(self.tiles[0]), any_numbers=self.goal is not None)
        if self.goal is not None and (
            [*map(len, self.goal)] != [*map(len, self.tiles)] or set(flatten(self.goal)) != set(flatten(self.tiles))
        ):
            raise ValueError(msg("the goal must have the same shape and the same tiles as the board"))
        return self


@dataclass(frozen=True, kw_only=True)
class Slides(Solution):
    moves: list[int] = field(default_factory=list)
    clicks: int = 0  # where one click slides a whole run
    optimal: bool = False
    by_clicks: bool = False  # they were what was kept few, so a person is to make them

    def _steps(self) -> dict[str, Any]:
        return {"moves": self.moves, "clicks": self.clicks, "optimal": self.optimal}


def shape(puzzle: Sliding) -> tuple[int, int]:
    return len(puzzle.tiles), len(puzzle.tiles[0])


def goal_of(puzzle: Sliding) -> Cells:
    return flatten(puzzle.goal) if puzzle.goal else tuple(_usual_goal(flatten(puzzle.tiles)))


def is_solved(puzzle: Sliding) -> bool:
    return flatten(puzzle.tiles) == goal_of(puzzle)


def distance(a: int, b: int, cols: int) -> int:
    return abs(a // cols - b // cols) + abs(a % cols - b % cols)


def homes(puzzle: Sliding) -> list[int]:
    """For each cell, the cell where its tile belongs."""
    home = {tile: cell for cell, tile in enumerate(goal_of(puzzle))}
    return [home[tile] for tile in flatten(puzzle.tiles)]


def obstacle(puzzle: Sliding) -> str | None:
    """Why the board cannot be solved, if it cannot.

    Each move is one swap and takes the blank one step, so both counts must have the same parity.
    """
    order, swaps = homes(puzzle), 0
    for cell in range(len(order)):
        while (home := order[cell]) != cell:
            order[cell], order[home] = order[home], home
            swaps += 1
    steps = distance(flatten(puzzle.tiles).index(None), goal_of(puzzle).index(None), shape(puzzle)[1])
    if (swaps + steps) % 2 == 0:
        return None
    parities = msg("an even number"), msg("an odd number")
    return msg(
        "sorting it takes {swaps} of swaps, but the blank is {steps} of steps from its place, "
        "and each move changes both; two tiles would have to be exchanged",
        swaps=parities[swaps % 2],
        steps=parities[steps % 2],
    )


def slide(cells: Cells, cell: int, cols: int) -> Cells:
    """Push the tile in `cell`, and any between, towards the blank."""
    board, blank = list(cells), cells.index(None)
    if cell // cols != blank // cols and cell % cols != blank % cols:
        raise ValueError(msg("{cell} is not in line with the blank", cell=cell_name(cell, cols)))
    step = (1 if cell // cols == blank // cols else cols) * (1 if cell > blank else -1)
    for at in range(blank, cell, step):
        board[at], board[at + step] = board[at + step], None
    return tuple(board)


def blank_route(puzzle: Sliding, moves: Iterable[int]) -> list[int]:
    """The blank's cell at the start and after each move. Raises unless the moves solve the board."""
    cols = shape(puzzle)[1]
    where = {tile: cell for cell, tile in enumerate(flatten(puzzle.tiles))}
    route = [where[None]]
    for tile in moves:
        if distance(where[tile], where[None], cols) != 1:
            raise ValueError(msg("tile {tile} is not beside the blank", tile=tile))
        where[tile], where[None] = where[None], where[tile]
        route.append(where[None])
    if any(where[tile] != cell for cell, tile in enumerate(goal_of(puzzle))):
        raise ValueError(msg("the moves do not solve the board"))
    return route


def run_ends(route: Sequence[int]) -> list[int]:
    """The cells to click where a click slides a run: each place where the blank turns or stops."""
    turns = [b for a, b, c in zip(route, route[1:], route[2:], strict=False) if b - a != c - b]
    return [*turns, route[-1]] if len(route) > 1 else []


class Step(NamedTuple):
    """What a person does: one move, or one click on a run."""

    tile: int
    way: str
    cell: int
    before: Cells


def steps(puzzle: Sliding, solution: Slides) -> Iterator[Step]:
    cells, cols = flatten(puzzle.tiles), shape(puzzle)[1]
    route = blank_route(puzzle, solution.moves)
    blank = route[0]
    for cell in run_ends(route) if solution.by_clicks else route[1:]:
        ways = ("left", "right") if cell // cols == blank // cols else ("up", "down")
        tile = cells[cell]
        assert tile is not None
        yield Step(tile, ways[cell < blank], cell, cells)
        cells = slide(cells, cell, cols)
        blank = cell
