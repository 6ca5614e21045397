"""Telling a window from a picture of the monitor."""

import cv2
import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.vision import outline

pytestmark = pytest.mark.quick
WINDOW, BOARD = Box(400, 150, 420, 520), Box(490, 320, 240, 240)


def desktop(colour=(134, 60, 2)):
    picture = np.full((800, 1280, 3), colour, np.uint8)
    picture[:32] = 0
    return picture


def put_window(picture, box, colour=(250, 250, 250), title_bar=True, shadow=True):
    if shadow:
        shade = np.zeros(picture.shape[:2], np.uint8)
        box.cut(shade)[:] = 110
        picture[:] = cv2.multiply(picture, cv2.merge([255 - cv2.blur(shade, (25, 25))] * 3), scale=1 / 255)
    box.cut(picture)[:] = colour
    if title_bar:
        box._replace(height=37).cut(picture)[:] = 225


def scene(behind=True, **style):
    picture = desktop()
    if behind:
        put_window(picture, Box(100, 80, 1100, 680), colour=(240, 240, 240))
    put_window(picture, WINDOW, **style)
    return picture


def with_board(picture, board=BOARD):
    board.cut(picture)[:] = 90, 140, 200
    return picture


@pytest.mark.parametrize("behind", [False, True])
@pytest.mark.parametrize("style", [{}, {"shadow": False}, {"title_bar": False}, {"colour": (30, 30, 30)}])
def test_the_window_is_found_and_not_the_one_behind_it(behind, style):
    assert outline.around(with_board(scene(behind, **style)), BOARD) == WINDOW


@pytest.mark.parametrize("panel", [BOARD.grown(14), Box(440, 260, 340, 370)], ids=["tray", "card"])
def test_a_tray_or_a_card_is_not_taken_for_the_window(panel):
    picture = scene()
    panel.cut(picture)[:] = 200
    assert outline.around(with_board(picture), BOARD) == WINDOW


def test_a_window_that_hugs_its_board_is_not_taken_for_a_tray():
    board = Box(404, 191, 412, 475)
    assert outline.around(with_board(scene(), board), board) == WINDOW


def test_a_maximised_game_is_cut_from_the_top_bar():
    picture = desktop(colour=(250, 250, 250))
    assert outline.around(with_board(picture), BOARD) == Box(0, 32, 1280, 768)


COVERS = Box(760, 100, 300, 200), Box(760, 400, 300, 90), Box(500, 600, 150, 150), Box(200, 90, 260, 650)


@pytest.mark.parametrize("cover", COVERS)
def test_a_window_that_lies_across_the_edge_is_left_out(cover):
    picture = with_board(scene())
    put_window(picture, cover, colour=(0, 0, 255))
    found = outline.around(picture, BOARD)
    assert found.overlap(BOARD) == BOARD and found.overlap(WINDOW) == found and not found.overlap(cover).area


@pytest.mark.parametrize("cover", [*COVERS, Box(0, 32, 1280, 768)])
def test_one_that_comes_later_is_noticed(cover):
    picture = with_board(scene())
    known = outline.Outline(picture, WINDOW)
    put_window(picture, cover, colour=(0, 0, 255))
    hidden = cover.overlap(WINDOW)
    assert known.cover(picture).overlap(hidden) == hidden


def test_the_games_own_changes_are_no_cover():
    picture = with_board(scene())
    known = outline.Outline(picture, WINDOW)
    WINDOW._replace(y=187, height=483).cut(picture)[:] //= 2
    BOARD.cut(picture)[:] = 255
    assert known.cover(picture) is None
