"""Drawing on frames for people to look at."""

import functools
from collections.abc import Iterable

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autoplay.core.geometry import Array, Box, Colour, Frame, Point

GOOD, DOUBT, ROUTE = (70, 160, 20), (40, 40, 230), (220, 110, 20)
WHITE = (255, 255, 255)
MARK = (0, 140, 255)  # what is to be done next
_CAPTION = 34  # pixels
_BLUR = 5  # pixels past a smooth edge, beyond which it changes nothing
_LARGEST_KEPT = 120_000  # bytes of one painted slab


@functools.lru_cache(maxsize=1024)
def _lettering(words: str, size: int) -> Array:
    font = ImageFont.load_default(size)
    left, top, right, bottom = map(int, font.getbbox(words))
    image = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), words, 255, font)
    return np.asarray(image, np.float32)[..., None] / 255


@functools.lru_cache(maxsize=128)
def _print(words: str, size: int, colour: tuple[int, ...]) -> tuple[Array, Array]:
    """The share of the ground that is kept, and the ink. Both have every channel, since broadcasting is slow."""
    alpha = np.repeat(_lettering(words, size), len(colour), axis=2)
    return 1 - alpha, alpha * colour


def text(frame: Frame, words: str, centre: Point, size: float, colour: Colour) -> None:
    kept, ink = _print(words, max(6, round(size)), tuple(colour))
    left, top = round(centre[0] - ink.shape[1] / 2), round(centre[1] - ink.shape[0] / 2)
    under = Box(left, top, ink.shape[1], ink.shape[0]).cut(frame)
    x, y = max(0, -left), max(0, -top)
    in_frame = np.s_[y : y + under.shape[0], x : x + under.shape[1]]
    under[:] = under * kept[in_frame] + ink[in_frame] + 0.5


def dot(frame: Frame, centre: Point | Array, radius: float, colour: Colour, thickness: int = -1) -> None:
    at = round(centre[0] * 8 - 4), round(centre[1] * 8 - 4)
    cv2.circle(frame, at, round(radius * 8), colour, thickness, cv2.LINE_AA, 3)


def badge(frame: Frame, words: str, centre: Point, size: float, colour: Colour) -> None:
    dot(frame, centre, size * max(0.75, 0.34 * len(words)), colour)
    text(frame, words, centre, size, WHITE)


def label(frame: Frame, words: str, centre: Point, size: float, colour: Colour) -> None:
    """On a white card with square corners, so as not to pass for a node."""
    width, height = size * (0.5 + 0.6 * len(words)), 1.3 * size
    card = Box(centre[0] - width / 2, centre[1] - height / 2, width, height).rounded()
    cv2.rectangle(frame, card, WHITE, -1)
    cv2.rectangle(frame, card, colour, 1)
    text(frame, words, centre, size, colour)


def captioned(frame: Frame, words: str) -> Frame:
    taller = cv2.copyMakeBorder(frame, 0, _CAPTION, 0, 0, cv2.BORDER_CONSTANT, value=(248, 248, 248))
    text(taller, words, (taller.shape[1] / 2, taller.shape[0] - 0.6 * _CAPTION), 17, (60, 60, 60))
    return taller


def line(frame: Frame, path: Array, width: float, colour: Colour) -> None:
    points = np.round(np.asarray(path) * 8 - 4).astype(np.int32)
    cv2.polylines(frame, [points], False, colour, max(1, round(width)), cv2.LINE_AA, 3)


def arrowhead(frame: Frame, centre: Array, way: Array, size: float, colour: Colour) -> None:
    way = way / (np.linalg.norm(way) or 1)
    corners = centre + np.array([(1, 0), (-0.8, 0.8), (-0.8, -0.8)]) @ np.array([way, (-way[1], way[0])]) * size
    cv2.fillConvexPoly(frame, np.round(corners * 8 - 4).astype(np.int32), colour, cv2.LINE_AA, 3)


def _paint_slab(frame: Frame, core: tuple[int, ...], rim: int, colour: tuple[int, ...]) -> None:
    x, y, width, height = core
    points = np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], np.int32)
    cv2.fillConvexPoly(frame, points, colour)
    cv2.polylines(frame, [points], True, colour, rim, cv2.LINE_AA)


@functools.lru_cache(maxsize=64)
def _slab_over(
    ground: bytes, shape: tuple[int, ...], core: tuple[int, ...], rim: int, colour: tuple[int, ...]
) -> Frame:
    """Smooth edges are slow to paint, and a game paints the same pieces on the same ground in every frame."""
    picture = np.frombuffer(ground, np.uint8).reshape(shape).copy()
    _paint_slab(picture, core, rim, colour)
    return picture


def slab(frame: Frame, box: Box, corner: float, colour: Colour) -> None:
    """A filled rectangle with round corners."""
    x, y, width, height = core = box.grown(-corner).rounded()
    rim = max(1, round(2 * corner))
    reach = rim // 2 + _BLUR
    under = frame[max(0, y - reach) : y + height + reach, max(0, x - reach) : x + width + reach]
    is_whole = min(width, height) >= 0 and under.shape[:2] == (height + 2 * reach, width + 2 * reach)
    if is_whole and under.size <= _LARGEST_KEPT and frame.dtype == np.uint8:
        under[:] = _slab_over(under.tobytes(), under.shape, (reach, reach, width, height), rim, tuple(colour))
    else:
        _paint_slab(frame, core, rim, colour)


def outline(frame: Frame, boxes: Iterable[Box], colour: Colour) -> Frame:
    marked = frame.copy()
    for box in boxes:
        cv2.rectangle(marked, box.rounded(), colour, max(2, min(frame.shape[:2]) // 400))
    return marked
