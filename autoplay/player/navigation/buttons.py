"""Remembering how a button looks, and finding it again."""

from collections import deque

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Tap
from autoplay.devices import UserClick
from autoplay.profiles import Button
from autoplay.profiles.model import BUTTON_HOLD
from autoplay.storage.pictures import Pixels
from autoplay.vision import compare, network

_SAME = 0.86  # correlation; leaves room for a level number in the label
_NEAR = 0.25  # of the window: dialogs shift with their text, but a twin far away is another button
_ZOOMS = [1.06**step for step in range(-12, 13) if step]  # from a half to double
_PULSES = 1, 0.97, 1.03, 0.94, 1.06, 0.9, 1.1
_COARSE_HEIGHT = 16  # pixels


def press(place: Point) -> Tap:
    return Tap(place, BUTTON_HOLD, on_dialog=True)


def _grey(frame: Frame) -> Frame:
    return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)


def _edges(frame: Frame) -> Frame:
    return cv2.morphologyEx(_grey(frame), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def remember(click: UserClick) -> Button | None:
    """Enough of the picture around the click to know it by. None if there is nothing to know it by."""
    x, y = click.at
    for reach in (24, 48, 96, 192):
        box = Box(*Box(x - 2.5 * reach, y - reach, 5 * reach, 2 * reach).overlap(Box.of(click.frame)).rounded())
        pressed, unlit = box.cut(click.frame), box.cut(click.earlier)
        if cv2.meanStdDev(_grey(pressed))[1][0, 0] > 8:
            # We shall meet it unlit, so keep that look, provided the button was already there.
            picture = unlit if compare.find(_edges(pressed), _edges(unlit))[0] > 0.7 else pressed
            size = click.frame.shape[1], click.frame.shape[0]
            spot = round(x - box.x), round(y - box.y)
            return Button(at=(round(x), round(y)), spot=spot, window_size=size, picture=Pixels(picture.copy()))
    return None


def _place(button: Button, frame: Frame, near: Box, zoom: float) -> Point | None:
    """Where to click, if the button is really there: the same pattern, and not dimmed behind a dialog."""
    near = Box(*near.overlap(Box.of(frame)).rounded())
    picture = network.rescale(button.picture.frame, zoom)
    if not near.area:
        return None
    score, (x, y) = compare.find(_grey(near.cut(frame)), _grey(picture))
    if score <= _SAME:
        return None
    height, width = picture.shape[:2]
    box = Box(near.x + x - width / 2, near.y + y - height / 2, width, height)
    mean, spread = cv2.meanStdDev(box.cut(frame))
    wanted_mean, wanted_spread = cv2.meanStdDev(picture)
    is_as_bright = 0.75 < spread.sum() / wanted_spread.sum() < 1.4 and abs(mean - wanted_mean).max() < 40
    return (box.x + zoom * button.spot[0], box.y + zoom * button.spot[1]) if is_as_bright else None


def _likeliest_zoom(button: Button, frame: Frame) -> tuple[float, Point]:
    """And the picture's centre there. The frame is shrunk to each zoom, so the picture is always small."""
    grey = _grey(frame)
    shrink = min(1, _COARSE_HEIGHT / button.picture.frame.shape[0])
    picture = network.rescale(_grey(button.picture.frame), shrink)
    tries = {zoom: compare.find(network.rescale(grey, shrink / zoom), picture) for zoom in _ZOOMS}
    zoom = max(tries, key=lambda zoom: tries[zoom][0])
    x, y = tries[zoom][1]
    return zoom, (x * zoom / shrink, y * zoom / shrink)


def find(button: Button, frame: Frame) -> Point | None:
    """Near where it was; or anywhere, if the window's size or the page's zoom has changed."""
    reach = max(button.picture.frame.shape)
    was_resized = frame.shape[1::-1] != button.window_size
    near = Box.of(frame) if was_resized else Box(*button.at, 0, 0).grown(_NEAR * max(frame.shape) + reach)
    if place := _place(button, frame, near, 1):
        return place
    zoom, centre = _likeliest_zoom(button, frame)
    near = Box(*centre, 0, 0).grown(zoom * reach)
    return next(filter(None, (_place(button, frame, near, zoom * nudge) for nudge in (1, 0.98, 1.02))), None)


def picture_of(label: Box, frame: Frame) -> Button:
    box = Box(*label.overlap(Box.of(frame)).rounded())
    x, y = box.centre
    spot = round(box.width / 2), round(box.height / 2)
    size = frame.shape[1], frame.shape[0]
    return Button(at=(round(x), round(y)), spot=spot, window_size=size, picture=Pixels(box.cut(frame).copy()))


def is_about_there(button: Button, frame: Frame) -> bool:
    """At its own size, give or take the lines of text that its dialog may have gained or lost. It is quick."""
    height, width = button.picture.frame.shape[:2]
    near = Box(button.at[0] - width / 2 - height, button.at[1] - 3 * height, width + 2 * height, 6 * height)
    return _place(button, frame, near, 1) is not None


def place_again(label: Box, seen: Frame, frame: Frame) -> Point | None:
    """Where to click what lay in this box of an earlier frame, if it is still there. It may pulse or drift."""
    if not compare.changed_share(seen, frame, label):
        return label.overlap(Box.of(frame)).centre
    button, near = picture_of(label, seen), label.grown(label.height)
    return next(filter(None, (_place(button, frame, near, zoom) for zoom in _PULSES)), None)


class Finder:
    """`find`, which is slow for a button that is not there, done only once for each picture."""

    def __init__(self) -> None:
        self._known: deque[tuple[Button, Frame, Point | None]] = deque(maxlen=16)

    def find(self, button: Button, frame: Frame) -> Point | None:
        for known, seen, place in self._known:
            if known is button and not compare.changed_share(seen, frame):
                return place
        place = find(button, frame)
        self._known.append((button, frame, place))
        return place
