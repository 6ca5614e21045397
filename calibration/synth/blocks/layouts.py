"""Random layouts. None is a published one but by chance, and they need have no solution."""

from itertools import product
from typing import NamedTuple

from autoplay.puzzles.klotski.rules import Block
from calibration.synth.paint import Dice

_USUAL_SHAPES = [(1, 1), (2, 1), (1, 2)]
_RARE_SHAPES = [(3, 1), (1, 3), (2, 2), (2, 3), (3, 2)]


class Layout(NamedTuple):
    rows: int
    cols: int
    blocks: list[Block]  # the first is the target

    def empty_cells(self) -> set[tuple[int, int]]:
        taken = {cell for block in self.blocks for cell in block.cells()}
        return set(product(range(self.rows), range(self.cols))) - taken


def _filled(dice: Dice, layout: Layout, shapes: list[tuple[int, int]], empties: int) -> Layout:
    free = layout.empty_cells()
    for _ in range(min(empties, len(free))):
        cells = sorted(free)
        beside_an_empty = [(r, c) for r, c in cells if {(r, c - 1), (r - 1, c)} & (layout.empty_cells() - free)]
        free.remove(dice.choice(beside_an_empty if beside_an_empty and dice.chance(0.4) else cells))
    liking = {shape: dice.spread(0.1, 1) if shape == (1, 1) else dice.spread(0.3, 3) for shape in shapes}
    while free:
        fitting = [block for shape in shapes if free.issuperset((block := Block(*min(free), *shape)).cells())]
        (block,) = dice.choices(fitting, [liking[block.shape] for block in fitting])
        layout.blocks.append(block)
        free.difference_update(block.cells())
    return layout


def usual(dice: Dice) -> Layout:
    """The 4x5 box, with one 2x2 block."""
    target = Block(dice.randrange(4), dice.randrange(3), 2, 2)
    empties = dice.choice([2] * 16 + [0, 1, 3, 3, 4, 4, 6, dice.randint(5, 12)])
    shapes = [(1, 1)] if dice.chance(0.05) else _USUAL_SHAPES
    return _filled(dice, Layout(5, 4, [target]), shapes, empties)


def unusual(dice: Dice) -> Layout:
    """Another box, with longer blocks, or with single ones only as on a board of sliding tiles."""
    rows, cols = dice.choice([3, 4, 4, 5, 5, 6, 6, 7]), dice.choice([3, 4, 4, 5, 5, 6, 6])
    if dice.chance(0.25):
        return _filled(dice, Layout(rows, cols, []), [(1, 1)], 1)
    height, width = dice.choice([(2, 2), (2, 2), (1, 2)])
    target = Block(dice.randint(0, rows - height), dice.randint(0, cols - width), height, width)
    shapes = _USUAL_SHAPES + dice.sample(_RARE_SHAPES, dice.randint(0, 3))
    return _filled(dice, Layout(rows, cols, [target]), shapes, dice.randint(2, rows * cols // 3))
