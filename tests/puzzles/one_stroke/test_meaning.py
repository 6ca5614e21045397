"""What a figure's colours and marks mean: ink, twice lines, lines along others, and special nodes."""

import cv2
import numpy as np
import pytest

from autoplay.core.errors import SearchLimit
from autoplay.puzzles import registry
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.reading import Refusal
from autoplay.vision import annotate, words
from tests.figures import HOUSE, RING, SQUARE, WALLS_AND_ROOF, judged, picture, read

GREY, NAVY = (160, 160, 160), (150, 80, 20)
RED, PINK, ORANGE, GREEN, BLUE = (50, 50, 235), (150, 90, 250), (20, 150, 250), (60, 170, 40), (220, 130, 30)
STROKE = [(1, 4), (4, 0), (0, 3)]  # from an odd node, with a way on


def coloured(lines, colour, marked=(), mark=None, width=5):
    frame = picture(HOUSE, WALLS_AND_ROOF)
    picture(HOUSE, lines, width=width, frame=frame, colours=(colour, NAVY))
    for node in marked:
        annotate.dot(frame, HOUSE[node], 12, mark or colour)
    return frame


def with_counter(frame, text):
    return cv2.putText(frame, text, (200, 515), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (40, 40, 40), 2, cv2.LINE_AA)


@pytest.mark.parametrize(("ink", "marked"), [(RED, [3]), (PINK, [1, 4, 0, 3]), (ORANGE, []), (GREEN, [3])], ids=str)
def test_a_half_drawn_figure_is_read_as_such(ink, marked):
    frame = coloured(STROKE, ink, marked)
    found = read(frame).to_json()
    assert judged(frame, HOUSE, WALLS_AND_ROOF) == "exact"
    assert len(found["drawn"]) == 3 and "start" not in found


def test_red_ink_that_could_be_twice_lines_is_refused_unless_a_counter_tells():
    def frame():
        return coloured(STROKE, RED, [3], GREEN)

    assert "may be drawn already" in read(frame()).reason
    assert judged(with_counter(frame(), "3 / 7"), HOUSE, WALLS_AND_ROOF) == "exact"
    twice = [(1, 4), (0, 4), (3, 0)]
    assert judged(with_counter(frame(), "0 / 10"), HOUSE, WALLS_AND_ROOF, twice) == "exact"


def test_the_number_of_the_level_is_no_counter_of_lines():
    assert "may be drawn already" in read(with_counter(coloured(STROKE, RED, [3], GREEN), "Level 3/7")).reason


def test_a_figure_is_read_where_words_cannot_be(monkeypatch):
    def broken(picture):
        raise OSError("no such library")

    monkeypatch.setattr(words, "read", broken)
    assert judged(coloured(STROKE, ORANGE), HOUSE, WALLS_AND_ROOF) == "exact"


def test_one_red_line_on_a_fresh_figure_is_twice():
    assert judged(coloured([(1, 2)], RED), HOUSE, WALLS_AND_ROOF, twice=[(1, 2)]) == "exact"


def test_ink_beside_twice_lines_may_hide_more_of_them():
    frame = coloured([(1, 2)], RED)
    picture(HOUSE, [(0, 3)], frame=frame, colours=(GREEN, NAVY))
    for node in (0, 3):
        annotate.dot(frame, HOUSE[node], 12, GREEN)
    found = read(frame)
    assert isinstance(found, Refusal) and "partly drawn" in found.reason


def test_ink_that_is_one_stroke_only_against_its_arrows_hides_a_second_pass():
    frame = coloured(STROKE, GREEN, [1, 4, 0, 3])
    for tail, tip in ((4, 1), (4, 0)):
        start, end = np.array(HOUSE[tail]), np.array(HOUSE[tip])
        annotate.arrowhead(frame, (start + end) / 2, end - start, 13, GREEN)
    assert "partly drawn" in read(frame).reason


def test_a_visited_node_off_the_ink_hides_a_first_pass():
    assert "partly drawn" in read(coloured([(1, 4), (4, 0)], GREEN, [1, 4, 0, 3])).reason


def test_three_numbered_nodes_are_no_sliding_board():
    frame = picture(SQUARE, [*RING, (0, 2)], radius=22)
    for node, number in zip(SQUARE, "132", strict=False):
        annotate.text(frame, number, node, 26, annotate.WHITE)
    assert registry.read(frame, registry.named(None)).to_json()["kind"] == "one-stroke"


def test_lines_of_every_colour_are_plain():
    frame = picture(HOUSE, [])
    for line, colour in zip(WALLS_AND_ROOF, [RED, GREEN, BLUE, ORANGE, GREY, RED, GREEN], strict=True):
        picture(HOUSE, [line], frame=frame, colours=(colour, NAVY))
    assert judged(frame, HOUSE, WALLS_AND_ROOF) == "exact"


def test_a_figure_that_needs_its_blue_line_to_mean_something_is_refused():
    frame = picture(SQUARE, [*RING[1:], (0, 2), (1, 3)])
    picture(SQUARE, [(0, 1)], frame=frame, colours=(BLUE, NAVY))
    assert "colour of some lines" in read(frame).reason


KITE = [(250, 60), (90, 220), (410, 220), (170, 340), (330, 340), (250, 460)]
KITE_LINES = [(0, 1), (0, 2), (1, 3), (2, 4), (3, 4), (3, 5), (4, 5), (0, 3), (0, 4)]


def translucent(lines):
    frame = np.full((560, 500, 3), 25, np.uint8)
    for a, b in lines:
        coat = frame.copy()
        annotate.line(coat, np.array([KITE[a], KITE[b]]), 4, (255, 255, 255))
        frame = cv2.addWeighted(frame, 0.75, coat, 0.25, 0)
    return picture(KITE, [], frame=frame, colours=(None, (255, 255, 255)))


def test_a_line_along_others_is_found_by_the_counter_and_refused_without():
    frame = translucent(lines := [*KITE_LINES, (1, 5)])
    assert "lay along them" in read(frame).reason
    cv2.putText(frame, "0/10", (220, 530), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (220, 220, 220), 2, cv2.LINE_AA)
    assert judged(frame, KITE, lines) == "exact"
    assert judged(translucent(KITE_LINES), KITE, KITE_LINES) == "exact"


def test_a_pair_of_marked_nodes_is_reported_and_not_solved_as_plain():
    frame = picture(KITE, KITE_LINES)
    assert read(frame).puzzle.marked is None
    for node in (1, 2):
        annotate.dot(frame, KITE[node], 12, (30, 200, 250))
    puzzle = read(frame).puzzle
    assert puzzle.marked == (1, 2)
    with pytest.raises(SearchLimit, match="its rule is not known"):
        registry.KINDS["one-stroke"].solve(puzzle, Effort())


@pytest.mark.parametrize("share", [0.13, 0.87])
def test_a_small_arrow_near_a_node(share):
    frame = picture(HOUSE, WALLS_AND_ROOF, radius=14, width=12, colours=((215, 190, 160), (40, 200, 120)))
    start, end = np.array(HOUSE[2]), np.array(HOUSE[3])
    annotate.arrowhead(frame, start + share * (end - start), end - start, 8, (30, 30, 220))
    puzzle = read(frame).puzzle
    (arrow,) = (edge for edge in puzzle.edges if edge.one_way)
    assert puzzle.nodes[arrow.source].x > puzzle.nodes[arrow.target].x


def test_a_counter_at_nought_outweighs_a_start_in_the_twice_lines_colour():
    frame = with_counter(coloured([(1, 2)], RED, [2]), "0 / 8")
    assert judged(frame, HOUSE, WALLS_AND_ROOF, twice=[(1, 2)]) == "exact"
