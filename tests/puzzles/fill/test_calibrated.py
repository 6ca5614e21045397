"""A skin is taught from one level, and other levels are then read or refused."""

import cv2
import numpy as np
import pytest

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.parse import one_grid
from autoplay.puzzles.fill.read import calibrated
from autoplay.puzzles.kind import Answers
from autoplay.puzzles.reading import Refusal
from autoplay.vision import annotate
from autoplay.vision.cell_grid import Grid

TAUGHT = "S..#/..../#..E"
ZIP = "1 . .|.\n. . 2 .\n  -\n. . . 3"


def drawn(text, pitch=48, corner=(60, 60), odd=None):
    puzzle = one_grid(text)
    rows, cols = rules.shape(puzzle)
    grid = Grid(Box(*corner, cols * pitch, rows * pitch), rows, cols)
    frame = np.full((300, 340, 3), (60, 40, 30), np.uint8)
    colours = {} if puzzle.waypoints else {puzzle.start: (40, 200, 240), puzzle.end: (200, 80, 200)}
    for cell in [*rules.open_cells(puzzle), *([odd] if odd else [])]:
        colour = (40, 40, 220) if cell == odd else colours.get(cell, (150, 170, 120))
        annotate.slab(frame, grid.cell(cell).grown(-pitch / 12), pitch / 8, colour)
    for number, cell in enumerate(puzzle.waypoints, 1):
        annotate.text(frame, str(number), grid.cell(cell).centre, pitch / 2, (0, 0, 0))
    for one, other in puzzle.walls:
        cv2.rectangle(frame, grid.cell(one).grown(3).overlap(grid.cell(other).grown(3)).rounded(), annotate.WHITE, -1)
    return frame, grid.box


def taught(shown, typed=None):
    frame, box = drawn(shown)
    return calibrated.learn(frame, box.grown(-4), Answers({"cells": typed or shown}))


def read(frame, calibration):
    *_, found = Refusal("nothing"), *calibrated.read_calibrated(frame, calibration)
    return found


@pytest.fixture(scope="module")
def look(tmp_path_factory):
    path = tmp_path_factory.mktemp("profiles") / "game.toml"
    profile = profiles.Profile(kind="fill")
    profile.look = taught(TAUGHT)
    profiles.save(profile, path)
    return profiles.load(path).look


@pytest.mark.parametrize(("text", "pitch"), [("...E/.#../S...", 48), ("##...S/....../.#..../E....#", 37)])
def test_other_levels_are_read_with_a_stored_profile(look, text, pitch):
    frame, box = drawn(text, pitch, (51, 73))
    found = read(frame, look)
    assert rules.is_same_level(found.puzzle, one_grid(text))
    assert found.box == pytest.approx(box, abs=3)


@pytest.mark.parametrize("odd", [(1, 1), (1, 4)], ids=["inside", "sticking out"])
def test_a_cell_that_was_not_taught_is_refused(look, odd):
    assert "look like none in the profile" in read(drawn(TAUGHT, odd=odd)[0], look).reason


def test_a_wall_that_was_not_taught_is_refused(look):
    assert "between some cells" in read(drawn(f"{TAUGHT}; wall: r2c2-r2c3")[0], look).reason


def test_a_grid_with_no_start_is_refused(look):
    assert "one start" in read(drawn("...#/..../#..E")[0], look).reason


def test_an_example_with_nothing_to_see_finds_nothing():
    frame = np.full((200, 200, 3), 90, np.uint8)
    look = calibrated.learn(frame, Box(20, 20, 160, 120), Answers({"cells": TAUGHT}))
    assert not list(calibrated.read_calibrated(frame, look))


def test_numbers_and_walls():
    other = ". 2 . .\n    -\n1|. . 5\n. 3 4 ."
    assert rules.is_same_level(read(drawn(other)[0], taught(ZIP)).puzzle, one_grid(other))


def test_numbers_typed_in_another_order_are_noticed():
    with pytest.raises(BadInput, match="seems to show"):
        taught("1.../..2./...3", typed="1.../..3./...2")
