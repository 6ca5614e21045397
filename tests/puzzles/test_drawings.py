"""Solutions as sketches and as files, for every kind."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import autoplay
from autoplay import BadInput, locales
from autoplay.core.geometry import Box
from autoplay.core.messages import translate
from autoplay.puzzles import stepper
from autoplay.puzzles.registry import KINDS
from autoplay.vision import annotate
from autoplay.wiring import drawings
from tests import samples

SHOTS = ["sliding-picture", "klotski-paper", "one-stroke-night-4", "fill-mint"]


def solved(name):
    path = samples.FIXTURES / f"synthetic/{name}.png"
    puzzle = autoplay.load(path.with_suffix(".json"))
    return puzzle, autoplay.solve(puzzle, optimal=True), samples.frame(path)


def sketched(puzzle, solution, frame=None):
    return KINDS[puzzle.kind].sketch(puzzle, solution, frame)


def svg_of(sketch):
    return ElementTree.fromstring(f"<g>{sketch.ground}{''.join(sketch.pieces)}{sketch.labels}</g>")


@pytest.mark.parametrize("name", SHOTS)
def test_a_sketch_is_on_the_frame_only_if_the_puzzle_lies_in_it(name):
    puzzle, solution, frame = solved(name)
    on_it, beside_it = sketched(puzzle, solution, frame), sketched(puzzle, solution, frame[:90, :90])
    assert np.shares_memory(on_it.picture, frame) and beside_it.picture is None
    for sketch in (on_it, beside_it):
        assert all(sketch.view.holds(point) for step in sketch.steps for point in step.way)
        assert not any("style" in (element.tag, *element.keys()) for element in svg_of(sketch).iter())
        captions = stepper.data(sketch, lambda text: translate(text, locales.catalog("zh")))["captions"]
        assert captions and not any("a" <= letter <= "z" for letter in "".join(captions))


def test_a_figure_with_no_coordinates_is_not_drawn_on_a_frame():
    puzzle = autoplay.load("1-2, 2-3")
    assert sketched(puzzle, autoplay.solve(puzzle), np.zeros((300, 300, 3), np.uint8)).picture is None


def test_a_click_carries_its_whole_run():
    puzzle = autoplay.load("1 2 3 / 4 5 6 / _ 7 8")
    (step,) = sketched(puzzle, autoplay.solve(puzzle, fewest="clicks")).steps
    assert (step.caption, sorted(step.carried)) == ("Slide tile 8 left", [6, 7])


def test_the_passes_of_a_twice_line_lie_side_by_side():
    puzzle = autoplay.load("1-2 x2")
    sketch = sketched(puzzle, autoplay.solve(puzzle))
    there, back = (step.way.mean(axis=0) for step in sketch.steps)
    assert np.linalg.norm(there - back) > sketch.pen


def test_names_stay_text_and_a_picture_says_that_it_cannot_draw_them():
    names = ["<img src=x>", "'</script>北京"]
    puzzle = autoplay.load({"nodes": [{"name": name} for name in names], "edges": [{"from": 0, "to": 1}]})
    solution = autoplay.solve(puzzle)
    assert [label.text for label in svg_of(sketched(puzzle, solution)).iter("text")] == names
    page, note = drawings.encoded(puzzle, solution, None, ".html")
    assert b"<img" not in page and page.count(b"</script>") == 1 and note is None
    assert "numbered from 0" in drawings.encoded(puzzle, solution, None, ".png")[1]


def test_a_figures_gif_marks_each_step_in_turn_and_its_png_is_still():
    puzzle, solution, frame = solved("one-stroke-night-4")
    gif = Image.open(io.BytesIO(drawings.encoded(puzzle, solution, frame, ".GIF", 4)[0]))
    assert (gif.n_frames, gif.info["duration"]) == (len(solution.edges) + 1, 250)
    for number, step in enumerate(sketched(puzzle, solution, frame).steps):
        gif.seek(number)
        x, y = (step.way[(len(step.way) - 1) // 2] + step.way[len(step.way) // 2]) / 2
        assert np.allclose(gif.convert("RGB").getpixel((x, y))[::-1], annotate.MARK, atol=24)
    assert Image.open(io.BytesIO(drawings.encoded(puzzle, solution, frame, ".png")[0])).n_frames == 1


def test_a_gif_stores_what_stands_still_only_once():
    puzzle, solution, frame = solved("klotski-paper")
    grainy = np.random.default_rng(0).integers(0, 256, frame.shape, np.uint8)
    Box(*puzzle.board).cut(grainy)[:] = Box(*puzzle.board).cut(frame)
    moving, still = (drawings.encoded(puzzle, solution, grainy, suffix)[0] for suffix in (".gif", ".bmp"))
    assert Image.open(io.BytesIO(moving)).n_frames == len(solution.moves) + 1 > 10
    assert len(moving) < len(still)


@pytest.mark.parametrize("typed", ["1 2 / 3 _", "S.#/###", {"blocks": ["A."], "target": "A", "exit": [0, 0]}])
@pytest.mark.parametrize("suffix", drawings.SUFFIXES)
def test_the_shortest_solutions_are_drawn_in_every_format(tmp_path, typed, suffix):
    assert autoplay.draw(typed, autoplay.solve(typed), path := tmp_path / f"out{suffix}") is None
    assert b"data-sketch=" in path.read_bytes() if suffix == ".html" else samples.frame(path).std() > 5


@pytest.mark.parametrize(("suffix", "speed", "message"), [(".pdf", 2, ".html"), (".gif", 0, "steps a second")])
def test_a_format_or_speed_that_cannot_be_had_is_refused(suffix, speed, message):
    puzzle = autoplay.load("1-2")
    with pytest.raises(BadInput, match=message):
        drawings.encoded(puzzle, autoplay.solve(puzzle), None, suffix, speed)
