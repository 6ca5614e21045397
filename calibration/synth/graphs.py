"""Random one-stroke figures. Each is a recorded walk, so it has a trail by construction."""

import math
from dataclasses import dataclass

import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.puzzles.one_stroke.read.strokes import gaps
from calibration.synth.effects import Effects
from calibration.synth.paint import Dice

_INNER = np.linspace(0, 1, 25)[6:-6, None]


@dataclass
class Line:
    start: int
    end: int
    path: Array  # (n, 2), from node to node
    times: int = 1
    one_way: bool = False
    is_drawn: bool = False  # under the player's ink, which may hide its arrow or its rails

    @property
    def middle(self) -> Array:
        return self.path.mean(axis=0) if len(self.path) == 2 else self.path[len(self.path) // 2]


@dataclass
class Graph:
    nodes: Array
    lines: list[Line]


def _places(dice: Dice, box: Box, spacing: float, count: int) -> Array:
    style = dice.random()
    if style < 0.55:
        side = max(2, min(math.ceil(math.sqrt(count * dice.uniform(1, 2))), int(box.width / spacing) + 1))
        unit = [(i / (side - 1), j / (side - 1)) for i in range(side) for j in range(side)]
        dice.shuffle(unit)
    elif style < 0.77:
        sides, turn = dice.randint(3, 9), dice.choice([0, 0.5, dice.random()])
        angles = [math.tau * (i + turn) / sides for i in range(sides)]
        inner = dice.uniform(0.15, 0.3)
        unit = [(0.5 + r * math.sin(a), 0.5 - r * math.cos(a)) for r in (0.5, inner, 0) for a in angles]
    else:
        unit = [(dice.random(), dice.random()) for _ in range(4 * count)]
    places: list[tuple[float, float]] = []
    for u, v in unit:
        place = box.x + u * box.width, box.y + v * box.height
        if len(places) < count and all(math.dist(place, other) >= spacing for other in places):
            places.append(place)
    return np.array(places)


def _curve(dice: Dice, a: Array, b: Array) -> Array:
    t = np.linspace(0, 1, 25)[:, None]
    side = np.array([a[1] - b[1], b[0] - a[0]]) * dice.choice([-1, 1])
    style = dice.random()
    if style < 0.5:
        half = dice.choice([math.pi / 4, math.pi / 2, dice.uniform(0.5, 2.3)])
        angle = (2 * t - 1) * half
        along, across = np.sin(angle), np.cos(angle) - math.cos(half)
        return np.asarray((a + b) / 2 + ((b - a) * along + side * across) / (2 * math.sin(half)))
    if style < 0.65:  # out, along and back, with square corners
        rise = side * dice.uniform(0.15, 0.6)
        corners = np.array([a, a + rise, b + rise, b])
        return np.stack([np.interp(24 * t[:, 0], (0, 6, 18, 24), corners[:, axis]) for axis in (0, 1)], axis=1)
    if style < 0.82:
        return np.asarray(a + (b - a) * t + side * 4 * t * (1 - t) * dice.uniform(0.15, 0.7))
    return np.asarray(a + (b - a) * t + side * (1 - abs(2 * t - 1)) * dice.uniform(0.2, 0.6))


def _free_curve(dice: Dice, a: Array, b: Array) -> Array:
    """An elbow, sharp or round, or a lopsided way round one or two corners."""
    t = np.linspace(0, 1, 25)[:, None]
    side = np.array([a[1] - b[1], b[0] - a[0]]) * dice.choice([-1, 1])
    is_slanted = np.abs(b - a).min() > 0.25 * math.dist(a, b)
    if is_slanted and dice.chance(0.6):
        corners = [np.array(dice.choice([(a[0], b[1]), (b[0], a[1])]))]
    else:
        shares = dice.choice([[dice.uniform(0.1, 0.9)], [dice.uniform(0, 0.35), dice.uniform(0.65, 1)]])
        corners = [a + (b - a) * share + side * dice.uniform(0.25, 0.6) for share in shares]
    points = np.array([a, *corners, b])
    if dice.chance(0.5):
        turns = np.linspace(0, 1, len(points))
        return np.stack([np.interp(t[:, 0], turns, points[:, axis]) for axis in (0, 1)], axis=1)
    degree = len(points) - 1
    weights = [math.comb(degree, power) * t**power * (1 - t) ** (degree - power) for power in range(len(points))]
    return np.hstack(weights) @ points


def _inner(path: Array) -> Array:
    return path[6:-6] if len(path) > 2 else path[0] + (path[1] - path[0]) * _INNER


def _run_together(a: Array, b: Array, near: float) -> bool:
    if (a.min(0) > b.max(0) + near).any() or (b.min(0) > a.max(0) + near).any():
        return False
    return any((gaps(_inner(one), other) < near).mean() > 0.4 for one, other in ((a, b), (b, a)))


def runs_with_any(line: Array, others: Array, near: float) -> bool:
    """`_run_together` for one straight line and (n, 2, 2) others, all at once."""

    def is_along(lines: Array, paths: Array) -> Array:
        points = lines[:, :1] + (lines[:, 1:] - lines[:, :1]) * _INNER - paths[:, :1]
        way = paths[:, 1:] - paths[:, :1]
        share = ((points * way).sum(axis=2, keepdims=True) / (way**2).sum(axis=2, keepdims=True)).clip(0, 1)
        return (((points - share * way) ** 2).sum(axis=2) < near**2).mean(axis=1) > 0.4

    return bool(is_along(line[None], others).any() or is_along(others, line[None]).any())


def _crowds(path: Array, lines: list[Line], near: float) -> bool:
    if len(path) > 2:
        return any(_run_together(path, line.path, near) for line in lines)
    straight = np.array([line.path for line in lines if len(line.path) == 2]).reshape(-1, 2, 2)
    curves = (line.path for line in lines if len(line.path) > 2)
    return runs_with_any(path, straight, near) or any(_run_together(path, curve, near) for curve in curves)


def graph(
    dice: Dice,
    box: Box,
    radius: float,
    width: float,
    count: int,
    steps: int,
    tidy: bool,
    effects: Effects,
    has_curves: bool = True,
    has_twice: bool = True,
) -> Graph:
    """`tidy` keeps lines in sight, apart from each other and off the nodes, so that one reading is right."""
    spacing = dice.uniform(3.2, 4.5) if tidy else dice.spread(2.1, 4.5)
    if effects.is_crowded and not tidy:
        spacing = dice.uniform(1, 2.4)
    nodes = _places(dice, box, radius * spacing + width, count)
    curved, twice = (dice.uniform(0.1, 0.5) * dice.chance(share) for share in (0.25, 0.3))
    curved *= has_curves / (3 if tidy else 1)
    twice *= has_twice
    arrows = dice.uniform(0.1, 0.9) * dice.chance(0.5)
    clearance = radius + width if tidy or dice.chance(0.6) else 0.6 * radius
    lines: list[Line] = []
    here, reach = 0, dice.choice([3, 4, 6, 9, 30])
    steps = round(steps * len(nodes) / count) + 1
    room = (
        box.area * dice.spread(0.15, 0.7 if tidy or width < 6 else 1.3) / max(width, 4)
    )  # length of line before it is a blot
    ranks = np.argsort(np.linalg.norm(nodes - nodes[:, None], axis=2))
    for _ in range(steps * 4 if len(nodes) > 1 else 0):
        level = np.flatnonzero((nodes == nodes[here]).sum(axis=1) == 1)  # games favour lines along the axes
        there = int(dice.choice(level if len(level) and dice.chance(0.3) else ranks[here, 1 : reach + 1]))
        path = _curve(dice, nodes[here], nodes[there]) if dice.chance(curved) else nodes[[here, there]]
        if len(path) > 2 and effects.has_free_curves and dice.chance(0.6):
            path = _free_curve(dice, nodes[here], nodes[there])
        same = [line for line in lines if {line.start, line.end} == {here, there} and len(line.path) == 2]
        if same and len(path) == 2:
            if same[0].times == 1 and not same[0].one_way and dice.chance(2 * twice):
                same[0].times, here = 2, there
            continue
        if tidy and not all(map(box.grown(0.15 * box.width).holds, path)):
            continue
        if (np.delete(gaps(nodes, path), [here, there]) < clearance).any():
            continue
        if tidy and _crowds(path, lines, 1.5 * width + 2):
            continue
        roomy = len(path) == 2 and math.dist(*path) > 5.5 * radius + 3 * width
        lines.append(Line(here, there, path, one_way=roomy and dice.chance(arrows)))
        here, room = there, room - math.dist(path[0], path[-1])
        if len(lines) >= steps or (room < 0 and len(lines) > 3):
            break
    used = sorted({node for line in lines for node in (line.start, line.end)})
    for line in lines:
        line.start, line.end = used.index(line.start), used.index(line.end)
    return Graph(nodes[used], lines)
