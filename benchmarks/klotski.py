"""The Klotski solver beside breadth-first search in plain Python, on the same layouts: python -m benchmarks.klotski"""

import time
from collections.abc import Callable, Iterator
from functools import partial

from autoplay import solve
from autoplay.puzzles.effort import Fewest
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import one_layout
from autoplay.puzzles.klotski.rules import Klotski, Shifts

LAYOUTS = {
    "The classic": "ABBC/ABBC/DEEF/DGHF/I..J",
    "峰回路转": "ABCD/EEFD/EEFG/.HHG/.IJJ",
    "Three empty cells": "ABBC/ABBC/DEEF/DGHF/I...",
    "Four empty cells": "AABB/.CBB/DE.F/G.HH/G.II",
    "Six empty cells": "ABBC/ABBC/DEEF/.GH./....",
}
_STRIDE = 16  # bits to a row, so that a step over the side meets no cell
_STEPS: list[Callable[[int], int]] = [
    lambda cells: cells << 1,
    lambda cells: cells >> 1,
    lambda cells: cells << _STRIDE,
    lambda cells: cells >> _STRIDE,
]

Position = tuple[int, frozenset[int]]  # the target's cells and the other blocks', as bits


def _bits(block: rules.Block) -> int:
    return sum(1 << _STRIDE * (row + 1) + col + 1 for row, col in block.cells())


def _children(position: Position, box: int, fewest: Fewest) -> Iterator[Position]:
    target, others = position
    empty = box - target - sum(others)
    for block in (target, *others):
        taken = ~(empty | block)
        reached = [block]
        for place in [block] if fewest == "steps" else reached:
            for step in _STEPS:
                new = step(place)
                if not new & taken and new not in reached:
                    reached.append(new)
                    yield (new, others) if block == target else (target, others ^ {block, new})


def plain(puzzle: Klotski, fewest: Fewest) -> int:
    """It only counts, and keeps no way back."""
    blocks = rules.blocks_of(puzzle)
    target = blocks.pop(puzzle.target)
    box, goal = _bits(rules.Block(0, 0, *rules.shape(puzzle))), _bits(rules.Block(*puzzle.exit, *target.shape))
    layer = {(_bits(target), frozenset(map(_bits, blocks.values())))}
    seen, depth = set(layer), 0
    while layer:
        if any(place == goal for place, _ in layer):
            return depth
        layer = {child for position in layer for child in _children(position, box, fewest)} - seen
        seen |= layer
        depth += 1
    raise ValueError("the layout has no solution")


def ours(puzzle: Klotski, fewest: Fewest) -> int:
    solution = solve(puzzle, fewest=fewest, optimal=True)
    assert isinstance(solution, Shifts)
    return solution.step_count if fewest == "steps" else len(solution.moves)


def _timed(job: Callable[[], int], repeats: int) -> tuple[int, list[float]]:
    """Its result, and the milliseconds of each run."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = job()
        times.append(1000 * (time.perf_counter() - began))
    return result, times


def main() -> None:
    print("| Layout | Fewest | autoplay, first run | Best of 10 | Plain Python, best of 2 |\n|---|---|---|---|---|")
    counts: tuple[Fewest, ...] = ("moves", "steps")
    for name, rows in LAYOUTS.items():
        for fewest in counts:
            puzzle = one_layout(rows)
            length, our_times = _timed(partial(ours, puzzle, fewest), 10)
            plain_length, plain_times = _timed(partial(plain, puzzle, fewest), 2)
            if length != plain_length:
                raise SystemExit(f"{name}: {length} {fewest}, but the plain search takes {plain_length}")
            times = f"{our_times[0]:.1f} ms | {min(our_times):.1f} ms | {min(plain_times):.0f} ms"
            print(f"| {name} | {length} {fewest} | {times} |", flush=True)


if __name__ == "__main__":
    main()
