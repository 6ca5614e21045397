"""Whether the window still shows the game between two levels, when there is no board to know it by.

It does if the page that was played is still to be seen, however dimmed. A wholly new screen is the game's only if the
title has not changed, and it came soon after something was done in the game. Before any level, the title alone tells.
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
    def __init__(self, game: Game, played: Frame | None, board: Box | None) -> None:
        self._game = game
        self._played = played
        self._top = board.y - _ABOVE * board.height if board else 0
        self._title = game.device.title()
        self._screens: deque[Frame] = deque(maxlen=_MOST_SCREENS)  # those that have come since
        self._stirred_at = math.inf  # whatever is seen first came with the end of the level
        self._last: tuple[Frame, str, bool] | None = None

    def stir(self) -> None:
        """Something was pressed in the game, so another of its screens may come."""
        self._stirred_at = self._game.now()

    def _judge(self, frame: Frame, title: str) -> bool:
        has_its_title = titles.fits(title, titles.pattern(self._title))
        is_soon = self._game.now() - max(self._stirred_at, self._game.acted_at) <= _SOON
        if (
            not has_its_title
            and self._game.now() - self._game.acted_at <= _SOON
            and titles.are_akin(title, self._title)
        ):
            self._title, has_its_title = title, True  # a press has led to another of the game's pages
        if self._game.device.abilities.keeps_to_game:
            return True
        if self._played is None or frame.shape != self._played.shape:
            return has_its_title or not self._title
        page = Box(0, self._top, frame.shape[1], frame.shape[0] - self._top)
        if kept_share(self._played, frame, page) >= _KEPT:
            return True
        if not has_its_title:
            return False
        if any(kept_share(screen, frame, page) >= _KEPT for screen in self._screens):
            return True
        if not is_soon:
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
