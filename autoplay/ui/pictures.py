"""Frames as the browser is sent them."""

from dataclasses import dataclass

import cv2

from autoplay.core.geometry import Frame
from autoplay.vision import network

_QUALITY = 88


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    size: tuple[int, int]  # of the frame, in whose pixels all places are given


def picture(frame: Frame, side: int = 1400) -> Picture:
    small = network.rescale(frame, min(1, side / max(frame.shape)))
    jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
    return Picture(jpeg, (frame.shape[1], frame.shape[0]))
