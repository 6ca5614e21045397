"""The rules of one-stroke figures.

An *edge* is a line between two nodes, to be drawn `times` times; each drawing of it is a *pass*.
A *trail* makes every pass without lifting.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from autoplay.core.geometry import Array, Point
from autoplay.core.messages import msg
from autoplay.puzzles.reading import Puzzle, Solution

MOST_PASSES = 1_000_000
_PART = ConfigDict(frozen=True, populate_by_name=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class Node(BaseModel):
    model_config = _PART
    x: float | None = None
    y: float | None = None
    name: str | None = Field(default=None, description="What to call it in answers; its index otherwise.")


class Edge(BaseModel):
    model_config = _PART
    source: int = Field(alias="from", ge=0)
    target: int = Field(alias="to", ge=0)
    times: int = Field(default=1, ge=1)
    one_way: bool = False
    path: tuple[tuple[float, float], ...] | None = Field(default=None, description="Points along a curved line.")


class OneStroke(Puzzle):
    """A figure of nodes and lines."""

    kind: Literal["one-stroke"] = "one-stroke"
    nodes: tuple[Node, ...] = Field(fail_fast=True)  # only the first fault is told
    edges: tuple[Edge, ...] = Field(fail_fast=True)
    start: int | None = Field(default=None, ge=0, description="A node where the stroke must begin.")
    marked: tuple[NonNegativeInt, ...] | None = Field(default=None, description="Nodes with a rule of their own.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        for index, edge in enumerate(self.edges):
            if (node := max(edge.source, edge.target)) >= len(self.nodes):
                raise self._no_such_node(f"edges[{index}]", node)
        if self.start is not None and self.start >= len(self.nodes):
            raise self._no_such_node("start", self.start)
        if self.marked and max(self.marked) >= len(self.nodes):
            raise self._no_such_node("marked", max(self.marked))
        if not self.edges:
            raise ValueError(msg("the figure has no lines"))
        if sum(edge.times for edge in self.edges) > MOST_PASSES:
            raise ValueError(msg("the figure has over {most:,} lines to draw", most=MOST_PASSES))
        return self

    def _no_such_node(self, key: str, node: int) -> ValueError:
        known = msg("the nodes are 0 to {last}", last=len(self.nodes) - 1) if self.nodes else msg("there are no nodes")
        return ValueError(msg("{key} names node {node}, but {known}", key=key, node=node, known=known))


@dataclass(frozen=True, kw_only=True)
class Trail(Solution):
    path: list[int] = field(default_factory=list)
    edges: list[int] = field(default_factory=list)
    names: list[str] | None = None  # of the path's nodes, where the puzzle names them

    def _steps(self) -> dict[str, Any]:
        return {"path": self.path, "edges": self.edges} | ({"names": self.names} if self.names else {})


@dataclass(frozen=True)
class Progress:
    """A position: the trail so far. Before the stroke has begun it has no node."""

    path: tuple[int, ...] = ()
    edges: tuple[int, ...] = ()

    @property
    def head(self) -> int | None:
        return self.path[-1] if self.path else None

    def cut(self, passes: int) -> Progress:
        return Progress(self.path[: passes + 1], self.edges[:passes])


def passes_left(puzzle: OneStroke, progress: Progress) -> Array:
    """For each edge, how many more times it is to be drawn."""
    made = np.bincount(np.array(progress.edges, int), minlength=len(puzzle.edges))
    return np.array([edge.times for edge in puzzle.edges]) - made


def remainder(puzzle: OneStroke, progress: Progress) -> OneStroke:
    """The lines that are left, in their order, to be drawn from where the stroke stands."""
    left = passes_left(puzzle, progress).tolist()
    edges = [edge.model_copy(update={"times": times}) for edge, times in zip(puzzle.edges, left, strict=True) if times]
    start = puzzle.start if progress.head is None else progress.head
    return puzzle.model_copy(update={"edges": tuple(edges), "start": start})


def with_times(puzzle: OneStroke, lines: Array, times: int) -> OneStroke:
    """With the lines of this mask to be drawn so many times."""
    edges = (
        edge.model_copy(update={"times": times}) if is_chosen else edge
        for edge, is_chosen in zip(puzzle.edges, lines, strict=True)
    )
    return puzzle.model_copy(update={"edges": tuple(edges)})


def shifted(puzzle: OneStroke, by: Point) -> OneStroke:
    nodes = (
        node.model_copy(update={"x": x, "y": y})
        for node, (x, y) in zip(puzzle.nodes, (places(puzzle) + by).tolist(), strict=True)
    )
    edges = (
        edge.model_copy(update={"path": edge.path and tuple((x + by[0], y + by[1]) for x, y in edge.path)})
        for edge in puzzle.edges
    )
    return puzzle.model_copy(update={"nodes": tuple(nodes), "edges": tuple(edges)})


def ends(puzzle: OneStroke) -> Array:
    """(edges, 2): the nodes that each edge joins."""
    return np.array([(edge.source, edge.target) for edge in puzzle.edges])


def table(puzzle: OneStroke) -> Array:
    """(edges, 4): from, to, whether one-way, and times."""
    return np.array([(edge.source, edge.target, edge.one_way, edge.times) for edge in puzzle.edges])


def name(puzzle: OneStroke, node: int) -> str:
    return puzzle.nodes[node].name or str(node)


def places(puzzle: OneStroke) -> Array:
    """(nodes, 2). A figure with no coordinates is laid out on a circle."""
    if any(node.x is None or node.y is None for node in puzzle.nodes):
        angles = np.linspace(0, 2 * np.pi, len(puzzle.nodes), endpoint=False)
        return np.stack([np.sin(angles), -np.cos(angles)], axis=1)
    return np.array([(node.x, node.y) for node in puzzle.nodes])


def pairing(one: OneStroke, other: OneStroke, reach: float) -> list[int] | None:
    """For each node of one figure, the other's node in the same place; None if any has none."""
    distances = np.linalg.norm(places(one)[:, None] - places(other), axis=2)
    return distances.argmin(axis=1).tolist() if distances.min(axis=1).max() < reach else None


def passes(puzzle: OneStroke, rename: Sequence[int]) -> Counter[tuple[int, int, bool]]:
    """What must be drawn, whatever the order of the edges."""
    found: Counter[tuple[int, int, bool]] = Counter()
    for edge in puzzle.edges:
        a, b = rename[edge.source], rename[edge.target]
        found[(a, b, True) if edge.one_way else (min(a, b), max(a, b), False)] += edge.times
    return found


def course(edge: Edge, nodes: Array) -> Array:
    """The edge as a polyline from its source to its target."""
    return np.array([nodes[edge.source], *(edge.path or ()), nodes[edge.target]])


def verify(puzzle: OneStroke, trail: Trail) -> None:
    """Raises unless the trail obeys the rules."""
    for a, b, index in zip(trail.path, trail.path[1:], trail.edges, strict=False):
        edge = puzzle.edges[index]
        if (a, b) != (edge.source, edge.target) and (edge.one_way or (b, a) != (edge.source, edge.target)):
            raise ValueError(msg("line {index} does not lead from {a} to {b}", index=index, a=a, b=b))
    drawn = np.bincount(np.array(trail.edges, int), minlength=len(puzzle.edges))
    if drawn.tolist() != [edge.times for edge in puzzle.edges] or len(trail.path) != len(trail.edges) + 1:
        raise ValueError(msg("the trail does not draw each line as often as it should"))
    if puzzle.start not in (None, trail.path[0]):
        raise ValueError(msg("the trail does not begin at the start"))


def _outline(puzzle: OneStroke) -> Array:
    """(nodes, 2), with the figure's place and size taken out."""
    nodes = places(puzzle)
    return (nodes - nodes.mean(axis=0)) / np.ptp(nodes, axis=0).max()


def has_same_lines(one: OneStroke, other: OneStroke, marks: bool = True) -> bool:
    """At any place and size. Without `marks`, twice lines and arrows are passed over, as ink may pass for them."""
    if len(one.nodes) != len(other.nodes):
        return False
    distances = np.linalg.norm(_outline(other)[:, None] - _outline(one), axis=2)
    if distances.min(axis=1).max() > 0.03:
        return False

    def lines(puzzle: OneStroke, names: Array) -> list[tuple[int, ...]]:
        pairs = np.sort(names[ends(puzzle)]).tolist()
        extras = [(edge.times, edge.one_way) if marks else () for edge in puzzle.edges]
        return sorted((*pair, *extra) for pair, extra in zip(pairs, extras, strict=True))

    return lines(one, np.arange(len(one.nodes))) == lines(other, distances.argmin(axis=1))
