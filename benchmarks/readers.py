"""The readers on generated screens, beside the usual recipes: python -m benchmarks.readers [COUNT [ROW...]]

The baselines only count things: tiles and blocks as contours of the right size, and nodes as Hough circles.
"""

import argparse
import time
from collections import Counter
from statistics import median

import cv2
import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles import registry
from autoplay.puzzles.klotski.rules import Klotski, blocks_of, shape
from autoplay.puzzles.sliding.read.numbers import BoardReading
from calibration.scoring import Answer, verdict
from calibration.synth import cases

ROWS = {
    "sliding": cases.sliding,
    "sliding-picture": cases.picture_board,
    "one-stroke": cases.one_stroke,
    "one-stroke-effects": cases.one_stroke_with_effects,
    "klotski": cases.klotski,
}
_FIRST_SEED = 1000  # the tests use lower ones


def _has_every_block(boxes: Array, puzzle: Klotski) -> bool:
    """Told where the board is, to be generous."""
    assert puzzle.board
    rows, cols = shape(puzzle)
    pitch = np.array(puzzle.board[2:]) / (cols, rows)
    in_cells = (boxes - (*puzzle.board[:2], 0, 0)) / np.tile(pitch, 2)
    fitting = in_cells[(abs(in_cells - in_cells.round()) < 0.2).all(axis=1)].round()
    found = {(row, col, height, width) for col, row, width, height in fitting.tolist()}
    return found.issuperset(blocks_of(puzzle).values())


def baseline(frame: Frame, truth: Answer) -> bool:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    if truth["kind"] == "one-stroke":
        circles = cv2.HoughCircles(
            grey, cv2.HOUGH_GRADIENT_ALT, 1.5, 15, param1=100, param2=0.8, minRadius=4, maxRadius=30
        )
        return circles is not None and circles.size // 3 == len(truth["nodes"])
    contours, _ = cv2.findContours(cv2.Canny(grey, 20, 60), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(contour) for contour in contours]).reshape(-1, 4)
    if truth["kind"] == "klotski":
        return _has_every_block(boxes, Klotski.model_validate(truth))
    rows, cols = len(truth["tiles"]), len(truth["tiles"][0])
    pitch = np.array(truth["board"][2:]) / (cols, rows)  # told the size, to be generous
    tiles = boxes[(abs(boxes[:, 2:] / pitch - 0.9) < 0.15).all(axis=1)]
    return (
        len({tuple(cell) for cell in (tiles[:, :2] + tiles[:, 2:] / 2 - truth["board"][:2]) // pitch})
        >= rows * cols - 1
    )


def _measure(name: str, count: int, looks: list[tuple[float, float]]) -> None:
    """Prints one row. `looks` gets the seconds of the first and second look at each numbered 4x4 board."""
    tally = Counter[str]()
    ours, theirs = [], []
    for frame, truth in map(ROWS[name], range(_FIRST_SEED, _FIRST_SEED + count)):
        began = time.perf_counter()
        found = registry.read(frame, registry.named(None))
        ours.append((read := time.perf_counter()) - began)
        tally["baseline"] += baseline(frame, truth)
        theirs.append((counted := time.perf_counter()) - read)
        if isinstance(found, BoardReading) and found.grid.rows == found.grid.cols == 4:
            found.look_again(frame)
            looks.append((ours[-1], time.perf_counter() - counted))
        tally[verdict(truth, found.to_json())] += 1
    cells = [name, tally["exact"], tally["refused"], tally["misread"], f"{1000 * median(ours):.0f} ms"]
    print("|", " | ".join(map(str, [*cells, tally["baseline"], f"{1000 * median(theirs):.0f} ms"])), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=300, help="screens to a row")
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; default: all")
    args = parser.parse_args()
    if args.count < 1:
        parser.error("the count must be at least 1")
    if unknown := [name for name in args.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; the rows are {', '.join(ROWS)}")
    print("| Kind | Exact | Refused | Misread | Median | Baseline right | Its median |\n|---|---|---|---|---|---|---|")
    looks: list[tuple[float, float]] = []
    for name in args.rows or ROWS:
        _measure(name, args.count, looks)
    if looks:
        first, second = 1000 * np.median(looks, axis=0)
        print(f"\nSecond look at 4x4: {second:.1f} ms, against {first:.0f} ms for the first.")


if __name__ == "__main__":
    main()
