"""Timing a player at Simon Tatham's Fifteen from outside, by the game's own pixels. It needs X11 and xdotool."""

import contextlib
import subprocess
import time
from collections.abc import Callable, Iterator

import cv2

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Frame
from autoplay.devices.desktop import device as desktop
from autoplay.devices.desktop import targets

_PROGRAM = "/usr/games/sgt-fifteen"
_BAR = 40  # pixels of the menu, and of the move counter
_SAME = 120  # levels of 255: a misplaced digit differs by more, and the flash of a win by less
_ADMIRE = 1.5  # seconds for which a win stays
_PATIENCE = 120


def _until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Fifteen was not won or dealt within {_PATIENCE} s")
        time.sleep(0.02)


@contextlib.contextmanager
def _game(description: str) -> Iterator[Callable[[], Frame]]:
    """Gives a function that grabs its board."""
    with (
        subprocess.Popen([_PROGRAM, description], stderr=subprocess.DEVNULL) as game,
        desktop.opened(for_input=False) as (system, screen),
    ):
        try:
            time.sleep(2)
            box = targets.by_title(system, "Fifteen").box
            board = box._replace(y=box.y + _BAR, height=box.height - 2 * _BAR)
            yield lambda: screen.shoot(board).frame
        except DesktopError as error:
            raise SystemExit(f"Fifteen did not open: {error}") from None
        finally:
            game.terminate()


def level_times(start: Callable[..., subprocess.Popen[bytes]], side: int, levels: int) -> list[float]:
    """From each deal to the solved picture; the first is from the player's start. `start` takes its arguments."""
    goal = ",".join(map(str, [*range(1, side * side), 0]))
    with _game(f"{side}x{side}:{goal}") as grab:
        solved = grab()
    times = []
    with _game(f"{side}x{side}") as grab:

        def is_won() -> bool:
            return cv2.norm(grab(), solved, cv2.NORM_INF) < _SAME

        dealt = time.monotonic()
        with start("play", "--window", "Fifteen", "--no-profile", "--next", "wait:0", "--levels", levels):
            while True:
                _until(is_won)
                times.append(time.monotonic() - dealt)
                if len(times) == levels:
                    return times
                time.sleep(_ADMIRE)
                subprocess.run(["xdotool", "key", "n"], check=True)
                _until(lambda: not is_won())
                dealt = time.monotonic()
