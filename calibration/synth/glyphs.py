"""Large characters and icons: strokes with round ends and corners, which are no figure."""

import functools
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autoplay.core.geometry import Array, Box, Frame, Point
from calibration.synth import paint
from calibration.synth.fonts import Font
from calibration.synth.paint import Dice

_FOLDER = Path("/usr/share/fonts/truetype")
_ICONS = _FOLDER / "font-awesome/fontawesome-webfont.ttf"
_CHINESE = _FOLDER / "droid/DroidSansFallbackFull.ttf"
_MORE_ICONS = _FOLDER / "material-design-icons-iconfont/MaterialIcons-Regular.ttf"
_CODES = {_ICONS: range(0xF000, 0xF2E0), _MORE_ICONS: range(0xE000, 0xEB40), _CHINESE: range(0x4E00, 0x9FA5)}
_SIMPLE_CHINESE = "一二三十口日田中回出入人大小上下关开工王山川米井曰目正卒兵文又区四"
_HANDS = "\uf25a\uf0a6\uf256\uf245"


def _mask(path: Path | None, text: str, size: float) -> Array:
    points = max(6, round(size))
    face = ImageFont.truetype(path, points) if path else ImageFont.load_default(points)
    image = Image.new("L", (points * (len(text) + 1), 2 * points))
    ImageDraw.Draw(image).text((image.width / 2, points), text, 255, face, anchor="mm")
    return np.array(image)


@functools.cache
def _installed() -> list[Path]:
    return [path for path in _CODES if path.exists()]


def _any(dice: Dice, fonts: list[list[Font]], size: float) -> Array:
    if dice.chance(0.35) or not _installed():
        text = "".join(dice.choices("01234567747AEFHKLMNTVWXYZxk#?", k=dice.choice([1, 1, 2, 3])))
        return _mask(dice.choice(dice.choice(fonts)).path, text, size)
    path = dice.choice(_installed())
    is_simple = path == _CHINESE and dice.chance(0.6)
    return _mask(path, dice.choice(_SIMPLE_CHINESE) if is_simple else chr(dice.choice(_CODES[path])), size)


def glyph(frame: Frame, dice: Dice, fonts: list[list[Font]], centre: Point, size: float) -> None:
    """A character or an icon: as it is, fattened as by a brush, or in outline."""
    mask, style = _any(dice, fonts, size), dice.random()
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(size * dice.uniform(0.01, 0.04))) + 1,) * 2)
    if style < 0.25:
        mask = cv2.dilate(mask, brush)
    elif style < 0.4:
        mask = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, brush)
    x, y = np.clip(centre, 0, np.array(frame.shape[1::-1]) - 1).astype(int)
    blue, green, red = frame[y, x].tolist()
    if dice.chance(0.2):
        paint.stamp(frame, cv2.dilate(mask, brush), centre, dice.colour())
    paint.stamp(frame, mask, centre, dice.against((blue, green, red), 40))


def finger(frame: Frame, dice: Dice, tip: Point, size: float) -> None:
    """The hand of a tutorial, pointing at `tip` from below."""
    if not _ICONS.exists():
        paint.pointer(frame, dice, tip, size)
        return
    outline = _mask(_ICONS, dice.choice(_HANDS), size)
    contours, _ = cv2.findContours(outline // 128, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    palm = cv2.drawContours(np.zeros_like(outline), contours, -1, (255,), -1)
    centre = tip[0] + 0.12 * size, tip[1] + dice.uniform(0.4, 0.6) * size
    skin = dice.choice([(255, 255, 255), (60, 200, 255), (170, 205, 250)])
    paint.stamp(frame, palm, centre, skin, dice.uniform(0.7, 1))
    paint.stamp(frame, outline, centre, dice.against(skin, 30))


def page(dice: Dice, fonts: list[list[Font]], width: int, height: int) -> Frame:
    """A page of large characters and icons, some in the cells of a table or on buttons."""
    frame = paint.background(dice, width, height, dice.colour(), 30)
    size = dice.spread(0.12, 0.8) * min(width, height)
    pitch = size * dice.uniform(1.1, 2)
    has_cells, edge, face = dice.chance(0.5), dice.colour(), dice.colour()
    corner, wall = dice.choice([0, 0.1, 0.5]) * pitch, dice.spread(1, 0.08 * pitch + 1)
    for y in np.arange(dice.uniform(0.2, 0.6) * pitch, height + pitch / 2, pitch).tolist():
        for x in np.arange(dice.choice([0.3, 0.5]) * pitch, width + pitch / 2, pitch).tolist():
            if has_cells:
                paint.panel(frame, Box(x, y, 0, 0).grown(pitch / 2), edge, corner)
                paint.panel(frame, Box(x, y, 0, 0).grown(pitch / 2 - wall), face, corner)
            if dice.chance(0.12):
                paint.sprite(frame, dice, (x, y), size)
            elif dice.chance(0.85):
                glyph(frame, dice, fonts, (x, y), size)
    if dice.chance(0.3):  # as when a small one is looked at closely
        frame = cv2.GaussianBlur(frame, (0, 0), dice.uniform(0.7, 2))
    return frame
