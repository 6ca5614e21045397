"""What the two networks that read grids to fill are shown, and what they should answer."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.read import lattices, looks, sites
from autoplay.puzzles.fill.read.looks import Look, Meaning
from autoplay.puzzles.fill.rules import Cell
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid
from calibration.skins import fill_stored, stored
from calibration.skins.fill_scenes import Scene
from calibration.synth import lookalikes, paint
from calibration.synth.fonts import Font
from calibration.synth.grids import screens
from calibration.synth.paint import Dice

CROP = sites.SPAN
_WRONG_PITCHES = (0.33, 0.5, 0.5, 0.67, 0.75, 1.33, 1.5, 2, 2, 2, 3)
_MOST_LOOKS = 20


class Source:
    """Painted scenes, and those that are stored so far."""

    def __init__(self, dice: Dice, fonts: list[list[Font]]) -> None:
        self._dice, self._fonts = dice, fonts
        self._listed: dict[tuple[Path, str], list[Path]] = {}

    def _stored(self, folder: Path, pattern: str) -> Path | None:
        if (folder, pattern) not in self._listed or self._dice.chance(0.005):
            self._listed[folder, pattern] = sorted(folder.glob(pattern))
        paths = self._listed[folder, pattern]
        return self._dice.choice(paths) if paths else None

    def board(self) -> Scene:
        path = self._stored(fill_stored.TRAINING, "*-half-drawn.json" if self._dice.chance(0.1) else "*-fresh.json")
        return fill_stored.load(path) if path and self._dice.chance(0.4) else screens.scene(self._dice, self._fonts)

    def no_board(self, with_lookalikes: bool) -> Frame:
        """Some lookalikes, such as an unopened minefield, differ from a board only when seen whole."""
        choices = [(fill_stored.TRAINING, "*-menu.png"), (stored.TRAINING, "*.png"), None]
        choice = self._dice.choice(choices + [(fill_stored.TRAINING, "*-lookalike.png")] * (5 * with_lookalikes))
        path = choice and self._stored(*choice)
        frame = cv2.imread(str(path)) if path else None
        return lookalikes.page(self._dice, self._fonts, 400) if frame is None else frame


def _off_by_a_little(dice: Dice, grid: Grid, shift: float) -> Grid:
    """As the search for lattices leaves it. `shift` is in cells."""
    x, y, width, height = grid.box
    left, top, right, bottom = (dice.gauss(0, shift * grid.pitch[0]) for _ in range(4))
    return grid._replace(box=Box(x + left, y + top, width + (right - left) / 2, height + (bottom - top) / 2))


def _worn(dice: Dice, frame: Frame, grid: Grid) -> tuple[Frame, Grid]:
    """Only what lies near the board is kept, to save time."""
    near = Box(*grid.box.grown(3.5 * grid.pitch[0]).overlap(Box.of(frame)).rounded())
    scale = dice.uniform(max(0.5, min(1, 18 / grid.pitch[0])), 1.3) if dice.chance(0.25) else 1
    part = np.ascontiguousarray(network.rescale(near.cut(frame), scale))
    box = Box(*(scale * value for value in grid.box.shifted((-near.x, -near.y))))
    return paint.wear(part, dice) if dice.chance(0.6) else part, grid._replace(box=box)


class SiteSample(NamedTuple):
    picture: Array
    truth: Array  # (outputs, CROP, CROP)


def _site_truth(shown: Scene) -> Array:
    """With CROP sites more on each side."""
    assert shown.puzzle
    rows, cols = rules.shape(shown.puzzle)
    truth = np.zeros((3, 2 * (rows + CROP), 2 * (cols + CROP)), np.float32)
    board = truth[:, CROP:-CROP, CROP:-CROP]
    cells = np.array(rules.open_cells(shown.puzzle))
    board[sites.OPEN, 2 * cells[:, 0], 2 * cells[:, 1]] = 1
    board[sites.LAID, ::2, ::2] = 1
    for one, other in shown.puzzle.walls:
        board[sites.WALL, one[0] + other[0], one[1] + other[1]] = 1
    return truth


def _crop_start(dice: Dice, cells: int) -> int:
    spare = CROP - 2 * cells + 1
    return dice.randint(-spare + 2, -2) if spare >= 4 else dice.randint(-4, 4 - spare)


def sites_of_board(dice: Dice, shown: Scene) -> SiteSample:
    frame, grid = _worn(dice, shown.frame, shown.grid)
    grid = _off_by_a_little(dice, grid, 0.03)
    top, left = _crop_start(dice, grid.rows), _crop_start(dice, grid.cols)
    crop = Grid(grid.box, 2 * grid.rows, 2 * grid.cols).part(top + 0.5, left + 0.5, CROP, CROP)
    truth = _site_truth(shown)[:, CROP + top : 2 * CROP + top, CROP + left : 2 * CROP + left]
    return SiteSample(sites.picture(frame, lattices.Edges(frame), crop), truth)


def sites_at_wrong_pitch(dice: Dice, shown: Scene) -> SiteSample:
    frame, grid = _worn(dice, shown.frame, shown.grid)
    times = dice.choice(_WRONG_PITCHES)
    row, col = (dice.randint(1, 2 * count - 1) / 2 - times * (CROP + 1) / 4 for count in grid.shape)
    corner = grid.part(row, col, 1, 1).box
    crop = Grid(
        corner._replace(width=corner.width * times * CROP / 2, height=corner.height * times * CROP / 2), CROP, CROP
    )
    return SiteSample(sites.picture(frame, lattices.Edges(frame), crop), np.zeros((3, CROP, CROP), np.float32))


def sites_of_no_board(dice: Dice, frame: Frame) -> SiteSample | None:
    edges = lattices.Edges(frame)
    found = lattices.find(edges, 2)
    if not found:
        return None
    lattice = dice.choice(found).sites
    crop = lattice.part((lattice.rows - CROP) // 2, (lattice.cols - CROP) // 2, CROP, CROP)
    return SiteSample(sites.picture(frame, edges, crop), np.zeros((3, CROP, CROP), np.float32))


class LookSample(NamedTuple):
    looks: list[Look]
    meanings: list[Meaning]


def _meaning(shown: Scene, cell: Cell) -> Meaning:
    puzzle = shown.puzzle
    assert puzzle
    rows, cols = rules.shape(puzzle)
    if not (0 <= cell[0] < rows and 0 <= cell[1] < cols) or puzzle.cells[cell[0]][cell[1]] == rules.HOLE:
        return Meaning.HOLE
    if cell in puzzle.waypoints:
        return Meaning.NUMBER
    if cell in shown.drawn:
        return Meaning.DRAWN
    return Meaning.START if cell == puzzle.start else Meaning.END if cell == puzzle.end else Meaning.PLAIN


def _some(dice: Dice, found: list[Look], meanings: list[Meaning]) -> LookSample:
    """The largest looks and the two ends are always kept."""
    ranks = [
        len(look.cells) + 99 * (meaning in (Meaning.START, Meaning.END)) + dice.random()
        for look, meaning in zip(found, meanings, strict=True)
    ]
    kept = np.argsort(ranks)[-_MOST_LOOKS:]
    return LookSample(
        [found[index]._replace(patch=found[index].patch.copy()) for index in kept], [meanings[index] for index in kept]
    )


def looks_of_board(dice: Dice, shown: Scene) -> LookSample:
    frame, grid = _worn(dice, shown.frame, shown.grid)
    ringed = _off_by_a_little(dice, grid, 0.015).with_ring()
    strays = dice.choice([0, 0, 0, 0.1])  # places outside, that the surveyor was not sure of
    meanings = {
        (row, col): _meaning(shown, (row - 1, col - 1))
        for row, col in np.ndindex(ringed.shape)
        if (0 < row <= grid.rows and 0 < col <= grid.cols) or dice.chance(strays)
    }
    seen = looks.patches(frame, ringed)
    found = looks.sort(seen, [cell for cell in meanings if meanings[cell] is Meaning.HOLE])
    found += looks.sort(seen, [cell for cell in meanings if meanings[cell] is not Meaning.HOLE])
    return _some(dice, found, [meanings[look.cells[len(look.cells) // 2]] for look in found])


def looks_of_no_board(dice: Dice, frame: Frame, surveyor: Path) -> LookSample | None:
    """Of what the surveyor takes for a board."""
    frame = paint.wear(frame, dice)
    edges = lattices.Edges(frame)
    for lattice in lattices.find(edges, 2):
        if survey := sites.survey(frame, edges, lattice.sites, surveyor):
            found = looks.of_survey(frame, survey)
            return _some(dice, found, [Meaning.FOREIGN] * len(found))
    return None
