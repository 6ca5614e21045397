"""A grid to fill, with what lies near it."""

from itertools import pairwise

import cv2
import numpy as np

from autoplay.core.geometry import Box, Colour, Frame
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill
from autoplay.vision.cell_grid import Grid
from calibration.skins.fill_levels import Features, deal
from calibration.skins.fill_scenes import Scene
from calibration.synth import paint
from calibration.synth.fonts import Font
from calibration.synth.grids import marks, tiles
from calibration.synth.grids.tiles import BLACK, WHITE, Tile
from calibration.synth.paint import Dice

_LARGEST = 560  # pixels along the board's side


def _features(dice: Dice) -> Features:
    if dice.chance(0.3):
        return Features(holes=dice.chance(0.12), numbers=True, walls=dice.chance(0.7), rim=True)
    has_start = dice.chance(0.93)
    return Features(
        holes=not has_start or dice.chance(0.88),
        start=has_start,
        end=has_start and dice.chance(0.55),
        walls=dice.chance(0.15),
        rim=dice.chance(0.55),
        largest=dice.choice([7, 9, 10, 12, 16]),
    )


def _page(dice: Dice, fonts: list[list[Font]], shape: tuple[int, int]) -> tuple[Frame, Grid, Colour]:
    """With the colour that lies under the cells."""
    rows, cols = shape
    pitch = dice.spread(min(30, 340 / max(shape)), min(150, _LARGEST / max(shape)))
    pitch = round(pitch) if dice.chance(0.5) else pitch
    is_tight = dice.chance(0.15)
    left, top, right, bottom = (
        pitch * (dice.uniform(0, 0.3) if is_tight else dice.uniform(0.2, 2.2)) for _ in range(4)
    )
    board = Box(round(left), round(top), cols * pitch, rows * pitch)
    ground = dice.colour()
    frame = paint.background(
        dice, round(left + board.width + right) + 1, round(top + board.height + bottom) + 1, ground, dice.spread(4, 30)
    )
    clear = board.grown(0.1 * pitch)
    if dice.chance(0.55):
        sideways = dice.choice([0, 0, dice.uniform(0, 1.5) * pitch])
        card = Box(board.x - sideways, board.y, board.width + 2 * sideways, board.height).grown(
            pitch * dice.spread(0.02, 0.5)
        )
        corner = dice.choice([0, pitch * dice.uniform(0.1, 0.4)])
        if dice.chance(0.5):
            paint.panel(frame, card.grown(dice.randint(1, 4)), dice.colour(), corner)
        paint.panel(frame, card, ground := dice.choice([dice.colour(), dice.near(ground, 20)]), corner)
        clear = card
    paint.clutter(frame, dice, fonts, clear, dice.randint(0, 14), dice.spread(8, 22))
    if dice.chance(0.35):
        _buttons(frame, dice, dice.choice(dice.choice(fonts)), clear, pitch)
    return frame, Grid(board, rows, cols), ground


def _buttons(frame: Frame, dice: Dice, font: Font, board: Box, pitch: float) -> None:
    """A row of them above or below the board, which is easily taken for one more row of it."""
    count, height, gap = dice.randint(2, 5), pitch * dice.uniform(0.5, 1), pitch * dice.uniform(0.1, 0.7)
    y = board.y - gap - height if dice.chance(0.3) else board.y + board.height + gap
    colour, corner, step = dice.colour(), dice.choice([0, 0.2, 0.5]) * height, board.width / count
    width = min(0.92 * step, height * dice.choice([1, 2, 9]))
    for index in range(count):
        button = Box(board.x + (index + 0.5) * step - width / 2, y, width, height)
        paint.panel(frame, button, colour, corner)
        label = dice.word()[: max(1, round(2 * width / height) - 1)]
        tiles.text(dice, font, label, 0.35 * height / width, dice.against(colour, 60))(frame, button)


def _walls(frame: Frame, dice: Dice, grid: Grid, puzzle: Fill, plain: Tile, ground: Colour) -> None:
    pitch, line = grid.pitch[0], plain.rim or ground
    inks = BLACK, WHITE, (60, 60, 235), (30, 170, 245), dice.colour(), dice.against(plain.colour, 90)
    legible = [each for each in inks if paint.distance(each, plain.colour) > 45]
    ink = dice.choice([each for each in legible if paint.distance(each, line) > 45] or legible)
    least = 3 if paint.distance(ink, line) > 45 else 3 + 2 * (2 * plain.rim_width + abs(1 - plain.size) * pitch)
    width = max(least, pitch * dice.spread(0.025, 0.18))
    length, shift = (
        dice.choice([pitch, pitch + width, pitch * dice.uniform(0.75, 1)]),
        dice.choice([0, 0, 0, -width / 2]),
    )
    for one, other in puzzle.walls:
        x, y = np.mean([grid.cell(one).centre, grid.cell(other).centre], axis=0)
        across, down = (width, length) if one[0] == other[0] else (length, width)
        x, y = (x + shift, y) if one[0] == other[0] else (x, y + shift)
        paint.panel(frame, Box(x - across / 2, y - down / 2, across, down), ink, width / 2 if length < pitch else 0)


def _path(frame: Frame, dice: Dice, grid: Grid, drawn: list[Cell], plain: Tile, ink: Colour) -> None:
    is_filled = dice.chance(0.6)
    for cell in drawn if is_filled else ():
        plain.tinted(paint.mix(plain.colour, ink, 0.7))(frame, grid.cell(cell))
    width = max(2, round(grid.pitch[0] * dice.spread(0.06, 0.7)))
    for step in pairwise(drawn) if not is_filled or dice.chance(0.5) else ():
        ends = np.array([grid.cell(cell).centre for cell in step]).astype(np.int32)
        cv2.polylines(frame, [ends], False, ink, width, cv2.LINE_AA)


def _places(
    frame: Frame, dice: Dice, font: Font, grid: Grid, puzzle: Fill, features: Features, plain: Tile, ground: Colour
) -> None:
    hole = tiles.obstacle(dice, plain, ground, marks.pictures("obstacles")) if features.rim else None
    other = plain.tinted(dice.near(plain.colour, dice.uniform(3, 20))) if dice.chance(0.08) else plain
    detail = tiles.layered()
    if not features.numbers and plain.size > 0.6 and dice.chance(0.12):
        one = tiles.text(dice, font, "1", dice.uniform(0.2, 0.45), dice.against(plain.colour, 50))
        dot = Tile(dice.near(plain.colour, dice.spread(15, 80)), dice.uniform(0.1, 0.3), 0.5)
        detail = one if dice.chance(0.5) else dot
    for row, signs in enumerate(puzzle.cells):
        for col, sign in enumerate(signs):
            place = grid.cell((row, col))
            if sign == rules.OPEN:
                (other if (row + col) % 2 else plain)(frame, place)
                detail(frame, place)
            elif hole:
                hole(frame, place)


def scene(dice: Dice, fonts: list[list[Font]]) -> Scene:
    features = _features(dice)
    puzzle, path = deal(dice, features)
    frame, grid, ground = _page(dice, fonts, rules.shape(puzzle))
    font = dice.choice(dice.choice(fonts))
    plain = tiles.cell(dice, grid.pitch[0], ground, features.numbers or features.walls)
    _places(frame, dice, font, grid, puzzle, features, plain, ground)
    start, end, ink = marks.ends(dice, font, plain, features.end)
    drawn = path[: dice.randint(3, len(path))] if dice.chance(0.1) else []
    if puzzle.start and not drawn and dice.chance(0.15 if plain.size > 0.5 else 0.4):
        offered = marks.on_offer(dice, plain, ink)
        for cell in rules.neighbours(puzzle)[puzzle.start]:
            offered(frame, grid.cell(cell))
    if puzzle.end and not features.numbers:
        end(frame, grid.cell(puzzle.end))
    _path(frame, dice, grid, drawn, plain, ink)
    if features.numbers:
        badge = marks.Badge(dice, font, plain)
        if dice.chance(0.5):
            plain.tinted(paint.mix(plain.colour, dice.colour(), dice.uniform(0.3, 1)))(frame, grid.cell(path[0]))
        for number, cell in enumerate(puzzle.waypoints, 1):
            badge.paint(frame, grid.cell(cell), number)
    elif puzzle.start:
        start(frame, grid.cell(puzzle.start))
    _walls(frame, dice, grid, puzzle, plain, ground)
    if dice.chance(0.15):
        paint.pointer(
            frame, dice, (dice.uniform(0, frame.shape[1]), dice.uniform(0, len(frame))), min(22, 0.4 * grid.pitch[0])
        )
    return Scene("painted", frame, puzzle.model_copy(update={"board": tuple(grid.box)}), tuple(drawn))
