"""Telling a level that cannot be read from a dialog, a menu or the end of the game."""

from autoplay.geometry import Frame
from autoplay.player.screen.arrival import Played
from autoplay.player.text import counters, phrases
from autoplay.player.text.reader import Text
from autoplay.puzzles.reading import Refusal
from autoplay.vision import compare
from autoplay.vision.quick_check import QuickCheck

_UNCHANGED = 0.02  # share of the board
_REMAINS = 0.25  # of the old board's detail, that shows around a dialog or through it
_BUSY = 0.5  # of the old board's detail; a cover has less


def _shows_the_last(frame: Frame, last: Played) -> bool:
    shown = last.board.shows(frame, [])
    is_as_left = compare.changed_share(last.frame, frame, last.board.box) < _UNCHANGED
    return is_as_left or (shown is not None and (last.board.is_goal(shown) or not last.is_over))


def is_a_level(refusal: Refusal, frame: Frame, last: Played) -> bool:
    """While another may still come. After a win, games show much that is a little like a level, so it takes more."""
    if _shows_the_last(frame, last):
        return False
    is_alike = QuickCheck(last.first_frame, last.board.box).has_same_look(frame)
    if last.is_over:
        return is_alike and refusal.is_near_miss
    is_a_cover = compare.kept_share(last.frame, frame, last.board.box) > _REMAINS
    return is_alike or (refusal.is_near_miss and not is_a_cover)


def is_no_ending(refusal: Refusal, frame: Frame, last: Played, text: Text) -> bool:
    """For the screen that stays when no more levels come. It is the end only if it plainly is no level."""
    if _shows_the_last(frame, last):
        return False
    if any(phrases.found_in(line.text, "the_end") for line in text.new):
        return False
    if counters.next_level(text.earlier, text.lines) and not text.announcement:
        return True
    box = last.board.box
    is_busy = compare.detail(box.cut(frame)) > _BUSY * compare.detail(box.cut(last.first_frame))
    return (refusal.is_near_miss or is_busy) and not text.announcement
