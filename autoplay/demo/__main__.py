"""One built-in game in a window of its own: python -m autoplay.demo KIND [--skin NAME] [--at X,Y] [--menus WHERE]

It prints a line for each win, so that a run can be checked against the game's own word.
"""

import argparse
import contextlib
import time
from typing import Any

import cv2
import numpy as np

from autoplay.demo import GAMES
from autoplay.demo.game import SKINS, Game
from autoplay.demo.menus import Showing, WholeGame
from autoplay.vision.viewer import Viewer

_NAME = "autoplay"  # OpenCV loses track of a window whose name is not ASCII
_QUIT = ord("q"), ord("Q")  # on macOS the window has no close button
_LIVELY = 0.2  # seconds after any input, in which pieces may glide
_IDLE_FRAME = 0.1  # seconds between paintings at other times


def show(game: Game | WholeGame, title: str, at: list[int] | None) -> None:
    stirred_at = painted_at = time.monotonic()

    def on_mouse(event: int, x: int, y: int, *_: Any) -> None:
        nonlocal stirred_at
        stirred_at = time.monotonic()
        if event in (cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONDBLCLK):
            game.press((x, y))
        elif event == cv2.EVENT_LBUTTONUP:
            game.release((x, y))
        elif event == cv2.EVENT_MOUSEMOVE:
            game.move((x, y))

    shown = game.render()
    viewer = Viewer(_NAME, shown, at)
    cv2.setWindowTitle(_NAME, title)
    cv2.setMouseCallback(_NAME, on_mouse)
    wins = 0
    while True:
        if (key := cv2.waitKey(12)) > 0:
            stirred_at = time.monotonic()
            game.key(chr(key & 0xFF))
        if game.wins > wins:
            wins = game.wins
            print("won", flush=True)
        if key in _QUIT or viewer.is_closed():
            return
        game.tick(now := time.monotonic())
        if now - stirred_at < _LIVELY or now - painted_at > _IDLE_FRAME:
            painted_at = now
            if not np.array_equal(frame := game.render(), shown):
                cv2.imshow(_NAME, shown := frame)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=GAMES)
    parser.add_argument("--skin", choices=SKINS, default="night")
    parser.add_argument("--title")
    parser.add_argument("--at", type=lambda text: [int(part) for part in text.split(",")])
    parser.add_argument("--menus", choices=["title", "level"], help="give it menus and an ending, and open it here")
    args = parser.parse_args()
    game = GAMES[args.kind](args.skin)
    with contextlib.suppress(cv2.error, KeyboardInterrupt, BrokenPipeError):
        whole = WholeGame(game, Showing[args.menus.upper()]) if args.menus else game
        show(whole, args.title or f"autoplay demo: {game.title}", args.at)


if __name__ == "__main__":
    main()
