"""Exits painted on a finished box, so that one screen serves with many. Pictures here are of a box with its ring."""

import cv2
import numpy as np

from autoplay.core.geometry import Frame
from autoplay.puzzles.klotski.read.cells import SIDE
from autoplay.puzzles.klotski.read.gates import WIDTH, Gate, every_gate
from autoplay.puzzles.klotski.rules import Cell
from calibration.synth.blocks import layouts
from calibration.synth.blocks.layouts import Layout
from calibration.synth.paint import Dice

_TURNS = {"down": 0, "left": 1, "up": 2, "right": 3}  # that bring each side to the bottom


def _blend(dice: Dice, part: Frame, opacity: float | np.ndarray) -> None:
    colour = dice.against(tuple(part.mean(axis=(0, 1)).round().astype(int).tolist()), 60)
    part[:] = part + opacity * (np.array(colour, np.float32) - part)


def _draw_a_bar(dice: Dice, picture: Frame, gate: Gate, layout: Layout) -> None:
    """From a dashed hairline to a broad sill."""
    turned = np.rot90(picture, _TURNS[gate.side])
    length = layout.shape[gate.side in ("up", "down")]
    start = length - WIDTH - gate.start if gate.side in ("up", "right") else gate.start
    inset = dice.choice([0, 0, 0, 1, 2, 4])
    top = len(turned) - SIDE + dice.choice([0, 0, 0, 1, dice.randint(0, 8)])
    deep = dice.choice([1, 1, 2, 2, 3, dice.randint(3, 10)])
    bar = turned[top : top + deep, (start + 1) * SIDE + inset : (start + 1 + WIDTH) * SIDE - inset]
    is_inked = np.arange(bar.shape[1]) // dice.uniform(2, 10) % 2 == 0 if dice.chance(0.4) else np.ones(bar.shape[1])
    _blend(dice, bar, is_inked[:, None] * dice.uniform(0.3 if deep == 1 else 0.6, 1))


def _tint_the_goal(dice: Dice, picture: Frame, gate: Gate, layout: Layout) -> None:
    tinted, inset = picture.copy(), dice.randint(0, 2)
    row, col = gate.exit(layout.shape)
    top, left = (row + 1) * SIDE, (col + 1) * SIDE
    goal = tinted[top + inset : top + WIDTH * SIDE - inset, left + inset : left + WIDTH * SIDE - inset]
    _blend(dice, goal, dice.uniform(0.2, 0.5))
    for row, col in layout.empty_cells():
        cell = np.s_[(row + 1) * SIDE : (row + 2) * SIDE, (col + 1) * SIDE : (col + 2) * SIDE]
        picture[cell] = tinted[cell]


def mark_an_exit(dice: Dice, picture: Frame, layout: Layout) -> Cell:
    empty = layout.empty_cells()
    open_gates = [gate for gate in every_gate(layout.shape) if empty.issuperset(gate.sill(layout.shape))]
    if open_gates and dice.chance(0.3):
        gate, draw = dice.choice(open_gates), _tint_the_goal
    else:
        gate, draw = layouts.any_gate(dice, layout.shape), _draw_a_bar
    draw(dice, picture, gate, layout)
    return gate.exit(layout.shape)


def unevenly_lit(dice: Dice, picture: Frame) -> Frame:
    """As on a page with a strong gradient."""
    light = cv2.resize(dice.noise(3, 3, 3).astype(np.float32) * dice.uniform(8, 40), picture.shape[1::-1])
    return cv2.add(picture, light, dtype=cv2.CV_8U)
