"""Figures and trails in words, for a person to follow."""

from autoplay.core.plurals import counted
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import OneStroke, Trail


def describe(puzzle: OneStroke) -> str:
    arrows = sum(edge.one_way for edge in puzzle.edges)
    repeated = sum(edge.times > 1 for edge in puzzle.edges)
    traits = [
        f"one-stroke figure of {counted(len(puzzle.edges), 'line')} between {counted(len(puzzle.nodes), 'node')}",
        f"{arrows} one-way" if arrows else "",
        f"{repeated} drawn more than once" if repeated else "",
        "" if puzzle.start is None else f"starting at {rules.name(puzzle, puzzle.start)}",
    ]
    return ", ".join(filter(None, traits))


def instructions(puzzle: OneStroke, trail: Trail) -> str:
    stroke = " -> ".join(rules.name(puzzle, node) for node in trail.path)
    placed = [
        f"{rules.name(puzzle, i)} at {n.x:.0f},{n.y:.0f}"
        for i, n in enumerate(puzzle.nodes)
        if n.x is not None and n.y is not None
    ]
    return stroke + (f"\nThe nodes are {'; '.join(placed)}." if 0 < len(placed) <= 100 else "")
