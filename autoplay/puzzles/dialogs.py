"""Waiting out a browser's dialog. It freezes the page, often before the last move is painted, and covers little."""

from typing import Literal

from autoplay.geometry import Box, Frame
from autoplay.puzzles.kind import Hands
from autoplay.vision.compare import SPARKLE, changed_share

_PATIENCE = 4.0  # seconds
_LEAST = 0.003  # of the frame: the text, button and shadow of a white dialog on a white page; more than a timer
_LEAST_PIXELS = 1500  # and in a small window, more than a move counter
UNSEEN = "a dialog came up before the last move showed"


def wait_out(hands: Hands, before: Frame, board: Box) -> Literal["none", "closed", "open"]:
    """Call when a move has not shown. The pointer is the user's while a dialog is up."""
    frame = hands.grab()
    least = max(_LEAST, _LEAST_PIXELS / (area := Box.of(frame).area))
    on_board = changed_share(before, frame, board) * board.area / area
    if changed_share(before, frame) - on_board < least:
        return "none"
    hands.wait(0.1)
    if changed_share(frame, now := hands.grab()) > SPARKLE and changed_share(before, now) >= least:
        return "none"  # a moving background
    hands.let_go()
    hands.say("a dialog seems to hold the game up; waiting for it to be closed")
    deadline = hands.now() + _PATIENCE
    while changed_share(frame, hands.grab()) < least:
        if hands.now() > deadline:
            return "open"
        hands.wait(0.05)
    return "closed"
