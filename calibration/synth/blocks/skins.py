"""How one game draws its blocks: colours, gaps, rims, bevels and shadows."""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame, Point
from calibration.synth import paint
from calibration.synth.blocks import faces
from calibration.synth.paint import Dice

Shape = tuple[int, int]
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_PURE = [(0, 0, 255), (255, 0, 0), (0, 128, 0), (128, 128, 128), (0, 255, 255), (255, 255, 0), _BLACK, (139, 0, 0)]
_LEAST_STEP = 22  # levels between a bare block and the floor, where nothing else would tell them apart


def depths(size: tuple[int, int], box: Box, corner: float) -> Array:
    """(h, w): how far each pixel of a picture of this size lies inside a rounded box."""
    corner = min(corner, box.width / 2, box.height / 2)
    x = np.abs(np.arange(size[0], dtype=np.float32) + 0.5 - box.centre[0])[None] - (box.width / 2 - corner)
    y = np.abs(np.arange(size[1], dtype=np.float32) + 0.5 - box.centre[1])[:, None] - (box.height / 2 - corner)
    beyond = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
    return (corner - beyond - np.minimum(np.maximum(x, y), 0)).astype(np.float32)


def inside(depth: Array) -> Array:
    """A mask of where the depth is positive, with a smooth edge."""
    return (255 * np.clip(depth + 0.5, 0, 1)).astype(np.uint8)


def _band(depth: Array, start: float, width: float) -> Array:
    return cv2.subtract(inside(depth - start), inside(depth - start - width))


class Skin:
    def __init__(self, artist: faces.Artist, pitch: Point, page: Colour) -> None:
        self._dice = dice = artist.dice
        self.unit = unit = min(pitch)
        self._style = dice.choice(["plain", "named", "portrait"])
        self.is_wooden = dice.chance(0.25)
        self._grain = dice.spread(2, 22) if self.is_wooden else 0
        self._has_mixed_grain = dice.chance(0.4)
        self._roll_edges(dice, unit)
        self._roll_colours(dice, page)
        self._shading = self._roll_shading(dice)
        self._names = faces.Names(artist, unit, is_small=False)
        self._portraits = faces.Portraits(artist, unit)
        self._target_has_a_picture = dice.chance(0.12)
        self._ink = dice.choice([_WHITE, _BLACK, dice.colour()])
        self._ornament = dice.choice([None] * 5 + ["hollow", "line", "studs"])
        self._ornament_inset = unit * dice.uniform(0.08, 0.33)
        self._twins = {(1, 1)} if dice.chance(0.7) else set()  # shapes whose blocks all look the same
        if self._style == "plain" and self._colouring != "each":
            self._twins |= {(2, 1), (1, 2)}
        self._faces: dict[Shape, Frame] = {}

    def _roll_edges(self, dice: Dice, unit: float) -> None:
        hairline = unit * dice.spread(0.005, 0.02)  # a pixel or two, in a cell of 50 to 200
        self.gap = dice.choice([0, 0, hairline / 2, hairline, unit * dice.uniform(0.015, 0.05)])
        if dice.chance(0.2):
            self.gap = unit * dice.uniform(0.04, 0.11)
        self.corner = unit * dice.choice([0, 0, dice.uniform(0.02, 0.1), dice.uniform(0.05, 0.22)])
        self._rim = dice.choice([hairline, unit * dice.uniform(0.015, 0.07)]) if dice.chance(0.45) else 0
        self._bevel = unit * dice.spread(0.02, 0.17) if dice.chance(0.3) else 0
        self._bevel_is_soft = dice.chance(0.5)
        self._bevel_strength = dice.uniform(0.15, 0.7)
        self._vignette = dice.uniform(0.15, 0.7) if dice.chance(0.35 if self.is_wooden else 0.08) else 0
        self._vignette_depth = unit * dice.spread(0.015, 0.15)
        self._shadow = unit * dice.spread(0.02, 0.1) if dice.chance(0.35) else 0
        self._shadow_way = dice.choice([0, 1]), dice.uniform(0.3, 1)
        self._shadow_colour = dice.choice([_BLACK, _BLACK, _BLACK, dice.colour()])
        shows_no_seam = not (self.gap or self._rim or self._bevel or self._vignette)
        if shows_no_seam and not (self._style == "portrait" and dice.chance(0.5)):
            self._rim = hairline
        self._has_bare_edges = not (self._rim or self._bevel or self._vignette)

    def _roll_colours(self, dice: Dice, page: Colour) -> None:
        self._colouring = dice.choice(["shape", "shape", "shape", "each", "target", "one"])
        self._is_pure = dice.chance(0.15)
        self._is_stained = self.is_wooden and dice.chance(0.25)
        self._is_vivid = dice.chance(0.5)
        grey = paint.mix(paint.mix(_BLACK, _WHITE, dice.random()), dice.colour(), dice.uniform(0, 0.15))
        pale = paint.mix(_WHITE, dice.colour(), dice.uniform(0, 0.2))
        self.floor = dice.choice([page, dice.near(page, dice.spread(5, 40)), dice.colour(), grey, pale, _WHITE])
        if self.is_wooden and dice.chance(0.7):
            self.floor = faces.wood_colour(dice)
        self._page = page
        self._base = self._new_colour()
        self._colours: dict[Shape, Colour] = {}
        self._rim_colour = dice.choice([None, None, _BLACK, _WHITE, dice.colour()])
        self._rim_shade = dice.choice([_BLACK, _BLACK, _WHITE]), dice.uniform(0.2, 0.7)

    def _roll_shading(self, dice: Dice) -> Array:
        if dice.chance(0.55):
            return np.zeros((1, 1, 3))
        ramp = np.linspace(-1, 1, 8)
        across, down = dice.choice([(0, 1), (1, 1), (1, 0), (0.5, 1)])
        tint = dice.spread(4, 34) * (dice.choice([-1, -1, 1]) + dice.choice([0, 0.8]) * dice.noise(3))
        return (across * ramp[None, :] + down * ramp[:, None])[..., None] * tint

    def _new_colour(self) -> Colour:
        dice = self._dice
        may_match_the_floor = self._style != "plain" and not self._has_bare_edges
        if may_match_the_floor and dice.chance(0.15):
            return dice.near(self.floor, dice.uniform(0, 15))
        while True:
            if self.is_wooden and not self._is_stained:
                colour = faces.wood_colour(dice)
            elif self._is_pure:
                colour = dice.choice([*_PURE, self._page])
            else:
                colour = max((dice.colour() for _ in range(4 if self._is_vivid else 1)), key=np.ptp)
            if paint.distance(colour, self.floor) >= _LEAST_STEP:
                return colour

    def _colour(self, shape: Shape, is_target: bool) -> Colour:
        if self._colouring == "each" or (is_target and self._colouring != "one"):
            return self._new_colour()
        if self._colouring != "shape":
            return self._base
        if shape not in self._colours:
            turned = self._colours.get(shape[::-1])
            self._colours[shape] = turned if turned and self._dice.chance(0.4) else self._new_colour()
        return self._colours[shape]

    def _surface(self, size: tuple[int, int], colour: Colour) -> Frame:
        width, height = size
        if not self.is_wooden:
            return faces.shaded(width, height, colour, self._shading)
        colour = paint.mix(colour, _BLACK, self._dice.uniform(0, self._grain / 100))  # no two pieces of wood are alike
        if width > 1.5 * height or (width < 1.5 * height and self._has_mixed_grain and self._dice.chance(0.5)):
            return cv2.transpose(faces.wood(self._dice, height, width, colour, self._grain))
        return faces.wood(self._dice, width, height, colour, self._grain)

    def _emboss(self, face: Frame, depth: Array, weight: Array) -> None:
        """Light from the top left."""
        slope = (cv2.Sobel(depth, -1, 1, 0) + 1.2 * cv2.Sobel(depth, -1, 0, 1)) / 10
        centre = Box.of(face).centre
        for colour, share in ((_WHITE, 0.7 * slope), (_BLACK, -slope)):
            paint.stamp(face, (share.clip(0, 1) * weight).astype(np.uint8), centre, colour, self._bevel_strength)

    def _decorate(self, face: Frame, depth: Array) -> None:
        whole = Box.of(face)
        inner = whole.grown(-self._ornament_inset)
        if self._ornament == "hollow":
            hollow = depths(face.shape[1::-1], inner, self.unit / 4)
            self._emboss(face, -hollow, _band(hollow, 0, self.unit / 16))
        elif self._ornament == "line":
            paint.stamp(face, _band(depth, self._ornament_inset / 2, 1), whole.centre, self._ink, 0.5)
        elif self._ornament == "studs" and min(inner[2:]) > self.unit:
            for x in (inner.x, inner.x + inner.width):
                for y in (inner.y, inner.y + inner.height):
                    paint.disc(face, (x, y), self.unit / 14, self._ink)

    def _edge(self, face: Frame, depth: Array, colour: Colour) -> None:
        centre = Box.of(face).centre
        if self._vignette:
            darkening = 255 * np.exp(-depth.clip(0) / self._vignette_depth)
            paint.stamp(face, darkening.astype(np.uint8), centre, _BLACK, self._vignette)
        if self._bevel:
            fading = 255 * (1 - (depth - self._rim) / self._bevel).clip(0, 1)
            self._emboss(face, depth, fading if self._bevel_is_soft else _band(depth, -1, self._bevel + self._rim + 1))
        if self._rim:
            rim = self._rim_colour or paint.mix(colour, *self._rim_shade)
            if paint.distance(rim, colour) < 15:
                rim = self._dice.near(colour, 40)
            paint.stamp(face, 255 - inside(depth - self._rim), centre, rim)

    def _face(self, shape: Shape, depth: Array, is_target: bool) -> Frame:
        colour = self._colour(shape, is_target)
        face = self._surface((depth.shape[1], depth.shape[0]), colour)
        if self._style == "portrait" or (is_target and self._target_has_a_picture):
            self._portraits.draw(Box.of(face).grown(-self.gap).cut(face), shape, colour)
        else:
            self._decorate(face, depth)
            if self._style == "named":
                is_legible = paint.distance(self._ink, colour) > 30
                self._names.write(
                    face, Box.of(face), shape, self._ink if is_legible else self._dice.against(colour, 60)
                )
        self._edge(face, depth, colour)
        return face

    def cast_shadows(self, frame: Frame, boxes: list[Box]) -> None:
        if not self._shadow:
            return
        mask = np.zeros(frame.shape[:2], np.uint8)
        offset = self._shadow * self._shadow_way[0], self._shadow * self._shadow_way[1]
        for box in boxes:
            box.grown(-self.gap - self.corner / 6).shifted(offset).cut(mask)[:] = 255
        reach = 1 + 2 * round(self._shadow * self._dice.spread(0.2, 3))
        shadows = cv2.blur(mask, (reach, reach))
        paint.stamp(frame, shadows, Box.of(frame).centre, self._shadow_colour, self._dice.uniform(0.15, 0.8))

    def draw(self, frame: Frame, box: Box, shape: Shape, is_target: bool = False) -> None:
        """`box` is that of the block's cells, in whole pixels."""
        x, y, width, height = box.rounded()
        depth = depths((width, height), Box(0, 0, width, height).grown(-self.gap), self.corner)
        face = None if is_target else self._faces.get(shape)
        if face is None or face.shape[:2] != depth.shape:
            face = self._face(shape, depth, is_target)
        if shape in self._twins and not is_target:
            self._faces[shape] = face
        paint.stamp(frame, inside(depth), (x + width / 2, y + height / 2), face)

    def draw_wall(self, frame: Frame, mask: Array) -> None:
        """A piece of any outline, as a bare block."""
        depth = cv2.distanceTransform(mask, cv2.DIST_C, 3) - np.float32(0.5 + self.gap)
        colour = self._colour((1, 1), is_target=False)
        face = self._surface((mask.shape[1], mask.shape[0]), colour)
        self._edge(face, depth, colour)
        paint.stamp(frame, inside(depth), Box.of(frame).centre, face)
