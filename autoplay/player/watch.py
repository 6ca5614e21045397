"""Waiting for a level that is new, still, and plain to read."""

import math
from collections.abc import Callable

import cv2

from autoplay.devices import Clock, Device
from autoplay.geometry import Frame
from autoplay.puzzles.kind import Reading, Refusal
from autoplay.puzzles.registry import KINDS
from autoplay.vision.compare import SPARKLE, changed_share

_GLANCE = 0.02
_STILL = 0.12  # seconds for which the board's pixels must not change
_LIVELY = 0.8  # or, where they never stop, for which its readings must agree
_UNSOLVABLE = 2.0  # no solution is a reason to look again: a shuffle may be under way
_VEILED = 10.0  # a dialog, or a board dimmed behind one, is no level; what stays this long must be a new theme


def _contrast(reading: Reading, frame: Frame) -> float:
    return float(cv2.meanStdDev(reading.box.cut(frame))[1].sum())


def _veiled(reading: Reading, frame: Frame, last: tuple[Reading, Frame]) -> bool:
    same_place = reading.box.overlap(last[0].box).area > 0.9 * max(reading.box.area, last[0].box.area)
    dimmed = same_place and _contrast(reading, frame) < 0.7 * _contrast(*last)
    return (dimmed or not reading.resembles(last[0])) and changed_share(last[1], frame) > 0.5


def _is_new(found: Reading | Refusal, frame: Frame, last: tuple[Reading, Frame] | None) -> bool:
    if isinstance(found, Refusal):
        return False
    if last and not found.box.overlap(last[0].box).area and changed_share(last[1], frame, found.box) < 0.02:
        return False  # a second player's board, which was there all along
    same_kind = last and last[0].puzzle.kind == found.puzzle.kind
    return KINDS[found.puzzle.kind].is_new(found, last[0] if last and same_kind else None)


def next_level(
    device: Device,
    clock: Clock,
    read: Callable[[Frame], Reading | Refusal],
    last: tuple[Reading, Frame] | None,
    patience: Callable[[], float],
    meanwhile: Callable[[Frame], None],
    not_before: float = -math.inf,
) -> tuple[Reading | Refusal, Frame]:
    began = since = read_at = clock.now()
    frame = previous = studied = device.grab()
    found = read(frame)
    new, legible = _is_new(found, frame, last), found
    while True:
        now = clock.now()
        if isinstance(found, Reading) and new:
            still = frame is not studied and changed_share(studied, frame, found.box) <= SPARKLE
            still &= now - read_at >= _STILL * (1 if last else 3)
            least = _VEILED if last and _veiled(found, studied, last) else 0 if found.solvable else _UNSOLVABLE
            if (still or read_at - since >= _LIVELY) and now >= max(since + least, not_before):
                return found, frame
            if least == _VEILED:
                meanwhile(frame)
            if now - began > patience() + _VEILED + 5:
                return Refusal("the puzzle never stays still", (found.box,)), frame
        elif now - began > patience():
            done = Refusal("the puzzle on screen is already finished")
            return found if isinstance(found, Refusal) else done, frame
        else:
            meanwhile(frame)
        clock.sleep(_GLANCE)
        previous, frame, now = frame, device.grab(), clock.now()
        # Reading takes time, so don't spend it on a frame in the middle of a change, unless they all are.
        box = found.box if isinstance(found, Reading) else None
        calm = changed_share(previous, frame) <= SPARKLE or now - read_at > 0.4
        if calm and (
            changed_share(studied, frame, box) > SPARKLE or (now - read_at > 0.4 and changed_share(studied, frame))
        ):
            found, studied, read_at = read(frame), frame, now
            new = _is_new(found, frame, last)
            if isinstance(found, Reading):  # a blinking tile may make some frames in between unreadable
                since = since if isinstance(legible, Reading) and found.agrees(legible) else now
                legible = found
