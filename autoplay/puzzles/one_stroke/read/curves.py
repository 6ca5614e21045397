"""Lines that are not straight: arcs and bows are fitted, and anything else is traced."""

from collections.abc import Iterator

import cv2
import numpy as np

from autoplay.geometry import Array, Box
from autoplay.puzzles.one_stroke.read.strokes import SURE, Sheet, Stroke, gaps, paint, spaced
from autoplay.vision.compare import sample

_MOST_PAIRS = 400  # the nearest ones; curves seldom join far nodes of a large figure
_MOST_PIECES = 40
# Where along a curve to look for ink: at few places first, as most curves fail there.
_SIEVES = np.array([2]) / 6, np.array([4]) / 6, np.array([1, 5]) / 6, np.arange(1, 17) / 17
# More than these, and it is a pattern or a photograph. They bound the time.
_MOST_INK = 80_000  # pixels left unexplained
_MOST_CURVES = 6_000  # of one family that lie on ink


def _shapes(bulge: Array, family: str, t: Array) -> Array:
    """(n, len(t), 2): points along curves from (0, 0) to (1, 0) whose middle is `bulge` off the chord."""
    bulge = bulge[:, None]
    if family == "arc":
        half = 2 * np.arctan(2 * bulge)
        angle = (2 * t - 1) * half
        return np.stack(
            [0.5 + np.sin(angle) / (2 * np.sin(half)), (np.cos(angle) - np.cos(half)) / (2 * np.sin(half))], 2
        )
    rise = 4 * t * (1 - t) if family == "bow" else 1 - abs(2 * t - 1)
    return np.stack(np.broadcast_arrays(t, bulge * rise), axis=2)


def fitted(sheet: Sheet, left: Array) -> list[Stroke]:
    """Symmetric curves between two nodes that lie on ink, some of it unexplained."""
    first, second = np.triu_indices(len(sheet.nodes), 1)
    chords = sheet.nodes[second] - sheet.nodes[first]
    nearest = np.argsort(np.linalg.norm(chords, axis=1))[:_MOST_PAIRS]
    reach = np.arange(max(3, 0.6 * sheet.width), max(left.shape), 1.0)
    rises = np.r_[-reach, reach]
    axes = np.stack([chords, chords[:, ::-1] * (-1, 1)], axis=1)
    bulge = rises / np.linalg.norm(chords[nearest], axis=1)[:, None]  # (pairs, rises)
    halfway = sheet.nodes[first[nearest]] + chords[nearest] / 2
    x, y = (halfway[:, axis, None] + bulge * axes[nearest, 1, axis, None] for axis in (0, 1))
    keep = (abs(bulge) < 3) & (x > 0) & (y > 0) & (x < left.shape[1]) & (y < left.shape[0])
    passable = np.maximum(sheet.evidence, sheet.discs)
    keep[keep] = sample(passable, np.stack([x[keep], y[keep]], axis=1)) > 0.6
    found = []
    for family in ("arc", "bow", "bend"):
        which, bulges = nearest[np.nonzero(keep)[0]], bulge[keep]
        for shares in _SIEVES:
            paths = sheet.nodes[first][which, None] + _shapes(bulges, family, shares) @ axes[which]
            on_ink = sample(passable, paths).min(axis=1, initial=1) > 0.3
            which, bulges = which[on_ink], bulges[on_ink]
        if len(which) > _MOST_CURVES:
            return []
        paths = sheet.nodes[first][which, None] + _shapes(bulges, family, np.linspace(0, 1, 97)) @ axes[which]
        supports, fresh = sheet.support(paths), sample(left, paths).mean(axis=1)
        fits = sample(np.maximum(sheet.marks.ridge, sheet.discs * np.float32(0.7)), paths).mean(axis=1)
        for index in np.flatnonzero((supports > SURE) & (fresh > 0.08)):
            a, b = int(first[which[index]]), int(second[which[index]])
            found.append((fits[index], Stroke(a, b, paths[index, ::3], float(supports[index]))))
    chosen: list[Stroke] = []
    for _, stroke in sorted(found, key=lambda item: -item[0]):
        twins = (other for other in chosen if (other.a, other.b) == (stroke.a, stroke.b))
        if any(np.linalg.norm(other.path[16] - stroke.path[16]) < sheet.width + 3 for other in twins):
            continue
        if not sheet.runs_through_node(stroke.a, stroke.b, stroke.path):
            chosen.append(stroke)
    return chosen


def _spine(sheet: Sheet, piece: Array, box: Box) -> Array:
    """The longest way through a blot of ink, keeping to the ridge. `piece` is its mask within the box."""
    from scipy.sparse import csgraph, csr_matrix  # slow to import, and seldom needed

    rows, cols = np.nonzero(piece)
    index = np.full((piece.shape[0] + 1, piece.shape[1] + 2), -1)
    index[rows, cols] = np.arange(len(rows))
    toll = 1.1 - box.cut(sheet.marks.ridge)[rows, cols]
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
    points = np.stack([cols[way], rows[way]], axis=1) + box[:2] + 0.5
    trim = min(len(points) // 4, round(sheet.width / 2))
    return points[trim : len(points) - trim]


def _heading(spine: Array, width: float) -> Array:
    way = spine[-1] - spine[max(0, len(spine) - 1 - round(max(8, 1.5 * width)))]
    return way / (np.linalg.norm(way) or 1)


def _links(sheet: Sheet, ends: list[Array]) -> Iterator[tuple[float, int, int]]:
    """Ways on from each loose end, over ink: its cost, and the other end or (negative) the node."""
    passable = np.maximum(sheet.ink, sheet.discs)
    tips, ways = np.array([end[-1] for end in ends]), np.array([_heading(end, sheet.width) for end in ends])
    targets = np.vstack([tips, sheet.nodes])
    for index, (tip, way) in enumerate(zip(tips, ways, strict=True)):
        step = targets - tip
        length = np.maximum(np.linalg.norm(step, axis=1), 1e-6)
        turn = np.arccos(np.clip(step @ way / length, -1, 1))
        turn[: len(tips)] += np.arccos(np.clip(-(step[: len(tips)] * ways).sum(axis=1) / length[: len(tips)], -1, 1))
        touching = np.arange(len(targets)) >= len(tips)
        touching &= length < 1.2 * sheet.radius + 1.5 * sheet.width + 3
        clear = sample(passable, tip + step[:, None] * np.linspace(0, 1, 30)[:, None]).min(axis=1) > 0.3
        for other in np.flatnonzero(clear & (turn < np.where(touching, 1.6, 0.9))).tolist():
            cost = turn[other] * (0.3 if touching[other] else 1) + 0.04 * length[other] / sheet.width
            if other >= len(tips):
                yield cost, index, len(tips) - other - 1
            elif other // 2 > index // 2:
                yield cost, index, other


def traced(sheet: Sheet, left: Array) -> list[Stroke]:
    """Chain the unexplained pieces end to end, straight across the lines that cut them, from node to node."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(left)
    boxes = [Box(*row) for row in stats[1:_MOST_PIECES, :4].tolist()]
    spines = [_spine(sheet, box.cut(labels) == label, box) for label, box in enumerate(boxes, 1)]
    ends = [end for spine in spines if len(spine) > 3 for end in (spine[::-1], spine)]
    joined: dict[int, int] = {}
    for _, end, other in sorted(_links(sheet, ends)) if ends else []:
        if end not in joined and other not in joined:
            joined[end] = other
            if other >= 0:
                joined[other] = end
    strokes = []
    for start in [end for end, other in joined.items() if other < 0]:
        pieces, end = [], start
        while end >= 0 and (end ^ 1) in joined:
            pieces.append(ends[end ^ 1])
            last, end = end ^ 1, joined[end ^ 1]
        a, b = -1 - joined[start], -1 - end
        if end < 0 and start < last:
            path = spaced(np.vstack([sheet.nodes[a], *pieces, sheet.nodes[b]]), 4)
            support = float(sheet.support(spaced(path, 2)))
            if (
                support > 0.5
                and gaps(path, path[[0, -1]]).max() > sheet.width
                and not sheet.runs_through_node(a, b, path)
            ):
                strokes.append(Stroke(a, b, path, support))
    return strokes


def explain(sheet: Sheet, straight: list[Stroke]) -> tuple[list[Stroke], list[Stroke], Array]:
    """The strokes kept, those dropped as redundant, and the ink still unexplained."""
    kept, dropped = sheet.needed(straight)
    left = sheet.leftover(kept)
    for search in (fitted, traced, traced):
        if not 0 < cv2.countNonZero(left) < _MOST_INK:
            break
        if more := search(sheet, left):
            kept, redundant = sheet.needed(kept + more)
            dropped, left = dropped + redundant, sheet.leftover(kept)
        elif search is traced:
            break
    return kept, dropped, left


def attached(sheet: Sheet, strokes: list[Stroke], left: Array, ornaments: Array) -> list[tuple[int, int, int, int]]:
    """Boxes of the unexplained ink that touches the figure, and so may be a line that was missed."""
    if not left.any():
        return []
    figure = sheet.discs.copy()
    for stroke in strokes:
        paint(figure, stroke.path, sheet.width)
    reach = np.ones((2 * round(0.2 * sheet.width + 5) + 1,) * 2, np.uint8)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(left)
    touching = np.bincount(labels[cv2.dilate(figure, reach) > 0], minlength=count) > 0
    # A halo hugs its node; a line leaves it.
    away = left.copy()
    for x, y in sheet.nodes:
        cv2.circle(away, (int(x), int(y)), round(1.75 * sheet.radius), 0, -1)
    strong = np.bincount(labels[(away > 0) & (sheet.marks.ridge > 0.55)], minlength=count) > 2.5 * max(sheet.width, 5)
    for x, y, radius, _ in ornaments:
        strong[Box(x, y, 0, 0).grown(2 * radius).cut(labels)] = False
    return [tuple(stats[label, :4].tolist()) for label in range(1, count) if touching[label] and strong[label]]


def merges(sheet: Sheet, strokes: list[Stroke]) -> list[Box]:
    """Where a curve joins another line and leaves it again: they may cross there, or only touch."""
    found = []
    for curve in (stroke for stroke in strokes if stroke.curved):
        points = spaced(curve.path, 2)
        for other in (stroke for stroke in strokes if stroke is not curve and stroke.curved):
            apart = np.flatnonzero(gaps(points, other.path) > 0.7 * sheet.width)
            if len(apart) > 1 and 2 * (steps := np.diff(apart)).max() > 4 * max(sheet.width, 4):
                found.append(Box.around(points[apart[steps.argmax() :][:2]]))
    return found
