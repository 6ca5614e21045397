"""Grids to fill, from the skins in grids/. To see some: python -m calibration.skins.fill_scenes OUT.png SKIN.html...

A skin has three methods. `prepare(dice)` builds the page, and returns its `Features`. `draw(dice, level)` draws a level
in the JSON format, with its `rows`, `cols` and the `path` so far; it returns the box of all rows and columns, out to
the middle of the gaps. `menu(dice)` draws a screen with no puzzle. A page marked `data-lookalike` has only `menu`.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.fill import rules
from autoplay.puzzles.fill.rules import Cell, Fill
from autoplay.vision import network
from autoplay.vision.cell_grid import Grid
from calibration.scoring import Answer
from calibration.skins.fill_levels import Features, deal
from calibration.skins.studio import Studio, studio
from calibration.synth.paint import Dice

State = Literal["fresh", "half-drawn", "menu"]
_PREVIEWED: tuple[State, ...] = ("fresh", "fresh", "fresh", "half-drawn", "menu")
_SIDE = 360


@dataclass
class Scene:
    name: str
    frame: Frame
    puzzle: Fill | None = None  # with every row and column that the skin laid out
    drawn: tuple[Cell, ...] = ()

    @property
    def grid(self) -> Grid:
        assert self.puzzle and self.puzzle.board
        return Grid(Box(*self.puzzle.board), *rules.shape(self.puzzle))

    @property
    def answer(self) -> Answer:
        """Cut to the cells to visit. A half-drawn level is to be refused."""
        if self.puzzle is None or self.drawn:
            return {"kind": "none"}
        cells = np.array(rules.open_cells(self.puzzle))
        (top, left), (rows, cols) = cells.min(axis=0).tolist(), (np.ptp(cells, axis=0) + 1).tolist()
        answer = self.puzzle.to_json()
        for key in ("start", "end", "waypoints", "walls"):
            answer[key] = answer[key] and (np.array(answer[key]) - (top, left)).tolist()
        answer["cells"] = [signs[left : left + cols] for signs in self.puzzle.cells[top : top + rows]]
        return answer | {"board": list(self.grid.part(top, left, rows, cols).box)}


def is_lookalike(skin: Path) -> bool:
    return " data-lookalike" in skin.read_text(encoding="utf-8")


def scene(painter: Studio, skin: Path, seed: int, state: State, zoom: float = 1) -> Scene:
    name = f"{skin.stem}-{seed}"
    dice = Dice(name)
    painter.open(skin, dice.getrandbits(32))
    if state == "menu" or is_lookalike(skin):
        painter.call("menu")
        return Scene(name, painter.frame(zoom))
    puzzle, path = deal(dice, Features(**painter.call("prepare")))
    drawn = path[: dice.randint(min(3, len(path)), len(path))] if state == "half-drawn" else []
    rows, cols = rules.shape(puzzle)
    level = puzzle.to_json() | {"rows": rows, "cols": cols, "path": [list(cell) for cell in drawn]}
    board = tuple(zoom * value for value in painter.call("draw", level))
    return Scene(name, painter.frame(zoom), puzzle.model_copy(update={"board": board}), tuple(drawn))


def _panel(shown: Scene, with_truth: bool) -> Frame:
    frame = shown.frame.copy()
    for cell in rules.open_cells(shown.puzzle) if with_truth and shown.puzzle else ():
        cv2.rectangle(frame, shown.grid.cell(cell).rounded(), (0, 255, 0), 2)
    frame = network.rescale(frame, _SIDE / max(frame.shape))
    return cv2.copyMakeBorder(frame, 0, _SIDE + 4 - frame.shape[0], 0, _SIDE + 4 - frame.shape[1], cv2.BORDER_CONSTANT)


def main() -> None:
    parser = argparse.ArgumentParser(description="A row for each skin. On its first level, the true cells are green.")
    parser.add_argument("out", type=Path)
    parser.add_argument("skins", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rows = []
    with studio() as painter:
        for skin in args.skins:
            shown = [scene(painter, skin, args.seed + turn, state) for turn, state in enumerate(_PREVIEWED)]
            rows.append(np.hstack([_panel(each, each is shown[0]) for each in shown]))
    cv2.imwrite(str(args.out), np.vstack(rows))


if __name__ == "__main__":
    main()
