"""One-stroke screens from the skins in figures/, each with its truth. calibration/README.md describes a skin."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from autoplay.core.geometry import Box
from autoplay.puzzles.one_stroke.rules import Edge, Node, OneStroke
from autoplay.puzzles.one_stroke.solve import solve
from calibration.scoring import Answer
from calibration.skins.levels import level
from calibration.skins.studio import Studio
from calibration.synth.figures import Screen
from calibration.synth.graphs import Graph
from calibration.synth.paint import Dice

State = Literal["fresh", "half-drawn", "menu"]
_THUMBNAILS = 12


@dataclass
class Scene:
    skin: str
    seed: int
    state: State
    screen: Screen  # a menu's has no nodes
    has_thumbnails: bool = False  # a menu with small figures on it, which are no negatives to train on

    @property
    def name(self) -> str:
        return f"{self.skin}-{self.seed}-{self.state}"

    @property
    def answer(self) -> Answer:
        return {"kind": "none"} if self.state == "menu" else puzzle(self.screen.graph).to_json()


def puzzle(figure: Graph) -> OneStroke:
    nodes = tuple(Node(x=x, y=y) for x, y in figure.nodes.tolist())
    edges = [
        {"from": line.start, "to": line.end, "times": line.times, "one_way": line.one_way} for line in figure.lines
    ]
    return OneStroke(nodes=nodes, edges=tuple(map(Edge.model_validate, edges)))


def _for_the_page(figure: Graph) -> dict[str, Any]:
    lines = [
        {"from": line.start, "to": line.end, "path": line.path.tolist(), "times": line.times, "oneWay": line.one_way}
        for line in figure.lines
    ]
    return {"nodes": figure.nodes.tolist(), "lines": lines, "total": sum(line.times for line in figure.lines)}


@functools.cache
def _thumbnails() -> list[dict[str, Any]]:
    dice, square = Dice("thumbnails"), Box(0, 0, 100, 100)
    small = (level(dice, square, 4, 2, has_twice=False, has_arrows=False, has_curves=False) for _ in range(40))
    return list(map(_for_the_page, small))


def _menu(studio: Studio, skin: Path, seed: int, dice: Dice, zoom: float) -> Scene:
    shown = studio.call("menu", dice.sample(_thumbnails(), _THUMBNAILS))
    screen = Screen(studio.frame(zoom), Graph(np.zeros((0, 2)), []), 10, 3, [], False, 0)
    return Scene(skin.stem, seed, "menu", screen, shown["hasThumbnails"])


def scene(studio: Studio, skin: Path, seed: int, state: State, zoom: float = 1) -> Scene:
    dice = Dice(f"{skin.stem} {seed}")
    studio.open(skin, dice.getrandbits(32))
    if state == "menu":
        return _menu(studio, skin, seed, dice, zoom)
    look = studio.call("prepare")
    half_gauge = look.get("gauge", 0) / 2
    figure = level(
        dice,
        Box(*look["box"]),
        look["radius"],
        look["width"] + 2 * half_gauge,
        has_twice=look["twice"] != "none",
        has_arrows=look["arrows"],
        has_curves=look["curves"],
    )
    trail = solve(puzzle(figure))
    passes = dice.randint(1, len(trail.edges) - 1) if state == "half-drawn" else 0
    stroke = {"nodes": trail.path[: passes + 1] if passes else [], "lines": trail.edges[:passes]}
    shown = studio.call("draw", _for_the_page(figure) | {"start": trail.path[0], "stroke": stroke})
    for index in stroke["lines"]:
        figure.lines[index].is_drawn = True
    arrows = []
    for arrow in shown["arrows"]:
        way = np.diff(figure.lines[arrow["line"]].path, axis=0)[0]
        arrows.append((np.array([arrow["x"], arrow["y"]]), way / np.linalg.norm(way)))
    frame = studio.frame(zoom)
    screen = Screen(frame, figure, look["radius"], look["width"], arrows, look["twice"] == "rails", half_gauge)
    return Scene(skin.stem, seed, state, screen.on(frame, zoom))
