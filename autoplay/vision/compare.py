"""Comparing frames, and finding one picture in another."""

import functools
import itertools

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point

NOTICEABLE = 14  # levels of 255: above dithering and compression, below any change meant for the eye
DIMMED = 0.75  # of the contrast; the backdrops of dialogs take off a third or more
_SAME_PICTURE = 0.6  # correlation; low, since a few moves may lie between the two frames
_SAME_WORDS = 0.9  # correlation
_PANEL = 0.08, 0.45  # shares of a board's height and width: wider than any of its tiles
_MOST_PARTS = 6
_BACKDROP = 0.1  # share of a frame; where more has changed, much of it may be the old page, dimmed
_MOST_OF_THE_PAGE = 0.6  # a dialog and a browser's bars are the rest
_REMAINS = 0.25  # of the old page's detail, that shows around a dialog
_SAME_DETAIL = 0.85  # correlation
_LEAST_DETAIL = 3  # levels of 255
_SPECK, _LETTER_GAP = 30, 9  # pixels
_LABEL, _TALLEST_LINE, _LONGEST_LABEL = 32, 96, 300  # pixels; the first is the room for a label above a number
_COARSE_SIDE = 80  # pixels: enough to tell where a board is


def _quiet(before: Frame, after: Frame) -> Array:
    """255 where no channel has changed. Going by way of grey takes half the time of `inRange`."""
    _, channels = cv2.threshold(cv2.absdiff(before, after), NOTICEABLE, 255, cv2.THRESH_BINARY)
    return cv2.threshold(cv2.cvtColor(channels, cv2.COLOR_BGR2GRAY), 0, 255, cv2.THRESH_BINARY_INV)[1]


def greatest_channel(pixels: Array) -> Array:
    """Many times quicker than `max(axis=-1)`."""
    return functools.reduce(np.maximum, np.moveaxis(pixels, -1, 0))


def changed_pixels(before: Frame, after: Frame) -> Array:
    """(h, w) of 0 or 1."""
    return (_quiet(before, after) == 0).astype(np.uint8)


def changed_share(before: Frame, after: Frame, box: Box | None = None) -> float:
    if before.__array_interface__ == after.__array_interface__:  # the very same memory
        return 0.0
    if before.shape != after.shape:
        return 1.0
    if box:
        before, after = box.cut(before), box.cut(after)
    if not before.size or cv2.norm(before, after, cv2.NORM_INF) <= NOTICEABLE:  # the usual case, and quick to tell
        return 0.0
    quiet = _quiet(before, after)
    return 1 - cv2.countNonZero(quiet) / quiet.size


def contrast(frame: Frame, box: Box) -> float:
    return float(cv2.meanStdDev(box.cut(frame))[1].sum())


def contrasts(frame: Frame, box: Box) -> Array:
    """The spread and the range of shades. A backdrop lowers both; pieces that fade once placed, only one."""
    darkest, lightest, _, _ = cv2.minMaxLoc(cv2.cvtColor(box.cut(frame), cv2.COLOR_BGR2GRAY))
    return np.array([contrast(frame, box), lightest - darkest])


def is_dimmed(frame: Frame, box: Box, earlier_contrasts: Array) -> bool:
    """A board can be made out through a backdrop that would take every click."""
    return bool((contrasts(frame, box) < DIMMED * earlier_contrasts).all())


def detail(picture: Frame) -> int:
    """How many pixels lie on an edge."""
    if not picture.size:
        return 0
    edges = cv2.morphologyEx(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return int(np.count_nonzero(edges > NOTICEABLE))


def has_panel(before: Frame, after: Frame, box: Box) -> bool:
    """Whether something solid has come over the box, or over a wide part of it."""
    changed = 255 - _quiet(box.cut(before), box.cut(after))
    panel = np.ones(np.ceil(np.multiply(changed.shape, _PANEL)).astype(int), np.uint8)
    return bool(cv2.erode(changed, panel, borderValue=(0,)).any())


def changed_box(before: Frame, after: Frame) -> Box:
    """Around all that has changed."""
    return Box(*cv2.boundingRect(255 - _quiet(before, after))) if before.shape == after.shape else Box.of(after)


def changed_span(before: Frame, after: Frame, box: Box) -> float:
    """The share of the box that lies between its outermost changes."""
    return changed_box(box.cut(before), box.cut(after)).area / box.area


def blanked(frame: Frame, box: Box) -> Frame:
    """A copy with the box in one colour."""
    copy = frame.copy()
    box.cut(copy)[:] = cv2.mean(box.cut(frame))[:3]
    return copy


def pasted(frame: Frame, box: Box, source: Frame) -> Frame:
    """A copy with the box as it is in `source`, if that is of the same size."""
    copy = frame.copy()
    if source.shape == frame.shape:
        box.cut(copy)[:] = box.cut(source)
    return copy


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
    flat = points.reshape(-1, 2)
    side = 4096  # remap takes no dimension over 32767
    grid = np.zeros((max(1, -(-len(flat) // side)), min(side, max(1, len(flat))), 2), np.float32)
    np.subtract(flat, 0.5, out=grid.reshape(-1, 2)[: len(flat)], casting="unsafe")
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


def brightening(before: Frame, after: Frame, box: Box) -> float | None:
    """The contrast of the picture in the box over what it had before, anywhere in the frame. None if it is new."""
    score, (x, y) = find(cv2.cvtColor(before, cv2.COLOR_BGR2GRAY), cv2.cvtColor(box.cut(after), cv2.COLOR_BGR2GRAY))
    if score < _SAME_WORDS:
        return None
    there = Box(x - box.width / 2, y - box.height / 2, box.width, box.height)
    return contrast(after, box) / max(1, contrast(before, there))


def displacement(before: Frame, box: Box, after: Frame, may_guess: bool = False) -> Point | None:
    """How far the picture in the box has moved. None if it is nowhere, or has only a twin that was there before.

    With `may_guess`, the best match close by is given however poor it is, and the caller must check it.
    """
    box = Box(*box.overlap(Box.of(before)).rounded())
    picture = cv2.cvtColor(box.cut(before), cv2.COLOR_BGR2GRAY)
    grey = cv2.cvtColor(after, cv2.COLOR_BGR2GRAY)
    step = max(1, min(picture.shape) // _COARSE_SIDE)
    small, small_picture = (
        cv2.resize(image, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA) for image in (grey, picture)
    )
    _, (x, y) = find(small, small_picture)
    near = Box(step * x - box.width / 2, step * y - box.height / 2, box.width, box.height).grown(2 * step)
    near = Box(*near.overlap(Box.of(after)).rounded())
    score, (x, y) = find(near.cut(grey), picture)
    offset = near.x + x - box.centre[0], near.y + y - box.centre[1]
    there_before = Box(*box.shifted(offset).rounded()).cut(before)
    twin_score = find(cv2.cvtColor(there_before, cv2.COLOR_BGR2GRAY), picture)[0] if there_before.size else -1
    has_not_gone_far = box.shifted(offset).overlap(box).area > 0  # a regular pattern is like itself a cell further on
    if may_guess and has_not_gone_far:
        return offset
    is_a_twin = score < twin_score + 0.02 if has_not_gone_far else twin_score > _SAME_PICTURE
    return offset if score > _SAME_PICTURE and not is_a_twin else None


def _fine_detail(frame: Frame) -> Array:
    """Corners and curves, such as letters have. The straight edges of panels and windows have none."""
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY).astype(np.float32)
    half = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.Sobel(half, cv2.CV_32F, 1, 1)


def _detail_and_its_match(before: Frame, after: Frame) -> tuple[Array, Array]:
    """At half size: where `after` has a pattern, and where that is the one in `before`, however dimmed."""
    old, new = _fine_detail(before), _fine_detail(after)
    old_energy, new_energy, shared = (cv2.blur(a * b, (7, 7)) for a, b in ((old, old), (new, new), (old, new)))
    is_the_same = shared > _SAME_DETAIL * np.sqrt(np.abs((old_energy + 0.5) * new_energy))
    return new_energy > _LEAST_DETAIL**2, is_the_same


def kept_share(before: Frame, after: Frame, box: Box) -> float:
    """How much of the detail in the box is still there. None is kept of a picture that has none."""
    if before.shape != after.shape or min(box.cut(before).shape[:2]) < 2:
        return 0.0
    has_detail, is_the_same = _detail_and_its_match(box.cut(after), box.cut(before))
    return float((has_detail & is_the_same).sum() / max(1, has_detail.sum()))


def is_mostly_darker(before: Frame, after: Frame) -> bool:
    if before.shape != after.shape:
        return False
    is_darker = greatest_channel(after[::12, ::12]) < DIMMED * greatest_channel(before[::12, ::12])
    return bool(is_darker.mean() > _MOST_OF_THE_PAGE)


def has_a_backdrop(before: Frame, after: Frame) -> bool:
    """Whether the old page is still there, but most of it is darker."""
    return is_mostly_darker(before, after) and kept_share(before, after, Box.of(after)) > _REMAINS


def new_detail(before: Frame, after: Frame) -> Array:
    """(h, w) of 0 or 1: where there is a pattern that was not there before."""
    has_detail, is_the_same = _detail_and_its_match(before, after)
    is_new = has_detail & ~is_the_same
    return cv2.resize(is_new.astype(np.uint8), before.shape[1::-1], interpolation=cv2.INTER_NEAREST)


def _without_specks(marks: Array) -> Array:
    """A panel's corners are detail too, but narrower than any word."""
    joined = cv2.dilate(marks, np.ones((1, _LETTER_GAP), np.uint8))
    _, parts, stats, _ = cv2.connectedComponentsWithStats(joined)
    is_wide = stats[:, cv2.CC_STAT_WIDTH] > _SPECK + _LETTER_GAP
    return marks * is_wide[np.asarray(parts, int)]


def _lone_marks(changed: Array) -> Array:
    """Small changes that stand apart, as a counter's digit does."""
    joined = cv2.dilate(changed, np.ones((_LETTER_GAP, _LETTER_GAP), np.uint8))
    _, parts, stats, _ = cv2.connectedComponentsWithStats(joined)
    return (stats[:, cv2.CC_STAT_HEIGHT] < 2 * _SPECK)[np.asarray(parts, int)]


def _to_the_ends_of_its_line(box: Box, frame: Frame) -> Box:
    """Wider, until neither side cuts through print: a counter's label may be long, and only its digit changes."""
    line = box._replace(y=box.y + _LABEL, height=box.height - 2 * _LABEL)
    if not 0 < line.height <= _TALLEST_LINE:
        return box
    side = line.height

    def reach(start: float, step: float) -> float:
        """How far the print goes on from the square of the line that starts there."""
        steps = range(int(_LONGEST_LABEL / side))
        has_print = (detail(Box(start + n * step, line.y, side, side).cut(frame)) > 0 for n in steps)
        return side * sum(itertools.takewhile(bool, has_print))

    left = box.x - reach(box.x, -side)
    right = box.x + box.width + reach(box.x + box.width - side, side)
    return box._replace(x=left, width=right - left)


def changed_boxes(before: Frame, after: Frame) -> list[Box]:
    """Around each part that has changed, with room for the rest of its line of text, and for a label above that."""
    whole = Box.of(after)
    if before.shape != after.shape:
        return [whole]
    step = 8
    changed = 255 - _quiet(before, after)
    if cv2.countNonZero(changed) > _BACKDROP * changed.size:
        part = Box(*cv2.boundingRect(changed)).grown(step)
        is_new = _without_specks(new_detail(part.cut(before), part.cut(after)))
        part.cut(changed)[:] *= is_new | _lone_marks(part.cut(changed))
    changed = cv2.resize(changed, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    reach = cv2.dilate((changed > 10).astype(np.uint8), np.ones((2 * _LABEL // step + 1, 21), np.uint8))
    parts = cv2.connectedComponentsWithStats(reach)[2][1:, :4] * step
    boxes = [_to_the_ends_of_its_line(Box(*part), after).overlap(whole) for part in parts.tolist()]
    if len(boxes) > _MOST_PARTS:
        return [Box.around(np.vstack([parts[:, :2], parts[:, :2] + parts[:, 2:]])).overlap(whole)]
    return [box for box in boxes if not any(box is not other and box.overlap(other) == box for other in boxes)]
