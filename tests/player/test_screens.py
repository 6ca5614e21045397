"""From pictures to what is pressed, with the real OCR and icons."""

import cv2
import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.player.navigation import screens
from autoplay.player.navigation.choose import choose
from autoplay.player.navigation.facts import After, Situation
from autoplay.vision import annotate, layout, privacy
from autoplay.vision.icons import Sign

DARK, BLUE, GOLD, WHITE = (60, 40, 30), (200, 120, 40), (40, 200, 250), annotate.WHITE


def page():
    return np.full((520, 640, 3), DARK, np.uint8)


def cross(frame, x, y, colour):
    for way in (-7, 7):
        annotate.line(frame, np.array([(x - 7, y - way), (x + 7, y + way)]), 2, colour)


def star(frame, x, y, colour):
    angles = np.arange(10) * np.pi / 5
    outline = np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile([10, 4.5], 5)[:, None] + (x, y)
    cv2.fillPoly(frame, [(16 * outline).astype(np.int32)], colour, cv2.LINE_AA, 4)


def level_list(done, opened, stars_under=False):
    frame = page()
    annotate.text(frame, "Select a level", (320, 70), 30, WHITE)
    for index in range(8):
        box = Box(100 + 116 * (index % 4), 120 + 150 * (index // 4), 92, 92)
        x, y = box.centre
        annotate.slab(frame, box, 10, BLUE if index < opened else (85, 65, 55))
        annotate.text(frame, str(index + 1), (x, y - 6), 36, WHITE if index < opened else (135, 120, 110))
        for step in (-24, 0, 24) if index < opened else ():
            star(frame, x + step, y + (62 if stars_under else 28), GOLD if index < done else (150, 150, 150))
    return frame


def pressed(frame, before=None):
    screen = screens.describe(layout.read(frame), frame, before)
    after = After.NOTHING if before is None else After.WIN
    step = choose(screen, Situation(after=after, has_waited=True, has_levels=before is not None))
    return step.button.name if step.button else step.action.name


@pytest.mark.parametrize("stars_under", [False, True])
def test_earned_stars_are_told_from_their_empty_places(stars_under):
    assert pressed(level_list(done=5, opened=8, stars_under=stars_under)) == "level 6"


def test_a_dim_level_is_locked():
    assert pressed(level_list(done=5, opened=5)) == "ASK"


@pytest.mark.parametrize(("has_a_cross", "expected"), [(True, "the cross"), (False, "ASK")])
def test_a_list_behind_a_dialog_is_not_pressed(has_a_cross, expected):
    frame = level_list(done=0, opened=1) // 2
    annotate.slab(frame, Box(170, 190, 320, 190), 12, WHITE)
    annotate.text(frame, "Treasure chest", (330, 250), 28, DARK)
    annotate.slab(frame, Box(250, 300, 160, 48), 8, BLUE)
    annotate.text(frame, "Open", (330, 324), 22, WHITE)
    if has_a_cross:
        cross(frame, 330, 420, WHITE)
    assert pressed(frame, page()) == expected


def test_the_x_in_a_word_or_a_size_is_no_cross():
    frame = page()
    annotate.text(frame, "Extra boxes: 3 x 4", (320, 200), 34, WHITE)
    assert pressed(frame, page()) == "ASK"


def test_a_browsers_bars_are_not_the_games_but_its_own_header_is():
    frame = np.full((700, 900, 3), DARK, np.uint8)
    frame[:40], frame[40:86], frame[86], frame[87:142], frame[142:196] = 215, 255, 200, 255, BLUE
    for y, colour in ((20, DARK), (114, DARK), (170, WHITE)):
        cross(frame, 850, y, colour)
    crosses = [icon for icon in layout.read(privacy.page(frame)).icons if icon.sign is Sign.CROSS]
    assert [round(icon.box.centre[1], -1) for icon in crosses] == [170]
