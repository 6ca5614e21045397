"""Random layouts. None is a published one but by chance, and they need have no solution."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from autoplay.puzzles.klotski.read.gates import Gate, every_gate
from autoplay.puzzles.klotski.rules import LARGEST_SIDE, USUAL_BOX, Block, Cell, Shape
from calibration.synth.paint import Dice

_USUAL_SHAPES = [(1, 1), (2, 1), (1, 2)]
_RARE_SHAPES = [(3, 1), (1, 3), (2, 2), (2, 3), (3, 2)]
_LONG_SHAPES = [(3, 1), (1, 3), (4, 1), (1, 4)]
_SIDES = [4, 4, 5, 5, 5, 6, 6, 6, 7, LARGEST_SIDE]


class Layout(NamedTuple):
    rows: int
    cols: int
    blocks: list[Block]  # the first is the target
    gate: Gate | None = None  # where it is not left to custom

    @property
    def shape(self) -> Shape:
        return self.rows, self.cols

    def empty_cells(self) -> set[tuple[int, int]]:
        taken = {cell for block in self.blocks for cell in block.cells()}
        return set(product(range(self.rows), range(self.cols))) - taken


def _filled(dice: Dice, layout: Layout, shapes: list[Shape], empties: int, kept_empty: Iterable[Cell] = ()) -> Layout:
    free = layout.empty_cells().difference(kept_empty)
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


def usual_gate(shape: Shape) -> Gate:
    return Gate("down", shape[1] // 2 - 1)


def _outer_line(dice: Dice, shape: Shape) -> list[Cell]:
    rows, cols = shape
    lines = [Block(0, 0, 1, cols), Block(rows - 1, 0, 1, cols), Block(0, 0, rows, 1), Block(0, cols - 1, rows, 1)]
    return dice.choice(lines).cells()


def any_box(dice: Dice) -> Shape:
    return USUAL_BOX if dice.chance(0.5) else (dice.choice(_SIDES), dice.choice(_SIDES))


def any_gate(dice: Dice, shape: Shape) -> Gate:
    everywhere = every_gate(shape)
    central = [gate for gate in everywhere if gate.start == shape[gate.side in ("up", "down")] // 2 - 1]
    return dice.choice(dice.choice([[usual_gate(shape)], central, everywhere]))


def gated(dice: Dice, shape: Shape, gate: Gate, shows_the_goal: bool) -> Layout:
    """With one 2x2 block, away from its goal. Now and then a whole outer row or column is empty."""
    is_usual = shape == USUAL_BOX
    while True:
        kept_empty = set(gate.sill(shape) if shows_the_goal else ())
        kept_empty.update(_outer_line(dice, shape) if dice.chance(0.04 if is_usual else 0.2) else ())
        target = Block(dice.randrange(shape[0] - 1), dice.randrange(shape[1] - 1), 2, 2)
        if kept_empty.isdisjoint(target.cells()) and target.corner != gate.exit(shape):
            break
    empties = dice.choice([2] * 8 + [3, 4, 6]) if is_usual else dice.randint(2, shape[0] * shape[1] // 5)
    shapes = _USUAL_SHAPES + ([] if is_usual else dice.sample(_LONG_SHAPES, dice.randint(0, 3)))
    return _filled(dice, Layout(*shape, [target], gate), shapes, max(0, empties - len(kept_empty)), kept_empty)
