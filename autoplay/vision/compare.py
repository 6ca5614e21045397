"""Comparing frames, and finding one picture in another."""

import cv2
import numpy as np

from autoplay.geometry import Array, Box, Frame, Point

NOTICEABLE = 14  # levels of 255: above dithering and compression, below any change meant for the eye
SPARKLE = 0.0005  # share of pixels that may change in a picture that counts as still


def changed_share(before: Frame, after: Frame, box: Box | None = None) -> float:
    if before.shape != after.shape:
        return 1.0
    if box:
        before, after = box.cut(before), box.cut(after)
    if not before.size:
        return 0.0
    quiet = cv2.inRange(cv2.absdiff(before, after), np.zeros(3), np.full(3, float(NOTICEABLE)))
    return 1 - cv2.countNonZero(quiet) / quiet.size


def content(frame: Frame) -> Box:
    """The frame less its flat margins, which would only cost time."""
    step = 4
    if min(frame.shape[:2]) < 8 * step:
        return Box.of(frame)
    small = cv2.resize(frame, (frame.shape[1] // step, frame.shape[0] // step), interpolation=cv2.INTER_LINEAR)
    flat = cv2.inRange(
        cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), np.zeros(3), np.full(3, 5.0)
    )
    box = Box(*(step * value for value in cv2.boundingRect(255 - flat)))
    return box.grown(24).overlap(Box.of(frame))


def sample(image: Array, points: Array) -> Array:
    """Interpolated values at (..., 2) points, where pixel (0, 0) spans 0 to 1."""
    flat = points.reshape(-1, 2).astype(np.float32) - 0.5
    side = 4096  # remap takes no dimension over 32767
    grid = np.zeros((max(1, -(-len(flat) // side)), min(side, max(1, len(flat))), 2), np.float32)
    grid.reshape(-1, 2)[: len(flat)] = flat
    values = cv2.remap(image, grid, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    return values.reshape(-1, *image.shape[2:])[: len(flat)].reshape(points.shape[:-1] + image.shape[2:])


def is_flat(picture: Frame) -> bool:
    """Correlation is meaningless on these: a flat picture matches everywhere."""
    return bool(cv2.meanStdDev(picture)[1].max() < 4)


def matches(frame: Frame, picture: Frame) -> Array:
    """The correlation for each place of the picture's corner; a single -1 if it cannot be told."""
    if is_flat(picture) or picture.shape[0] > frame.shape[0] or picture.shape[1] > frame.shape[1]:
        return np.full((1, 1), -1, np.float32)
    return np.nan_to_num(cv2.matchTemplate(frame, picture, cv2.TM_CCOEFF_NORMED), posinf=0, neginf=0)


def find(frame: Frame, picture: Frame) -> tuple[float, Point]:
    """The best correlation, and the picture's centre there."""
    _, best, _, (x, y) = cv2.minMaxLoc(matches(frame, picture))
    return best, (x + picture.shape[1] / 2, y + picture.shape[0] / 2)
