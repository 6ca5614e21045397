"""What both generators share: colours, backgrounds, clutter, text and wear."""

import colorsys
import math
import random
import string
from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame, Point
from calibration.synth.fonts import DIGIT_HEIGHT, Font, sprites


class Dice(random.Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def spread(self, low: float, high: float) -> float:
        """Uniform in the logarithm, as sizes are."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def noise(self, *shape: int) -> Array:
        return np.random.default_rng(self.getrandbits(32)).standard_normal(shape, dtype=np.float32)

    def colour(self) -> Colour:
        saturation, value = self.choice(
            [
                (self.uniform(0, 0.08), self.uniform(0.92, 1)),
                (self.uniform(0, 0.7), self.uniform(0, 0.22)),
                (self.uniform(0.1, 0.5), self.uniform(0.8, 1)),
                (self.uniform(0.6, 1), self.uniform(0.6, 1)),
                (self.random(), self.random()),
                (self.uniform(0, 0.15), self.random()),
            ]
        )
        blue, green, red = (round(255 * v) for v in colorsys.hsv_to_rgb(self.random(), saturation, value))
        return blue, green, red

    def against(self, other: Colour, least: float) -> Colour:
        least = min(least, 110)  # nothing is much farther than this from mid grey
        while distance(colour := self.colour(), other) < least:
            pass
        return colour

    def near(self, other: Colour, gap: float) -> Colour:
        far = self.against(other, max(gap, 90))
        return mix(other, far, min(1, gap / distance(far, other)))

    def word(self) -> str:
        letters = self.choice([string.ascii_lowercase, string.ascii_letters, string.ascii_uppercase])
        return "".join(self.choices(letters, k=self.randint(2, 8)))


def distance(a: Colour, b: Colour) -> float:
    """Weighted towards brightness, which is what survives JPEG."""
    delta = [x - y for x, y in zip(a, b, strict=True)]
    return max(abs(0.11 * delta[0] + 0.59 * delta[1] + 0.3 * delta[2]), 0.4 * max(map(abs, delta)))


def mix(a: Colour, b: Colour, share: float) -> Colour:
    blue, green, red = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return blue, green, red


def flat(width: int, height: int, colour: Colour) -> Frame:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def stamp(frame: Frame, mask: Array, centre: Point, ink: Colour | Frame, opacity: float = 1) -> None:
    left, top = round(centre[0] - mask.shape[1] / 2), round(centre[1] - mask.shape[0] / 2)
    x, y, width, height = Box(left, top, mask.shape[1], mask.shape[0]).overlap(Box.of(frame)).rounded()
    if width and height:
        part = np.s_[y - top : y - top + height, x - left : x - left + width]
        alpha = mask[part].astype(np.float32) * np.float32(opacity / 255)
        source = flat(width, height, ink) if isinstance(ink, tuple) else ink[part]
        under = frame[y : y + height, x : x + width]
        under[:] = cv2.blendLinear(source, under, alpha, 1 - alpha)


def disc(frame: Array, centre: Point, radius: float, colour: Colour, squash: float = 1) -> None:
    cv2.ellipse(frame, (centre, (2 * radius, 2 * radius * squash), 0), colour, -1, cv2.LINE_AA)


def panel(frame: Frame, box: Box, colour: Colour, corner: float = 0) -> None:
    x, y, width, height = box.rounded()
    r = int(max(0, min(corner, width / 2 - 1, height / 2 - 1)))
    right, bottom = x + width - 1, y + height - 1
    cv2.rectangle(frame, (x + r, y), (right - r, bottom), colour, -1)
    if r:
        cv2.rectangle(frame, (x, y + r), (right, bottom - r), colour, -1)
        for centre in ((x + r, y + r), (right - r, y + r), (x + r, bottom - r), (right - r, bottom - r)):
            cv2.circle(frame, centre, r, colour, -1, cv2.LINE_AA if r > 6 else cv2.LINE_8)


def sprite(frame: Frame, dice: Dice, centre: Point, size: float) -> None:
    if sprites():
        image = cv2.resize(dice.choice(sprites()), (max(2, round(size)),) * 2, interpolation=cv2.INTER_AREA)
        stamp(frame, image[..., 3], centre, np.ascontiguousarray(image[..., :3]))


def glow(frame: Frame, centre: Point, radius: float, colour: Colour, opacity: float) -> None:
    bell = cv2.getGaussianKernel(2 * round(radius) + 3, radius / 2.6 + 0.1, cv2.CV_32F)
    stamp(frame, bell * bell.T * (255 / bell.max() ** 2), centre, colour, opacity)


@dataclass
class Pen:
    """One way of writing: font, size and effects."""

    font: Font
    height: float
    stretch: float = 1
    slant: float = 0
    weight: int = 0
    spacing: float = 1
    bare_one: float = 0  # if not 0, a 1 is a plain stroke with this much room around it
    blocks: int = 0  # rows of a bitmap font, or 0 for smooth outlines
    outline: Colour | None = None
    shadow: Colour | None = None
    offset: Point = (0.07, 0.07)
    opacity: float = 1

    def mask(self, text: str) -> Array:
        mask = self.font.render(text, self.spacing, self.bare_one)
        if self.weight:
            kernel = np.ones((abs(self.weight) + 1,) * 2, np.uint8)
            changed = cv2.dilate(mask, kernel) if self.weight > 0 else cv2.erode(mask, kernel)
            mask = changed if changed.sum() > 0.55 * mask.sum() else mask
        if self.slant:
            shear = np.array([[1, -self.slant, 40 * self.slant], [0, 1, 0]])
            mask = cv2.warpAffine(mask, shear, mask.shape[::-1])
        scale = self.height / DIGIT_HEIGHT
        size = max(2, round(mask.shape[1] * scale * self.stretch)), max(2, round(80 * scale))
        if self.blocks:
            step = self.blocks / DIGIT_HEIGHT
            mask = cv2.resize(mask, None, fx=step, fy=step, interpolation=cv2.INTER_AREA)
            mask = ((mask > 0.4 * mask.max()) * 255).astype(np.uint8)
        return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)

    def width(self, text: str) -> float:
        return float(
            (self.font.render(text, self.spacing, self.bare_one).shape[1] - 24)
            * self.height
            / DIGIT_HEIGHT
            * self.stretch
        )

    def write(self, frame: Frame, text: str, centre: Point, colour: Colour) -> None:
        mask = self.mask(text)
        if self.shadow:
            behind = centre[0] + self.offset[0] * self.height, centre[1] + self.offset[1] * self.height
            stamp(frame, mask, behind, self.shadow, 0.75)
        if self.outline:
            reach = 2 * max(1, round(self.height / 16)) + 1
            rim = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
            stamp(frame, rim, centre, self.outline)
        stamp(frame, mask, centre, colour, self.opacity)


def clouds(dice: Dice, width: int, height: int, strength: float) -> Array:
    total: Array = np.zeros((2, 2, 3), np.float32)
    roughness = dice.uniform(0.45, 0.85)
    for octave, side in enumerate((3, 6, 12, 24, 48, 96)):
        layer = dice.noise(side, side, 1) + 0.35 * dice.noise(side, side, 3)
        total = cv2.resize(total, (side, side), interpolation=cv2.INTER_CUBIC) + layer * roughness**octave
    return cv2.resize(total * strength, (width, height))


def picture(dice: Dice, width: int, height: int) -> Frame:
    """A stand-in for a photograph or a cartoon: shapes of every size, shaded."""
    frame, side = flat(width, height, dice.colour()), max(width, height)
    palette = [dice.colour() for _ in range(4)]
    for size in sorted((dice.spread(0.015, 0.5) * side for _ in range(dice.randint(8, 110))), reverse=True):
        centre = dice.uniform(0, width), dice.uniform(0, height)
        colour, shape = mix(dice.choice(palette), dice.colour(), dice.uniform(0, 0.5)), dice.random()
        corners = (dice.noise(dice.randint(3, 5), 2) * size / 2 + centre).astype(np.int32)
        if shape < 0.3:
            cv2.ellipse(frame, (centre, (size, size * dice.random()), dice.uniform(0, 180)), colour, -1, cv2.LINE_AA)
        elif shape < 0.55:
            cv2.fillPoly(frame, [corners], colour, cv2.LINE_AA)
        elif shape < 0.85:
            cv2.polylines(frame, [corners], False, colour, dice.randint(1, 2), cv2.LINE_AA)
        elif shape < 0.92:
            sprite(frame, dice, centre, min(2 * size, 200))
        else:
            panel(frame, Box(*centre, size * dice.random(), size), colour)
    if dice.chance(0.4):
        frame = cv2.GaussianBlur(frame, (0, 0), dice.spread(0.6, 3))
    return cv2.add(frame, clouds(dice, width, height, dice.spread(4, 35)), dtype=cv2.CV_8U)


def squares(frame: Frame, dice: Dice, step: int, ink: Colour, lean: int = 0) -> None:
    """Rule the frame like squared paper."""
    (height, width), thickness = frame.shape[:2], dice.choice([1, 1, 2])
    for at in range(dice.randrange(step), max(width, height), step):
        cv2.line(frame, (at, 0), (at + dice.randint(-lean, lean), height), ink, thickness)
        cv2.line(frame, (0, at), (width, at + dice.randint(-lean, lean)), ink, thickness)


def background(dice: Dice, width: int, height: int, base: Colour, busy: float) -> Frame:
    """A page of this colour, whose pattern strays from it by about `busy` levels."""
    frame, style, ink = flat(width, height, base), dice.random(), dice.near(base, busy * dice.uniform(0.3, 1))
    step = round(dice.spread(10, 70))
    if style < 0.4:
        return frame
    if style < 0.52:
        corners = np.array([[mix(base, ink, dice.random()) for _ in range(2)] for _ in range(2)], np.uint8)
        return cv2.resize(corners, (width, height))
    if style < 0.62:
        squares(frame, dice, step, ink, lean=dice.choice([0, 0, 8, 30]))
    elif style < 0.72:
        radius = max(1, round(step * dice.spread(0.03, 0.4)))
        for x in range(dice.randrange(step), width, step):
            for y in range(step // 2, height, step):
                cv2.circle(frame, (x, y), radius, ink, -1)
    elif style < 0.8:
        return cv2.add(frame, clouds(dice, width, height, busy / 3), dtype=cv2.CV_8U)
    else:
        share = min(0.6, busy / 170)
        frame = cv2.addWeighted(frame, 1 - share, picture(dice, width, height), share, 0)
    if dice.chance(0.4):
        for _ in range(dice.randint(2, 14)):
            centre = dice.uniform(0, width), dice.uniform(0, height)
            glow(frame, centre, dice.spread(4, 50), dice.colour(), dice.uniform(0.3, 1))
    return frame


def clutter(frame: Frame, dice: Dice, fonts: list[list[Font]], keep_clear: Box, count: int, unit: float) -> None:
    """Words, buttons, icons and rules, anywhere but in `keep_clear`."""
    height, width = frame.shape[:2]
    for _ in range(count):
        pen = Pen(dice.choice(dice.choice(fonts)), unit * dice.spread(0.4, 2.2))
        text = " ".join(dice.word() for _ in range(dice.choice([1, 1, 2, 4])))
        style, size = dice.random(), pen.height * dice.uniform(1.6, 3)
        centre = dice.uniform(0, width), dice.uniform(0, height)
        wide = pen.width(text) + size if style < 0.6 else size if style < 0.9 else width * dice.random()
        box = Box(centre[0] - wide / 2, centre[1] - size / 2, wide, size)
        if box.overlap(keep_clear).area:
            continue
        blue, green, red = frame[int(centre[1]), int(centre[0])].tolist()
        under = (blue, green, red)
        if 0.35 < style < 0.8:
            corner = dice.choice([0, size / 5, size])
            if dice.chance(0.5):
                panel(frame, box.grown(dice.randint(1, 3)), dice.colour(), corner)
            panel(frame, box, under := dice.choice([under, dice.colour()]), corner)
        ink = dice.against(under, 50)
        if style < 0.6:
            pen.write(frame, text, centre, ink)
        elif style < 0.72:
            pen.write(frame, dice.choice("?+<>#@%&*=XAEMWKR"), centre, ink)
        elif style < 0.82:
            sprite(frame, dice, centre, size)
        elif style < 0.9:
            # Strokes in a square, as in a Chinese character or a line icon.
            for _ in range(dice.randint(3, 8)):
                ends = np.clip(dice.noise(2, 2), -1, 1) * size * 0.4 + centre
                axis = dice.randrange(2)
                ends[1, axis] = ends[dice.chance(0.3) * 1, axis]
                cv2.polylines(frame, [ends.astype(np.int32)], False, ink, max(1, round(size / 14)), cv2.LINE_AA)
        else:
            panel(frame, Box(box.x, centre[1], wide, dice.randint(1, 6)), ink)


def page_without_puzzle(dice: Dice, fonts: list[list[Font]], width: int, height: int) -> Frame:
    """A picture, or dialogs and buttons: corners, rules and round things that are no figure."""
    frame = picture(dice, width, height) if dice.chance(0.35) else background(dice, width, height, dice.colour(), 40)
    box = Box(dice.uniform(-0.3, 0.3) * width, dice.uniform(-0.3, 0.3) * height, width, height)
    for _ in range(dice.randint(0, 3)):
        corner = dice.spread(2, 30)
        panel(frame, box, dice.colour(), corner)
        panel(frame, box.grown(-dice.spread(1, 9)), dice.colour(), corner)
        box = box.grown(-dice.uniform(0.04, 0.14) * min(width, height))
    clutter(frame, dice, fonts, Box(0, 0, 0, 0), dice.randint(2, 14), dice.spread(6, 30))
    return frame


def pointer(frame: Frame, dice: Dice, tip: Point, size: float) -> None:
    shape = np.array([(0, 0), (0, 16), (4, 12), (7, 19), (10, 18), (7, 11), (12, 11)]) * size / 19 + tip
    shade = dice.choice([0, 255])
    cv2.fillPoly(frame, [shape.astype(np.int32)], (shade,) * 3, cv2.LINE_AA)
    cv2.polylines(frame, [shape.astype(np.int32)], True, (255 - shade,) * 3, 1, cv2.LINE_AA)


def wear(frame: Frame, dice: Dice) -> Frame:
    """What scaling, dithering and chat apps do to a screenshot."""
    if dice.chance(0.25):
        frame = cv2.GaussianBlur(frame, (0, 0), dice.uniform(0.4, 0.9))
    if dice.chance(0.1):
        grain = dice.noise(*frame.shape) * dice.uniform(1, 5)
        frame = cv2.add(frame, grain, dtype=cv2.CV_8U)
    if dice.chance(0.3):
        packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(55, 92)])[1]
        frame = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return frame
