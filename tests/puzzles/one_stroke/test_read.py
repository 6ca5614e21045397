from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from autoplay.demo.strokes import StrokeGame
from autoplay.puzzles.one_stroke.moves import FigureBoard
from autoplay.puzzles.one_stroke.read import probes, twins
from autoplay.puzzles.one_stroke.read.ink import Marks
from autoplay.puzzles.one_stroke.read.strokes import spaced
from autoplay.vision import annotate
from autoplay.vision.compare import NOTICEABLE
from calibration.scoring import verdict
from calibration.synth import cases, fonts
from tests.figures import HOUSE, RING, SQUARE, WALLS_AND_ROOF, judged, picture, read


@settings(max_examples=25)
@given(st.integers(7, 20), st.integers(2, 7), st.permutations([0, 1, 2]), st.booleans())
def test_a_crossing_is_no_node_in_any_plain_skin(radius, width, order, same):
    line = tuple(np.array([40, 120, 170])[order].tolist())
    frame = picture(
        SQUARE, lines := [*RING[1:], (0, 2), (1, 3)], radius, width, colours=(line, line if same else (20, 20, 20))
    )
    assert judged(frame, SQUARE, lines) == "exact"


def test_most_generated_figures_are_read_and_none_is_misread(monkeypatch):
    # The same screens on every machine, whatever fonts it has.
    monkeypatch.setattr(cases, "_held_out", lambda: [[fonts.Font(None)]])
    for module in ("nodes", "paint"):
        monkeypatch.setattr(f"calibration.synth.{module}.sprites", list)
    tally = Counter(verdict(truth, read(frame).to_json()) for frame, truth in map(cases.one_stroke, range(40)))
    assert tally["exact"] >= 28 and not tally["misread"], tally


def test_a_line_through_a_node_is_two_and_one_beside_it_is_one():
    through, beside = [*SQUARE, (250, 250)], [*SQUARE, (262, 238)]
    assert judged(picture(through, [*RING, (0, 2)]), through, [*RING, (0, 4), (4, 2)]) == "exact"
    assert judged(picture(beside, lines := [*RING, (0, 2), (4, 1)]), beside, lines) == "exact"


def test_64_nodes_and_161_lines():
    nodes = [(70 + 100 * (i % 8), 70 + 100 * (i // 8)) for i in range(64)]
    lines = [(i, i + step) for i in range(64) for step in (1, 8, 9) if i + step < 64 and (step == 8 or i % 8 < 7)]
    assert len(lines) == 161 and judged(picture(nodes, lines), nodes, lines) == "exact"


def test_red_is_twice_even_when_commoner():
    frame = picture(SQUARE, RING, frame=picture(SQUARE, [(0, 2)]), colours=((110, 80, 250), (150, 80, 20)))
    assert judged(frame, SQUARE, [*RING, (0, 2)], twice=RING) == "exact"


def test_a_large_red_arrow_does_not_make_its_line_red():
    frame = picture(nodes := [(100, 100), (200, 100), (200, 300), (100, 300)], RING, width=9)
    cv2.fillPoly(frame, [np.array([(132, 84), (168, 100), (132, 116)])], (60, 40, 240), cv2.LINE_AA)
    edges = read(frame).puzzle.edges
    assert [edge.times for edge in edges] == [1] * len(nodes) and sum(edge.one_way for edge in edges) == 1


def test_paler_lines_of_a_red_skin_do_not_make_the_others_twice():
    pale = picture(SQUARE, [(0, 2)], colours=((190, 190, 250), (150, 80, 20)))
    frame = picture(SQUARE, RING, frame=pale, colours=((100, 100, 250), (150, 80, 20)))
    assert judged(frame, SQUARE, [*RING, (0, 2)]) == "exact"


def test_no_line_is_imagined_between_nodes_that_all_but_touch():
    turns = np.arange(10) * np.pi / 5
    star = 260 + np.c_[np.sin(turns), -np.cos(turns)] * np.tile([200, 76], 5)[:, None]
    nodes, outline = list(map(tuple, star.tolist())), [(i, (i + 1) % 10) for i in range(10)]
    frame = picture(nodes, outline, radius=37, width=4, colours=((170, 180, 190), (170, 180, 190)))
    assert judged(frame, nodes, outline) == "exact"


def test_the_paint_of_two_overlapping_nodes_bears_out_a_weak_one():
    nodes = [(100, 100), (110, 110)]
    frame = picture([*nodes, (30, 160)], [(1, 2)], radius=10)
    ridge = (frame == 160).all(axis=2).astype(np.float32)
    proposed = np.array([(*nodes[0], 10, 9), (*nodes[1], 10, 1), (30, 160, 10, 1)], float)
    odds = twins.restored(Marks(frame, ridge, ridge, proposed, ridge), proposed)[:, 3]
    assert odds[1] > odds[2] == 1


def test_a_line_hidden_under_two_red_nodes_is_not_red():
    nodes = [(100, 100), (400, 100), (400, 400), (250, 300), (239, 310), (100, 400)]
    lines = [(i, (i + 1) % 6) for i in range(6)]
    dark = np.zeros((500, 500, 3), np.uint8)
    frame = picture(nodes, lines, radius=11, width=10, frame=dark, colours=((255, 255, 255), (90, 70, 210)))
    assert judged(frame, nodes, lines) == "exact"


def test_a_part_inside_another_belongs_to_the_figure():
    nodes = [*SQUARE, (190, 190), (310, 190), (310, 310), (190, 310)]
    lines = [*RING, *((a + 4, b + 4) for a, b in RING)]
    assert judged(picture(nodes, lines), nodes, lines) == "exact"


def test_two_strokes_side_by_side_are_drawn_twice():
    frame = picture(SQUARE, RING[1:], width=2)
    for y in (96, 104):
        annotate.line(frame, np.array([(100, y), (400, y)]), 2, (160, 160, 160))
    assert judged(picture(SQUARE, [], frame=frame), SQUARE, RING, twice=[(0, 1)]) == "exact"


def test_an_unsolvable_figure_is_reported_as_it_is():
    found = read(picture(SQUARE, [*RING, (0, 2), (1, 3)]))
    assert (len(found.puzzle.edges), found.solvable) == (6, False)


@pytest.mark.parametrize("side", [200, 260, 320])
def test_dashed_lines_on_squared_paper(side):
    frame = np.full((520, 520, 3), (224, 246, 254), np.uint8)
    frame[::39] = frame[:, ::39] = (176, 214, 228)
    nodes, lines = [((x - 100) * side // 300 + 90, (y - 100) * side // 300 + 90) for x, y in SQUARE], [*RING, (0, 2)]
    for a, b in lines:
        points = spaced(np.array([nodes[a], nodes[b]], float), 4)
        for start in range(0, len(points) - 1, 3):
            annotate.line(frame, points[start : start + 2], 2.5, (100, 145, 165))
    assert judged(picture(nodes, [], frame=frame), nodes, lines) == "exact"


def test_a_line_that_grazes_a_ringed_node_in_a_crowd():
    nodes, lines = [(150, 140), (296, 140), (296, 340), (150, 340), (223, 104)], [*RING, (0, 4), (1, 4)]
    frame = picture(nodes, lines, radius=28, width=4, colours=((205, 212, 218), (180, 200, 150)))
    for node in nodes[1::3]:
        cv2.circle(frame, node, 34, (50, 170, 245), 3, cv2.LINE_AA)
    assert judged(frame, nodes, lines) == "exact"


def test_a_small_ring_on_the_middle_of_each_line_is_no_node():
    frame = picture(HOUSE, WALLS_AND_ROOF, radius=18, width=3)
    for a, b in WALLS_AND_ROOF:
        middle = np.mean([HOUSE[a], HOUSE[b]], axis=0)
        annotate.dot(frame, middle, 9, (90, 90, 90))
        annotate.dot(frame, middle, 8, (255, 255, 255))
    assert judged(frame, HOUSE, WALLS_AND_ROOF) == "exact"


def test_nodes_hardly_wider_than_thick_lines():
    nodes, lines = [*HOUSE, (250, 450)], [(0, 1), (1, 2), (2, 5), (5, 3), (3, 0), (0, 4), (1, 4), (0, 5)]
    frame = picture(nodes, lines, radius=10, width=15, colours=((150, 90, 40), (120, 70, 30)))
    assert judged(frame, nodes, lines) == "exact"


def test_a_line_with_corners_is_followed():
    frame = picture(HOUSE, [])
    annotate.line(frame, np.array([HOUSE[4], (480, 70), (480, 450), HOUSE[2]]), 5, (160, 160, 160))
    picture(HOUSE, WALLS_AND_ROOF, frame=frame)
    assert judged(frame, HOUSE, [*WALLS_AND_ROOF, (4, 2)]) == "exact"


@pytest.mark.parametrize("size", [60, 140, 320])
@pytest.mark.parametrize("font", ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DroidSansFallbackFull.ttf"])
def test_a_large_character_is_no_figure(font, size):
    for character in "口田日" if "Fallback" in font else "74AZ":
        page = Image.new("RGB", (480, 480), "white")
        ImageDraw.Draw(page).text((240, 240), character, "navy", ImageFont.truetype(font, size), anchor="mm")
        assert read(np.array(page)).to_json()["kind"] == "none", character


def test_no_generated_page_of_text_and_icons_is_taken_for_a_figure():
    assert [seed for seed in range(25) if read(cases.lookalike(seed)[0]).to_json()["kind"] != "none"] == []


def test_a_marked_start():
    annotate.dot(frame := picture(SQUARE, RING), SQUARE[2], 12, (40, 190, 40))
    puzzle = read(frame).puzzle
    assert puzzle.nodes[puzzle.start].x == pytest.approx(400, abs=3) == puzzle.nodes[puzzle.start].y


def test_of_two_boards_one_is_taken():
    frame = picture(SQUARE, RING, frame=np.full((500, 1100, 3), 250, np.uint8))
    assert len(read(picture([(x + 600, y) for x, y in SQUARE], RING, frame=frame)).puzzle.nodes) == 4


@pytest.mark.parametrize("heights", [[200] * 6, [300, 220, 260, 150, 190, 80]], ids=["progress bar", "chart"])
def test_lookalikes_are_refused(heights):
    nodes = [(60 + 90 * index, y) for index, y in enumerate(heights)]
    assert read(picture(nodes, [(i, i + 1) for i in range(5)])).to_json()["kind"] == "none"


def test_a_zigzag_with_large_nodes_is_a_figure_and_no_chart():
    nodes, lines = [(80, 380), (160, 120), (240, 290), (320, 120), (400, 380)], [(i, i + 1) for i in range(4)]
    assert judged(picture(nodes, lines, radius=16), nodes, lines) == "exact"


def test_a_covered_figure_is_refused_and_the_place_shown():
    frame = picture(SQUARE, [*RING, (0, 2)])
    frame[330:, 330:] = 250
    found = read(frame)
    assert "cannot be followed" in found.reason and found.places


def test_a_figure_finished_but_for_an_overlooked_line_is_no_new_level():
    misread = replace(read(picture(SQUARE, RING[1:])), frame=(fresh := picture(SQUARE, RING)))
    drawn = picture(SQUARE, RING[1:], frame=fresh.copy(), colours=((40, 160, 40), (150, 80, 20)))
    assert not FigureBoard(misread, None).is_next_level(read(drawn))


def test_a_finished_figure_read_without_its_crossing_is_no_new_level():
    nodes, bow = [*SQUARE, (250, 250)], [(0, 3), (1, 2), (0, 4), (4, 2), (1, 4), (4, 3)]
    drawn = picture(SQUARE, [(0, 3), (1, 2), (0, 2), (1, 3)], colours=((40, 160, 40), (150, 80, 20)))
    assert not FigureBoard(read(picture(nodes, bow)), None).is_next_level(read(drawn))


def changed(found, before, after):
    lines = probes.Probes(found).lines
    return probes.strength(lines(before), lines(after)) > NOTICEABLE


@pytest.mark.parametrize("width", [6, 8, 10])
def test_a_line_that_thickens_is_seen_though_its_width_was_misjudged(width):
    found = replace(read(fresh := picture(SQUARE, RING, width=8)), width=width)
    assert changed(found, fresh, picture(SQUARE, RING[:2], width=13, frame=fresh.copy())).sum() == 2


def test_which_lines_are_drawn():
    game = StrokeGame()
    found = read(fresh := game.render())
    game.press(tuple(game.nodes[3]))
    for node in (2, 4):
        game.move(tuple(game.nodes[node]))
    edges = [found.puzzle.edges[index] for index in np.flatnonzero(changed(found, fresh, game.render()))]
    assert [(edge.source, edge.target) for edge in edges] == [(2, 3), (2, 4)]
