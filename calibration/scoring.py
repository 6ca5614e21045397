"""Comparing a reading with the right answer, for tests and benchmarks. Both are in the JSON format."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

Answer = dict[str, Any]
VERDICTS = ("exact", "refused", "misread")  # best first


def _passes(figure: Answer, rename: Sequence[int]) -> Counter[tuple[int, int, bool]]:
    counts: Counter[tuple[int, int, bool]] = Counter()
    for edge in figure["edges"]:
        ends = rename[edge["from"]], rename[edge["to"]]
        a, b = ends if edge["one_way"] else sorted(ends)
        counts[a, b, edge["one_way"]] += edge["times"]
    return counts


def _same_figure(truth: Answer, read: Answer, scale: float) -> bool:
    true = [(node["x"] * scale, node["y"] * scale) for node in truth["nodes"]]
    found = [(node["x"], node["y"]) for node in read["nodes"]]
    nearest = [min(range(len(true)), key=lambda index: math.dist(true[index], place)) for place in found]
    reach = min(math.dist(a, b) for index, a in enumerate(true) for b in true[:index]) / 4
    placed = all(math.dist(true[index], place) < max(4, reach) for index, place in zip(nearest, found, strict=True))
    return (
        placed and sorted(nearest) == [*range(len(true))] and _passes(truth, range(len(true))) == _passes(read, nearest)
    )


def _same_board(truth: Answer, read: Answer, scale: float) -> bool:
    """The box need only put every click on its tile."""
    cells = next(key for key in ("tiles", "blocks", "cells") if key in truth)
    counts = len(truth[cells][0]), len(truth[cells])
    for axis, count in enumerate(counts):
        for share in (0.5 / count, 1 - 0.5 / count):
            true, found = (board[axis] + share * board[axis + 2] for board in (truth["board"], read["board"]))
            if abs(true * scale - found) > 0.42 * scale * truth["board"][axis + 2] / count:
                return False
    # A board with waypoints does not show whether the last is its end.
    marks = (
        ("waypoints", "walls") if truth.get("waypoints") else ("target", "exit", "start", "end", "waypoints", "walls")
    )
    return all(truth.get(key) == read.get(key) for key in (cells, *marks))


def verdict(truth: Answer, read: Answer, scale: float = 1.0) -> str:
    """'exact', 'refused' or 'misread'. `scale` is how much the picture was enlarged."""
    if read["kind"] == "none":
        return "exact" if truth["kind"] == "none" else "refused"
    same = _same_figure if truth["kind"] == "one-stroke" else _same_board
    return "exact" if read["kind"] == truth["kind"] and same(truth, read, scale) else "misread"
