"""A box as read, in shapes."""

from collections.abc import Mapping

from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.puzzles import outlines
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.rules import Block, Klotski
from autoplay.puzzles.outlines import Outline, Shape
from autoplay.vision.cell_grid import Grid


def shapes(grid: Grid, blocks: Mapping[Block, str], target: Block | None, at_exit: Block | None) -> list[Shape]:
    """Each block has its name. `at_exit` is the target where it must go."""
    pitch = min(grid.pitch)
    size = pitch / 5
    taken = {cell for block in blocks for cell in block.cells()}
    empty = [cell for cell in Block(0, 0, *grid.shape).cells() if cell not in taken]
    found = [outlines.rectangle("hole", grid.cell(cell).grown(-pitch / 6), pitch / 50) for cell in empty]
    for block, name in blocks.items():
        place = grid.place(block).grown(-pitch / 14)
        found.append(outlines.rectangle("target" if block == target else "block", place, pitch / 28))
        found += outlines.corner_badge(name, place, size)
    if at_exit:
        place = grid.place(at_exit)
        found.append(outlines.rectangle("exit", place, pitch / 28))
        found += outlines.badge(msg("exit"), (place.centre[0], place.y + place.height - size), size)
    return found


def outline(puzzle: Klotski, frame_box: Box | None = None) -> Outline:
    grid, blocks = outlines.grid_of(puzzle.board, rules.shape(puzzle), frame_box), rules.blocks_of(puzzle)
    target = blocks[puzzle.target]
    letters = {block: letter for letter, block in blocks.items()}
    found = shapes(grid, letters, target, Block(*puzzle.exit, *target.shape))
    return Outline(frame_box or outlines.around(grid), found)
