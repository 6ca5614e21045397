"""An animation of steps, with a frame for each."""

from collections.abc import Iterator
from itertools import islice

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.kind import Drawing
from autoplay.vision import annotate, network

_MOST_PIXELS = 50_000_000  # in all the frames
_LEGIBLE_BOARD, _SCREENSHOT_SIDE = 220, 900  # pixels


def fitted(screenshot: Frame, board: Box, total: int) -> tuple[Frame, Box]:
    """The screenshot and its board, shrunk so that there is room for this many frames, if it stays legible."""
    roomy = (0.8 * _MOST_PIXELS / total / Box.of(screenshot).area) ** 0.5  # a fifth is for captions
    legible = _LEGIBLE_BOARD / board.width
    scale = min(1, max(legible, min(roomy, _SCREENSHOT_SIDE / max(screenshot.shape))))
    return network.rescale(screenshot, scale), Box(*(scale * value for value in board))


def animation(frames: Iterator[Frame], total: int) -> Drawing:
    """The frames are of one size, and are made only as far as they fit. There is one more than there are steps.

    Under each is the count of steps made, which reads the same in every language.
    """
    counted = (annotate.captioned(frame, f"{made} / {total - 1}") for made, frame in enumerate(frames))
    first = next(counted)
    shown = [first, *islice(counted, int(_MOST_PIXELS / Box.of(first).area))]
    if len(shown) == total:
        return Drawing(shown)
    return Drawing(shown, msg("only the first {shown} of {total} steps fit", shown=len(shown), total=total - 1))
