"""The built-in one-stroke game in a window, which prints each press and release with its time: [X,Y]"""

import sys
import time

from autoplay.demo.__main__ import show
from autoplay.demo.strokes import StrokeGame


class Telling(StrokeGame):
    def press(self, at):
        print("down", time.monotonic(), flush=True)
        super().press(at)

    def release(self, at):
        print("up", time.monotonic(), flush=True)
        super().release(at)


if __name__ == "__main__":
    show(Telling("night", zoom=0.7), "Game", [int(part) for part in sys.argv[1].split(",")] if sys.argv[1:] else None)
