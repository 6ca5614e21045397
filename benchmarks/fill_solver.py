"""The solver of grids to fill beside OR-tools CP-SAT, on the same boards: python -m benchmarks.fill_solver [FILE...]

Without files it makes boards of its own. The peer runs on one thread, and only if `ortools` is installed.
"""

import argparse
import importlib.util
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from autoplay.core.errors import SearchLimit
from autoplay.puzzles import documents
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Fill
from autoplay.puzzles.fill.solve import solve
from benchmarks.fill_boards import board

Solver = Callable[[Fill, float], bool | None]  # whether there is a path; None if the seconds ran out


def ours(puzzle: Fill, seconds: float) -> bool | None:
    try:
        return solve(puzzle, Effort(seconds)).solvable
    except SearchLimit:
        return None


def cp_sat(puzzle: Fill, seconds: float) -> bool | None:
    """A circuit through one more node, which joins the end to the start. Each cell counts the numbers passed."""
    from ortools.sat.python import cp_model

    model, beside = cp_model.CpModel(), rules.neighbours(puzzle)
    nodes = {cell: node for node, cell in enumerate(beside, 1)}
    steps = {(one, other): model.new_bool_var("") for one in beside for other in beside[one]}
    arcs = [(nodes[one], nodes[other], is_taken) for (one, other), is_taken in steps.items()]
    arcs += [(0, nodes[cell], model.new_bool_var("")) for cell in beside if rules.first_cell(puzzle) in (None, cell)]
    arcs += [(nodes[cell], 0, model.new_bool_var("")) for cell in beside if puzzle.end in (None, cell)]
    model.add_circuit(arcs)
    if puzzle.waypoints:
        passed = {cell: model.new_int_var(1, len(puzzle.waypoints), "") for cell in beside}
        for number, cell in enumerate(puzzle.waypoints, 1):
            model.add(passed[cell] == number)
        for (one, other), is_taken in steps.items():
            model.add(passed[other] == passed[one] + int(other in puzzle.waypoints)).only_enforce_if(is_taken)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, seconds
    status = solver.solve(model)
    return None if status == cp_model.UNKNOWN else bool(status != cp_model.INFEASIBLE)


def _own_sets() -> dict[str, list[Fill]]:
    return {
        "30x30, 15% holes, free ends": [board(30, seed, holes=0.15, ends=0) for seed in range(5)],
        "9x9, 8 numbers, no walls": [board(9, seed, ends=2, numbers=8) for seed in range(10)],
        "20x20, 10 numbers, no walls": [board(20, seed, ends=2, numbers=10) for seed in range(5)],
    }


def _in_file(path: Path) -> list[Fill]:
    return [found for found in documents.parse(path.read_text("utf-8"), "fill") if isinstance(found, Fill)]


def _run(solver: Solver, puzzles: list[Fill], seconds: float) -> tuple[list[bool | None], str]:
    solver(Fill(cells=("..",)), seconds)  # imports
    verdicts, times = [], []
    for puzzle in puzzles:
        began = time.process_time()
        verdicts.append(solver(puzzle, seconds))
        times.append(1000 * (time.process_time() - began))
    decided = len(puzzles) - verdicts.count(None)
    return verdicts, f"{decided} | {sum(times) / 1000:.2f} s | {median(times):.1f} ms | {max(times):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="boards, in any form that `solve` takes")
    parser.add_argument("--time", type=float, default=10, help="seconds for each board")
    args = parser.parse_args()
    solvers: dict[str, Solver] = {"autoplay": ours} | (
        {"CP-SAT": cp_sat} if importlib.util.find_spec("ortools") else {}
    )
    print("| Boards | Solver | Decided | Processor time | Median | Worst |\n|---|---|---|---|---|---|")
    for name, puzzles in ({path.stem: _in_file(path) for path in args.files} or _own_sets()).items():
        answers = []
        for label, solver in solvers.items():
            verdicts, figures = _run(solver, puzzles, args.time)
            print(f"| {len(puzzles)}: {name} | {label} | {figures} |", flush=True)
            answers.append(verdicts)
        if any({True, False} <= set(verdicts) for verdicts in zip(*answers, strict=True)):
            raise SystemExit(f"{name}: the solvers disagree")


if __name__ == "__main__":
    main()
