"""Reading boxes of blocks: whole screens, and the choice of a tiling from scores."""

import itertools

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autoplay.core.geometry import Box
from autoplay.demo.blocks import LAYOUTS, BlockGame
from autoplay.puzzles import registry
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.parse import one_layout
from autoplay.puzzles.klotski.read import exits, extent, tilings
from autoplay.puzzles.klotski.read.cells import Scores, State
from autoplay.puzzles.klotski.read.gates import Gate, every_gate
from autoplay.puzzles.klotski.read.judge import Doubt, judge
from autoplay.puzzles.klotski.rules import Block
from autoplay.puzzles.reading import Refusal
from autoplay.vision import annotate
from autoplay.vision.cell_grid import Grid
from calibration.capture_fixtures import box_answer
from calibration.scoring import verdict
from calibration.synth import cases

ANY = dict.fromkeys([(1, 1), (1, 2), (2, 1), (2, 2)])


def read(frame, kind="klotski"):
    return registry.read(frame, registry.named(kind))


def test_generated_screens_are_mostly_read_and_never_misread():
    verdicts = [verdict(truth, read(frame).to_json()) for frame, truth in map(cases.klotski, range(40))]
    assert verdicts.count("exact") >= 32 and "misread" not in verdicts


@pytest.mark.parametrize("case", [cases.sliding, cases.picture_board, cases.one_stroke, cases.lookalike])
def test_other_screens_are_not_taken_for_klotski(case):
    assert all(isinstance(read(case(seed)[0]), Refusal) for seed in range(12))


@pytest.mark.parametrize("layout", ["AA../AA../BCCD/BEFD/G..H", "ABCD/EFFG/HFFI/J.K./LMNO", "A..B/.CC./.CC./..../D..E"])
def test_layouts_far_from_the_classic_are_read(layout):
    game = BlockGame(layouts=[layout])
    assert verdict(box_answer(game), read(game.render(), None).to_json()) == "exact"


@pytest.mark.parametrize(("size", "zoom"), [((2160, 3840), 1), ((2400, 1080), 2), ((1080, 1920), 0.45)])
def test_a_box_is_found_anywhere_on_a_large_screen(size, zoom):
    game = BlockGame("paper", zoom=zoom)
    window, answer = game.render(), box_answer(game)
    frame = np.full((*size, 3), 60, np.uint8)
    place = Box(size[1] - window.shape[1] - 9, size[0] - window.shape[0] - 77, *window.shape[1::-1])
    place.cut(frame)[:] = window
    answer["board"] = list(game.board.shifted(place[:2]))
    assert verdict(answer, read(frame).to_json()) == "exact"


def test_a_block_between_two_places_is_refused_and_not_rounded():
    game = BlockGame(layouts=["ABBC/ABBC/DEEF/DGHF/I..J"])
    game.step("G", (0, 1))
    game.tick(game.now + game.glide / 2)
    found = read(game.render())
    assert "between two places" in found.reason
    assert all(game.place((1, 3), (1, 2)).holds(place.centre) for place in found.places)


def test_a_thumbnail_is_no_answer_where_the_box_itself_is_covered():
    game = BlockGame()
    small = cv2.resize(BlockGame(first=1).render(), None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)
    frame = cv2.copyMakeBorder(game.render(), 0, 0, 0, small.shape[1], cv2.BORDER_REPLICATE)
    frame[: len(small), -small.shape[1] :] = small
    assert verdict(box_answer(game), read(frame).to_json()) == "exact"
    game.place((0.5, 3.3), (3, 1)).cut(frame)[:] = 255
    assert "covered" in read(frame).reason


@pytest.mark.parametrize(
    "layout",
    [
        "AABCD/AAB.D/EFFGH/E.IGH/JKKLM",
        "ABBC/ABBC/DEEF/DGHF/I..J/KLLM",
        "ABCD/ABCD/EEFG/HIJJ/KLJJ/....",
        "ABBC./ABBC./DEEF./DGHF./I..J.",
        "..../ABBC/ABBC/DEEF/DGHF/I..J",
    ],
)
def test_a_larger_box_is_not_read_as_a_part_of_itself(layout):
    game = BlockGame(layouts=[layout])
    found = read(game.render()).to_json()
    assert verdict(box_answer(game), found) == "exact" or "one more" in found["reason"]


@pytest.mark.parametrize(
    "layout",
    [
        "AABBBC/DEEFGC/DEEFG./HHHHI./JKLLIM",
        "AAAABBBB/EFFGHHI./EFFGJKI./LLLLJKNO/PQRRSSNO/PQTUVVWW/XXTUYZCC/DDDDYZ..",
    ],
)
def test_other_boxes_are_read_whole(layout):
    game = BlockGame(layouts=[layout])
    assert verdict(box_answer(game), read(game.render()).to_json()) == "exact"


class Marked(BlockGame):
    """Its sill lies at this gate, or nowhere."""

    def __init__(self, layout, gate):
        self.gate = gate
        super().__init__(layouts=[layout])

    def draw_exit(self, frame):
        if self.gate:
            goal = self.place(self.gate.exit((self.rows, self.cols))[::-1], (2, 2))
            beyond = goal.shifted(np.multiply(rules.WAYS[self.gate.side][::-1], goal.width + 4))
            beyond.overlap(self.board.grown(12)).cut(frame)[:] = self.colour(self.target)


@pytest.mark.parametrize("gate", [Gate("up", 1), Gate("left", 2), Gate("right", 3)])
@pytest.mark.parametrize("layout", ["ABBC/ABBC/DEEF/DGHF/I..J", "AABBC/DEEFC/DEEF./GHHI./GJKIL"])
def test_an_exit_is_seen_on_any_side(layout, gate):
    puzzle = read(Marked(layout, gate).render()).puzzle
    assert puzzle.exit == gate.exit(rules.shape(puzzle))


def test_only_the_usual_box_needs_no_exit_drawn():
    assert read(Marked("ABBC/ABBC/DEEF/DGHF/I..J", None).render()).puzzle.exit == (3, 1)
    assert "exit" in read(Marked("AABBC/DEEFC/DEEF./GHHI./GJKIL", None).render()).reason


def test_a_faint_sign_of_another_exit_is_not_overruled_by_custom():
    assert exits.choose({(3, 1): -5, (0, 1): 3}, rules.USUAL_BOX) is None


@pytest.mark.parametrize(("is_tinted", "exit"), [(False, (3, 1)), (True, None)])
def test_a_fainter_sign_counts_where_the_floor_is_tinted(is_tinted, exit, monkeypatch):
    odds = {gate.exit(rules.USUAL_BOX): -9 for gate in every_gate(rules.USUAL_BOX)} | {(1, 0): -0.5}
    monkeypatch.setattr(exits, "_odds", lambda *_: odds)
    frame, grid = np.full((250, 200, 3), 40, np.uint8), Grid(Box(0, 0, 200, 250), *rules.USUAL_BOX)
    grid.place((1, 0, 2, 2)).cut(frame)[..., 2] += 80 * is_tinted
    blocks = [rules.Block(0, 0, 1, 4), rules.Block(1, 1, 2, 3), rules.Block(3, 0, 2, 4)]
    assert exits.find(frame, grid, blocks) == exit


@pytest.mark.parametrize("other", [{(3, 0): 3}, {(0, 1): 9}], ids=["faint", "around the target"])
def test_the_usual_exit_is_only_a_guess_where_another_is_suspected(other, monkeypatch):
    odds = {gate.exit(rules.USUAL_BOX): -9 for gate in every_gate(rules.USUAL_BOX)} | other
    monkeypatch.setattr(exits, "_odds", lambda *_: odds)
    game = BlockGame(layouts=["ABBC/ABBC/DEEF/DGHF/I..J"])
    frame = cv2.rectangle(game.render(), game.place((1, 0), (2, 2)).rounded(), (0, 220, 255), 5)
    found = read(frame)
    assert "exit is not plain" in found.reason and found.best_guess.puzzle.exit == (3, 1)


@pytest.mark.parametrize(("rows", "is_whole"), [(6, False), (7, True)])
def test_a_bare_row_of_a_glass_box_is_found_by_its_rim(rows, is_whole):
    frame = np.repeat(np.linspace(20, 220, 600).astype(np.uint8), 1500).reshape(600, 500, 3)
    cv2.rectangle(frame, (96, 96), (354, 454), annotate.WHITE, 6)
    grid = Grid(Box(100, 100, 250, 50 * rows), rows, 5)
    states = np.full((rows + 2, 7, 4), -30.0)
    states[..., State.OUTSIDE] = 0
    states[1:-1, 1:-1] = -30, 0, -30, -30
    misfit = extent.misfit(frame, grid, Scores(states, *np.zeros((2, rows + 2, 7, 2))))
    assert misfit is None if is_whole else "one more row" in misfit


@pytest.mark.parametrize("gate", [Gate("up", 0), Gate("down", 0)])
def test_a_mark_on_half_of_a_side_is_not_taken_for_the_other_half(gate):
    found = read(Marked("ABBC/ABBC/DEEF/DGHF/I..J", gate).render())
    assert isinstance(found, Refusal) or found.puzzle.exit == gate.exit(rules.USUAL_BOX)


def test_a_box_with_two_large_blocks_has_no_target():
    assert "target" in read(BlockGame(layouts=["AABCC/AABCC/DEEF./DGHF./IIJKK"]).render()).reason


@pytest.mark.parametrize(("spare", "is_read"), [(1, False), (1.5, True)])
def test_spare_floor_is_let_pass_only_where_it_is_no_whole_column(spare, is_read):
    class Wide(Marked):
        pitch = 56  # so that the whole tray is in the picture

        def draw_exit(self, frame):
            floor = self.board._replace(width=(4 + spare) * self.pitch)
            floor.grown(16).cut(frame)[:] = 150
            floor.grown(4).cut(frame)[:] = 20, 50, 90

    game = Wide("ABBC/ABBC/DEEF/DGHF/I..J", None)
    assert isinstance(read(game.render()), Refusal) != is_read


def menu(zoom, apart):
    games = [BlockGame(first=level) for level in range(3)]
    boxes = [game.board.grown(apart).cut(game.render()) for game in games]
    return cv2.resize(np.vstack([np.hstack(boxes)] * 2), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize(("zoom", "apart"), [(0.35, 50), (0.6, 22)])
def test_a_menu_of_layouts_is_no_puzzle(zoom, apart):
    found = read(menu(zoom, apart))
    assert "menu" in found.reason and not found.is_near_miss


def test_a_box_is_read_beside_a_menu_of_smaller_ones():
    game, small = BlockGame(), menu(0.5, 30)
    frame = cv2.copyMakeBorder(game.render(), 0, 0, 0, small.shape[1], cv2.BORDER_REPLICATE)
    frame[: len(small), -small.shape[1] :] = small
    assert verdict(box_answer(game), read(frame).to_json()) == "exact"


def test_a_box_that_runs_off_the_picture_is_refused():
    game = BlockGame(layouts=LAYOUTS[2:])
    frame = game.render()[: round(game.board.y + 0.9 * game.board.height)]
    assert isinstance(read(frame), Refusal)


def scores_of(fullness, joins):
    states = np.full((*fullness.shape, 4), -30.0)
    states[..., State.FILLED] = -np.logaddexp(0, -fullness)
    states[..., State.EMPTY] = -np.logaddexp(0, fullness)
    return Scores(states, joins, np.zeros_like(joins))


def signs(shape, blocks):
    """+1 or -1 for each cell and seam, as it is in this tiling."""
    fullness, joins = -np.ones(shape), -np.ones((*shape, 2))
    for block in blocks:
        for row, col in block.cells():
            fullness[row, col] = 1
            joins[row, col] = [1 if cell in block.cells() else -1 for cell in ((row, col + 1), (row + 1, col))]
    joins[:, -1, 0] = joins[-1, :, 1] = 0
    return fullness, joins


def every_tiling(shape):
    blocks = [Block(*cell, *size) for cell in np.ndindex(shape) for size in ANY if Block(*cell, *size).is_inside(shape)]
    found = [()]
    for block in blocks:
        found += [(*some, block) for some in found if all(set(block.cells()).isdisjoint(b.cells()) for b in some)]
    return found


SMALL = 2, 3
ALL_SMALL = [(frozenset(blocks), *signs(SMALL, blocks)) for blocks in every_tiling(SMALL)]


@given(st.lists(st.floats(-8, 8), min_size=18, max_size=18))
def test_tilings_come_in_the_order_of_a_count_over_all_of_them(odds):
    fullness, joins = np.reshape(odds[:6], SMALL), np.reshape(odds[6:], (*SMALL, 2))
    costs = {
        blocks: np.maximum(0, -full * fullness).sum() + np.maximum(0, -joined * joins).sum()
        for blocks, full, joined in ALL_SMALL
    }
    found = list(itertools.islice(tilings.cheapest(scores_of(fullness, joins), ANY, 999), 3))
    assert [tiling.cost for tiling in found] == pytest.approx(sorted(costs.values())[:3], abs=1e-6)
    assert [costs[tiling.blocks] for tiling in found] == pytest.approx([tiling.cost for tiling in found], abs=1e-6)


@pytest.fixture
def classic():
    blocks = frozenset(rules.blocks_of(one_layout("ABBC/ABBC/DEEF/DGHF/I..J")).values())
    fullness, joins = signs((5, 4), blocks)
    return blocks, 8 * fullness, 8 * joins


def test_one_wrong_seam_is_overruled_by_the_whole(classic):
    blocks, fullness, joins = classic
    joins[0, 1, 0] = -3  # a line down the large block's upper half
    assert judge(scores_of(fullness, joins), ANY).blocks == blocks


def test_a_thin_margin_is_refused_with_its_cells_unless_the_layout_is_expected(classic):
    blocks, fullness, joins = classic
    joins[3, 1, 0] = -1  # two small blocks, or one long one
    doubt = judge(scores_of(fullness, joins), ANY)
    assert isinstance(doubt, Doubt) and doubt.cells == [(3, 1), (3, 2)]
    assert judge(scores_of(fullness, joins), ANY, expected=[blocks]).blocks == blocks
    assert judge(scores_of(fullness, joins), tilings.stock_of(blocks)).blocks == blocks
