"""Making the gestures that a game may still wait for, when it has met the goal with silence."""

import contextlib
from collections.abc import Callable

from autoplay.errors import Blocked, Resized
from autoplay.player.controls import ANSWER
from autoplay.player.game import Game
from autoplay.player.sight import Sight
from autoplay.puzzles.board import FollowThrough


def follow_through(game: Game, sight: Sight, more: FollowThrough, is_silent: Callable[[], bool]) -> None:
    """Until there are none left or the game speaks. The pointer stays the user's, as it does between levels."""
    with contextlib.suppress(Blocked, Resized):
        while is_silent():
            game.wait_for_hand()
            sight.look()
            gestures = more.gestures(sight.latest)
            if not gestures:
                return
            game.perform(gestures)
            game.sleep(ANSWER)
            sight.look()
