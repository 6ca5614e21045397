"""Reading a calibrated game: any box, target and exit, and skins that the network does not know."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Self

from pydantic import model_validator

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles import words
from autoplay.puzzles.kind import Answers, Settings
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import one_layout
from autoplay.puzzles.klotski.read import cells, locate, tilings
from autoplay.puzzles.klotski.read.corrected import snapped
from autoplay.puzzles.klotski.read.examples import Examples
from autoplay.puzzles.klotski.read.fit import fitted
from autoplay.puzzles.klotski.read.judge import Doubt, judge
from autoplay.puzzles.klotski.read.reading import BoxReading, reading, refusal
from autoplay.puzzles.klotski.rules import Klotski, Shape
from autoplay.puzzles.reading import Refusal
from autoplay.storage.pictures import Picture, Pixels
from autoplay.vision import compare
from autoplay.vision.cell_grid import Grid

_LONGEST = 3  # cells, of a block whose shape the example lacks
_FAMILIAR = 0.25  # on average over the cells; other levels may have other portraits
_SAME_PICTURE = 0.5  # correlation


class Calibration(Settings):
    blocks: tuple[str, ...]  # what the example shows, as in a dump
    target: str
    exit: tuple[int, int]
    at: tuple[int, int]  # where the example's corner was
    example: Picture  # cut exactly around the cells

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.layout()
        return self

    def layout(self) -> Klotski:
        return Klotski(blocks=self.blocks, target=self.target, exit=self.exit)


def learn(frame: Frame, box: Box, answers: Answers) -> Calibration:
    try:
        layout = one_layout(answers.text("blocks"))
    except BadInput as error:
        raise BadInput(words.at("blocks", error)) from None
    box = snapped(frame, Grid(box, *rules.shape(layout)))
    example = Pixels(box.cut(frame).copy())
    calibration = Calibration(
        blocks=layout.blocks, target=layout.target, exit=layout.exit, at=box.rounded()[:2], example=example
    )
    *_, read_back = None, *read_calibrated(frame, calibration)
    if isinstance(read_back, BoxReading) and not rules.is_same_layout(read_back.puzzle, layout):
        raise BadInput(
            msg("blocks: the picture seems to show {rows}, not what was typed", rows="/".join(read_back.puzzle.blocks))
        )
    return calibration


def _stock(layout: Klotski) -> tilings.Stock:
    blocks = rules.blocks_of(layout)
    counts = tilings.stock_of(blocks.values())
    sides = range(1, _LONGEST + 1)
    stock: dict[Shape, int | None] = dict.fromkeys([*product(sides, sides), *counts])
    target_shape = blocks[layout.target].shape
    if counts[target_shape] == 1:
        stock[target_shape] = 1
    return stock


def _places(frame: Frame, calibration: Calibration, shape: Shape) -> Iterator[Grid]:
    """Where the example was, where the network sees a box, and where the example's picture fits best."""
    whole = Box.of(calibration.example.frame)
    if (home := whole.shifted(calibration.at)).overlap(Box.of(frame)) == home:
        yield Grid(home, *shape)
    for scale in locate.scales(frame, shape):
        for rough in locate.Survey(frame, scale).grids(shape):
            if found := fitted(frame, rough):
                yield found[0]
    likeness, centre = compare.find(frame, calibration.example.frame)
    if likeness > _SAME_PICTURE:
        yield Grid(whole.shifted((centre[0] - whole.width / 2, centre[1] - whole.height / 2)), *shape)


def read_calibrated(frame: Frame, calibration: Calibration) -> Iterator[BoxReading | Refusal]:
    layout = calibration.layout()
    shape, known, picture = rules.shape(layout), rules.blocks_of(layout), calibration.example.frame
    examples = Examples.of(picture, Grid(Box.of(picture), *shape), known.values(), known[layout.target])
    for grid in _places(frame, calibration, shape):
        scores, familiar = examples.advise(frame, grid, cells.score(frame, grid).without_ring())
        if familiar.mean() < _FAMILIAR:
            continue
        found = judge(scores, _stock(layout))
        if isinstance(found, Doubt):
            yield refusal(grid, found, likeness=0.9)
        elif target := examples.find_target(frame, grid, found.blocks):
            yield reading(frame, grid, found, target, layout.exit)
            return
        else:
            yield refusal(grid, Doubt(msg("its target cannot be told from the other blocks"), []), likeness=0.9)
