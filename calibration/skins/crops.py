"""Parts of stored scenes, at the scales at which the figure networks see them."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.vision import network
from calibration.skins import stored
from calibration.skins.extras import embellished
from calibration.synth import paint
from calibration.synth.figures import Screen
from calibration.synth.fonts import Font
from calibration.synth.paint import Dice

_LARGEST_LOOK = 620  # pixels a side, as the reader limits its own


def _worn(frame: Frame, dice: Dice) -> Frame:
    """Each skin has a few palettes only, so its contrast is varied too."""
    if dice.chance(0.4):
        curve = 255 * np.linspace(0, 1, 256) ** dice.spread(0.7, 1.4) * dice.uniform(0.65, 1)
        frame = cv2.LUT(frame, curve.round().astype(np.uint8))
    return paint.wear(frame, dice) if dice.chance(0.5) else frame


def _part(screen: Screen, window: Box, scale: float, dice: Dice) -> Screen:
    window = Box(*window.overlap(Box.of(screen.frame)).rounded())
    frame = network.rescale(_worn(window.cut(screen.frame), dice), scale)
    return screen.on(frame, frame.shape[1] / window.width, (window.x, window.y))


class Crops:
    def __init__(self, folder: Path, dice: Dice, fonts: list[list[Font]]) -> None:
        """With no fonts, as for validation, nothing is added to the scenes."""
        self._folder, self._dice, self._fonts = folder, dice, fonts
        self._paths: list[Path] = []

    def screen(self) -> Screen:
        """Each once in a round. The folder is listed again for the next, as it may still be filling."""
        while True:
            if not self._paths:
                self._paths = stored.listed(self._folder)
                self._dice.shuffle(self._paths)
            scene = stored.load(self._paths.pop())
            if not scene.has_thumbnails:
                return embellished(scene.screen, self._dice, self._fonts) if self._fonts else scene.screen

    def square(self, screen: Screen, radius: float, side: int) -> Screen:
        """`side` pixels across, with nodes of that radius. Most are on the figure, and many of those on an arrow."""
        dice, page = self._dice, Box.of(screen.frame)
        scale = max(radius / screen.radius, side / min(page.width, page.height) / 2)
        span = side / scale
        centre = np.array([dice.uniform(0, page.width), dice.uniform(0, page.height)])
        if screen.graph.lines and dice.chance(0.85):
            is_on_arrow = screen.arrows and dice.chance(0.5)
            centre = dice.choice(screen.arrows)[0] if is_on_arrow else dice.choice(screen.graph.lines).middle
        x, y = np.clip(centre - span / 2, 0, np.maximum(np.array(page[2:]) - span, 0)).tolist()
        part = _part(screen, Box(x, y, span, span), scale, dice)
        below, right = (max(0, side - length) for length in part.frame.shape[:2])
        frame = cv2.copyMakeBorder(part.frame, 0, below, 0, right, cv2.BORDER_REPLICATE)
        return replace(part, frame=frame[:side, :side])

    def close_look(self, screen: Screen, radius: float) -> Screen:
        """The whole figure with a margin; of a menu, any part."""
        dice = self._dice
        if not screen.graph.lines:
            return self.square(screen, radius * dice.spread(0.5, 2), 320)
        extent = Box.around(np.vstack([line.path for line in screen.graph.lines]))
        window = extent.grown(3 * screen.radius + dice.uniform(0.04, 0.15) * max(extent.width, extent.height))
        return _part(screen, window, min(radius / screen.radius, _LARGEST_LOOK / window.area**0.5), dice)
