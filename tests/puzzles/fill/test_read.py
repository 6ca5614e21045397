"""Reading grids to fill on whole screens."""

import cv2
import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.puzzles import registry
from autoplay.puzzles.fill.read import lattices, looks
from autoplay.puzzles.reading import Refusal
from autoplay.vision import annotate
from autoplay.vision.cell_grid import Grid
from calibration.scoring import verdict
from calibration.synth import cases

PAGE, CELL, START = (245, 245, 245), (200, 200, 200), (40, 140, 250)


def read(frame):
    return registry.read(frame, registry.named("fill"))


def drawn(rows, pitch=60, corner=(70, 90), size=(600, 700)):
    """Grey tiles on a pale page. 'S' and 'o' are coloured."""
    frame, rows = np.full((*size, 3), PAGE, np.uint8), rows.split("/")
    grid = Grid(Box(*corner, pitch * len(rows[0]), pitch * len(rows)), len(rows), len(rows[0]))
    for row, col in np.ndindex(grid.shape):
        if rows[row][col] != "#":
            grid.cell((row, col)).grown(-0.06 * pitch).cut(frame)[:] = CELL if rows[row][col] == "." else START
    return frame, grid


def test_generated_screens_are_mostly_read_and_never_misread():
    verdicts = [verdict(truth, read(frame).to_json()) for frame, truth in map(cases.fill, range(40))]
    assert verdicts.count("exact") >= 25 and "misread" not in verdicts


@pytest.mark.parametrize("case", [cases.sliding, cases.picture_board, cases.one_stroke, cases.klotski, cases.lookalike])
def test_other_screens_are_not_taken_for_a_grid_to_fill(case):
    assert all(isinstance(read(case(seed)[0]), Refusal) for seed in range(8))


@pytest.mark.parametrize("rows", ["S...", "S./..", "S/./././.", "S...#/.#.../...../....#"])
@pytest.mark.parametrize(("pitch", "size"), [(24, (600, 700)), (87.5, (600, 700)), (190, (2160, 3840))])
def test_a_board_is_read_at_any_size(rows, pitch, size):
    frame, grid = drawn(rows, pitch, size=size)
    truth = {"kind": "fill", "cells": rows.replace("S", ".").split("/"), "start": [0, 0], "board": list(grid.box)}
    assert verdict(truth | {"waypoints": [], "walls": []}, read(frame).to_json()) == "exact"


def test_a_board_that_the_frame_cuts_is_refused():
    frame, _ = drawn("S..../...#./...../.#.../.....")
    assert not isinstance(read(frame), Refusal)
    assert isinstance(read(frame[: 90 + 4 * 60 + 35]), Refusal)


def test_a_path_that_is_begun_is_refused():
    assert isinstance(read(drawn("Soo../..o#./..oo./.#.../.....")[0]), Refusal)


def test_a_grid_with_no_mark_is_no_puzzle_and_no_near_miss():
    found = read(drawn("...../...../...../.....")[0])
    assert isinstance(found, Refusal) and not found.is_near_miss


def test_faint_hairlines_give_the_pitch():
    frame = np.full((700, 900, 3), 240, np.uint8)
    for line in range(6):
        at = round(100 + 93.4 * line)
        frame[at, 100:568] = frame[100:568, at] = 228
    assert lattices.find(lattices.Edges(frame), 1)[0].sites.pitch == pytest.approx((46.7, 46.7), abs=0.4)


def test_a_tiny_dot_makes_a_look_of_its_own_and_a_pixels_slip_does_not():
    frame, grid = drawn("....../......", pitch=81.5)
    cv2.circle(frame, np.int32(grid.cell((1, 3)).centre), 2, (0, 0, 0), -1)
    found = looks.sort(looks.patches(frame, grid), list(np.ndindex(grid.shape)))
    assert len(found) == 2 and found[1].cells == [(1, 3)]


def test_a_hairline_keeps_its_strength_along_a_large_grid():
    frame = np.full((1001, 1001, 3), 255, np.uint8)
    frame[np.arange(1001), np.arange(1001)] = 0
    ink = (255 - Grid(Box(0, 0, 1001, 1001), 7, 7).picture(frame, 32).astype(int)).sum(axis=(1, 2))[2:-2]
    assert ink.min() > 0.7 * ink.max()


def test_a_numbered_menu_with_one_level_marked_is_refused():
    frame, grid = drawn("..S../...../...../.....")
    for number, cell in enumerate(np.ndindex(grid.shape), 1):
        annotate.text(frame, str(number), grid.cell(cell).centre, 12, (130, 130, 130))
    assert isinstance(read(frame), Refusal)
