"""Grids to fill on disk, since drawing one takes longer than learning from it: python -m calibration.skins.fill_stored

It fills build/grids/training and build/grids/held-out, and goes on from what is there.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import cv2

from autoplay.puzzles.fill.rules import Fill
from calibration.skins.fill_scenes import Scene, State, is_lookalike, scene
from calibration.skins.studio import skins, studio
from calibration.synth.paint import Dice

TRAINING, HELD_OUT = Path("build/grids/training"), Path("build/grids/held-out")
_FRESH: State = "fresh"
STATES: tuple[State, ...] = (*[_FRESH] * 4, "half-drawn", *[_FRESH] * 3, "menu", "menu")
_ZOOMS = (1, 1, 1, 1, 1, 0.8, 1.25)


def _save(shown: Scene, path: Path) -> None:
    cv2.imwrite(str(path.with_suffix(".png")), shown.frame)
    truth = {"puzzle": shown.puzzle and shown.puzzle.to_json(), "drawn": shown.drawn}
    partial = path.with_suffix(".partial")  # a training run may be reading the folder
    partial.write_text(json.dumps(truth), encoding="utf-8")
    partial.replace(path)


def load(path: Path) -> Scene:
    truth = json.loads(path.read_text(encoding="utf-8"))
    frame = cv2.imread(str(path.with_suffix(".png")))
    assert frame is not None
    puzzle = truth["puzzle"] and Fill.model_validate(truth["puzzle"])
    return Scene(path.stem, frame, puzzle, tuple((row, col) for row, col in truth["drawn"]))


def validation() -> Iterator[Scene]:
    paths = sorted(HELD_OUT.glob("*.json"))
    if not paths:
        raise SystemExit(f"{HELD_OUT} has no scenes: run python -m calibration.skins.fill_stored")
    return map(load, paths)


def draw(pages: list[Path], count: int, folder: Path) -> None:
    """A round of every state for each skin in turn, so that a run which is cut short is still even."""
    folder.mkdir(parents=True, exist_ok=True)
    with studio() as painter:
        for first in range(0, count, len(STATES)):
            for skin in pages:
                for seed, state in enumerate(STATES, first):
                    path = folder / f"{skin.stem}-{seed}-{'lookalike' if is_lookalike(skin) else state}.json"
                    if not path.exists():
                        _save(scene(painter, skin, seed, state, Dice(f"{skin.stem} {first}").choice(_ZOOMS)), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training", type=int, default=60, help="scenes of each skin")
    parser.add_argument("--held-out", type=int, default=20, help="scenes of each skin")
    args = parser.parse_args()
    draw(skins("grids", held_out=True), args.held_out, HELD_OUT)
    draw(skins("grids", held_out=False), args.training, TRAINING)


if __name__ == "__main__":
    main()
