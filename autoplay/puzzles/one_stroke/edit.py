"""Fixing the reading of a figure."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Array, Box, Point
from autoplay.core.messages import joined, msg
from autoplay.puzzles import words
from autoplay.puzzles.editing import Draft, Spot, Tool
from autoplay.puzzles.one_stroke import outline, rules
from autoplay.puzzles.one_stroke.read.strokes import gaps
from autoplay.puzzles.one_stroke.rules import Edge, Node, OneStroke
from autoplay.puzzles.outlines import Outline
from autoplay.vision.cell_grid import Grid

MOST_PARTS = 2000  # nodes and lines: more could not be told apart in a picture
_FARTHEST = 1e6  # SVG has only seven digits
_ROOM = 0.1  # of a typed figure's size: the space round it for new nodes
_ON_A_LINE = 0.7  # of the lettering's size


@dataclass(frozen=True)
class FigureDraft(Draft):
    frame_box: Box  # a typed figure is given one, so that the view holds still
    figure: OneStroke  # unchecked, and every node has a place

    @classmethod
    def of(cls, puzzle: OneStroke, frame_box: Box | None) -> Self:
        if len(puzzle.nodes) + len(puzzle.edges) > MOST_PARTS:
            raise BadInput(msg("a figure with over {most} nodes and lines is too large to edit", most=MOST_PARTS))
        places = outline.places(puzzle, frame_box)
        if np.abs(np.vstack([places, *(rules.course(edge, places) for edge in puzzle.edges)])).max() > _FARTHEST:
            raise BadInput(msg("this figure's coordinates are too large to edit"))
        if frame_box is None:
            view = outline.outline(puzzle).view
            frame_box = view.grown(_ROOM * max(view.width, view.height))
        nodes = (Node(x=x, y=y, name=node.name) for node, (x, y) in zip(puzzle.nodes, places.tolist(), strict=True))
        return cls(frame_box, puzzle.model_copy(update={"nodes": tuple(nodes)}))

    @classmethod
    def _empty(cls, frame_box: Box, grid: Grid) -> Self:
        return cls(frame_box, OneStroke.model_construct(nodes=(), edges=()))

    @property
    def _places(self) -> Array:
        return outline.places(self.figure)

    @property
    def _size(self) -> float:
        return outline.lettering(self._places, self.frame_box)

    def tools(self) -> list[Tool]:
        return [*self._node_tools(), *self._line_tools()]

    def _line_tools(self) -> list[Tool]:
        add = msg("Drag from one node to another, or choose both.")
        arrow = msg("Choose a line to give it an arrow. Choose it again to turn the arrow, and again to remove it.")
        twice = msg("Choose a line to switch it between once and twice.")
        bend = msg("Drag a line to a point that it should pass through, or choose the line and then the point.")
        return [
            Tool("add-line", msg("Add a line"), add, self._add_line, ("spot", "spot"), "nodes"),
            Tool(
                "remove-line", msg("Remove a line"), msg("Choose the line to remove."), self._with_line, among="lines"
            ),
            Tool("arrow", msg("Arrow"), arrow, self._turn_arrow, among="lines"),
            Tool("twice", msg("Twice"), twice, self._switch_times, among="lines"),
            Tool("bend", msg("Bend a line"), bend, self._bend, ("spot", "point"), "lines"),
        ]

    def _node_tools(self) -> list[Tool]:
        add = msg("Choose the place. A node that is put on a line splits it in two.")
        remove = msg("Choose the node to remove. Its lines go with it.")
        move = msg("Drag a node, or choose it and then its new place.")
        start = msg("Choose the node where the stroke must begin. Choose it again to leave the start free.")
        tools = [
            Tool("add-node", msg("Add a node"), add, self._add_node, ("point",)),
            Tool("remove-node", msg("Remove a node"), remove, self._remove_node, among="nodes"),
            Tool("move-node", msg("Move a node"), move, self._move_node, ("spot", "point"), "nodes"),
            Tool("start", msg("Start point"), start, self._switch_start, among="nodes"),
        ]
        if self.figure.marked:
            unmark = msg("The nodes ringed in red were read as having a rule of their own, as warps do.")
            tools.append(Tool("unmark", msg("Make all nodes plain"), unmark, lambda: self._with(marked=None), ()))
        return tools

    def _with(self, **changes: Any) -> Self:
        return replace(self, figure=self.figure.model_copy(update=changes))

    def _with_line(self, line: int, *instead: Edge) -> Self:
        return self._with(edges=(*self.figure.edges[:line], *instead, *self.figure.edges[line + 1 :]))

    def _add_line(self, source: int, target: int) -> Self:
        if source == target:
            raise BadInput(msg("a line needs two different nodes"))
        return self._with(edges=(*self.figure.edges, Edge.model_validate({"from": source, "to": target})))

    def _turn_arrow(self, line: int) -> Self:
        """No arrow, then one from the lower node, then one from the higher."""
        edge = self.figure.edges[line]
        is_from_lower = edge.source < edge.target
        if edge.one_way and not is_from_lower:
            return self._with_line(line, edge.model_copy(update={"one_way": False}))
        if edge.one_way or not is_from_lower:
            edge = edge.model_copy(
                update={"source": edge.target, "target": edge.source, "path": edge.path and edge.path[::-1]}
            )
        return self._with_line(line, edge.model_copy(update={"one_way": True}))

    def _switch_times(self, line: int) -> Self:
        edge = self.figure.edges[line]
        return self._with_line(line, edge.model_copy(update={"times": 2 if edge.times == 1 else 1}))

    def _leg_for(self, edge: Edge, point: Point) -> int:
        """That of its course which a detour through the point lengthens least."""
        legs = pairwise(rules.course(edge, self._places).tolist())
        return int(np.argmin([math.dist(a, point) + math.dist(point, b) - math.dist(a, b) for a, b in legs]))

    def _bend(self, line: int, point: Point) -> Self:
        edge = self.figure.edges[line]
        path, leg = edge.path or (), self._leg_for(edge, point)
        return self._with_line(line, edge.model_copy(update={"path": (*path[:leg], point, *path[leg:])}))

    def _check_room(self, point: Point, but: int | None = None) -> None:
        size = self._size
        for node, place in enumerate(self._places.tolist()):
            if node != but and math.dist(place, point) < size:
                raise BadInput(msg("node {name} is there already", name=rules.name(self.figure, node)))

    def _add_node(self, point: Point) -> Self:
        """Where lines cross, it splits them all."""
        self._check_room(point)
        node, size = len(self.figure.nodes), self._size
        edges = []
        for edge, course in zip(self.figure.edges, outline.courses(self.figure, self._places, size), strict=True):
            if gaps(np.array([point]), course)[0] < _ON_A_LINE * size:
                path, leg = edge.path or (), self._leg_for(edge, point)
                edges.append(edge.model_copy(update={"target": node, "path": path[:leg] or None}))
                edges.append(edge.model_copy(update={"source": node, "path": path[leg:] or None}))
            else:
                edges.append(edge)
        return self._with(nodes=(*self.figure.nodes, Node(x=point[0], y=point[1])), edges=tuple(edges))

    def _remove_node(self, removed: int) -> Self:
        figure = self.figure
        kept = [node for node in range(len(figure.nodes)) if node != removed]
        index = {old: new for new, old in enumerate(kept)}
        edges = (
            edge.model_copy(update={"source": index[edge.source], "target": index[edge.target]})
            for edge in figure.edges
            if removed not in (edge.source, edge.target)
        )
        return self._with(
            nodes=tuple(figure.nodes[node] for node in kept),
            edges=tuple(edges),
            start=None if figure.start is None else index.get(figure.start),
            marked=tuple(index[node] for node in figure.marked or () if node != removed) or None,
        )

    def _move_node(self, node: int, point: Point) -> Self:
        self._check_room(point, but=node)
        nodes = list(self.figure.nodes)
        nodes[node] = nodes[node].model_copy(update={"x": point[0], "y": point[1]})
        return self._with(nodes=tuple(nodes))

    def _switch_start(self, node: int) -> Self:
        return self._with(start=None if node == self.figure.start else node)

    def _node_label(self, node: int) -> str:
        name = msg("node {name}", name=rules.name(self.figure, node))
        return words.at(name, msg("the start")) if node == self.figure.start else name

    def _line_label(self, edge: Edge) -> str:
        one, other = rules.name(self.figure, edge.source), rules.name(self.figure, edge.target)
        name = (
            msg("the arrow from node {one} to node {other}", one=one, other=other)
            if edge.one_way
            else msg("the line between nodes {one} and {other}", one=one, other=other)
        )
        return joined("; ", [name, msg("it is drawn {count} times", count=edge.times)]) if edge.times > 1 else name

    def spots(self) -> dict[str, list[Spot]]:
        places, size = self._places, self._size
        lines = zip(self.figure.edges, outline.courses(self.figure, places, size), strict=True)
        return {
            "nodes": [Spot(node, self._node_label(node), (x, y), 1.5 * size) for node, (x, y) in enumerate(places)],
            "lines": [
                Spot(line, self._line_label(edge), outline.along(course, 0.5), size / 2, course.tolist())
                for line, (edge, course) in enumerate(lines)
            ],
        }

    def outline(self) -> Outline:
        return Outline(self.frame_box, outline.shapes(self.figure, self._places, self._size))

    def _puzzle(self) -> OneStroke:
        return OneStroke.model_validate(dict(self.figure))
