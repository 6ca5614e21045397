"""A figure as a person has drawn it over a frame. The sizes and colours that play needs are measured there."""

import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import traits
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.rules import OneStroke
from autoplay.puzzles.one_stroke.solve import is_solvable
from autoplay.puzzles.reading import misplaced
from autoplay.vision.compare import NOTICEABLE, sample

_RAYS = 16
_RINGS = 36  # on which a node's rim is looked for, out to the largest radius
_REACH = 9  # rings, by which a node that was placed by hand may be off
_WELL_PLACED = 1.5  # rings: such a node is left where it is
_LARGEST = 0.55, 0.12  # a radius at most: of the usual way to the nearest node, and of the figure
_PLAIN_RIM = 0.6  # of the plainest ring's edge. The outermost such is the rim, as a node may have a dot or a label
_LEAST_WIDTH, _LEAST_RADIUS = 1.5, 4.0  # pixels


def _rings(frame: Frame, centres: Array, ring: float) -> Array:
    """(centres, rings): how plain an edge runs all round each centre, at each radius."""
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False) + 0.2  # off the lines that most figures have
    rays = np.stack([np.cos(angles), np.sin(angles)], axis=1)[:, None] * ring * np.arange(-1, _RINGS + 1)[:, None]
    colours = sample(frame, centres[:, None, None] + rays).astype(np.int16)
    steps = np.abs(colours[:, :, 2:] - colours[:, :, :-2]).sum(axis=3)
    weakest = np.sort(np.log1p(steps / NOTICEABLE), axis=1)[:, _RAYS // 4 : 3 * _RAYS // 4]  # lines cross some rays
    return weakest.mean(axis=1)


def _on_their_discs(frame: Frame, nodes: Array) -> tuple[Array, float | None]:
    """The nodes, each moved to the middle of its disc, and the discs' radius. It is None where they have none."""
    apart = np.linalg.norm(nodes[:, None] - nodes, axis=2) + np.diag(np.full(len(nodes), np.inf))
    largest = min(_LARGEST[0] * np.median(apart.min(axis=1)), _LARGEST[1] * np.ptp(nodes, axis=0).max())
    ring = max(1.0, float(largest) / _RINGS)
    shifts = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1].reshape(2, -1).T
    shifts = shifts[np.argsort(np.hypot(*shifts.T), kind="stable")]  # of two that fit as well, the nearer
    edges = np.array([_rings(frame, node + ring * shifts, ring) for node in nodes])
    usual = np.median(edges.max(axis=1), axis=0) * (ring * np.arange(_RINGS) <= largest)
    is_a_peak = (usual >= np.roll(usual, 1)) & (usual >= np.roll(usual, -1))
    rims = np.flatnonzero(is_a_peak & (usual > max(np.log(2), _PLAIN_RIM * usual.max())))
    if not len(rims):
        return nodes, None
    at_rim = edges[:, :, rims[-1]]
    best = shifts[at_rim.argmax(axis=1)]
    is_astray = (at_rim.max(axis=1) > _PLAIN_RIM * usual[rims[-1]]) & (np.hypot(*best.T) > _WELL_PLACED)
    return nodes + ring * best * is_astray[:, None], max(_LEAST_RADIUS, ring * float(rims[-1]))


def _width(frame: Frame, own: list[Array], widest: float) -> float:
    """Of the usual line: how far across it differs from the page beside it, where it does so most."""
    step = 0.5
    across = np.arange(-widest, widest + step, step)
    widths = []
    for points in own:
        colours = sample(frame, points[:, :1] + across[:, None] * points[:, 1:]).astype(np.int16)
        page = np.median(colours[:, [0, -1]].reshape(-1, 3), axis=0)
        contrast = np.quantile(np.abs(colours - page).max(axis=2), 0.7, axis=0)  # a dashed line has gaps
        widths.append(step * np.count_nonzero(contrast > contrast.max() / 2))
    return max(_LEAST_WIDTH, float(np.median(widths)))


def reading(frame: Frame, puzzle: OneStroke) -> FigureReading:
    is_placed = all(node.x is not None and node.y is not None for node in puzzle.nodes)
    drawn = rules.places(puzzle)
    if not (is_placed and np.ptp(drawn, axis=0).any() and all(Box.of(frame).holds(node) for node in drawn)):
        raise misplaced()
    nodes, disc = _on_their_discs(frame, drawn)
    moved = (
        node.model_copy(update={"x": x, "y": y}) for node, (x, y) in zip(puzzle.nodes, nodes.tolist(), strict=True)
    )
    puzzle = puzzle.model_copy(update={"nodes": tuple(moved)})
    paths = [rules.course(edge, nodes) for edge in puzzle.edges]
    room = disc or _LARGEST[1] / 3 * float(np.ptp(nodes, axis=0).max())
    width = _width(frame, traits.own_points(paths, nodes, room, room / 2), 1.2 * room)
    radius = disc or max(_LEAST_RADIUS, width)
    colours = traits.colours(frame, traits.own_points(paths, nodes, radius, width), width)
    box = Box.around(np.vstack(paths)).grown(radius)
    return FigureReading(
        puzzle, 1.0, box, is_solvable(puzzle), radius, width, frame, colours, drawn=(), mark=None, is_corrected=True
    )
