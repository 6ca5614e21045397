"""Boards and solutions in words, for a person to follow."""

from autoplay.core.plurals import counted
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.rules import Slides, Sliding

_STEPS_TO_A_LINE = 10


def describe(puzzle: Sliding) -> str:
    board = "{}x{} sliding board".format(*rules.shape(puzzle))
    if puzzle.picture:
        board += " of picture tiles"
    if 0 in rules.flatten(puzzle.tiles):
        board += " in which 0 is a tile"
    return f"{board}, with a goal of its own" if puzzle.goal else board


def show(puzzle: Sliding) -> str:
    width = max(len(str(tile)) for tile in rules.flatten(puzzle.tiles) if tile is not None)
    return "\n".join(" ".join(f"{'_' if tile is None else tile:>{width}}" for tile in row) for row in puzzle.tiles)


def _numbered(steps: list[str]) -> list[str]:
    starts = range(0, len(steps), _STEPS_TO_A_LINE)
    return [f"{start + 1:>5}. " + ", ".join(steps[start : start + _STEPS_TO_A_LINE]) for start in starts]


def instructions(puzzle: Sliding, solution: Slides) -> str:
    if not solution.moves:
        return "It is already solved."
    steps = [f"{step.tile} {step.way}" for step in rules.steps(puzzle, solution)]
    moves, clicks = counted(len(solution.moves), "move"), counted(solution.clicks, "click")
    if solution.by_clicks:
        proof = "proved fewest" if solution.optimal else "not proved fewest"
        head = f"{clicks}, which make {moves}; {proof}. Click each tile, and it pushes those between it and the blank:"
    else:
        proof = "proved shortest" if solution.optimal else "not proved shortest"
        head = f"{moves}, or {clicks} where a click slides a run; {proof}. Slide each tile:"
    return "\n".join([show(puzzle), head, *_numbered(steps)])
