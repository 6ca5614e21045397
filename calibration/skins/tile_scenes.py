"""Sliding boards from the skins in tiles/, each with the answers that are right for it.

A skin has `draw(dice, deal)`, which returns the board's box, `cover(dice)` and `menu(dice, pictures)`. A page marked
`data-numbered` shows numbers in place of a picture, and one marked `data-lookalike` has only a menu.
"""

import base64
import enum
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from autoplay.core.geometry import Frame
from calibration.scoring import VERDICTS, Answer, verdict
from calibration.skins.studio import FOLDER, Studio
from calibration.synth import artwork, pieces
from calibration.synth.paint import Dice
from calibration.synth.pieces import Homes

_PICTURE, _THUMBNAIL = 420, 140  # pixels along a side
_THUMBNAILS = 11


class State(enum.Enum):
    FRESH = "fresh"
    ROW_IN_ORDER = "row in order"  # or column: an outer one
    NEARLY_SOLVED = "nearly solved"
    EDGE_ON_SEAMS = "edge on seams"  # the picture is of two parts, which meet where its pieces do
    SOLVED = "solved"
    MID_SLIDE = "mid-slide"
    COVERED = "covered"
    MENU = "menu"


@dataclass
class Scene:
    name: str
    state: State
    frame: Frame
    answers: list[Answer]  # a board in mid-slide has two

    def verdict(self, read: Answer) -> str:
        return min((verdict(answer, read) for answer in self.answers), key=VERDICTS.index)


def _url(picture: Frame) -> str:
    return "data:image/png;base64," + base64.b64encode(cv2.imencode(".png", picture)[1].tobytes()).decode()


def _beside(cell: int, rows: int, cols: int) -> list[int]:
    return [
        other
        for other in range(rows * cols)
        if abs(other // cols - cell // cols) + abs(other % cols - cell % cols) == 1
    ]


def _slid(homes: Homes, cell: int) -> Homes:
    return [None if index == cell else homes[cell] if home is None else home for index, home in enumerate(homes)]


def _walked(dice: Dice, rows: int, cols: int, moves: int, kept: range = range(0)) -> Homes:
    """The blank walks from the last cell, with no step back, and through none of the cells that are kept."""
    homes: Homes = [*range(rows * cols - 1), None]
    came_from = None
    for _ in range(moves):
        blank = homes.index(None)
        ways = [cell for cell in _beside(blank, rows, cols) if cell not in kept and cell != came_from]
        homes, came_from = _slid(homes, dice.choice(ways)), blank
    return homes


def _dealt(dice: Dice, rows: int, cols: int, state: State, is_numbered: bool) -> Homes:
    count = rows * cols
    if state is State.ROW_IN_ORDER:
        return _walked(dice, rows, cols, 20 * count, dice.choice([range(cols), range(0, count, cols)]))
    if state is State.NEARLY_SOLVED:
        return _walked(dice, rows, cols, dice.randint(4, 12))
    if state is State.SOLVED or (state is State.COVERED and is_numbered and dice.chance(0.5)):
        return _walked(dice, rows, cols, 0)
    return _walked(dice, rows, cols, 20 * count + 1) if is_numbered else pieces.dealt(dice, rows, cols)


def _picture(dice: Dice, rows: int, state: State) -> Frame:
    picture = artwork.picture(dice, _PICTURE, _PICTURE)
    if state is State.EDGE_ON_SEAMS:
        horizon = _PICTURE * dice.randint(1, rows - 1) // rows
        picture[horizon:] = artwork.picture(dice, _PICTURE, _PICTURE)[horizon:]
    return picture


def _answer(homes: Homes, cols: int, board: list[float]) -> Answer:
    numbers = [None if home is None else home + 1 for home in homes]
    tiles = [numbers[start : start + cols] for start in range(0, len(numbers), cols)]
    return {"kind": "sliding", "tiles": tiles, "board": board}


def _is_marked(skin: Path, mark: str) -> bool:
    return f" data-{mark}" in skin.read_text(encoding="utf-8")


def _states(skin: Path) -> list[State]:
    if _is_marked(skin, "lookalike"):
        return [State.MENU] * 3
    if _is_marked(skin, "numbered"):
        return [State.FRESH, State.SOLVED, State.MID_SLIDE, State.COVERED, State.COVERED, State.MENU, State.MENU]
    return [state for state in State if state is not State.SOLVED]


def scene(studio: Studio, skin: Path, seed: int, state: State) -> Scene:
    name = f"{skin.stem}-{seed}-{state.name.lower()}"
    dice = Dice(name)
    studio.open(skin, dice.getrandbits(32))
    if state is State.MENU:
        studio.call("menu", [_url(artwork.picture(dice, _THUMBNAIL, _THUMBNAIL)) for _ in range(_THUMBNAILS)])
        return Scene(name, state, studio.frame(), [{"kind": "none"}])
    is_numbered = _is_marked(skin, "numbered")
    has_few_cells = is_numbered and state in (State.FRESH, State.SOLVED) and dice.chance(0.4)
    rows = cols = 2 if has_few_cells else dice.choice([3, 4, 4, 5])
    homes = _dealt(dice, rows, cols, state, is_numbered)
    deal: dict[str, Any] = {"picture": _url(_picture(dice, rows, state)), "rows": rows, "cols": cols, "homes": homes}
    positions = [homes]
    if state is State.MID_SLIDE:
        blank, share = homes.index(None), dice.uniform(0.1, 0.9)
        cell = dice.choice(_beside(blank, rows, cols))
        deal["slide"] = {
            "cell": cell,
            "x": share * (blank % cols - cell % cols),
            "y": share * (blank // cols - cell // cols),
        }
        positions.append(_slid(homes, cell))
    board = studio.call("draw", deal)
    if state is State.COVERED:
        studio.call("cover")
    return Scene(name, state, studio.frame(), [_answer(position, cols, board) for position in positions])


def scenes(studio: Studio, rounds: range) -> Iterator[Scene]:
    """In each round, every skin in each of its states."""
    for turn in rounds:
        for skin in sorted((FOLDER / "tiles").glob("*.html")):
            for index, state in enumerate(_states(skin)):
                yield scene(studio, skin, 10 * turn + index, state)
