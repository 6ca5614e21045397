"""Remake fixtures/ from the games' own state: xvfb-run python -m calibration.capture_fixtures"""

import json
import random
import subprocess
import time
from pathlib import Path
from string import ascii_uppercase

from autoplay.core.geometry import Frame
from autoplay.demo.blocks import BlockGame
from autoplay.demo.cells import CellGame
from autoplay.demo.game import SKINS
from autoplay.demo.picture import PictureGame
from autoplay.demo.strokes import StrokeGame
from autoplay.demo.tiles import TileGame
from autoplay.devices.target import Target
from autoplay.storage import images
from autoplay.wiring import jobs
from calibration.scoring import Answer

FIXTURES = Path(__file__).parent.parent / "fixtures"
_TATHAM = "Simon Tatham's Portable Puzzle Collection (MIT licence)"
_TILE, _BORDER, _STATUS_BAR = 48, 24, 42  # Fifteen's layout, in pixels


def board_answer(game: TileGame) -> Answer:
    tiles = [[game.tiles.get((col, row)) for col in range(game.side)] for row in range(game.side)]
    return {"kind": "sliding", "tiles": tiles, "board": list(game.board)}


def box_answer(game: BlockGame) -> Answer:
    """The blocks are lettered in reading order, as a reading's are."""
    marks = [game.owners[col, row] for row in range(game.rows) for col in range(game.cols)]
    letters = dict(zip(dict.fromkeys(mark for mark in marks if mark != "."), ascii_uppercase, strict=False))
    cells = "".join(letters.get(mark, ".") for mark in marks)
    rows = [cells[start : start + game.cols] for start in range(0, len(cells), game.cols)]
    col, row = game.exit
    return {
        "kind": "klotski",
        "blocks": rows,
        "target": letters[game.target],
        "exit": [row, col],
        "board": list(game.board),
    }


def figure_answer(game: StrokeGame) -> Answer:
    edges = [
        {"from": line.a, "to": line.b, "times": line.passes, "one_way": line.one_way}
        | ({"path": game.course(line).round(1).tolist()[::4]} if line.bowed else {})
        for line in game.lines
    ]
    return {"kind": "one-stroke", "nodes": [{"x": x, "y": y} for x, y in game.nodes.round(1).tolist()], "edges": edges}


def grid_answer(game: CellGame) -> Answer:
    return {
        "kind": "fill",
        "cells": ["".join("#" if mark == "#" else "." for mark in row) for row in game.rows],
        "start": game.start,
        "end": None if game.numbers else game.end,  # no picture shows that the last number is the end
        "waypoints": game.numbers,
        "walls": game.walls,
        "board": [*game.board[:2], len(game.rows[0]) * game.pitch, len(game.rows) * game.pitch],
    }


def _save(name: str, frame: Frame, answer: Answer, source: str) -> None:
    images.save(FIXTURES / f"{name}.png", [frame])
    (FIXTURES / f"{name}.json").write_text(json.dumps({"format": 1, **answer, "source": source}) + "\n")


def _capture(program: str, *arguments: str) -> Frame:
    with subprocess.Popen([f"/usr/games/sgt-{program}", *arguments], stderr=subprocess.DEVNULL) as game:
        try:
            time.sleep(2)
            return jobs.capture(Target(program))[0]
        finally:
            game.terminate()


def main() -> None:
    for index, skin in enumerate(SKINS):
        zoom = (1.0, 0.7, 1.4)[index]
        tiles = TileGame(skin, index, zoom, first=index)
        _save(f"synthetic/sliding-{skin}", tiles.render(), board_answer(tiles), "the built-in game")
        blocks = BlockGame(skin, zoom=zoom, first=index)
        _save(f"synthetic/klotski-{skin}", blocks.render(), box_answer(blocks), "the built-in game")
        fill = CellGame(skin, zoom=zoom, first=index)
        _save(f"synthetic/fill-{skin}", fill.render(), grid_answer(fill), "the built-in game")
        for level in (index, StrokeGame.levels - 1):
            strokes = StrokeGame(skin, zoom=zoom, first=level)
            _save(
                f"synthetic/one-stroke-{skin}-{level + 1}",
                strokes.render(),
                figure_answer(strokes),
                "the built-in game",
            )
    pieces = PictureGame("paper", 1, 0.8, first=PictureGame.levels - 1)
    _save("synthetic/sliding-picture", pieces.render(), board_answer(pieces), "the built-in game")
    for rows, cols in ((3, 3), (4, 4), (3, 6), (10, 10)):
        cells = random.Random(rows * cols).sample(range(rows * cols), rows * cols)
        frame = _capture("fifteen", f"{cols}x{rows}:{','.join(map(str, cells))}")
        grid = [[tile or None for tile in cells[start : start + cols]] for start in range(0, len(cells), cols)]
        corner = (frame.shape[1] - cols * _TILE) // 2, frame.shape[0] - _STATUS_BAR - _BORDER - rows * _TILE
        _save(
            f"real/fifteen-{rows}x{cols}",
            frame,
            {"kind": "sliding", "tiles": grid, "board": [*corner, cols * _TILE, rows * _TILE]},
            _TATHAM,
        )
    for program in ("sixteen", "twiddle", "keen", "mines"):
        _save(f"real/{program}", _capture(program), {"kind": "none"}, _TATHAM)


if __name__ == "__main__":
    main()
