"""Whole screens with their answers, in fonts that the networks never saw."""

import functools
from collections.abc import Sequence

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.klotski import rules
from calibration.scoring import Answer
from calibration.synth import artwork, boards, figures, fonts, lookalikes, paint, pieces
from calibration.synth.blocks import faces, layouts, screens
from calibration.synth.effects import NONE, Effects
from calibration.synth.grids import screens as grids

_held_out = functools.cache(lambda: fonts.families(held_out=True))


def sliding(seed: int) -> tuple[Frame, Answer]:
    dice = paint.Dice(f"sliding {seed}")
    rows = dice.choice([2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 8, 12])
    labels = boards.shuffled(dice, rows, rows if dice.chance(0.75) else dice.randint(2, 8))
    screen = boards.screen(dice, _held_out(), labels, dice.spread(11, max(14, 220 / rows)))
    tiles = [[int(label) if label else None for label in row] for row in labels]
    return paint.wear(screen.frame, dice), {"kind": "sliding", "tiles": tiles, "board": list(screen.board)}


def one_stroke(seed: int) -> tuple[Frame, Answer]:
    return _figure(paint.Dice(f"one-stroke {seed}"), NONE)


def one_stroke_with_effects(seed: int) -> tuple[Frame, Answer]:
    """With what some games add: glows, rails, marks on lines, sunk nodes, a finger."""
    dice = paint.Dice(f"one-stroke with effects {seed}")
    return _figure(dice, Effects.roll(dice))


def lookalike(seed: int) -> tuple[Frame, Answer]:
    """Large text and icons, and no puzzle."""
    dice = paint.Dice(f"lookalike {seed}")
    return paint.wear(lookalikes.page(dice, _held_out(), 480), dice), {"kind": "none"}


def _figure(dice: paint.Dice, effects: Effects) -> tuple[Frame, Answer]:
    while True:
        radius = dice.spread(6, 24)
        side = min(800, radius * dice.uniform(22, 50))
        size = round(side * dice.uniform(1.5, 2)), round(side * 1.5)
        box = Box(side / 4, side / 4, side, side)
        screen = figures.screen(dice, _held_out(), size, box, radius, tidy=True, effects=effects)
        if len(screen.graph.lines) >= len(screen.graph.nodes) >= 3:
            break
    nodes = [{"x": x, "y": y} for x, y in screen.graph.nodes.tolist()]
    edges = [{"from": e.start, "to": e.end, "times": e.times, "one_way": e.one_way} for e in screen.graph.lines]
    return paint.wear(screen.frame, dice), {"kind": "one-stroke", "nodes": nodes, "edges": edges}


def picture_board(seed: int, sides: Sequence[int] = (3, 3, 4, 4, 5)) -> tuple[Frame, Answer]:
    """A third of the pages show the finished picture."""
    dice = paint.Dice(f"picture board {seed}")
    rows = dice.choice(sides)
    cols = rows if dice.chance(0.8) else dice.choice(sides)
    skin = pieces.random_skin(dice, dice.spread(270, 640) / max(rows, cols))
    while True:
        picture = artwork.picture(dice, cols * skin.pitch[0], rows * skin.pitch[1])
        if pieces.plain_pieces(picture, skin) <= 2:  # parity tells two apart, but nothing could tell three
            break
    homes = pieces.dealt(dice, rows, cols)
    frame, board = pieces.screen(dice, _held_out(), skin, picture, homes, shows_picture=dice.chance(1 / 3))
    numbers = [None if home is None else home + 1 for home in homes]
    tiles = [numbers[start : start + cols] for start in range(0, len(numbers), cols)]
    return paint.wear(frame, dice), {"kind": "sliding", "tiles": tiles, "board": list(board)}


def klotski(seed: int) -> tuple[Frame, Answer]:
    dice = paint.Dice(f"klotski {seed}")
    layout = layouts.usual(dice)
    screen = screens.screen(faces.Artist(dice, _held_out()), layout, dice.spread(45, 130), margins=(0.3, 4))
    puzzle = rules.laid_out((layout.rows, layout.cols), layout.blocks, layout.blocks[0], (3, 1), screen.board)
    return paint.wear(screen.frame, dice), puzzle.to_json()


def fill(seed: int) -> tuple[Frame, Answer]:
    """One in ten is half drawn, and has no answer."""
    dice = paint.Dice(f"fill {seed}")
    shown = grids.scene(dice, _held_out())
    return paint.wear(shown.frame, dice), shown.answer
