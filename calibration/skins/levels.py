"""Figures as level designers draw them: mostly mirrored, on a lattice or a ring, and with a trail."""

import math
from collections import Counter
from itertools import combinations

import networkx
import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.puzzles.one_stroke.read.strokes import gaps
from calibration.synth import graphs
from calibration.synth.effects import Effects
from calibration.synth.graphs import Graph, Line
from calibration.synth.paint import Dice

Pair = tuple[int, int]


def _mirrored_places(dice: Dice, box: Box, spacing: float) -> Array:
    """Each node is followed by its mirror image, unless it lies on the axis."""
    count, style = round(dice.spread(4, 24)), dice.random()
    if style < 0.65:
        cols, rows = (max(3, min(dice.randint(3, 9), int(side / spacing) + 1)) for side in box[2:])
        unit = [(col / (cols - 1), row / (rows - 1)) for col in range((cols + 1) // 2) for row in range(rows)]
        dice.shuffle(unit)
    elif style < 0.85:
        sides, turn = dice.randint(3, 10), dice.choice([0, 0.5])
        rings = [(0.5, turn), (dice.uniform(0.17, 0.3), dice.choice([0, 0.5])), (0, 0)]
        angles = [(reach, math.tau * (step + shift) / sides) for reach, shift in rings for step in range(sides)]
        unit = [(0.5 - abs(reach * math.sin(angle)), 0.5 - reach * math.cos(angle)) for reach, angle in angles]
    else:
        unit = [(dice.choice([0.5, dice.uniform(0, 0.45), dice.uniform(0, 0.45)]), dice.random()) for _ in range(40)]
    places: list[tuple[float, float]] = []
    for across, down in unit:
        shares = [0.5] if abs(across - 0.5) < 1e-6 else [across, 1 - across]
        new = [(box.x + share * box.width, box.y + down * box.height) for share in shares]
        if len(places) < count and all(math.dist(a, b) >= spacing for a, b in combinations([*places, *new], 2)):
            places += new
    return np.array(places)


class _Design:
    def __init__(self, nodes: Array, radius: float, width: float) -> None:
        self.nodes, self.radius, self.width = nodes, radius, width
        self.passes: Counter[Pair] = Counter()

    def fits(self, pair: Pair) -> bool:
        path = self.nodes[list(pair)]
        if (np.delete(gaps(self.nodes, path), pair) < self.radius + self.width).any():
            return False
        others = self.nodes[np.array(list(self.passes), int).reshape(-1, 2)]
        return not graphs.runs_with_any(path, others, 1.5 * self.width + 2)

    def network(self) -> networkx.MultiGraph:
        return networkx.MultiGraph(list(self.passes.elements()))

    def mend(self, dice: Dice, has_twice: bool) -> None:
        """Add, double or remove lines until at most two nodes are odd."""
        for _ in range(60):
            odd = sorted(node for node, degree in self.network().degree if degree % 2)
            if len(odd) <= 2:
                return
            a = dice.choice(odd)
            b = min((node for node in odd if node != a), key=lambda node: math.dist(*self.nodes[[a, node]]))
            if dice.chance(0.3):
                b = dice.choice(list(self.network()[a]))
            pair = min(a, b), max(a, b)
            if self.passes[pair] == 1 and has_twice:
                self.passes[pair] = 2
            elif self.passes[pair]:
                self.passes -= Counter([pair])
            elif self.fits(pair):
                self.passes[pair] = 1


def _mirrored(dice: Dice, box: Box, radius: float, width: float, spacing: float, has_twice: bool) -> Graph | None:
    nodes = _mirrored_places(dice, box, spacing)
    if len(nodes) < 4:
        return None
    images = np.c_[2 * box.centre[0] - nodes[:, 0], nodes[:, 1]]
    mirror = np.linalg.norm(images[:, None] - nodes, axis=2).argmin(axis=1).tolist()
    design, wanted, whim = _Design(nodes, radius, width), len(nodes) * dice.uniform(1.3, 2.3), dice.uniform(0.2, 1.2)
    pairs = list(combinations(range(len(nodes)), 2))
    for a, b in sorted(pairs, key=lambda pair: math.dist(*nodes[list(pair)]) * math.exp(dice.uniform(0, whim))):
        twins = (a, b), (min(mirror[a], mirror[b]), max(mirror[a], mirror[b]))
        for pair in twins if len(design.passes) < wanted else ():
            if design.fits(pair):
                design.passes[pair] = 1
    design.mend(dice, has_twice)
    network = design.network()
    if len(network) < 4 or not networkx.has_eulerian_path(network):
        return None
    used, lines = sorted(network), {}
    for a, b in networkx.eulerian_path(network):
        pair = min(a, b), max(a, b)
        lines[pair] = Line(used.index(a), used.index(b), nodes[[a, b]], design.passes[pair])
    return Graph(nodes[used], list(lines.values()))


def level(
    dice: Dice, box: Box, radius: float, width: float, *, has_twice: bool, has_arrows: bool, has_curves: bool
) -> Graph:
    """A figure in the box, with only such lines as the skin can draw."""
    for _ in range(200):
        is_tight = dice.chance(0.15)  # nodes all but touch
        spacing = radius * (dice.uniform(2.3, 3) if is_tight else dice.uniform(3.4, 6)) + width
        if dice.chance(0.55):
            figure = _mirrored(dice, box, radius, width, spacing, has_twice and dice.chance(0.5))
        else:
            count = round(dice.spread(4, 26))
            is_dense = width < 4 and dice.chance(0.3)
            steps = round(count * (dice.uniform(2.5, 4.5) if is_dense else dice.uniform(1.1, 2.4)))
            effects = Effects(has_free_curves=dice.chance(0.3))
            figure = graphs.graph(dice, box, radius, width, count, steps, True, effects, has_curves, has_twice)
        if figure is None or not len(figure.lines) >= len(figure.nodes) >= 3:
            continue
        if all(line.times == 2 for line in figure.lines):
            continue
        share = dice.choice([0, 0.1, 0.2, 0.5]) * has_arrows
        for line in figure.lines:
            is_roomy = len(line.path) == 2 and math.dist(*line.path) > 5 * radius + 3 * width
            line.one_way = is_roomy and line.times == 1 and dice.chance(share)
        return figure
    raise ValueError(f"no figure with nodes of radius {radius:.0f} and lines {width:.0f} wide fits in {box}")
