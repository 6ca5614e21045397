"""Where a board's equal cells lie in a frame."""

from __future__ import annotations

from typing import NamedTuple

import cv2

from autoplay.core.geometry import Box, Frame, Point

_BEYOND_THE_FRAME = (128, 128, 128)


class Grid(NamedTuple):
    box: Box
    rows: int
    cols: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def pitch(self) -> Point:
        return self.box.width / self.cols, self.box.height / self.rows

    def part(self, row: float, col: float, rows: int, cols: int) -> Grid:
        """Cells of the same size, from this one on. They may lie outside the box."""
        across, down = self.pitch
        return Grid(Box(self.box.x + col * across, self.box.y + row * down, cols * across, rows * down), rows, cols)

    def place(self, block: tuple[int, int, int, int]) -> Box:
        """Of the cells from a row and a column on, for so many rows and columns."""
        return self.part(*block).box

    def cell(self, cell: tuple[int, int]) -> Box:
        return self.part(*cell, 1, 1).box

    def with_ring(self) -> Grid:
        """One more cell on every side."""
        return self.part(-1, -1, self.rows + 2, self.cols + 2)

    def shifted(self, offset: Point) -> Grid:
        return self._replace(box=self.box.shifted(offset))

    def picture(self, frame: Frame, side: int) -> Frame:
        """(rows * side, cols * side, 3): the cells, made square."""
        x, y, width, height = self.box.rounded()
        seen = Box(x, y, width, height).overlap(Box.of(frame))
        left, top = round(seen.x - x), round(seen.y - y)
        right, bottom = round(width - left - seen.width), round(height - top - seen.height)
        part = cv2.copyMakeBorder(
            seen.cut(frame), top, bottom, left, right, cv2.BORDER_CONSTANT, None, _BEYOND_THE_FRAME
        )
        size = self.cols * side, self.rows * side
        while min(part.shape[1] / size[0], part.shape[0] / size[1]) >= 2:  # halving is far quicker than any other scale
            # From an odd size it would skip pixels, and with them stretches of a hairline.
            even = cv2.copyMakeBorder(part, 0, part.shape[0] % 2, 0, part.shape[1] % 2, cv2.BORDER_REPLICATE)
            part = cv2.resize(even, (even.shape[1] // 2, even.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(part, size, interpolation=cv2.INTER_AREA)
