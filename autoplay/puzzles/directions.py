"""Where a move begins on screen and which way it goes, in words for a person."""

import math

from autoplay.core.geometry import Box, Point
from autoplay.core.messages import Message, msg


def direction(start: Point, end: Point) -> Message:
    """The nearest of eight."""
    clockwise = (
        msg("right"),
        msg("down and right"),
        msg("down"),
        msg("down and left"),
        msg("left"),
        msg("up and left"),
        msg("up"),
        msg("up and right"),
    )
    turn = math.atan2(end[1] - start[1], end[0] - start[0]) / math.tau
    return clockwise[round(turn * len(clockwise)) % len(clockwise)]


def part_of(box: Box, point: Point) -> Message:
    """Which ninth of the box it lies in."""
    parts = (
        (msg("at the top left"), msg("at the top"), msg("at the top right")),
        (msg("on the left"), msg("in the middle"), msg("on the right")),
        (msg("at the bottom left"), msg("at the bottom"), msg("at the bottom right")),
    )
    shares = (point[1] - box.y) / max(1, box.height), (point[0] - box.x) / max(1, box.width)
    row, col = (min(2, max(0, int(3 * share))) for share in shares)
    return parts[row][col]
