"""What the marker proposes on generated screens, with the right answers: the scorers' training data."""

import math
from dataclasses import dataclass, replace

import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.puzzles.one_stroke.read import curves, ink, scores, tracing
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, gaps, spaced
from autoplay.vision import network
from calibration.synth import figures, lookalikes, paint
from calibration.synth.effects import NONE, Effects
from calibration.synth.fonts import Font
from calibration.synth.graphs import Line

UNKNOWN = math.nan  # an answer that is left out of the loss
LEVELS = 60  # to one unit of input, which is kept in bytes
_MOST_STROKES = 100


@dataclass
class Examples:
    """The proposals of one screen."""

    inputs: list[Array]  # a patch or a strip for each
    answers: Array  # (n, channels), as the scorer's output; the way is a class, in the first of its channels
    losses: Array  # (n,): when each was last seen

    @classmethod
    def of(cls, inputs: list[Array], answers: Array) -> "Examples":
        packed = [np.round(planes * LEVELS).clip(-127, 127).astype(np.int8) for planes in inputs]
        return cls(packed, answers.astype(np.float32), np.ones(len(inputs)))


def close_radius(dice: paint.Dice) -> float:
    """Of nodes in a close look."""
    return dice.spread(6, 16) if dice.chance(0.4) else dice.uniform(9.5, 12.5)


def painted(dice: paint.Dice, fonts: list[list[Font]]) -> figures.Screen:
    """A figure as a close look has it: drawn and worn at one size, and then zoomed."""
    radius = dice.spread(5, 14)
    span = min(380, radius * dice.spread(13, 42))
    margin = 3 * radius + dice.uniform(0.03, 0.15) * span
    side = round(span + 2 * margin)
    effects = Effects.roll(dice) if dice.chance(0.55) else NONE
    box = Box(margin, margin, span, span)
    screen = figures.screen(dice, fonts, (side, side), box, radius, dice.chance(0.6), effects)
    return replace(screen, frame=paint.wear(screen.frame, dice)).zoomed(min(close_radius(dice) / radius, 600 / side))


def _match(found: Array, screen: figures.Screen) -> dict[int, int]:
    """For each true node that was proposed, which proposal it is."""
    distances = np.linalg.norm(screen.graph.nodes[:, None] - found[:, :2], axis=2)
    is_found = distances.min(axis=1) < 0.5 * screen.radius + 1
    return {node: int(distances[node].argmin()) for node in np.flatnonzero(is_found).tolist()}


def _node_examples(scorer: scores.Scorer, true: list[int], radius: float) -> Examples:
    found = scorer.marks.nodes
    answers = np.full((len(found), scores.SIZE + 1), UNKNOWN)
    answers[:, scores.PRESENT] = 0
    answers[true, scores.PRESENT] = 1
    answers[true, scores.SIZE] = math.log(radius / scores.USUAL_SIZE)
    return Examples.of(list(scorer.patches(found)), answers)


class _Truth:
    def __init__(self, screen: figures.Screen, nodes: list[int], sheet: Sheet) -> None:
        """`nodes` gives the true node for each of the sheet's."""
        self.screen, self.nodes, self.sheet = screen, nodes, sheet
        self.near = max(2.5, 0.4 * screen.width) + screen.doubled * screen.half_gauge

    def _share_on_lines(self, path: Array) -> float:
        points = spaced(path, 6)
        nearest = np.min([gaps(points, line.path) for line in self.screen.graph.lines], axis=0)
        return float(np.mean(nearest < self.near))

    def piece(self, path: Array) -> Array:
        answer = np.full(scores.WAY.start + 1, UNKNOWN)
        answer[scores.ON_LINES] = self._share_on_lines(path) > 0.5
        return answer

    def stroke(self, stroke: Stroke) -> Array:
        answer = np.full(scores.WAY.start + 1, UNKNOWN)
        a, b = self.nodes[stroke.a], self.nodes[stroke.b]
        points = spaced(stroke.path, 4)
        inner = points[len(points) // 8 : len(points) - len(points) // 8]  # a node's place is a little off

        def strays(line: Line) -> float:
            if not stroke.curved and len(line.path) == 2:
                return 0
            return max(gaps(inner, line.path).max(), gaps(line.middle[None], stroke.path)[0])

        same = [line for line in self.screen.graph.lines if {line.start, line.end} == {a, b}]
        line = min(same, key=strays, default=None)
        if line is None or strays(line) > 2 * self.near + 2:
            answer[scores.PRESENT] = 0
        elif strays(line) < self.near + 2:
            answer[scores.PRESENT] = 1
            if line.is_drawn:
                return answer
            answer[scores.SIZE] = math.log(self.screen.width / scores.USUAL_SIZE)
            answer[scores.DOUBLED] = self.screen.doubled and line.times == 2
            one_way = scores.FORWARD if line.start == a else scores.BACKWARD
            answer[scores.WAY.start] = one_way if line.one_way else scores.BOTH_WAYS
        return answer


def _line_examples(
    dice: paint.Dice, scorer: scores.Scorer, screen: figures.Screen, matched: dict[int, int]
) -> Examples | None:
    sheet = Sheet(scorer.marks, scorer.marks.nodes[list(matched.values()), :2], screen.radius)
    strokes = sheet.chords()
    if not strokes:
        return None
    strokes = dice.sample(strokes, min(len(strokes), _MOST_STROKES))
    # Now and then a straight line is left unexplained, as if one of its nodes had been missed.
    explained = [line.path for line in screen.graph.lines if len(line.path) == 2 and not dice.chance(0.03)]
    left = sheet.leftover([(path, screen.width) for path in explained], screen.width)
    pieces = tracing.pieces(sheet, left, most=12)
    has_curves = any(len(line.path) > 2 for line in screen.graph.lines)
    if pieces and (has_curves or dice.chance(0.3)):  # fitting is slow
        strokes += curves.fitted(sheet, left, screen.width)[:30] + tracing.chained(sheet, pieces, screen.width)
    truth = _Truth(screen, list(matched), sheet)
    planes, lengths = scorer.ribbon([*(stroke.path for stroke in strokes), *pieces], sheet.discs)
    answers = np.array([*map(truth.stroke, strokes), *map(truth.piece, pieces)])
    return Examples.of(np.split(planes, np.cumsum(lengths)[:-1], axis=2), answers)


def on_screen(dice: paint.Dice, screen: figures.Screen) -> tuple[Examples | None, Examples | None]:
    """Of nodes, and of lines."""
    scorer = scores.Scorer(ink.mark(screen.frame))
    if not len(scorer.marks.nodes):
        return None, None
    matched = _match(scorer.marks.nodes, screen)
    nodes = _node_examples(scorer, list(matched.values()), screen.radius)
    are_apart = len(set(matched.values())) == len(matched)
    return nodes, _line_examples(dice, scorer, screen, matched) if len(matched) > 2 and are_apart else None


def on_lookalike(dice: paint.Dice, fonts: list[list[Font]]) -> Examples | None:
    """Of nodes, if the marker sees any in a few pages."""
    for _ in range(4):
        frame = network.rescale(paint.wear(lookalikes.page(dice, fonts, 200), dice), dice.spread(1, 2))
        marks = ink.mark(frame)
        if len(marks.nodes) > 1:
            return _node_examples(scores.Scorer(marks), [], 1)
    return None
