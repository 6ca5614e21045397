"""Redraws the pictures of the readers' stages in docs/pictures: python -m calibration.illustrate"""

from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.demo.strokes import StrokeGame
from autoplay.demo.tiles import TileGame
from autoplay.puzzles import registry
from autoplay.puzzles.one_stroke.read import ink
from autoplay.puzzles.one_stroke.read.scores import LOCAL, PRESENT, Scorer
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.reading import Reading
from autoplay.puzzles.sliding.read import lattice
from autoplay.storage import images
from autoplay.vision import annotate, digits, network

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
_SCALE = 0.55
_YES, _NO = (60, 180, 60), (60, 60, 220)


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


def _strips(scorer: Scorer, sheet: Sheet, size: tuple[int, int]) -> Frame:
    """What the line scorer sees of each straight stroke, green if it takes it for a line."""
    paths = [stroke.path for stroke in sheet.chords() or []]
    planes, lengths = scorer.ribbon(paths, sheet.discs)
    ribbon = np.clip(128 + 60 * planes[LOCAL].transpose(1, 2, 0), 0, 255).astype(np.uint8)
    strips = np.split(ribbon, np.cumsum(lengths)[:-1], axis=1)
    row = len(ribbon) + 4
    page = np.full((row * len(strips), max(lengths) + 20, 3), 255, np.uint8)
    for index, (strip, score) in enumerate(zip(strips, scorer.lines(paths, sheet.discs), strict=True)):
        rows = page[index * row : index * row + len(strip)]
        rows[:, :6] = _YES if score[PRESENT] > 0 else _NO
        rows[:, 10 : 10 + strip.shape[1]] = strip
    return cv2.resize(page, size, interpolation=cv2.INTER_AREA)


def one_stroke_stages() -> dict[str, Frame]:
    frame = StrokeGame("paper", first=3).render()
    scorer = Scorer(ink.mark(frame))
    proposed = cv2.cvtColor((255 - 200 * scorer.marks.ink).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    for x, y, radius, _ in scorer.marks.nodes.tolist():
        annotate.dot(proposed, (x, y), radius + 6, annotate.ROUTE, 4)
    odds, radii = scorer.nodes(scorer.marks.nodes)
    sheet = Sheet(scorer.marks, scorer.marks.nodes[odds > 0, :2], float(np.median(radii[odds > 0])))
    return {
        "the frame": frame,
        "1. proposed nodes and ink": proposed,
        "3. strips, scored": _strips(scorer, sheet, (frame.shape[1], frame.shape[0])),
        "4, 5. the figure": _as_read(frame),
    }


def main() -> None:
    for name, stages in {"sliding": sliding_stages(), "one-stroke": one_stroke_stages()}.items():
        panels = [annotate.captioned(network.rescale(frame, _SCALE), caption) for caption, frame in stages.items()]
        images.save(FOLDER / f"stages-{name}.webp", [np.hstack(panels)])


if __name__ == "__main__":
    main()
