"""Our solvers beside slidingpuzzle and networkx, on the same puzzles: python -m benchmarks.solvers"""

import multiprocessing
import random
import time
import tracemalloc
from collections.abc import Callable
from statistics import mean
from typing import Any

import networkx
import slidingpuzzle

import autoplay
from autoplay.puzzles.one_stroke.rules import OneStroke
from benchmarks.boards import almost_solved, board

_PEER_LIMIT = 10  # seconds for one board


def _peer(rows: list[list[int]], weight: float) -> tuple[int, float]:
    began = time.perf_counter()
    return len(
        slidingpuzzle.search(slidingpuzzle.from_rows(*rows), weight=weight).solution
    ), time.perf_counter() - began


def peer(boards: list[list[list[int]]], weight: float) -> str:
    results = []
    for rows in boards:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                results.append(pool.apply_async(_peer, (rows, weight)).get(_PEER_LIMIT))
            except multiprocessing.TimeoutError:
                return f"no answer in {_PEER_LIMIT} s"
    return f"{mean(moves for moves, _ in results):.1f} moves, {mean(seconds for _, seconds in results):.3f} s"


def measured(job: Callable[..., Any], puzzle: Any) -> str:
    began = time.perf_counter()
    job(puzzle)
    seconds = time.perf_counter() - began
    tracemalloc.start()
    job(puzzle)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.3f} s, {peak / 1e6:.0f} MB"


def main() -> None:
    dice = random.Random(1)
    print("| 5 random boards | autoplay | slidingpuzzle, A* | slidingpuzzle, weight 3 |\n|---|---|---|---|")
    for side in (3, 4, 5):
        boards = [board(side, dice) for _ in range(5)]
        autoplay.solve(almost_solved(side), optimal=True)  # waits until the compiled search is ready
        ours = [autoplay.solve(rows).to_json() for rows in boards]
        moves, seconds = mean(len(answer["moves"]) for answer in ours), mean(answer["seconds"] for answer in ours)
        print(
            f"| {side}x{side} | {moves:.1f} moves, {seconds:.3f} s | {peer(boards, 1)} | {peer(boards, 3)} |",
            flush=True,
        )
    print("\n| Two-way lines | autoplay | networkx |\n|---|---|---|")
    for count in (10_000, 100_000):
        walk = [dice.randrange(count // 3) for _ in range(count + 1)]
        lines = list(zip(walk, walk[1:], strict=False))
        figure = OneStroke.model_validate(
            {"nodes": [{}] * (count // 3), "edges": [{"from": a, "to": b} for a, b in lines]}
        )
        theirs = measured(lambda graph: list(networkx.eulerian_path(graph)), networkx.MultiGraph(lines))
        print(f"| {count:,} | {measured(autoplay.solve, figure)} | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
