"""Solutions in words and pictures, followed in the built-in game."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import autoplay
from autoplay.demo.blocks import LAYOUTS, BlockGame
from autoplay.puzzles.klotski import draw, rules, text
from autoplay.puzzles.klotski.parse import one_layout
from autoplay.puzzles.klotski.rules import Klotski
from autoplay.vision import annotate

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def follow(game, instructions):
    """As a person would, with one drag for each move."""
    for row, col, ways in re.findall(r"\d+\. \S+ at row (\d), column (\d): (.*)", instructions):
        at = np.array(game.place((int(col) - 1, int(row) - 1), (1, 1)).centre)
        game.press(tuple(at))
        for way, count in re.findall(r"([a-z]+) ?(\d?)", ways):
            at += game.pitch * int(count or 1) * np.array(WAYS[way])
            game.move(tuple(at))
        game.release(tuple(at))


def as_seen(game):
    return one_layout(game.layouts[game.level]).model_copy(update={"board": tuple(game.board)})


@pytest.mark.parametrize("fewest", ["moves", "steps"])
@pytest.mark.parametrize("layout", [*LAYOUTS, "ABBC/ABBC/DEEF/DGHF/I..J"])
def test_the_instructions_win_the_built_in_game(layout, fewest):
    game, puzzle = BlockGame(layouts=[layout], zoom=0.7), one_layout(layout)
    solution = autoplay.solve(puzzle, fewest=fewest, optimal=True)
    follow(game, text.instructions(puzzle, solution))
    assert (game.wins, game.moves) == (1, solution.step_count)


def test_the_built_in_game_lets_no_block_through_another_or_the_wall():
    game = BlockGame(layouts=["ABBC/ABBC/DEEF/DGHF/I..J"])
    follow(game, "1. B at row 1, column 2: down 3\n2. I at row 5, column 1: down, left\n3. - at row 5, column 2: up")
    assert game.moves == 0
    follow(game, "1. I at row 5, column 1: right 3")
    assert game.corner("I") == (2, 4)


def test_instructions_use_the_names():
    puzzle = one_layout("卒曹曹卒/卒曹曹卒/.关关./..../....")
    lines = text.instructions(puzzle, autoplay.solve(puzzle, optimal=True)).splitlines()
    assert lines[2] == ".  关 关 ." and any(re.search(r"\d\. 曹 at row 1, column 2: down", line) for line in lines)


def test_each_frame_but_the_last_marks_the_block_to_move():
    puzzle = Klotski(blocks=["AB.", "..."], target="A", exit=(1, 2))
    first, last = draw.picture(puzzle, autoplay.solve(puzzle, optimal=True), None).frames
    marked = (first == annotate.MARK).all(axis=2)
    assert marked[20:90, 20:90].any() and marked[100:170, 180:250].any() and not marked[20:90, 180:250].any()
    assert not (last == annotate.MARK).all(axis=2).any()


def test_a_screenshots_own_blocks_end_where_the_game_has_them():
    game = BlockGame("paper")
    puzzle = as_seen(game)
    solution = autoplay.solve(puzzle, optimal=True)
    frames = draw.picture(puzzle, solution, game.render()).frames
    follow(game, text.instructions(puzzle, solution))
    game.tick(0.5)
    differs = np.abs(game.board.cut(frames[-1]).astype(int) - game.board.cut(game.render())).max(axis=2) > 30
    assert len(frames) == len(solution.moves) + 1 and differs.mean() < 0.01


def test_the_overlay_tells_the_target_and_leaves_the_frame_alone():
    game = BlockGame()
    frame = game.render()
    marked = draw.overlay(frame, as_seen(game))
    for block, colour in ((game.target, annotate.MARK), ("A", annotate.GOOD)):
        assert (game.place(game.corner(block), game.size(block)).cut(marked) == colour).all(axis=2).any()
    assert np.array_equal(frame, game.render())


def test_a_sketch_is_sound_svg_that_ends_at_the_exit():
    puzzle = Klotski(blocks=["<&", ".."], target="<", exit=(1, 1), names={"&": "<b>"})
    sketch = draw.sketch(puzzle, autoplay.solve(puzzle, optimal=True))
    pieces = ElementTree.fromstring(f"<g>{''.join(sketch.pieces)}</g>")
    assert [label.text for label in pieces.iter("text")] == ["<", "<b>"]
    ((caption, way, carried),) = sketch.steps
    assert caption == "Slide <: down, right"
    assert (way.tolist(), carried) == ([[50, 50], [50, 150], [150, 150]], (0,))


def test_a_solved_layout_has_one_panel():
    puzzle = Klotski(blocks=["AB"], target="A", exit=(0, 0))
    solution = autoplay.solve(puzzle)
    assert rules.is_solved(puzzle) and text.instructions(puzzle, solution) == "It is already solved."
    assert len(draw.picture(puzzle, solution, None).frames) == len(draw.sheet(puzzle, solution).frames) == 1
