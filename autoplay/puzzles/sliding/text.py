"""Boards and solutions in words, for a person to follow."""

from autoplay.core.messages import Message, joined, msg, plural
from autoplay.puzzles import words
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.rules import Slides, Sliding

_STEPS_TO_A_LINE = 10


def describe(puzzle: Sliding) -> str:
    rows, cols = rules.shape(puzzle)
    board = msg("{rows}x{cols} sliding board", rows=rows, cols=cols)
    if puzzle.picture:
        board = msg("{board} of picture tiles", board=board)
    if 0 in rules.flatten(puzzle.tiles):
        board = msg("{board} in which 0 is a tile", board=board)
    return msg("{board}, with a goal of its own", board=board) if puzzle.goal else board


def show(puzzle: Sliding) -> str:
    width = max(len(str(tile)) for tile in rules.flatten(puzzle.tiles) if tile is not None)
    return "\n".join(" ".join(f"{'_' if tile is None else tile:>{width}}" for tile in row) for row in puzzle.tiles)


def _numbered(steps: list[Message]) -> list[str]:
    starts = range(0, len(steps), _STEPS_TO_A_LINE)
    return [
        joined("", [f"{start + 1:>5}. ", joined(", ", steps[start : start + _STEPS_TO_A_LINE])]) for start in starts
    ]


def instructions(puzzle: Sliding, solution: Slides) -> str:
    if not solution.moves:
        return msg("It is already solved.")
    steps = [msg("{tile} {way}", tile=step.tile, way=words.WAYS[step.way]) for step in rules.steps(puzzle, solution)]
    moves, clicks = words.moves(len(solution.moves)), plural("{count} click", "{count} clicks", solution.clicks)
    if solution.by_clicks:
        proof = msg("proved fewest") if solution.optimal else msg("not proved fewest")
        head = msg(
            "{clicks}, which make {moves}; {proof}. Click each tile, and it pushes those between it and the blank:",
            clicks=clicks,
            moves=moves,
            proof=proof,
        )
    else:
        proof = msg("proved shortest") if solution.optimal else msg("not proved shortest")
        head = msg(
            "{moves}, or {clicks} where a click slides a run; {proof}. Slide each tile:",
            moves=moves,
            clicks=clicks,
            proof=proof,
        )
    return joined("\n", [show(puzzle), head, *_numbered(steps)])
