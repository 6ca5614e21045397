"""Remembering a button that the user pressed, and finding it again."""

import cv2
import numpy as np

from autoplay.devices import UserClick
from autoplay.geometry import Box, Frame, Point
from autoplay.pictures import Pixels
from autoplay.profiles import Button
from autoplay.vision import compare, network

_SAME = 0.86  # correlation; leaves room for a level number in the label
_NEAR = 0.25  # of the window: dialogs shift with their text, but a twin far away is another button
_ZOOMS = (0.5, 0.67, 0.75, 0.8, 0.9, 1.1, 1.25, 1.5, 2.0)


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


def find(button: Button, frame: Frame) -> Point | None:
    """Where to click, if the button is really there: the same pattern, and not dimmed behind a dialog."""
    resized = frame.shape[1::-1] != button.window_size
    near = (
        Box.of(frame)
        if resized
        else Box(*button.at, 0, 0).grown(_NEAR * max(frame.shape) + max(button.picture.frame.shape))
    )
    near = Box(*near.overlap(Box.of(frame)).rounded())
    for zoom in (1.0, *_ZOOMS) if resized else (1.0,):
        picture = network.rescale(button.picture.frame, zoom)
        score, (x, y) = compare.find(_grey(near.cut(frame)), _grey(picture))
        box = Box(
            near.x + x - picture.shape[1] / 2, near.y + y - picture.shape[0] / 2, picture.shape[1], picture.shape[0]
        )
        if score > _SAME:
            (mean, spread), (wanted_mean, wanted_spread) = cv2.meanStdDev(box.cut(frame)), cv2.meanStdDev(picture)
            if 0.75 < spread.sum() / wanted_spread.sum() < 1.4 and abs(mean - wanted_mean).max() < 40:
                return box.x + zoom * button.spot[0], box.y + zoom * button.spot[1]
    return None
