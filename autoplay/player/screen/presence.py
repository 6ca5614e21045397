"""Whether the window still shows the game between two levels, when there is no board to know it by.

It does if the page that was played is still to be seen, however dimmed. A wholly new screen is the game's only if the
title has not changed, and it came soon after something was done in the game.
"""

import math
from collections import deque

from autoplay.core.geometry import Box, Frame
from autoplay.player.game import Game
from autoplay.profiles import titles
from autoplay.vision.compare import kept_share
from autoplay.vision.stillness import is_same

_KEPT = 0.4  # of a screen's detail: a dialog hides the rest
_SOON = 4.0  # seconds
_MOST_SCREENS = 6
_ABOVE = 0.2  # of the board; higher up lie a browser's own bars, which every tab has


class Presence:
    def __init__(self, game: Game, played: Frame, board: Box) -> None:
        self._game = game
        self._played = played
        top = board.y - _ABOVE * board.height
        self._page = Box(0, top, played.shape[1], played.shape[0] - top)
        self._title = game.device.title()
        self._screens: deque[Frame] = deque(maxlen=_MOST_SCREENS)  # those that have come since
        self._stirred_at = math.inf  # whatever is seen first came with the end of the level
        self._last: tuple[Frame, str, bool] | None = None

    def stir(self) -> None:
        """Something was pressed in the game, so another of its screens may come."""
        self._stirred_at = self._game.now()

    def _judge(self, frame: Frame, title: str) -> bool:
        has_its_title = titles.fits(title, titles.pattern(self._title))
        if frame.shape != self._played.shape:
            return has_its_title
        if kept_share(self._played, frame, self._page) >= _KEPT:
            return True
        if not has_its_title:
            return False
        if any(kept_share(screen, frame, self._page) >= _KEPT for screen in self._screens):
            return True
        if self._game.now() - max(self._stirred_at, self._game.acted_at) > _SOON:
            return False
        self._screens.append(frame)
        return True

    def holds(self, frame: Frame, title: str | None = None) -> bool:
        """`title` is the window's when the frame was grabbed, if that was not just now."""
        title = self._game.device.title() if title is None else title
        if self._last is None or self._last[1] != title or not is_same(self._last[0], frame):
            self._last = frame, title, self._judge(frame, title)
        self._stirred_at = min(self._stirred_at, self._game.now())
        return self._last[2]
