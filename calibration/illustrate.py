"""Redraws the pictures of the readers' stages in docs/pictures: python -m calibration.illustrate"""

from pathlib import Path

import cv2
import numpy as np

from autoplay import images
from autoplay.demo.strokes import StrokeGame
from autoplay.demo.tiles import TileGame
from autoplay.geometry import Box, Frame
from autoplay.puzzles import registry
from autoplay.puzzles.one_stroke.read import ink
from autoplay.puzzles.reading import Reading
from autoplay.puzzles.sliding.read import digits, lattice
from autoplay.vision import annotate, network

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
_SCALE = 0.55


def _as_read(frame: Frame) -> Frame:
    found = registry.read(frame, registry.named(None))
    assert isinstance(found, Reading)
    return registry.KINDS[found.puzzle.kind].overlay(frame, found.puzzle)


def sliding_stages() -> dict[str, Frame]:
    frame = TileGame("paper", seed=3, first=1).render()
    spots = digits.spot(frame, 0.4)
    boxes = [Box(x, y, 0, 0).grown(0.8 * height) for x, y, height, _ in spots.tolist()]
    grid = next(iter(lattice.grids(spots)))
    cells = [grid.cell(index) for index in range(grid.rows * grid.cols)]
    return {
        "the frame": frame,
        "1. spots": annotate.outline(frame, boxes, annotate.ROUTE),
        "2. the lattice": annotate.outline(frame, cells, annotate.ROUTE),
        "3, 4. named and assigned": _as_read(frame),
    }


def one_stroke_stages() -> dict[str, Frame]:
    frame = StrokeGame("paper", first=3).render()
    marks = ink.mark(frame)
    inked = cv2.cvtColor((255 - 200 * marks.ink).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    spotted = frame.copy()
    for x, y, radius, _ in marks.nodes.tolist():
        annotate.dot(spotted, (x, y), radius + 6, annotate.ROUTE, 4)
    for arrow in marks.arrows:
        annotate.arrowhead(spotted, arrow[:2], arrow[2:4], 18, annotate.MARK)
    return {"the frame": frame, "1. nodes and arrows": spotted, "1. ink": inked, "2 to 5. the figure": _as_read(frame)}


def main() -> None:
    for name, stages in {"sliding": sliding_stages(), "one-stroke": one_stroke_stages()}.items():
        panels = [annotate.captioned(network.rescale(frame, _SCALE), caption) for caption, frame in stages.items()]
        images.save(FOLDER / f"stages-{name}.webp", [np.hstack(panels)])


if __name__ == "__main__":
    main()
