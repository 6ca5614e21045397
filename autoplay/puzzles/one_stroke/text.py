"""Figures and trails in words, for a person to follow."""

from autoplay.core.messages import joined, msg, plural
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.rules import OneStroke, Trail


def describe(puzzle: OneStroke) -> str:
    arrows = sum(edge.one_way for edge in puzzle.edges)
    repeated = sum(edge.times > 1 for edge in puzzle.edges)
    lines = plural("{count} line", "{count} lines", len(puzzle.edges))
    nodes = plural("{count} node", "{count} nodes", len(puzzle.nodes))
    figure = msg("one-stroke figure of {lines} between {nodes}", lines=lines, nodes=nodes)
    if arrows:
        figure = msg("{figure}, {count} one-way", figure=figure, count=arrows)
    if repeated:
        figure = msg("{figure}, {count} drawn more than once", figure=figure, count=repeated)
    if puzzle.start is not None:
        figure = msg("{figure}, starting at {node}", figure=figure, node=rules.name(puzzle, puzzle.start))
    return figure


def instructions(puzzle: OneStroke, trail: Trail) -> str:
    stroke = joined(" -> ", (rules.name(puzzle, node) for node in trail.path))
    placed = [(index, node) for index, node in enumerate(puzzle.nodes) if node.x is not None and node.y is not None]
    if not 0 < len(placed) <= 100:
        return stroke
    places = (
        msg("{node} at {x:.0f},{y:.0f}", node=rules.name(puzzle, index), x=node.x, y=node.y) for index, node in placed
    )
    return joined("\n", [stroke, msg("The nodes are {places}.", places=joined("; ", places))])
