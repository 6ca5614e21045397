"""Fixing the reading of a Klotski box."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Self

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.puzzles import editing, outlines, words
from autoplay.puzzles.editing import Draft, Spot, Tool
from autoplay.puzzles.klotski import outline, rules
from autoplay.puzzles.klotski.rules import Block, Cell, Klotski
from autoplay.puzzles.outlines import Outline
from autoplay.vision.cell_grid import Grid


@dataclass(frozen=True)
class BoxDraft(Draft):
    letters: dict[Block, str]
    shape: rules.Shape
    board: tuple[float, float, float, float] | None
    target: Block | None = None
    exit: Cell | None = None  # None for the usual one
    names: dict[str, str] = field(default_factory=dict)
    sides = range(1, rules.LARGEST_SIDE + 1)

    @classmethod
    def of(cls, puzzle: Klotski, frame_box: Box | None) -> Self:
        blocks = rules.blocks_of(puzzle)
        letters = {block: letter for letter, block in blocks.items()}
        target = blocks[puzzle.target]
        return cls(frame_box, letters, rules.shape(puzzle), puzzle.board, target, puzzle.exit, puzzle.names or {})

    @classmethod
    def _empty(cls, frame_box: Box, grid: Grid) -> Self:
        return cls(frame_box, {}, grid.shape, grid.box)

    @property
    def _grid(self) -> Grid:
        return outlines.grid_of(self.board, self.shape, self.frame_box)

    @property
    def _at_exit(self) -> Block | None:
        """The target where it must go, kept inside the box."""
        if self.target is None:
            return None
        height, width = self.target.shape
        row, col = self.exit or rules.usual_exit(self.shape, self.target.shape)
        return Block(min(row, self.shape[0] - height), min(col, self.shape[1] - width), height, width)

    def tools(self) -> list[Tool]:
        return [
            Tool(
                "draw",
                msg("Draw a block"),
                msg(
                    "Drag across its cells, or choose two opposite corners: the same cell twice for a small block. "
                    "The blocks under it are removed."
                ),
                self._draw,
                ("spot", "spot"),
            ),
            Tool(
                "remove",
                msg("Remove a block"),
                msg("Choose the block to remove."),
                lambda cell: self._without(self._block_at(cell)),
            ),
            Tool(
                "target",
                msg("Target"),
                msg("Choose the block that must reach the exit."),
                lambda cell: replace(self, target=self._block_at(cell)),
            ),
            Tool(
                "exit", msg("Exit"), msg("Choose the cell that the target's top-left cell must reach."), self._set_exit
            ),
        ]

    def _block_at(self, cell: Cell) -> Block:
        for block in self.letters:
            if cell in rules.covered(block):
                return block
        raise BadInput(msg("there is no block at {place}", place=words.cell_name(cell)))

    def _without(self, area: Block) -> Self:
        """Every block that touches the area goes."""
        taken = rules.covered(area)
        kept = {block: letter for block, letter in self.letters.items() if taken.isdisjoint(rules.covered(block))}
        names = {letter: name for letter, name in self.names.items() if letter in kept.values()}
        return replace(self, letters=kept, names=names, target=self.target if self.target in kept else None)

    def _draw(self, corner: Cell, opposite: Cell) -> Self:
        """A block that is drawn over the whole target is the target."""
        block = Block.around([corner, opposite])
        if block in self.letters:
            return self
        cleared = self._without(block)
        letter = next(letter for letter in rules.LETTERS if letter not in cleared.letters.values())
        is_target = self.target is not None and rules.covered(self.target) <= rules.covered(block)
        return replace(
            cleared, letters=cleared.letters | {block: letter}, target=block if is_target else cleared.target
        )

    def _set_exit(self, cell: Cell) -> Self:
        if self.target is None:
            raise _no_target()
        return replace(self, exit=cell)

    def spots(self) -> dict[str, list[Spot]]:
        grid, found = self._grid, []
        letters = {cell: letter for block, letter in self.letters.items() for cell in block.cells()}
        for cell in Block(0, 0, *self.shape).cells():
            holds = msg("block {letter}", letter=letters[cell]) if cell in letters else msg("empty")
            found.append(editing.cell_spot(grid, cell, words.at(words.cell_name(cell), holds)))
        return {"cells": found}

    def outline(self) -> Outline:
        shapes = outline.shapes(self._grid, self.letters, self.target, self._at_exit)
        return Outline(self.frame_box or outlines.around(self._grid), shapes)

    def _puzzle(self) -> Klotski:
        if not self.letters:
            raise BadInput(msg("the box holds no block"))
        if self.target is None or self._at_exit is None:
            raise _no_target()
        return Klotski(
            blocks=rules.rows_of(self.shape, {letter: block for block, letter in self.letters.items()}),
            target=self.letters[self.target],
            exit=self._at_exit.corner,
            board=self.board,
            names=self.names or None,
        )


def _no_target() -> BadInput:
    return BadInput(msg("no block is the target yet; mark the one that must reach the exit"))
