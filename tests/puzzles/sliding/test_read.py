from collections import Counter

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import autoplay
from autoplay.core.geometry import Box
from autoplay.demo.tiles import TileGame
from autoplay.puzzles import registry
from autoplay.vision import annotate
from benchmarks.traps import Trouble
from calibration.scoring import verdict
from calibration.synth import cases
from tests import samples
from tests.faulty import trapped


def read(frame):
    return registry.read(frame, registry.named("sliding"))


def drawn(rows, pitch=60, frame=None, corner=(40, 40)):
    """Bare numbers, with no tile edges."""
    frame = np.full((len(rows) * pitch + 80, len(rows[0]) * pitch + 80, 3), 235, np.uint8) if frame is None else frame
    for y, row in enumerate(rows):
        for x, label in enumerate(row):
            if label is not None:
                annotate.text(
                    frame,
                    str(label),
                    (corner[0] + (x + 0.5) * pitch, corner[1] + (y + 0.5) * pitch),
                    pitch / 2,
                    (30, 30, 30),
                )
    return frame


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_a_generated_board_is_never_misread(seed):
    frame, truth = cases.sliding(seed)
    assert verdict(truth, read(frame).to_json()) != "misread"


def test_most_generated_boards_are_read():
    tally = Counter(verdict(truth, read(frame).to_json()) for frame, truth in map(cases.sliding, range(40)))
    assert tally["exact"] >= 32, tally


@pytest.mark.parametrize(
    ("rows", "cols", "pitch", "first"),
    [(2, 2, 90, 1), (12, 12, 25, 1), (2, 7, 50, 0), (5, 3, 40, 2), (4, 4, 480, 1), (20, 20, 44, 1)],
)
def test_sizes_and_numberings(rows, cols, pitch, first):
    tiles = (
        np.random.default_rng(1)
        .permutation([*range(first, first + rows * cols - 1), None])
        .reshape(rows, cols)
        .tolist()
    )
    frame = drawn(tiles, pitch, np.full((2160, 3840, 3), 235, np.uint8), (1500, 100))
    found = read(frame)
    if tiles == [[1, 2], [3, None]]:  # bare numbers in order may be a menu
        assert "no tray" in found.reason
        found = found.best_guess
    assert found.to_json()["tiles"] == tiles


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[2, 4, 2], [8, None, 2], [16, 32, 64]], "2 appears 3 times"),
        ([[7, 8, 9], [4, 5, 6], [1, 2, 3]], "no cell is empty"),
        ([[1, 2, 3], [4, 5, 6], [7, 8, 9], [None, 0, None]], "grid of numbers"),
        (
            [
                [None, None, 1, 2, 3, 4, 5],
                *([*range(start, start + 7)] for start in (6, 13, 20)),
                [27, 28, 29, 30, 31, None, None],
            ],
            "cells are empty",
        ),
    ],
)
def test_lookalikes_are_refused(rows, reason):
    assert reason in read(drawn(rows)).reason


def test_a_corner_of_minesweeper_is_no_small_board():
    rows = [[1, 2, None, None, 1], [3, None, None, None, 1], [None] * 5, [1, 1, None, 2, 1]]
    assert read(drawn(rows, 30)).to_json()["kind"] == "none"


@pytest.mark.parametrize("step", [1, 2, 3])
def test_three_numbers_in_a_larger_grid_are_no_board(step):
    frame = np.full((380, 380, 3), 235, np.uint8)
    for line in range(40, 341, 60):
        frame[40:341, line] = frame[line, 40:341] = 150
    cells = [[None] * 5 for _ in range(5)]
    cells[1][1], cells[1][1 + step], cells[1 + step][1] = 2, 1, 3
    assert read(drawn(cells, frame=frame)).to_json()["kind"] == "none"


def test_a_small_board_leaves_no_number_over():
    frame = drawn([[2, 1], [3, None]], 90, np.full((400, 400, 3), 235, np.uint8))
    assert read(frame).puzzle.tiles == ((2, 1), (3, None))
    assert read(drawn([[4]], 90, frame, (265, 265))).to_json()["kind"] == "none"


def in_order(colour, caption, gap=6):
    """Tiles 1 to 15. Both are functions of a tile's number."""
    frame = np.full((440, 440, 3), 235, np.uint8)
    for index in range(15):
        tile = Box(40 + 90 * (index % 4), 40 + 90 * (index // 4), 90, 90).grown(-gap / 2)
        tile.cut(frame)[:] = colour(index + 1)
        annotate.text(frame, str(index + 1), tile.centre, 28, annotate.WHITE)
        if words := caption(index + 1):
            annotate.text(frame, words, (tile.centre[0], tile.y + 70), 16, annotate.WHITE)
    return frame


@pytest.mark.parametrize(
    ("colour", "caption", "is_a_menu"),
    [
        (lambda level: (40, 150, 40) if level < 4 else (110, 110, 110), lambda level: "", True),
        (lambda level: (150, 60, 40), lambda level: "won" * (level < 7), True),
        (lambda level: (150, 60, 40), lambda level: "Level", True),
        (lambda tile: (150, 60, 40), lambda tile: "", False),
        (lambda tile: (150, 60, 60 * ((tile - 1) // 4)), lambda tile: "", False),
        (lambda tile: (150, 60, 150 * (tile % 2)), lambda tile: "", False),
    ],
    ids=["locked levels", "won levels", "captions", "plain", "coloured by rows", "chequered"],
)
def test_a_menu_of_levels_is_told_from_a_solved_board(colour, caption, is_a_menu):
    found = read(in_order(colour, caption))
    assert "like a menu of levels" in found.reason if is_a_menu else found.finished


@pytest.mark.parametrize(
    ("top", "is_read"), [(None, False), (32, True), (2, False)], ids=["bare page", "tray", "panel with a heading"]
)
def test_numbers_in_order_that_stand_apart_are_a_board_only_in_a_tray(top, is_read):
    frame = in_order(lambda level: (150, 60, 40), lambda level: "", gap=18)
    if top:
        cv2.rectangle(frame, (32, top), (408, 408), (60, 60, 60), 2)
    found = read(frame)
    assert found.finished if is_read else "a menu of levels" in found.reason


def test_words_that_line_up_are_no_grid_of_numbers():
    found = read(drawn([[1, "k", "R"], ["w", 7, "M"], [2, "x", 4]]))
    assert found.reason.startswith("nothing like a puzzle") and not found.is_near_miss


def test_a_numbered_list_is_no_grid_of_numbers():
    frame = np.full((200, 400, 3), 245, np.uint8)
    steps = [
        "Pour in some cold water",
        "Boil it over a low flame",
        "Soak the beans all night",
        "Look in on them at noon",
    ]
    for number, step in enumerate(steps, 1):
        cv2.putText(frame, f"{number}. {step}", (40, 40 + 20 * number), 0, 0.42, (0, 0, 0), 1, cv2.LINE_AA)
    assert not read(frame).is_near_miss


def test_an_unsolvable_board_is_reported_as_it_is():
    found = read(drawn([[2, 1, 3], [4, 5, 6], [7, 8, None]]))
    assert (found.puzzle.tiles[0], found.solvable) == ((2, 1, 3), False)


def test_a_covered_cell_is_named_and_marked():
    frame = drawn([[5, 1, 3], [4, 2, 6], [7, None, 8]])
    cv2.circle(frame, (130, 130), 26, (0, 0, 200), -1)
    found = read(frame)
    assert "row 2, column 2" in found.reason or "row 3, column 2" in found.reason
    assert all(place.holds((130, 130)) or place.holds((130, 190)) for place in found.places)


@pytest.mark.parametrize("share", [0.25, 0.5, 0.75])
def test_a_board_in_mid_slide_is_refused(share):
    game = TileGame(seed=1, first=1)
    game.slide((game.gap[0], game.gap[1] + (1 if game.gap[1] < 3 else -1)))
    game.tick(share * game.glide)
    with pytest.raises(autoplay.NoPuzzle):
        autoplay.read(game.render())


def test_the_board_is_preferred_to_its_solved_example():
    frame = drawn([[1, 2, 3], [4, 5, 6], [7, 8, None]], 70, np.full((400, 800, 3), 235, np.uint8))
    assert read(drawn([[5, 1, 3], [4, 2, 6], [7, None, 8]], 60, frame, (450, 100))).puzzle.tiles[0] == (5, 1, 3)


def test_the_second_look_follows_a_move_and_sees_a_cover():
    game = TileGame(seed=2, first=1)
    found = read(game.render())
    game.slide(((game.gap[0] + 2) % 4, game.gap[1]))
    game.tick(1)
    assert found.look_again(frame := game.render()) == tuple(game.tiles.get((i % 4, i // 4)) for i in range(16))
    Box(150, 250, 220, 120).cut(frame)[:] = 255
    assert found.look_again(frame) is None


def test_the_box_is_on_the_tiles():
    assert np.allclose(read(samples.frame(samples.FIFTEEN)).box, samples.answer(samples.FIFTEEN)["board"], atol=6)


def test_a_solved_board_is_not_the_example_for_a_part_of_itself():
    game = TileGame()
    game.tiles = {(cell % 3, cell // 3): cell + 1 for cell in range(8)}
    game.win()
    assert autoplay.read(game.render()).tiles == ((1, 2, 3), (4, 5, 6), (7, 8, None))


def test_a_caption_is_not_taken_for_another_row():
    page = trapped("tiles", trouble=Trouble.SHIFT, shift=-50)
    page._put_shift()  # the caption now lies where a fourth row's numbers would
    tiles = ((2, 3, 6), (7, None, 1), (5, 8, 4))
    page.game.tiles = {(x, y): tile for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile}
    assert read(page.render()).puzzle.tiles == tiles
