"""Frame -> reading: spot numbers, fit a grid, name each cell, and judge the board as a whole."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.core.messages import msg
from autoplay.puzzles.reading import Refusal
from autoplay.puzzles.sliding import rules
from autoplay.puzzles.sliding.read import assign, lattice, lookalikes
from autoplay.puzzles.sliding.read.lattice import Grid
from autoplay.puzzles.sliding.read.tiles import TileReading, placed
from autoplay.puzzles.sliding.rules import Cells
from autoplay.vision import compare, digits
from autoplay.vision.digits import once_each
from autoplay.vision.grids import Tiling

Scorer = Callable[[Frame, Grid], Array]  # -> (cells, labels) log-likelihoods, as digits.name gives
NOTHING = Refusal(msg("no grid of numbers"))
_SCALE_STEP = 2.8  # the spotter's range of heights spans 4.5, so neighbouring scales overlap
_TILE_SIDE = 110  # pixels: at this size the spotter sees numbers from 1/16 to 1/3 of a tile high
_SMALL = 6  # cells; so few numbers may line up by chance
_SMALL_IS_RIGHT = 0.89  # at most, so that the other kinds have their turn: a figure's nodes bear numbers too
_LEGIBLE = np.log(0.75)
_FEWEST_LEGIBLE = 5  # numbers, for what is no board to be called a grid of them
_MENU = 0.5  # likeness
_NUDGES = ((0, 0, 0.86), (0, 0, 1.16), (-0.1, 0.06, 1), (0.1, -0.06, 1))  # x and y in digit heights, and size


@dataclass(frozen=True)
class BoardReading(TileReading):
    scorer: Scorer

    def look_again(self, frame: Frame, offset: Point = (0, 0)) -> Cells | None:
        """The quick second look: the same tiles in the same place, or None if they are not all plain to see."""
        scores = self.scorer(frame, self.grid.shifted(offset))
        verdict = self._judge(scores)
        if not verdict.doubtful:
            return verdict.cells
        goal = rules.goal_of(self.puzzle)
        return goal if _is_filled(scores, goal) else None

    def read_again(self, frame: Frame, offset: Point) -> BoardReading | None:
        """The same, as a reading of its own."""
        grid = self.grid.shifted(offset)
        verdict = self._judge(self.scorer(frame, grid))
        if verdict.doubtful:
            return None
        found = reading(grid, verdict, self.box.shifted(offset), self.scorer)
        return found.with_puzzle(found.puzzle.model_copy(update={"goal": self.puzzle.goal}))

    def _judge(self, scores: Array) -> once_each.Verdict:
        return once_each.judge(
            scores, [once_each.BLANK if tile is None else tile for tile in rules.flatten(self.puzzle.tiles)]
        )


def _is_filled(scores: Array, goal: Cells) -> bool:
    """Some games crown a win by putting the missing number in the blank."""
    missing = min(set(range(1, len(goal) + 1)) - set(goal))
    full = [missing if tile is None else tile for tile in goal]
    verdict = once_each.judge(scores, full)
    return not verdict.doubtful and list(verdict.cells) == full


class MidSlide(Refusal):
    """Final for the whole frame: another scale might overlook the moving tile."""


class Menu(Refusal):
    """Final for its place: at another scale the numbers may be placed too roughly for their marks to tell."""


def _name(frame: Frame, grid: Grid, centres: Array, size: float = 1) -> Array:
    return digits.name(np.stack([digits.patch(frame, centre, grid.height * size, grid.pitch) for centre in centres]))


def _steady(frame: Frame, grid: Grid, centres: Array, scores: Array) -> Array:
    """Look at the unsure cells a few more times, slightly shifted and scaled, and average."""
    unsure = np.flatnonzero(scores.max(axis=1) < np.log(0.97))
    if 0 < len(unsure) <= max(3, 0.6 * len(scores)):
        looks = [_name(frame, grid, centres[unsure] + np.array([x, y]) * grid.height, size) for x, y, size in _NUDGES]
        scores = scores.copy()
        scores[unsure] = np.logaddexp.reduce([scores[unsure], *looks], axis=0) - np.log(len(looks) + 1)
    return scores


def score_cells(frame: Frame, grid: Grid) -> Array:
    centres = grid.centres()
    return _steady(frame, grid, centres, _name(frame, grid, centres))


def _sliding_cells(grid: Grid, spots: Array) -> list[int]:
    """Cells whose number is plain to see, but away from its place."""
    spots = spots[(np.abs(np.log(spots[:, 2] / grid.height)) < 0.2) & (spots[:, 3] > 0.3)]
    index = np.round((spots[:, :2] - grid.origin) / grid.pitch).astype(int)
    astray = (np.abs(spots[:, :2] - grid.origin - index * grid.pitch) > 1.4 * grid.slack).any(axis=1)
    inside = ((index >= 0) & (index < (grid.cols, grid.rows))).all(axis=1)
    cells = index @ (1, grid.cols)
    in_lane = np.abs(spots[:, :2] - grid.origin - index * grid.pitch) < grid.slack
    moving = inside & astray & in_lane.any(axis=1) & (spots[:, 3] > 0.65)
    return sorted(set(cells[moving].tolist()) - set(cells[inside & ~astray].tolist()))


def _has_a_spot(grid: Grid, spots: Array) -> Array:
    """(cells,): whether anything of about the digits' height was spotted near the number's place."""
    alike = spots[np.abs(np.log(spots[:, 2] / grid.height)) < 0.5]
    return (np.abs(grid.centres()[:, None] - alike[:, :2]) < 2 * grid.slack).all(axis=2).any(axis=1)


def _parts(numbered: Array) -> list[tuple[int, int, int, int]]:
    """Rectangles that are full of numbers and have few beside them, largest first."""
    rows, cols = numbered.shape
    padded, found = np.pad(numbered, 1), []
    for top, left, bottom, right in product(range(4), range(4), range(rows - 3, rows + 1), range(cols - 3, cols + 1)):
        tall, wide = bottom - top, right - left
        if not (2 <= tall <= rules.LARGEST_SIDE and 2 <= wide <= rules.LARGEST_SIDE):
            continue
        inner = numbered[top:bottom, left:right]
        across, down = slice(left + 1, right + 1), slice(top + 1, bottom + 1)
        beside = padded[top, across], padded[bottom + 1, across], padded[down, left], padded[down, right + 1]
        rims = inner[0], inner[-1], inner[:, 0], inner[:, -1]
        if inner.mean() >= 0.6 and all(s.mean() <= 0.5 for s in beside) and all(rim.mean() >= 0.4 for rim in rims):
            found.append((top, left, tall, wide))
    return sorted(found, key=lambda part: -part[2] * part[3])


def refusal(grid: Grid, scores: Array, cells: list[int], fault: str) -> Refusal:
    reason = msg(
        "a {rows}x{cols} grid of numbers, but {fault} ({cells})",
        rows=grid.rows,
        cols=grid.cols,
        fault=fault,
        cells=rules.cell_names(cells, grid.cols),
    )
    likeness = float(np.exp(scores.max(axis=1)).mean()) * min(1, len(scores) / 9)
    return Refusal(reason, tuple(map(grid.cell, cells)), likeness)


def reading(grid: Grid, verdict: once_each.Verdict, box: Box, scorer: Scorer) -> BoardReading:
    puzzle = placed(verdict.cells, grid.cols, box)
    return BoardReading(puzzle, verdict.confidence, box, not rules.obstacle(puzzle), grid, scorer)


def _is_a_grid_of_numbers(scores: Array) -> bool:
    """Words and patterns line up too, and look a little like numbers; a word passes for one in the hundreds."""
    could_be_tiles = scores[:, :-1][:, : max(100, len(scores) + 1)]
    return bool((could_be_tiles.max(axis=1) > _LEGIBLE).sum() >= max(_FEWEST_LEGIBLE, len(scores) / 3))


def _judged(frame: Frame, grid: Grid, scores: Array, spots: Array) -> BoardReading | Refusal:
    verdict = assign.judge_any(scores)
    if verdict.doubtful:
        fault = assign.complaint(scores) or msg("some cannot be read")
        return refusal(grid, scores, list(verdict.doubtful), fault) if _is_a_grid_of_numbers(scores) else NOTHING
    is_small = len(scores) <= _SMALL
    if is_small and not lookalikes.stands_alone(frame, grid, spots):
        return NOTHING
    if moving := _sliding_cells(grid, spots):
        return MidSlide(**vars(refusal(grid, scores, moving, msg("a tile is in mid-slide"))))
    if is_small and verdict.confidence <= 0.93:
        return NOTHING
    if is_small:
        verdict = replace(verdict, confidence=min(verdict.confidence, _SMALL_IS_RIGHT))
    found = reading(grid, verdict, lattice.board_box(frame, grid), score_cells)
    if not found.solvable and (shaky := assign.shaky(scores, verdict.cells)):
        return refusal(grid, scores, list(shaky), msg("it has no solution as read, and some are unclear"))
    tiles = [cell for cell, tile in enumerate(verdict.cells) if tile is not None]
    if found.finished and lookalikes.is_a_menu(frame, grid, found.box, tiles):
        return Menu(
            msg("{count} numbers in order with marks beside them, like a menu of levels", count=len(tiles)),
            (found.box,),
            _MENU,
        )
    if found.finished and lookalikes.may_be_buttons(frame, grid, found.box, tiles):
        reason = msg(
            "{count} numbers in order with no tray around them: a menu of levels, or else a solved board",
            count=len(tiles),
        )
        return Menu(reason, (found.box,), _MENU, best_guess=found)
    return found


def _read_grid(frame: Frame, grid: Grid, spots: Array) -> BoardReading | Refusal:
    inner = _name(frame, grid, grid.centres())
    if (inner[:, :-1].max(axis=1) > np.log(0.5)).sum() < max(3, 0.4 * len(inner)):
        return NOTHING
    # One more ring of cells: the spotter may have missed a line, or this may be part of something larger.
    wide = grid.part(-1, -1, grid.rows + 2, grid.cols + 2)
    ring = np.pad(np.zeros((grid.rows, grid.cols), bool), 1, constant_values=True).ravel()
    in_sight = np.array([Box.of(frame).holds(centre) for centre in wide.centres()])
    table: Array = np.full((len(ring), inner.shape[1]), -25.0)
    table[~ring] = inner
    if (ring & in_sight).any():
        table[ring & in_sight] = _name(frame, grid, wide.centres()[ring & in_sight])
    likeliest = table[:, :-1].max(axis=1)
    # A caption beside the board is a little like a number. With no spot there, it has to be very like one.
    numbered = likeliest > np.where(ring & ~_has_a_spot(wide, spots), once_each.SURE, np.log(0.4))
    table = table.reshape(wide.rows, wide.cols, -1)
    refusals = []
    for top, left, rows, cols in _parts(numbered.reshape(wide.rows, wide.cols))[:4]:
        part = wide.part(top, left, rows, cols)
        scores = _steady(
            frame, part, part.centres(), table[top : top + rows, left : left + cols].reshape(rows * cols, -1)
        )
        found = _judged(frame, part, scores, spots)
        if isinstance(found, (BoardReading, Menu)):
            return found
        refusals.append(found)
    return max(refusals, key=lambda refusal: refusal.likeness, default=NOTHING)


def spots_on(frame: Frame, tiling: Tiling) -> Array:
    """The spots on these tiles alone, at a scale that suits small print on them."""
    box = Box(*tiling.box.overlap(Box.of(frame)).rounded())
    scale = _TILE_SIDE / min(tiling.across.pitch, tiling.down.pitch)
    return digits.spot(box.cut(frame), min(2, scale)) + np.array([box.x, box.y, 0, 0])


def read_on(frame: Frame, tiling: Tiling) -> BoardReading | None:
    """A board of tiles that were found by their edges. In the whole frame, a page's texture may crowd it out."""
    spots = spots_on(frame, tiling)
    for grid in lattice.grids(spots):
        if (grid.rows, grid.cols) != (tiling.rows, tiling.cols):
            continue
        found = _read_grid(frame, grid, spots)
        if isinstance(found, BoardReading) and not found.finished:  # a finished one may be the page's example
            return found
    return None


def _scales(box: Box) -> list[list[float]]:
    """Two rounds: all that is cheap, coarsest first; then full size, for small print in a large frame."""
    scales = [1.0]
    while min(box.width, box.height) * scales[0] / _SCALE_STEP >= 56:
        scales.insert(0, scales[0] / _SCALE_STEP)
    if box.area < 200_000:
        scales.append(1.8)
    return [scales[:-1], scales[-1:]] if box.area > 600_000 else [scales]


def _is_only_an_example(solved: BoardReading, refused: Refusal) -> bool:
    """As a solved board is beside a larger one. Every other column of the board itself is no larger one."""
    if refused.likeness <= 0.6:
        return False
    doubt = refused.places[0]
    return doubt.area > 1.5 * solved.grid.cell(0).area and not solved.box.holds(doubt.centre)


def read(frame: Frame) -> Iterator[BoardReading | Refusal]:
    box = Box(*compare.content(frame).rounded())
    worst, example = NOTHING, None
    menus: list[Box] = []
    rounds = _scales(box)
    for scales in rounds:
        for scale in scales:
            has_small_print = False
            spots = digits.spot(box.cut(frame), scale) + np.array([box.x, box.y, 0, 0])
            boards: list[BoardReading] = []
            for grid in lattice.grids(spots):
                rough = scale < 1 and grid.height * scale < 8.5  # the next scale will place these better
                has_small_print |= rough and grid.rows * grid.cols > 6
                if rough or any(board.box.holds(grid.box.centre) for board in boards):
                    continue
                found = _read_grid(frame, grid, spots)
                if isinstance(found, BoardReading):
                    boards.append(found)
                elif isinstance(found, MidSlide):
                    yield found
                    return
                else:
                    menus += found.places if isinstance(found, Menu) else ()
                    worst = max(worst, found, key=lambda refusal: refusal.likeness)
            for board in sorted(boards, key=lambda board: -board.box.area):
                if not rules.is_solved(board.puzzle):
                    yield board
                    return
                example = example or board
        if example and any(menu.holds(example.box.centre) for menu in menus):
            example = None
        if example and not _is_only_an_example(example, worst):
            yield example
            return
        if scales is rounds[-1] or not has_small_print:  # else it is likely ours, and the other kinds can wait
            yield worst
