import numpy as np

from autoplay.core.geometry import Box
from autoplay.vision import annotate, compare

NOISE = np.random.default_rng(0).integers(0, 256, (60, 80, 3), dtype=np.uint8)


def test_a_picture_is_found_at_its_centre():
    score, centre = compare.find(NOISE, NOISE[10:30, 40:70])
    assert score > 0.99 and centre == (55, 20)


def test_a_flat_or_oversized_picture_matches_nowhere():
    assert compare.find(NOISE, np.full((20, 30, 3), 90, np.uint8))[0] == compare.find(NOISE[:9], NOISE)[0] == -1


def test_a_twin_that_was_there_all_along_is_not_the_board_moved():
    board = np.random.default_rng(0).integers(0, 200, (100, 100, 3), np.uint8)
    before = np.zeros((200, 400, 3), np.uint8)
    before[50:150, 50:150] = before[50:150, 250:350] = board
    after = before.copy()
    before[60:76, 260:276] = after[60:76, 60:76] = 255  # each has a mark that blinks
    assert compare.displacement(before, Box(50, 50, 100, 100), after) is None
    after[:, 200:] = 0
    assert compare.displacement(before, Box(50, 50, 100, 100), np.roll(after, 30, axis=0)) == (0, 30)


def test_behind_a_backdrop_only_the_dialog_has_changed():
    before = np.full((600, 800, 3), 240, np.uint8)
    annotate.text(before, "Rules of the game", (400, 50), 20, (0, 0, 0))
    after = before // 2
    for corner in [(20, 120), (580, 120), (20, 480), (580, 480)]:  # bare panels
        annotate.slab(after, Box(*corner, 200, 100), 4, annotate.WHITE)
    annotate.text(after, "Well done", (400, 400), 30, annotate.WHITE)
    (box,) = compare.changed_boxes(before, after)
    room_for_labels = 2 * 16  # a counter's label may stand above or below it
    assert box.holds((400, 400)) and box.holds((400, 355)) and box.height - room_for_labels < 100


def test_a_changed_digit_brings_its_whole_label():
    before, after = np.full((2, 300, 800, 3), 240, np.uint8)
    annotate.text(before, "Level 5", (400, 150), 60, (0, 0, 0))
    annotate.text(after, "Level 6", (400, 150), 60, (0, 0, 0))
    (box,) = compare.changed_boxes(before, after)
    assert compare.detail(box.cut(after)) == compare.detail(after)
