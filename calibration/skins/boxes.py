"""Klotski screens from the skins in blocks/, each with its truth: python -m calibration.skins.boxes scores the reader.

A skin has three methods, each given a `Dice` first:

    prepare()             rolls a look. Returns {exit}: "rim", "floor" for a mark that blocks may hide, or "none"
    draw(level, others)   shows a level, perhaps beside thumbnails of others. Returns the cells' [x, y, width, height]
    menu(levels)          shows a list of levels, as thumbnails

A level is {rows, cols, blocks, side, start, goal}. Blocks and the goal are {row, col, height, width}, and the first
block is the target. The gate is on that `side` (up, down, left or right), along two cells from `start`.
"""

import hashlib
import pickle
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles import registry
from autoplay.puzzles.klotski import rules
from autoplay.puzzles.klotski.rules import USUAL_BOX
from autoplay.vision import network
from calibration.scoring import Answer, verdict
from calibration.skins.studio import Studio, skins, studio
from calibration.synth.blocks import layouts
from calibration.synth.blocks.layouts import Layout
from calibration.synth.blocks.screens import Screen
from calibration.synth.paint import Dice

_CACHE = Path("build/skins/blocks")  # drawing takes far longer than reading
_HELD_OUT, _FOR_TRAINING = 100, 90  # screens of each skin
_MENU_EVERY = 10  # held-out screens
_THUMBNAILS = 12
_TRAINING_PITCH = 64  # pixels, at most
_NO_PUZZLE: Answer = {"kind": "none"}


@dataclass(frozen=True)
class Scene:
    png: Array
    board: Box | None = None  # a menu has none
    layout: Layout | None = None
    exit: rules.Cell | None = None  # where one is drawn

    @property
    def frame(self) -> Frame:
        frame: Array | None = cv2.imdecode(self.png, cv2.IMREAD_COLOR)
        assert frame is not None
        return frame

    @property
    def answer(self) -> Answer:
        """An unusual box that shows no exit is to be refused."""
        layout = self.layout
        if layout is None or (self.exit is None and layout.shape != USUAL_BOX):
            return _NO_PUZZLE
        exit = self.exit or layouts.usual_gate(USUAL_BOX).exit(USUAL_BOX)
        return rules.laid_out(layout.shape, layout.blocks, layout.blocks[0], exit, self.board).to_json()


def _for_the_page(layout: Layout) -> dict[str, Any]:
    gate = layout.gate or layouts.usual_gate(layout.shape)
    goal = gate.goal(layout.shape)
    blocks = [block._asdict() for block in layout.blocks]
    return {"rows": layout.rows, "cols": layout.cols, "blocks": blocks, "goal": goal._asdict(), **gate._asdict()}


def scene(painter: Studio, skin: Path, seed: int, is_a_menu: bool) -> Scene:
    dice = Dice(f"{skin.stem} {seed}")
    painter.open(skin, dice.getrandbits(32))
    marking = painter.call("prepare")["exit"]
    others = [_for_the_page(layouts.usual(dice)) for _ in range(_THUMBNAILS)]
    if is_a_menu:
        painter.call("menu", others[: dice.choice([2, 4, 6, _THUMBNAILS])])
        return Scene(cv2.imencode(".png", painter.frame())[1])
    shape = layouts.any_box(dice)
    gate = layouts.usual_gate(shape) if marking == "none" else layouts.any_gate(dice, shape)
    layout = layouts.gated(dice, shape, gate, shows_the_goal=marking == "floor" or dice.chance(0.3))
    board = Box(*painter.call("draw", _for_the_page(layout), others))
    exit = None if marking == "none" else gate.exit(shape)
    return Scene(cv2.imencode(".png", painter.frame())[1], board, layout, exit)


def scenes(skin: Path, count: int, with_menus: bool) -> list[Scene]:
    """Drawn again when the skin has changed. Delete the cache after a change to the layouts."""
    stored = _CACHE / f"{skin.stem}-{count}-{hashlib.sha256(skin.read_bytes()).hexdigest()[:8]}.pickle"
    if not stored.exists():
        with studio() as painter:
            drawn = [scene(painter, skin, seed, with_menus and seed % _MENU_EVERY == 0) for seed in range(count)]
        _CACHE.mkdir(parents=True, exist_ok=True)
        stored.write_bytes(pickle.dumps([vars(each) for each in drawn]))
    return [Scene(**fields) for fields in pickle.loads(stored.read_bytes())]


def _cut_down(shown: Scene) -> Screen:
    """To the box and what lies near it, at no more detail than the networks can use."""
    assert shown.board and shown.layout
    frame, pitch = shown.frame, shown.board.width / shown.layout.cols
    kept = Box(*shown.board.grown(2 * pitch).overlap(Box.of(frame)).rounded())
    small = network.rescale(kept.cut(frame).copy(), min(1, _TRAINING_PITCH / pitch))
    zooms = np.tile(np.divide(small.shape[1::-1], kept[2:]), 2)
    board = Box(*(zooms * shown.board.shifted((-kept.x, -kept.y))).tolist())
    return Screen(small, board, shown.layout, np.zeros(shown.layout.shape), shown.exit)


def training_screens() -> list[Screen]:
    pages = skins("blocks", held_out=False)
    return [_cut_down(shown) for skin in pages for shown in scenes(skin, _FOR_TRAINING, with_menus=False)]


def held_out() -> Iterator[tuple[Frame, Answer]]:
    """Screens of the skins that nothing is trained on, with answers as `calibration.scoring.verdict` takes them."""
    for skin in skins("blocks", held_out=True):
        for shown in scenes(skin, _HELD_OUT, with_menus=True):
            yield shown.frame, shown.answer


def _sort(answer: Answer) -> str:
    if answer["kind"] == "none":
        return "to be refused"
    if (len(answer["blocks"]), len(answer["blocks"][0])) != USUAL_BOX:
        return "other box"
    return "usual box" if tuple(answer["exit"]) == rules.usual_exit(USUAL_BOX, (2, 2)) else "usual box, other exit"


def main() -> None:
    tallies: dict[str, Counter[str]] = {}
    for frame, answer in held_out():
        read = registry.read(frame, registry.named("klotski")).to_json()
        tallies.setdefault(_sort(answer), Counter())[verdict(answer, read)] += 1
    for sort, tally in sorted(tallies.items()):
        print(f"{sort}: {tally['exact']} exact, {tally['refused']} refused, {tally['misread']} misread")


if __name__ == "__main__":
    main()
