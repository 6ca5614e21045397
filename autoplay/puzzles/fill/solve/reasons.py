"""Why a grid cannot be filled, where a person can see it without a search."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from autoplay.core.messages import joined, msg
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill, cell_name

Neighbours = Mapping[Cell, Sequence[Cell]]


def why_impossible(puzzle: Fill) -> str | None:
    """None does not mean that there is a path."""
    beside, first, last = rules.neighbours(puzzle), rules.first_cell(puzzle), puzzle.end
    if last is not None and last not in beside:  # as in the remainder of a path that went through it
        return msg("the path must end at {cell}, which is not free", cell=cell_name(last))
    if len(beside) == 1:
        return None
    if first is not None and first == last:
        return msg("the path would have to start and end at {cell}", cell=cell_name(first))
    if last in puzzle.waypoints[:-1]:
        return msg("the path must end at {cell}, but there are numbers to pass after that one", cell=cell_name(last))
    return _cut_off(beside, first) or _dead_ends(beside, first, last) or _colours(beside, first, last)


def _names(cells: Iterable[Cell]) -> str:
    return joined("; ", map(cell_name, cells))


def _reached(beside: Neighbours, origin: Cell) -> Iterator[Cell]:
    queue, seen = [origin], {origin}
    for cell in queue:
        yield cell
        fresh = [other for other in beside[cell] if other not in seen]
        seen.update(fresh)
        queue += fresh


def is_connected(puzzle: Fill) -> bool:
    return _cut_off(rules.neighbours(puzzle), None) is None


def _cut_off(beside: Neighbours, first: Cell | None) -> str | None:
    origin = first or next(iter(beside))
    apart = beside.keys() - _reached(beside, origin)
    return msg("{cell} is cut off from {other}", cell=cell_name(min(apart)), other=cell_name(origin)) if apart else None


def _dead_ends(beside: Neighbours, first: Cell | None, last: Cell | None) -> str | None:
    """A cell with one neighbour can only be an end of the path."""
    dead = [cell for cell in beside if len(beside[cell]) == 1]
    if len(dead) > 2:
        return msg(
            "there are {count} dead ends, and a path has only two ends (see {cells})",
            count=len(dead),
            cells=_names(dead[:3]),
        )
    unmarked = [cell for cell in dead if cell not in (first, last)]
    if len(unmarked) <= (first, last).count(None):
        return None
    if first and last:
        return msg("{cell} is a dead end, but the path neither starts nor ends there", cell=cell_name(unmarked[0]))
    if first:
        return msg("the path can end in only one of two dead ends ({cells})", cells=_names(unmarked))
    return msg("the path can start in only one of two dead ends ({cells})", cells=_names(unmarked))


def _colours(beside: Neighbours, first: Cell | None, last: Cell | None) -> str | None:
    """Each step changes the colour."""
    light = sum(map(rules.colour, beside))
    dark = len(beside) - light
    fewer, more = sorted((light, dark))
    counts = msg(
        "coloured as a chessboard, the grid has {more} cells of one colour and {fewer} of the other",
        more=more,
        fewer=fewer,
    )
    if more > fewer + 1:
        return msg("{counts}, but a path takes them in turn", counts=counts)
    if more > fewer:
        wrong = [cell for cell in (first, last) if cell and rules.colour(cell) != (light > dark)]
        return (
            msg(
                "{counts}, so a path cannot start or end on the rarer, as at {cell}",
                counts=counts,
                cell=cell_name(wrong[0]),
            )
            if wrong
            else None
        )
    if first and last and rules.colour(first) == rules.colour(last):
        return msg(
            "{counts}, so a path ends on the other colour than it starts on; but the start and the end are of one",
            counts=counts,
        )
    return None
