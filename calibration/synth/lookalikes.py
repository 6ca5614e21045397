"""Screens with no figure on them, but with strokes, corners and round things."""

from autoplay.core.geometry import Frame
from calibration.synth import boards, glyphs, paint
from calibration.synth.fonts import Font
from calibration.synth.paint import Dice


def page(dice: Dice, fonts: list[list[Font]], side: int) -> Frame:
    style = dice.random()
    if style < 0.55:
        return glyphs.page(dice, fonts, side, side)
    if style < 0.75:
        return boards.screen(dice, fonts, boards.training_labels(dice), dice.spread(6, 60), (side, side)).frame
    return paint.page_without_puzzle(dice, fonts, side, side)
