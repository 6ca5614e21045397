"""Reading boards whose tiles are pieces of a picture."""

from collections import Counter

import cv2
import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Refusal
from autoplay.puzzles.sliding import draw
from autoplay.puzzles.sliding.read import numbers
from autoplay.puzzles.sliding.read.pictures import reading as pictures
from autoplay.vision import annotate, grids
from autoplay.vision.grids import Side
from calibration.scoring import verdict
from calibration.synth import cases, paint, pieces
from tests.pieces import PAGE, mottled, page, shuffled, with_plain_pieces


def read(frame):
    return registry.read(frame, registry.named("sliding"))


def numbered(frame, truth, but=()):
    x, y, width, _ = truth["board"]
    cols = len(truth["tiles"][0])
    for cell, tile in enumerate(np.ravel(truth["tiles"])):
        if tile is not None and tile not in but:
            box = pieces.cell_box((x, y), (width / cols,) * 2, cell, cols)
            annotate.text(frame, str(tile), (box.x + 16, box.y + 14), 15, annotate.WHITE)
    return frame


def test_most_generated_boards_are_read_and_none_is_misread():
    tally = Counter(verdict(truth, read(frame).to_json()) for frame, truth in map(cases.picture_board, range(24)))
    assert tally["exact"] >= 21 and not tally["misread"], tally


@pytest.mark.parametrize(
    ("rows", "cols", "blank", "skin"),
    [
        (3, 3, 0, {"gap": 0}),
        (3, 4, 5, {"pitch": (70, 110), "border": 2}),
        (4, 4, 3, {"margin": 0}),
        (6, 6, 35, {"pitch": (64, 64), "corner": 5}),
    ],
)
def test_sizes_skins_and_homes_of_the_blank(rows, cols, blank, skin):
    frame, truth = page(shuffled(rows, cols, blank), cols, **skin)
    found = read(frame)
    assert verdict(truth, found.to_json()) == "exact" and found.solvable and found.to_json()["picture"]


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("lines", [-1, 1])
def test_a_line_of_page_is_dropped_and_a_line_of_pieces_is_added(side, lines):
    frame, truth = page(shuffled(4, 4), 4)
    wallpaper = paint.picture(paint.Dice(4), *frame.shape[1::-1])
    frame = np.where((frame == PAGE).all(axis=2, keepdims=True), wallpaper, frame)
    wrong = next(grids.find(frame)).grown(side, lines)
    assert verdict(truth, pictures.read(frame, [wrong]).to_json()) == "exact"


def test_the_finished_picture_tells_what_seams_cannot():
    """Three pieces differ only in their middles."""
    picture = with_plain_pieces(mottled(320, 320), 4, (0, 3, 12))
    for home, colour in ((0, annotate.GOOD), (3, annotate.DOUBT), (12, annotate.ROUTE)):
        annotate.dot(picture, pieces.cell_box((0, 0), (80, 80), home, 4).centre, 16, colour)
    frame, truth = page(shuffled(4, 4), 4, picture, margin=190)
    assert isinstance(read(frame), Refusal)
    frame[15:175, 15:175] = cv2.resize(picture, (160, 160), interpolation=cv2.INTER_AREA)
    assert verdict(truth, read(frame).to_json()) == "exact"


def test_a_near_tie_is_refused_with_its_cells_but_can_be_played():
    homes = shuffled(4, 4)
    frame, _ = page(homes, 4, with_plain_pieces(mottled(320, 320), 4, (0, 3, 12)))
    found = read(frame)
    assert "some fit as well in another order" in found.reason and len(found.best_guess.rivals) == 2
    plain = [found.best_guess.grid.cell(homes.index(home)) for home in (0, 3, 12)]
    assert sorted(found.places) == sorted(plain)


def test_numbers_settle_a_near_tie_though_some_are_hidden():
    frame, truth = page(shuffled(4, 4), 4, with_plain_pieces(mottled(320, 320), 4, (0, 3, 12)) // 2)
    assert isinstance(read(frame), Refusal)
    found = read(numbered(frame, truth, but=(2, 6, 7, 11)))
    assert verdict(truth, found.to_json()) == "exact" and found.puzzle.picture


def test_small_numbers_are_read_where_the_page_crowds_them_out():
    frame, truth = page(shuffled(4, 4), 4, mottled(320, 320) // 3, margin=260)
    dice = paint.Dice(3)
    for col, row in np.ndindex(24, 30):
        at = 35 * col + dice.uniform(10, 20), 28 * row + dice.uniform(10, 18)
        if not Box(*truth["board"]).grown(90).holds(at):
            annotate.text(frame, str(dice.randrange(30)), at, 15, (0, 0, 0))
    numbered(frame, truth)
    assert all(isinstance(found, Refusal) for found in numbers.read(frame))
    found = read(frame)
    assert verdict(truth, found.to_json()) == "exact" and not found.puzzle.picture


@pytest.mark.parametrize("hidden", [10, 40, 70])
def test_a_board_that_runs_past_the_edge_is_refused(hidden):
    """Its last row is in place, so the rest would pass for a whole board."""
    frame, _ = page([*shuffled(4, 5), *range(20, 25)], 5)
    found = read(frame := frame[: -130 - hidden])
    assert "runs past the edge" in found.reason and "scroll it into view" in found.advice(frame)


@pytest.mark.parametrize("share", [0.25, 0.5, 0.75])
def test_a_piece_in_mid_slide_is_refused(share):
    homes = shuffled(4, 4)
    frame, truth = page(homes, 4)
    row, col = divmod(homes.index(None), 4)
    first = pieces.cell_box(truth["board"][:2], (80, 80), 4 * row + max(0, col - 1), 4)
    both = first._replace(width=160).cut(frame)
    both[:] = np.roll(both, round(80 * share) * (1 if col else -1), axis=1)
    assert "mid-slide" in read(frame).reason


def test_a_piece_in_mid_slide_is_seen_on_a_tray_with_a_grain():
    homes = shuffled(4, 4)
    frame, truth = page(homes, 4)
    row, col = divmod(homes.index(None), 4)
    blank = pieces.cell_box(truth["board"][:2], (80, 80), 4 * row + col, 4).cut(frame)
    blank[:] = np.random.default_rng(0).integers(40, 80, (80, 1, 1))
    both = pieces.cell_box(truth["board"][:2], (80, 80), 4 * row + max(0, col - 1), 4)._replace(width=160).cut(frame)
    both[:] = np.roll(both, 30 if col else -30, axis=1)
    assert "mid-slide" in read(frame).reason


def under_a_row_in_order(seed=0):
    return [*range(4), *(None if home is None else home + 4 for home in shuffled(3, 4, seed=seed))]


@pytest.mark.parametrize("gap", [0, 2])
@pytest.mark.parametrize(
    "homes",
    [under_a_row_in_order(), [*range(10), 11, 14, 12, 13, 10, None]],
    ids=["one row", "all but a corner"],
)
def test_lines_that_are_in_order_belong_to_the_board(homes, gap):
    frame, truth = page(homes, 4, gap=gap)
    assert verdict(truth, read(frame).to_json()) == "exact"


def test_a_part_is_not_read_where_the_whole_cannot_be():
    """The first row is of one design, as no picture's pieces are."""
    frame, truth = page(under_a_row_in_order(), 4)
    for cell in range(4):
        tile = pieces.cell_box(truth["board"][:2], (80, 80), cell, 4).grown(-1)
        tile.cut(frame)[:] = paint.picture(paint.Dice(5), 78, 78)
    assert isinstance(read(frame), Refusal)


def test_an_edge_along_a_line_of_seams_leaves_the_order_open():
    """The picture's top goes on from its bottom no worse than its halves do from each other."""
    picture = mottled(320, 320).copy()
    picture[160:] = 255 - picture[160:]
    picture[:12] = cv2.addWeighted(picture[:12], 0.5, picture[:-13:-1], 0.5, 0)
    frame, truth = page(shuffled(4, 4), 4, picture)
    assert verdict(truth, read(frame).to_json()) != "misread"


@pytest.mark.parametrize("place", [(150, 170), (230, 250), (280, 190)])
def test_a_covered_board_is_never_misread(place):
    frame, truth = page(shuffled(4, 4), 4)
    paint.panel(frame, Box(*place, 150, 70), (200, 240, 250))
    assert verdict(truth, read(frame).to_json()) != "misread"


def gallery():
    dice = paint.Dice(2)
    return np.vstack([np.hstack([paint.picture(dice, 80, 80) for _ in range(4)]) for _ in range(4)])


@pytest.mark.parametrize(
    "frame",
    [
        page([*range(15), None], 4)[0],
        page(paint.Dice(0).sample(range(16), 16), 4)[0],
        page(shuffled(4, 4), 4, gallery())[0],
    ],
    ids=["solved", "no blank", "unrelated pictures"],
)
def test_other_grids_of_pictures_are_refused(frame):
    assert isinstance(read(frame), Refusal)


def test_a_board_with_no_solution_is_read_as_it_is():
    homes = [{1: 6, 6: 1}.get(home, home) for home in shuffled(4, 4)]
    frame, truth = page(homes, 4)
    found = read(frame)
    assert verdict(truth, found.to_json()) == "exact" and not found.solvable


def test_the_overlay_shows_the_picture_put_together():
    frame, truth = page(shuffled(3, 3), 3)
    beside = draw.overlay(frame, read(frame).puzzle)[:, frame.shape[1] :]
    solved = Box(*truth["board"]).grown(-3).cut(page([*range(8), None], 3)[0])
    assert cv2.matchTemplate(beside, solved, cv2.TM_CCOEFF_NORMED).max() > 0.9
