"""Layout -> solution, by the search that suits it. Its moves are replayed under the rules before anyone sees them."""

from collections import deque

from autoplay.core.errors import SearchLimit
from autoplay.core.messages import msg
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import SearchInterrupted
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.rules import EMPTY, WAYS, Block, Cell, Klotski, Shift, Shifts, Way, covered
from autoplay.puzzles.klotski.solve import beam, crowded
from autoplay.puzzles.klotski.solve.budget import Budget, Spent
from autoplay.puzzles.klotski.solve.places import Hop, Problem

_WAY_OF = {offset: way for way, offset in WAYS.items()}


def _steps(source: Block, end: Block, room: set[Cell]) -> tuple[Way, ...]:
    """The fewest that lead from one to the other over these cells."""
    if way := _WAY_OF.get((end.row - source.row, end.col - source.col)):
        return (way,)
    ways_to: dict[Block, tuple[Way, ...]] = {source: ()}
    queue = deque([source])
    while end not in ways_to:
        block = queue.popleft()
        for way in WAYS:
            shifted = block.shifted(way)
            if shifted.corner in room and shifted not in ways_to and covered(shifted) <= room:
                ways_to[shifted] = (*ways_to[block], way)
                queue.append(shifted)
    return ways_to[end]


def _shifts(puzzle: Klotski, hops: list[Hop], proved: bool, by_steps: bool) -> Shifts:
    letters = {block: letter for letter, block in rules.blocks_of(puzzle).items()}
    room = set(Block(0, 0, *rules.shape(puzzle)).cells()).difference(*map(covered, letters))
    moves: list[Shift] = []
    for source, end in hops:
        letter = letters[end] = letters.pop(source)
        room |= covered(source)
        steps = _steps(source, end, room)
        room -= covered(end)
        if moves and moves[-1].block == letter:
            steps = moves.pop().steps + steps
        moves.append(Shift(letter, steps))
    rules.replay(puzzle, moves)
    return Shifts(moves=moves, optimal=proved, by_steps=by_steps)


def _search(problem: Problem, effort: Effort, found: list[list[Hop]]) -> list[Hop] | None:
    """Solutions are added to `found` as they improve."""

    def improved(hops: list[Hop]) -> None:
        found.append(hops)
        if effort.optimal:
            if problem.by_steps:
                effort.progress(msg("proving that nothing beats {count} steps", count=len(hops)), None)
            else:
                effort.progress(msg("proving that nothing beats {count} moves", count=len(hops)), None)

    budget = Budget(effort, problem.cell_count)
    if crowded.suits(problem):
        return crowded.search(problem, budget)
    if effort.optimal:
        effort.progress(msg("searching for a first solution"), None)
    return beam.search(problem, budget, improved)


def solve(puzzle: Klotski, effort: Effort) -> Shifts:
    """Raises SearchLimit if time or memory runs out before any solution is found."""
    by_steps = effort.fewest == "steps"
    if rules.is_solved(puzzle):
        return Shifts(optimal=True, by_steps=by_steps)
    if not any(EMPTY in row for row in puzzle.blocks):
        reason = msg("the box has no empty cell, so no block can move; write each empty cell as {empty!r}", empty=EMPTY)
        return Shifts(solvable=False, reason=reason)
    found: list[list[Hop]] = []
    try:
        hops = _search(Problem.of(puzzle, by_steps), effort, found)
    except Spent as limit:
        if not found:
            raise SearchLimit(msg("it is not known whether there is a solution: {limit}", limit=limit)) from None
        if not effort.is_urgent:
            effort.say(msg("there may be a shorter solution: {limit}", limit=limit))
        return _shifts(puzzle, found[-1], False, by_steps)
    except KeyboardInterrupt as interrupt:
        if type(interrupt) is not KeyboardInterrupt or not found:
            raise
        raise SearchInterrupted(_shifts(puzzle, found[-1], False, by_steps)) from None
    if hops is None:
        reason = msg(
            "in no position that can be reached is block {block} at {cell}",
            block=puzzle.target,
            cell=rules.cell_name(puzzle.exit),
        )
        return Shifts(solvable=False, reason=reason)
    return _shifts(puzzle, hops, True, by_steps)
