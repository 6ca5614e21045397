"""An X window as the stand-in's game."""

import contextlib

import numpy as np
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

from autoplay.devices.desktop import targets
from autoplay.devices.desktop.backends import connect


class WindowGame:
    def __init__(self, title):
        with contextlib.closing(connect()) as system:
            self.box = targets.by_title(system, title).box
        self.display = Display()

    def close(self):
        self.display.close()

    def tick(self, now):
        pass

    def render(self):
        x, y, width, height = self.box.rounded()
        image = self.display.screen().root.get_image(x, y, width, height, X.ZPixmap, 0xFFFFFFFF)
        return np.frombuffer(image.data, np.uint8).reshape(height, width, 4)[..., :3]

    def _send(self, *event, **place):
        xtest.fake_input(self.display, *event, **place)
        self.display.sync()

    def move(self, at):
        self._send(X.MotionNotify, x=round(self.box.x + at[0]), y=round(self.box.y + at[1]))

    def press(self, at):
        self.move(at)
        self._send(X.ButtonPress, 1)

    def release(self, at):
        self._send(X.ButtonRelease, 1)

    def key(self, name):
        symbol = XK.string_to_keysym(name) or XK.string_to_keysym({"enter": "Return"}.get(name, name.title()))
        for event in (X.KeyPress, X.KeyRelease) if symbol else ():
            self._send(event, self.display.keysym_to_keycode(symbol))
