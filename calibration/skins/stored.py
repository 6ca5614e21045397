"""Scenes on disk, since drawing one takes longer than learning from it: python -m calibration.skins.stored

It fills build/skins/training and build/skins/held-out, and goes on from what is there.
"""

import argparse
import dataclasses
import json
from collections.abc import Container, Iterator
from pathlib import Path

import cv2
import numpy as np

from autoplay.core.geometry import Frame
from calibration.scoring import Answer
from calibration.skins.scenes import Scene, State, scene
from calibration.skins.studio import skins, studio
from calibration.synth.figures import Screen
from calibration.synth.graphs import Graph, Line
from calibration.synth.paint import Dice

TRAINING, HELD_OUT = Path("build/skins/training"), Path("build/skins/held-out")
_FRESH: State = "fresh"
_STATES: tuple[State, ...] = (*[_FRESH] * 3, "half-drawn", *[_FRESH] * 3, "menu")
_ZOOMS = (1, 1, 1, 1, 0.8, 1.25, 1.5)  # as browsers and screens are set


def save(shown: Scene, folder: Path) -> None:
    truth = dataclasses.asdict(shown)
    cv2.imwrite(str(folder / f"{shown.name}.png"), truth["screen"].pop("frame"))
    partial = folder / f"{shown.name}.partial"  # a training run may be reading the folder
    partial.write_text(json.dumps(truth, default=np.ndarray.tolist), encoding="utf-8")
    partial.replace(partial.with_suffix(".json"))


def load(path: Path) -> Scene:
    truth = json.loads(path.read_text(encoding="utf-8"))
    screen = truth["screen"]
    lines = [Line(**line | {"path": np.array(line["path"])}) for line in screen["graph"]["lines"]]
    screen["graph"] = Graph(np.array(screen["graph"]["nodes"]).reshape(-1, 2), lines)
    screen["arrows"] = [(np.array(place), np.array(way)) for place, way in screen["arrows"]]
    screen["frame"] = cv2.imread(str(path.with_suffix(".png")))
    return Scene(**truth | {"screen": Screen(**screen)})


def listed(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("*.json"))
    if not paths:
        raise SystemExit(f"{folder} has no scenes: run python -m calibration.skins.stored")
    return paths


def validation(count: int, states: Container[State] = _STATES) -> Iterator[tuple[Frame, Answer]]:
    """Of the first `count` stored scenes of each held-out skin, those in these states."""
    for shown in map(load, listed(HELD_OUT)):
        if shown.seed < count and shown.state in states:
            yield shown.screen.frame, shown.answer


def draw(pages: list[Path], count: int, folder: Path) -> None:
    """A round of every state for each skin in turn, so that a run which is cut short is still even."""
    folder.mkdir(parents=True, exist_ok=True)
    with studio() as painter:
        for first in range(0, count, len(_STATES)):
            for skin in pages:
                for seed, state in enumerate(_STATES, first):
                    if not (folder / f"{skin.stem}-{seed}-{state}.json").exists():
                        zoom = Dice(f"zoom {skin.stem} {first}").choice(_ZOOMS)
                        save(scene(painter, skin, seed, state, zoom), folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training", type=int, default=120, help="scenes of each skin")
    parser.add_argument("--held-out", type=int, default=64, help="scenes of each skin")
    args = parser.parse_args()
    draw(skins("figures", held_out=True), args.held_out, HELD_OUT)
    draw(skins("figures", held_out=False), args.training, TRAINING)


if __name__ == "__main__":
    main()
