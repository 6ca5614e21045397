"""Telling a level that cannot be read from a dialog, a menu or the end of the game."""

from autoplay.core.geometry import Box, Frame
from autoplay.player.screen.arrival import Played
from autoplay.player.text.reader import Text
from autoplay.puzzles.reading import Refusal
from autoplay.vision import compare
from autoplay.vision.text import counters, phrases

_UNCHANGED = 0.02  # share of the board
_REMAINS = 0.25  # of the old board's detail, that shows around a dialog or through it
_ALL_OVER = 0.4  # of the board; a toast spans less
_BUSY = 0.5  # of the old board's detail; a cover has less
_ON_DIALOGS = ("all_levels", "farewell", "next_level", "go_on", "again", "accept", "understood")  # tables of phrases


def _shows_the_last(frame: Frame, last: Played) -> bool:
    shown = last.board.shows(frame, [])
    is_as_left = compare.changed_share(last.frame, frame, last.board.box) < _UNCHANGED
    return is_as_left or (shown is not None and (last.board.is_goal(shown) or not last.is_over))


def _is_busy(frame: Frame, last: Played) -> bool:
    box = last.board.box
    return compare.detail(box.cut(frame)) > _BUSY * compare.detail(box.cut(last.frame))


def is_redrawn(before: Frame, frame: Frame, board: Box) -> bool:
    return before.shape != frame.shape or compare.changed_span(before, frame, board) > _ALL_OVER


def is_a_level(refusal: Refusal, frame: Frame, last: Played) -> bool:
    """While another may still come. After a win, games show much that is a little like a level, so it takes more."""
    if _shows_the_last(frame, last):
        return False
    if not frame.shape == last.frame.shape == last.first_frame.shape:
        return refusal.is_near_miss and not last.is_over
    box = last.board.box
    is_plain = _is_busy(frame, last) and not compare.has_panel(last.first_frame, frame, box)
    is_alike = is_plain and is_redrawn(last.frame, frame, box)
    if last.is_over:
        return is_alike and refusal.is_near_miss
    is_a_cover = compare.kept_share(last.frame, frame, box) > _REMAINS
    return is_alike or (refusal.is_near_miss and not is_a_cover)


def is_no_ending(refusal: Refusal, frame: Frame, last: Played, text: Text) -> bool:
    """For the screen that stays when no more levels come. It is the end only if it plainly is no level."""
    if _shows_the_last(frame, last):
        return False
    is_a_dialog = any(phrases.found_in(line.text, *_ON_DIALOGS) for line in text.new)
    if is_a_dialog or compare.has_a_backdrop(last.frame, frame):
        return False
    has_signs = refusal.is_near_miss or _is_busy(frame, last) or counters.next_level(text.earlier, text.lines)
    return bool(has_signs) and not text.announcement
