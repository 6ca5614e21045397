"""Pictures to cut into pieces: stand-ins for photographs, landscapes, cartoons and logos."""

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Colour, Frame
from autoplay.vision import annotate
from calibration.synth import paint
from calibration.synth.paint import Dice


def _blob(dice: Dice, centre: Array, radius: float) -> Array:
    """The outline of something round but uneven."""
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    waves = [dice.uniform(0, 0.5) / count * np.cos(count * angles + dice.uniform(0, 7)) for count in range(2, 7)]
    reach = radius * (1 + np.sum(waves, axis=0))
    return (np.stack([np.cos(angles), np.sin(angles)], axis=1) * reach[:, None] + centre).astype(np.int32)


def _place(dice: Dice, frame: Frame, margin: float = 0.0) -> Array:
    return np.array([dice.uniform(margin, 1 - margin) * side for side in frame.shape[1::-1]])


def _wash(dice: Dice, width: int, height: int, colour: Colour, strength: float) -> Frame:
    """One colour, shaded from corner to corner."""
    corners = np.array(colour) + strength * (dice.noise(2, 2, 1) + 0.4 * dice.noise(2, 2, 3))
    ramp = np.linspace(0, 1, 16)
    weights = np.stack([1 - ramp, ramp], axis=1)
    shades = np.einsum("yi,xj,ijc->yxc", weights, weights, corners)
    return cv2.resize(shades.clip(0, 255).astype(np.uint8), (width, height))


def _grain(dice: Dice, width: int, height: int) -> Array:
    """Fur, grass or gravel: noise that is drawn out in one direction."""
    across = dice.spread(1.2, 7)
    along = across * dice.spread(1, 9)
    angle = dice.uniform(0, np.pi)
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[cos / across, sin / across, 0], [-sin / along, cos / along, 0]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    grain = cv2.warpAffine(dice.noise(128, 128), turn, (width, height), flags=flags, borderMode=cv2.BORDER_WRAP)
    return cv2.merge([grain * np.float32(dice.spread(2, 30))] * 3)


def _fill(frame: Frame, dice: Dice, outline: Array, colour: Colour, softness: float = 0.0) -> None:
    """A shaded shape, which may have a grain, and be out of focus."""
    box = Box(*cv2.boundingRect(outline)).grown(round(3 * softness) + 2).overlap(Box.of(frame))
    x, y, width, height = box.rounded()
    if min(width, height) < 2:
        return
    mask = np.zeros((height, width), np.uint8)
    cv2.fillPoly(mask, [outline - np.array([x, y], np.int32)], 255, cv2.LINE_AA)
    surface = _wash(dice, width, height, colour, dice.spread(5, 45))
    if softness:
        reach = (2 * round(softness) + 1,) * 2
        mask = np.asarray(cv2.blur(cv2.blur(mask, reach), reach))
    if dice.chance(0.55):
        surface = cv2.add(surface, _grain(dice, width, height), dtype=cv2.CV_8U)
    paint.stamp(frame, mask, box.centre, surface)


def _bent(frame: Frame, dice: Dice) -> Frame:
    """Nothing in nature is straight."""
    height, width = frame.shape[:2]
    knots = dice.randint(4, 14)
    push = dice.noise(knots, knots, 2) * np.float32(dice.uniform(0.03, 0.2) * width / knots)
    places = np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))
    places += cv2.resize(push, (width, height), interpolation=cv2.INTER_CUBIC)
    return cv2.remap(frame, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _photograph(dice: Dice, width: int, height: int) -> Frame:
    side = max(width, height)
    palette = [dice.colour() for _ in range(dice.randint(2, 5))]
    frame = _wash(dice, width, height, palette[0], 30)
    for radius in sorted((dice.spread(0.02, 0.4) * side for _ in range(dice.randint(8, 45))), reverse=True):
        colour = paint.mix(dice.choice(palette), dice.colour(), dice.uniform(0, 0.35))
        softness = radius * dice.spread(0.02, 0.4) if dice.chance(0.55) else 0
        _fill(frame, dice, _blob(dice, _place(dice, frame), radius), colour, softness)
    for _ in range(dice.choice([0, 0, 6, 25])):  # twigs and whiskers
        ends = _place(dice, frame) + dice.noise(2, 2) * side / 8
        cv2.polylines(frame, [ends.astype(np.int32)], False, dice.choice(palette), dice.randint(1, 3), cv2.LINE_AA)
    frame = cv2.add(frame, paint.clouds(dice, width, height, dice.spread(3, 25)), dtype=cv2.CV_8U)
    return _bent(frame, dice) if dice.chance(0.6) else frame


def _thicket(dice: Dice, width: int, height: int) -> Frame:
    """Small things all over, such as leaves or sweets."""
    frame = _photograph(dice, width, height)
    palette = [dice.colour() for _ in range(3)]
    size = dice.spread(0.03, 0.12) * width
    for _ in range(dice.randint(150, 600)):
        x, y = _place(dice, frame)
        shape = (x, y), (size * dice.uniform(0.4, 1.6), size * dice.uniform(0.1, 0.7)), dice.uniform(0, 180)
        cv2.ellipse(frame, shape, paint.mix(dice.choice(palette), (0, 0, 0), dice.uniform(0, 0.8)), -1, cv2.LINE_AA)
    return cv2.add(frame, paint.clouds(dice, width, height, dice.spread(5, 25)), dtype=cv2.CV_8U)


def _landscape(dice: Dice, width: int, height: int) -> Frame:
    """A nearly plain sky over ridges. The pieces of one row are much alike."""
    frame = _wash(dice, width, height, dice.colour(), dice.spread(10, 35))
    frame = cv2.add(frame, paint.clouds(dice, width, height, dice.spread(1, 16)), dtype=cv2.CV_8U)
    paint.glow(frame, (dice.uniform(0, width), dice.uniform(0, height / 2)), width / 4, dice.colour(), dice.random())
    across = np.linspace(0, width, 80)
    for level in sorted(dice.uniform(0.25, 0.9) for _ in range(dice.randint(2, 5))):
        ridge = height * (level + np.cumsum(dice.noise(80)) * dice.spread(0.002, 0.02))
        outline = np.vstack([np.stack([across, ridge], axis=1), [(width, height), (0, height)]])
        _fill(frame, dice, outline.astype(np.int32), dice.colour())
    for _ in range(dice.randint(0, 14)):  # trees and houses
        foot = np.array([dice.uniform(0, width), dice.uniform(0.5, 1) * height])
        shape = dice.choice([[(-1, 0), (0, -3), (1, 0)], [(-1, 0), (-1, -3), (1, -3), (1, 0)]])
        _fill(frame, dice, (foot + np.array(shape) * dice.spread(0.015, 0.1) * width).astype(np.int32), dice.colour())
    return frame


def _blocks(dice: Dice, width: int, height: int) -> Frame:
    """Buildings or pixel art, whose upright and level edges may fall on a seam."""
    frame = _photograph(dice, width, height)
    palette = [dice.colour() for _ in range(5)]
    for size in sorted((dice.spread(0.03, 0.4) * width for _ in range(dice.randint(10, 60))), reverse=True):
        x, y = _place(dice, frame) - size / 2
        colour = paint.mix(dice.choice(palette), dice.colour(), dice.uniform(0, 0.3))
        paint.panel(frame, Box(x, y, size * dice.uniform(0.3, 1), size * dice.uniform(0.3, 1)), colour)
    return cv2.add(frame, paint.clouds(dice, width, height, dice.spread(2, 15)), dtype=cv2.CV_8U)


def _ground(dice: Dice, width: int, height: int) -> Frame:
    colour = dice.choice([(255, 255, 255), dice.colour()])
    return _wash(dice, width, height, colour, dice.choice([0, 0, 15]))


def _cartoon(dice: Dice, width: int, height: int) -> Frame:
    """Flat colours in outlines, on a ground that leaves some pieces plain."""
    frame = _ground(dice, width, height)
    side = max(width, height)
    palette = [dice.colour() for _ in range(dice.randint(3, 7))]
    pen = dice.choice([0, 1, 2, 3, 4])
    radii = [dice.uniform(0.25, 0.4), *(dice.spread(0.03, 0.25) for _ in range(dice.randint(10, 40)))]
    for radius in sorted(radii, reverse=True):
        outline = _blob(dice, _place(dice, frame, margin=radius), radius * side)
        cv2.fillPoly(frame, [outline], dice.choice(palette), cv2.LINE_AA)
        if pen:
            cv2.polylines(frame, [outline], True, (20, 20, 20), pen, cv2.LINE_AA)
    for _ in range(dice.choice([0, 0, 1, 3])):
        x, y = _place(dice, frame, margin=0.2)
        paint.sprite(frame, dice, (x, y), dice.uniform(0.25, 0.8) * side)
    return frame


def _logo(dice: Dice, width: int, height: int) -> Frame:
    frame = _ground(dice, width, height)
    blue, green, red = frame[0, 0].tolist()
    lines = dice.randint(2, 4)
    for line in range(lines):
        centre = width * dice.uniform(0.4, 0.6), height * (line + 0.5) / lines
        size = 8 * round(height / lines * dice.uniform(0.9, 1.4) / 8)
        annotate.text(frame, dice.word() + dice.word(), centre, size, dice.against((blue, green, red), 60))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), dice.uniform(-25, 25), 1)
    return _bent(cv2.warpAffine(frame, turn, (width, height), borderMode=cv2.BORDER_REFLECT), dice)


def picture(dice: Dice, width: int, height: int) -> Frame:
    styles = 3 * [_photograph] + 2 * [_landscape, _cartoon] + [paint.picture, _thicket, _blocks, _logo]
    frame = dice.choice(styles)(dice, width, height)
    if dice.chance(0.12):
        frame = cv2.cvtColor(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if dice.chance(0.2):  # taken in poor light
        frame = cv2.LUT(frame, (255 * np.linspace(0, 1, 256) ** dice.uniform(1.3, 2.4)).astype(np.uint8))
    return frame
