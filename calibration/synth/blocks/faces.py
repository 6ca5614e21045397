"""What a block shows: a colour, wood, a name or a portrait."""

import functools
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autoplay.core.geometry import Array, Box, Colour, Frame
from calibration.synth import artwork, paint
from calibration.synth.fonts import Font, sprites
from calibration.synth.paint import Dice, Pen

_FONTS = Path("/usr/share/fonts")
_CHINESE_FONTS = [
    _FONTS / "truetype/droid/DroidSansFallbackFull.ttf",
    _FONTS / "opentype/noto/NotoSansCJK-Bold.ttc",
    _FONTS / "opentype/noto/NotoSerifCJK-Bold.ttc",
    _FONTS / "opentype/noto/NotoSerifCJK-Regular.ttc",
    _FONTS / "truetype/arphic/ukai.ttc",
    _FONTS / "truetype/kouzan-mouhitsu/kouzan-mouhitsu.ttf",
]
_CHARACTERS = "曹操張飛趙雲馬超黄忠關羽卒兵将士車象王一二三口日田中回目十出入大小上下父母娘女男番頭手代丁周孔明公魏延"
_EM = 64  # pixels


@functools.cache
def chinese_fonts() -> list[Path | None]:
    """Those installed, or else the font inside Pillow, which draws a box for each character."""
    installed: list[Path | None] = [path for path in _CHINESE_FONTS if path.exists()]
    return installed or [None]


@functools.cache
def _character(font: Path | None, character: str) -> Array:
    image = Image.new("L", (_EM + 8, _EM + 8))
    face = ImageFont.truetype(font, _EM) if font else ImageFont.load_default(_EM)
    ImageDraw.Draw(image).text((image.width / 2, image.height / 2), character, 255, face, anchor="mm")
    return np.array(image)


def wood_colour(dice: Dice) -> Colour:
    red = dice.randint(70, 250)
    green = red * dice.uniform(0.5, 0.87)
    return round(green * dice.uniform(0.3, 0.85)), round(green), red


def wood(dice: Dice, width: int, height: int, colour: Colour, strength: float) -> Frame:
    """Streaks along the picture's height, and blotches."""
    streaks = cv2.resize(dice.noise(dice.randint(2, 9), max(2, round(width / dice.spread(1.2, 5)))), (width, height))
    blotches = cv2.resize(dice.noise(dice.randint(2, 7), dice.randint(2, 7)), (width, height), None, 0, 0, 2)
    grain = strength * (streaks + dice.uniform(0, 1.2) * blotches)
    return cv2.add(paint.flat(width, height, colour), cv2.merge([grain] * 3), dtype=cv2.CV_8U)


def shaded(width: int, height: int, colour: Colour, shading: Array) -> Frame:
    """`shading` is (n, n, 3): what is added to the colour at evenly spaced places."""
    return cv2.resize((shading + colour).clip(0, 255).astype(np.uint8), (width, height))


def _person(frame: Frame, dice: Dice) -> None:
    """A bust or a whole figure: a robe, a head, hair, a hat and some strokes."""
    height, width = frame.shape[:2]
    radius = min(width, height) * dice.uniform(0.16, 0.45)
    x, y = width * dice.uniform(0.35, 0.65), max(radius, height * dice.uniform(0.2, 0.55))
    dark = paint.mix((0, 0, 0), dice.colour(), dice.uniform(0, 0.35))
    skin = dice.choice([(170, 205, 245), (120, 160, 215), (225, 235, 255), (70, 90, 190), dice.colour()])
    robe = dice.colour()
    parts = [
        ((x, y + 2.6 * radius), (1.4 * radius, max(2 * radius, height - y - 2 * radius)), robe),
        ((x, y - 0.2 * radius), (1.1 * radius, 1.15 * radius), dice.choice([dark, dice.colour()])),
        ((x, y + 0.1 * radius), (0.8 * radius, 0.85 * radius), skin),
        ((x, y - 0.8 * radius), (dice.uniform(0.4, 1.2) * radius, 0.45 * radius), dice.colour()),
        ((x, y + radius), (0.5 * radius, dice.uniform(0, 0.7) * radius), dark),
        ((x - 0.35 * radius, y), (0.15 * radius, 0.1 * radius), dark),
        ((x + 0.35 * radius, y), (0.15 * radius, 0.1 * radius), dark),
    ]
    is_outlined = dice.chance(0.5)
    for centre, (across, down), colour in parts:
        shape = centre, (2 * across, 2 * down), dice.uniform(-15, 15)
        cv2.ellipse(frame, shape, colour, -1, cv2.LINE_AA)
        if is_outlined:
            cv2.ellipse(frame, shape, dark, 1, cv2.LINE_AA)
    for _ in range(dice.randint(0, 25)):
        start = dice.uniform(0.15, 0.85) * width, dice.uniform(min(y + radius, height), height)
        ends = (dice.noise(3, 2) * radius * 0.45 + start).astype(np.int32)
        cv2.polylines(frame, [ends], False, dice.choice([dark, robe, dice.colour()]), dice.randint(1, 3), cv2.LINE_AA)


class Artist:
    """Keeps a gallery of pictures to cut from, since making one for each block would take most of the time."""

    _SIDE = 160
    _KEPT = 400

    def __init__(self, dice: Dice, fonts: list[list[Font]]) -> None:
        self.dice = dice
        self.fonts = fonts
        self._gallery = [artwork.picture(dice, self._SIDE, self._SIDE) for _ in range(5)]

    def add_a_picture(self) -> None:
        self._gallery.append(artwork.picture(self.dice, self._SIDE, self._SIDE))
        del self._gallery[: -self._KEPT]

    def cutting(self, width: int, height: int) -> Frame:
        dice = self.dice
        zoom = self._SIDE / max(width, height) * dice.uniform(0.45, 1)
        across, down = width * zoom, height * zoom
        part = Box(dice.uniform(0, self._SIDE - across), dice.uniform(0, self._SIDE - down), across, down)
        return cv2.resize(part.cut(dice.choice(self._gallery)), (width, height))


class Names:
    """One game's way of writing names on its blocks."""

    def __init__(self, artist: Artist, unit: float, is_small: bool) -> None:
        self._dice = dice = artist.dice
        self._script = dice.choice(["chinese"] * 5 + ["latin", "latin", "number"])
        self._font = dice.choice(chinese_fonts())
        self._pen_font = dice.choice(dice.choice(artist.fonts))
        self._is_one_to_a_cell = not is_small and dice.chance(0.45)
        self.size = unit * (dice.uniform(0.15, 0.3) if is_small else dice.spread(0.15, 0.5))
        if self._is_one_to_a_cell:
            self.size = unit * dice.uniform(0.35, 0.8)
        self._stands_upright = self._is_one_to_a_cell or dice.chance(0.4)
        self._is_whole_on_small = dice.chance(0.3)
        self._has_a_shadow = dice.chance(0.25)
        self._lines = dice.choice([1, 1, 2])

    def _mask(self, size: float) -> Array:
        dice = self._dice
        if self._script == "chinese":
            mask = _character(self._font, dice.choice(_CHARACTERS))
            return cv2.resize(mask, None, fx=size / _EM, fy=size / _EM, interpolation=cv2.INTER_AREA)
        if self._script == "number":
            return Pen(self._pen_font, 0.8 * size).mask(str(dice.randint(0, 12)))
        return Pen(self._pen_font, min(0.5 * size, 0.4 * self.size)).mask(dice.word()[:6])

    def write(self, face: Frame, area: Box, shape: tuple[int, int], ink: Colour) -> None:
        dice = self._dice
        rows, cols = shape
        size = max(4, self.size * (dice.uniform(1, 1.6) if min(shape) > 1 else 1))
        is_downward = rows > cols and self._stands_upright or rows == cols > 1 and dice.chance(0.3)
        count = 2 if max(shape) > 1 or self._is_whole_on_small else 1
        if shape == (1, 1) and count == 2:
            size = min(size, 0.43 * max(area.width, area.height))
            is_downward = self._stands_upright
        if self._script != "chinese":
            count = self._lines if self._script == "latin" else 1
            is_downward = True
        is_spread = self._is_one_to_a_cell and self._script == "chinese" and min(shape) == 1 < max(shape)
        step = max(area.width, area.height) * dice.uniform(0.38, 0.5) if is_spread else size
        for index in range(count):
            along = step * (index - (count - 1) / 2)
            x, y = area.shifted((0, along) if is_downward else (along, 0)).centre
            mask = self._mask(size)
            if self._has_a_shadow:
                paint.stamp(face, mask, (x + 1, y + 1), (0, 0, 0), 0.7)
            paint.stamp(face, mask, (x, y), ink)


class Portraits:
    """One game's way of showing pictures: to the edge or in a window, with the name on a band, a tag or nowhere."""

    def __init__(self, artist: Artist, unit: float) -> None:
        self._artist = artist
        self._dice = dice = artist.dice
        self._backdrop = dice.choice(["picture", "picture", "face", "face", "colour", "colour"])
        self._subject = dice.choice(["person", "person", "sprite", "none" if self._backdrop == "picture" else "person"])
        self._inset = unit * dice.uniform(0.03, 0.14) if dice.chance(0.3) else 0
        self._is_round = dice.chance(0.1)
        self._band = unit * dice.uniform(0.2, 0.6) if dice.chance(0.4) else 0
        self._band_colour = dice.choice([(255, 255, 255), dice.colour(), None, None])
        self._band_is_sideways = dice.chance(0.4)
        self._band_spares_small = dice.chance(0.4)
        self._tag = (dice.choice([0.2, 0.5, 0.8]), dice.choice([0.2, 0.8])) if dice.chance(0.5) else None
        self._names = Names(artist, unit, is_small=True)
        self._gamma = dice.uniform(1.3, 2.6) if dice.chance(0.25) else 1
        self._blur = dice.uniform(0.5, 1.3) if dice.chance(0.3) else 0

    def _picture(self, under: Frame) -> Frame:
        dice = self._dice
        height, width = under.shape[:2]
        picture = under.copy()
        if self._backdrop == "picture":
            picture = self._artist.cutting(width, height)
        elif self._backdrop == "colour":
            picture = shaded(width, height, dice.colour(), dice.noise(2, 2, 3) * dice.choice([0, 25]))
        if self._subject == "sprite" and sprites():
            paint.sprite(picture, dice, (width / 2, height / 2), dice.uniform(0.7 * min(width, height), height))
        elif self._subject != "none":
            before = picture.copy()
            _person(picture, dice)
            if dice.chance(0.6):  # painted rather than flat
                textured = cv2.addWeighted(picture, 0.65, self._artist.cutting(width, height), 0.35, 0)
                cv2.copyTo(textured, cv2.absdiff(picture, before).max(axis=2), picture)
        if self._gamma != 1 and self._backdrop != "face":
            picture = cv2.LUT(picture, (255 * np.linspace(0, 1, 256) ** self._gamma).astype(np.uint8))
        return cv2.GaussianBlur(picture, (0, 0), self._blur) if self._blur else picture

    def draw(self, face: Frame, shape: tuple[int, int], colour: Colour) -> None:
        dice = self._dice
        whole = Box.of(face)
        window = whole.grown(-self._inset).cut(face)
        picture = self._picture(window)
        if self._is_round:
            mask = np.zeros(window.shape[:2], np.uint8)
            paint.disc(mask, Box.of(mask).centre, min(mask.shape) / 2, (255, 255, 255))
            paint.stamp(window, mask, Box.of(mask).centre, picture)
        else:
            window[:] = picture
        if self._band and not (self._band_spares_small and shape == (1, 1)):
            depth = self._band * (0.6 if shape == (1, 1) else dice.choice([1, 1, 1, 1.7]))
            is_sideways = self._band_is_sideways and shape[1] > shape[0]
            depth = min(depth, 0.5 * (whole.width if is_sideways else whole.height))
            band = whole._replace(width=depth) if is_sideways else Box(0, whole.height - depth, whole.width, depth)
            paint.panel(face, band, self._band_colour or colour)
            self._names.write(face, band, (1, 1), dice.against(self._band_colour or colour, 70))
        elif self._tag:
            tag = Box(self._tag[0] * whole.width, self._tag[1] * whole.height, 0, 0).grown(0.7 * self._names.size)
            if dice.chance(0.2):
                paint.panel(face, tag, dice.colour(), 2)
            self._names.write(face, tag, shape, dice.choice([(0, 0, 0), (255, 255, 255), dice.colour()]))
