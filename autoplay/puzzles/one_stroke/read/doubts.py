"""What may be wrong with a figure, apart from the close calls among its own lines."""

from collections.abc import Iterator

import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.read.choice import Doubt
from autoplay.puzzles.one_stroke.read.lines import Lines
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, gaps, gaps_to_each, spaced

_STRAIGHT_ON = -0.97  # cosine between two lines that leave a node as if they were one
_AT_A_BEND, _AT_A_FORK = 1.5, 3.0  # odds for a node where lines meet that do not just run on
_JUST_A_CROSSING = 1.5  # odds against a doubtful node where lines cross, which makes a blot by itself
_BEYOND_DOUBT = 12  # odds of a node whose lines need not be asked
_AN_ICON = 2.5  # odds for one: screens hold many more icons than figures with such unclear nodes
_MISSED_LINE = 1.0  # odds against a missed line: it would seldom leave the rest in order


def _distances(points: Array, strokes: list[Stroke]) -> Array:
    return gaps_to_each(points, [stroke.path for stroke in strokes]).min(axis=0)


def _support(sheet: Sheet, node: int, kept: list[Stroke]) -> float:
    """What the lines say for a node: nothing at a crossing, where they would lie the same without it."""
    paths = [stroke.path if stroke.a == node else stroke.path[::-1] for stroke in kept if node in stroke.ends]
    ways = np.array([spaced(path, sheet.radius)[1] - path[0] for path in paths])
    ways /= np.linalg.norm(ways, axis=1, keepdims=True) + 1e-9
    ending_here = int(((ways @ ways.T).min(axis=1) > _STRAIGHT_ON).sum())
    return _AT_A_FORK if ending_here > 2 else _AT_A_BEND if ending_here == 2 else 0


def of_all_nodes(sheet: Sheet, proposed: Array, used: set[int]) -> Doubt:
    usual = float(np.median(proposed[list(used), 3]))
    return Doubt(
        usual - _AN_ICON, msg("they may be the corners of an icon or a letter"), Box.around(sheet.nodes[list(used)])
    )


def of_nodes(sheet: Sheet, proposed: Array, used: set[int], kept: list[Stroke]) -> Iterator[Doubt]:
    """`proposed` is (n, 4): x, y, radius and odds. It starts with the sheet's nodes."""
    extent = Box.around(sheet.nodes[list(used)]).grown(sheet.radius)
    lines_at = (gaps_to_each(proposed[:, :2], [stroke.path for stroke in kept]) < 0.5 * sheet.radius).sum(axis=0)
    yield of_all_nodes(sheet, proposed, used)
    for node, (x, y, _, odds) in enumerate(proposed.tolist()):
        place = Box(x, y, 0, 0)
        if node in used:
            support = _support(sheet, node, kept) if odds < _BEYOND_DOUBT else _AT_A_BEND
            yield Doubt(odds + support, msg("a node is unclear"), place)
        elif lines_at[node]:
            yield Doubt(_JUST_A_CROSSING * (lines_at[node] > 1) - odds, msg("a mark on a line may be a node"), place)
        elif odds > 0 and extent.holds((x, y)):
            yield Doubt(-odds, msg("a node has no line that can be seen"), place)
        elif odds <= 0 and extent.grown(2 * sheet.radius).holds((x, y)):
            yield Doubt(-odds, msg("something beside the lines may be a node"), place)


def of_ink(sheet: Sheet, found: Lines, used: set[int], kept: list[Stroke]) -> Iterator[Doubt]:
    """Leftover ink that touches the figure may be a line that was missed."""
    nodes = sheet.nodes[list(used)]
    for piece, odds in found.loose:
        is_at_a_node = gaps(nodes, piece).min() < 2 * sheet.radius
        is_at_a_line = _distances(piece, kept).min() < found.width + 8
        if is_at_a_node or is_at_a_line:
            yield Doubt(_MISSED_LINE - odds, msg("a line cannot be followed to its end"), Box.around(piece))
