"""Following leftover ink of any shape: its pieces, and the strokes that they chain into."""

from collections.abc import Iterator

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.puzzles.one_stroke.read.sheet import TRACE, Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, spaced
from autoplay.vision.compare import sample

_MOST_PIECES = 40
_MOST_INK = 20_000  # pixels of one piece; a larger one is a part of a pattern
_MOST_TURN = 0.9  # radians, across a gap
_MOST_SHARP_TURN = 2.4  # into a node, or across the short gap that the marker leaves at a corner


def _spine(ridge: Array, piece: Array) -> Array:
    """The longest way through a blot of ink, keeping to the ridge."""
    from scipy.sparse import csgraph, csr_matrix  # slow to import, and seldom needed

    rows, cols = np.nonzero(piece)
    index = np.full((piece.shape[0] + 1, piece.shape[1] + 2), -1)
    index[rows, cols] = np.arange(len(rows))
    toll = 1.1 - ridge[rows, cols]
    links = []
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        other = index[rows + down, cols + right]
        here = np.flatnonzero(other >= 0)
        links.append((here, other[here], (toll[here] + toll[other[here]]) * np.hypot(down, right)))
    starts, ends, costs = (np.concatenate(part) for part in zip(*links, strict=True))
    graph = csr_matrix((costs, (starts, ends)), shape=(len(rows),) * 2)
    end = int(np.argmin(toll))
    for _ in range(2):
        cost, came = csgraph.dijkstra(graph, directed=False, indices=end, return_predecessors=True)
        end = int(np.argmax(np.where(toll < toll.min() + 0.35, cost, -1)))
    way = [end]
    while came[way[-1]] >= 0:
        way.append(came[way[-1]])
    return np.stack([cols[way], rows[way]], axis=1) + 0.5


def pieces(sheet: Sheet, left: Array, most: int = _MOST_PIECES) -> list[Array]:
    """The spines of the largest blots in the mask."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(left)
    spines = []
    for label in 1 + np.argsort(-stats[1:, 4])[:most]:
        if stats[label, 4] < _MOST_INK:
            box = Box(*stats[label, :4].tolist())
            spine = _spine(box.cut(sheet.ridge), box.cut(labels) == label) + box[:2]
            if len(spine) > 5:
                spines.append(spaced(spine[1:-1], 4))  # in steps long enough to hide the pixels' stairs
    return spines


def _heading(spine: Array) -> Array:
    way = spine[-1] - spine[max(0, len(spine) - 4)]
    return way / (np.linalg.norm(way) or 1)


def _links(sheet: Sheet, ends: list[Array], width: float) -> Iterator[tuple[float, int, int]]:
    """Ways on from each loose end, over ink: its cost, and the other end or (negative) the node."""
    tips = np.array([end[-1] for end in ends])
    ways = np.array([_heading(end) for end in ends])
    targets = np.vstack([tips, sheet.nodes])
    is_node = np.arange(len(targets)) >= len(tips)
    for index, (tip, way) in enumerate(zip(tips, ways, strict=True)):
        step = targets - tip
        length = np.maximum(np.linalg.norm(step, axis=1), 1e-6)
        turn = np.arccos(np.clip(step @ way / length, -1, 1))
        turn[~is_node] += np.arccos(np.clip(-(step[~is_node] * ways).sum(axis=1) / length[~is_node], -1, 1))
        is_short = length < 1.2 * sheet.radius + 1.5 * width + 5
        is_touching = is_node & is_short
        is_bare = sample(sheet.passable, tip + step[:, None] * np.linspace(0, 1, 30)[:, None]) < TRACE
        is_clear = is_bare.mean(axis=1) * length < sheet.radius  # a link may cut a corner
        for other in np.flatnonzero(is_clear & (turn < np.where(is_short, _MOST_SHARP_TURN, _MOST_TURN))).tolist():
            cost = turn[other] * (0.3 if is_touching[other] else 1) + 0.1 * length[other] / sheet.radius
            if is_node[other]:
                yield cost, index, len(tips) - other - 1
            elif other // 2 > index // 2:
                yield cost, index, other


def chained(sheet: Sheet, spines: list[Array], width: float) -> list[Stroke]:
    """Join the pieces end to end, straight across the lines that cut them, from node to node."""
    ends = [end for spine in spines for end in (spine[::-1], spine)]  # so `end ^ 1` is the same piece's other end
    joined: dict[int, int] = {}
    for _, end, other in sorted(_links(sheet, ends, width)) if ends else []:
        if end not in joined and other not in joined:
            joined[end] = other
            if other >= 0:
                joined[other] = end
    strokes = []
    for start in [end for end, other in joined.items() if other < 0]:
        parts, end = [], start
        while end >= 0 and (end ^ 1) in joined:
            parts.append(ends[end ^ 1])
            last, end = end ^ 1, joined[end ^ 1]
        if end < 0 and start < last:
            a, b = -1 - joined[start], -1 - end
            stroke = Stroke(a, b, spaced(np.vstack([sheet.nodes[a], *parts, sheet.nodes[b]]), 4))
            if not sheet.runs_through_node(stroke):
                strokes.append(stroke)
    return strokes
