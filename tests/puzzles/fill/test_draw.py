"""Paths in words and in pictures."""

import numpy as np

from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill import draw, text
from autoplay.puzzles.fill.parse import one_grid
from autoplay.puzzles.fill.solve import solve
from autoplay.vision import annotate
from benchmarks.fill_boards import board

HOOK = one_grid("S.../###./#E..").model_copy(update={"board": (40, 20, 240, 180)})
ROUTE = solve(HOOK, Effort(optimal=True))


def test_the_instructions_are_runs():
    assert text.instructions(HOOK, ROUTE).splitlines()[:4] == [
        "Start at row 1, column 1, and go:",
        "    1. right 3, to row 1, column 4",
        "    2. down 2, to row 3, column 4",
        "    3. left 2, to row 3, column 2",
    ]


def test_a_path_past_the_last_number_is_pointed_out():
    puzzle = one_grid("1.2..")
    assert "past the last number" in text.instructions(puzzle, solve(puzzle, Effort(optimal=True)))


def test_the_path_is_shown_whole_and_then_grows_on_a_copy_of_the_screenshot():
    screenshot = np.full((240, 320, 3), 90, np.uint8)
    frames = draw.picture(HOOK, ROUTE, screenshot).frames
    on_the_second_run = [tuple(frame[110, 250]) for frame in frames]
    assert on_the_second_run == [annotate.ROUTE, (90, 90, 90), annotate.MARK, annotate.ROUTE]
    assert (screenshot == 90).all()


def test_the_overlay_marks_cells_and_no_holes():
    marked = draw.overlay(np.zeros((240, 320, 3), np.uint8), HOOK)
    assert marked[80:140, 220:280].any()
    assert not marked[85:135, 45:215].any()


def test_a_long_path_is_animated_whole_in_few_frames():
    puzzle = board(16, 1)
    drawing = draw.picture(puzzle, solve(puzzle, Effort(optimal=True)), None)
    assert drawing.left_out is None
    assert 30 < len(drawing.frames) <= 61


def test_each_step_of_the_sketch_is_a_run():
    assert [(step.caption, step.way[-1].tolist()) for step in draw.sketch(HOOK, ROUTE).steps] == [
        ("Start at row 1, column 1, and go right 3", [350, 50]),
        ("Go down 2", [350, 250]),
        ("Go left 2", [150, 250]),
    ]
