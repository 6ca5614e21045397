"""Raw frames from `screencap`, and where their pixels lie for `input`."""

import gzip
import re
import struct
import time
import zlib

import cv2
import numpy as np

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.messages import msg
from autoplay.devices.android.adb import Adb
from autoplay.devices.android.displays import Display

SECURE = msg(
    "the phone gives no picture of its screen; if it is awake, the app forbids screenshots (a "
    "secure screen), and cannot be played"
)
_CUT = msg("the connection to the phone broke in the middle of a frame; check its cable or Wi-Fi, and start again")
_SLOW = 0.7  # seconds for a raw frame, from which compressing it may pay
_HEADER = struct.Struct("<3I")  # width, height and format; from Android 9 a fourth word follows
_FORMATS = {  # bytes to a pixel, and the conversion
    1: (4, cv2.COLOR_RGBA2BGR),
    2: (4, cv2.COLOR_RGBA2BGR),
    3: (3, cv2.COLOR_RGB2BGR),
    4: (2, cv2.COLOR_BGR5652BGR),
    5: (4, cv2.COLOR_BGRA2BGR),
}
_BARS = 0.12  # of the screen's longer side: the system's own, which show around a secure window


def decode(data: bytes) -> Frame:
    if len(data) < _HEADER.size:
        raise DesktopError(_CUT)
    width, height, layout = _HEADER.unpack_from(data)
    if layout not in _FORMATS or not width * height:
        raise DesktopError(
            msg("the phone's screenshots are of an unknown format ({layout}); try turning HDR off", layout=layout)
        )
    depth, conversion = _FORMATS[layout]
    header = len(data) - width * height * depth
    if header not in (_HEADER.size, _HEADER.size + 4):
        raise DesktopError(_CUT)
    return cv2.cvtColor(np.frombuffer(data, np.uint8, offset=header).reshape(height, width, depth), conversion)


def is_black(frame: Frame) -> bool:
    return not Box.of(frame).grown(-_BARS * max(frame.shape[:2])).cut(frame)[::4, ::4].any()


class Screen:
    def __init__(self, adb: Adb, display: Display) -> None:
        self._adb = adb
        self._is_zipped = False
        self.turn_to(display)
        self.seconds = self._time_a_frame()
        if self.seconds > _SLOW:
            self._try_compressing()

    def turn_to(self, display: Display) -> None:
        self.display = display
        sizes = re.findall(r"size: (\d+)x(\d+)", self._adb.text(f"wm size{display.flag}"))  # any override comes last
        self._longer_side = max(map(int, sizes[-1])) if sizes else None

    def _time_a_frame(self) -> float:
        began = time.perf_counter()
        self.grab()
        return time.perf_counter() - began

    def _try_compressing(self) -> None:
        self._is_zipped = True
        try:
            seconds = self._time_a_frame()
        except DesktopError:  # it has no gzip
            seconds = self.seconds
        self._is_zipped = seconds < self.seconds
        self.seconds = min(seconds, self.seconds)

    def grab(self) -> Frame:
        panel = f" -d {self.display.physical}" if self.display.physical else ""
        raw = f"screencap{panel} 2>/dev/null"  # a warning would come before the picture
        data = self._adb.output(f"{raw} | gzip -1 2>/dev/null" if self._is_zipped else raw)
        try:
            data = gzip.decompress(data) if self._is_zipped else data
        except (OSError, EOFError, zlib.error):
            raise DesktopError(_CUT) from None
        if not data:
            is_still_there = self._adb.text("echo there")
            raise DesktopError(SECURE if is_still_there else _CUT)
        return decode(data)

    def place(self, point: Point, frame: Box) -> tuple[int, int]:
        """By the longer side, since `wm size` does not turn with the phone."""
        scale = self._longer_side / max(frame.width, frame.height) if self._longer_side else 1
        return round(scale * point[0]), round(scale * point[1])
