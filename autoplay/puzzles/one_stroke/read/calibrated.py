"""Reading a calibrated skin: repaint its colours as a plain skin, and read that. Size does not come into it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.core.messages import msg
from autoplay.puzzles.kind import Answers, Settings
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import traits
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.scales import read
from autoplay.puzzles.reading import Refusal

Hex = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
_PLAIN = {"line": (120, 120, 120), "twice": (40, 40, 240), "node": (150, 40, 0)}


class Calibration(Settings):
    node: Hex
    line: Hex
    twice: Hex | None = None
    tolerance: float = Field(default=30, gt=0, le=255)  # levels by which a pixel may differ from its colour


def _colour(text: str) -> Array:
    return np.array(list(bytes.fromhex(text[1:]))[::-1], float)


def learn(frame: Frame, box: Box, answers: Answers) -> Calibration:
    page = np.median(box.cut(frame).reshape(-1, 3), axis=0)

    def pick(name: str, point: Point | None) -> str:
        if point is None or not box.holds(point):
            raise BadInput(msg("the example {name} must be a point inside the board's box", name=name))
        near = Box(*point, 1, 1).grown(1).cut(frame).reshape(-1, 3)
        # If the point just missed a thin line, take the pixel beside it that is least like the page.
        exact = frame[int(point[1]), int(point[0])]
        colour = exact if np.abs(exact - page).max() > 3 else near[np.abs(near - page).sum(axis=1).argmax()]
        if np.abs(colour - page).max() <= 3:
            raise BadInput(
                msg("the example {name} has the background's colour; point at a coloured part of it", name=name)
            )
        return "#" + bytes(colour[::-1].tolist()).hex()

    node = pick(msg("node"), answers.point("node"))
    line = pick(msg("line"), answers.point("line"))
    point = answers.point("twice")
    twice = pick(msg("twice line"), point) if point else None
    nearest = min(np.abs(_colour(colour) - page).max() for colour in (node, line, twice) if colour)
    return Calibration(node=node, line=line, twice=twice, tolerance=float(np.clip(0.5 * nearest, 2, 30)))


def repaint(frame: Frame, calibration: Calibration) -> Frame:
    plain, best = np.full_like(frame, 255), np.full(frame.shape[:2], calibration.tolerance, np.float32)
    for part, paint in _PLAIN.items():
        if colour := getattr(calibration, part):
            gap = np.maximum.reduce(cv2.split(cv2.absdiff(frame, np.append(_colour(colour), 0))))
            plain[gap < best], best = paint, np.minimum(best, gap)
    return cv2.GaussianBlur(plain, (0, 0), 0.6)


def _on_frame(found: FigureReading, frame: Frame) -> FigureReading:
    """Play follows the lines in the game's own colours."""
    nodes = rules.places(found.puzzle)
    paths = [rules.course(edge, nodes) for edge in found.puzzle.edges]
    own = traits.own_points(paths, nodes, found.radius, found.width)
    return replace(found, frame=frame, colours=traits.colours(frame, own, found.width), is_calibrated=True)


def read_calibrated(frame: Frame, calibration: Calibration) -> Iterator[FigureReading | Refusal]:
    for found in read(repaint(frame, calibration)):
        if isinstance(found, FigureReading):
            yield _on_frame(found, frame)
        elif isinstance(found.best_guess, FigureReading):
            yield replace(found, best_guess=_on_frame(found.best_guess, frame))
        else:
            yield found
