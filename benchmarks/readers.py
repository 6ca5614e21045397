"""The readers on generated screens, beside the usual recipes: python -m benchmarks.readers [COUNT]

The baselines only count things: tiles as equal contours, and nodes as Hough circles.
"""

import sys
import time
from collections import Counter
from statistics import median

import cv2
import numpy as np

from autoplay.geometry import Frame
from autoplay.puzzles import registry
from autoplay.puzzles.sliding.read.numbers import BoardReading
from calibration.scoring import Answer, verdict
from calibration.synth import cases


def baseline(frame: Frame, truth: Answer) -> bool:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    if truth["kind"] == "one-stroke":
        circles = cv2.HoughCircles(
            grey, cv2.HOUGH_GRADIENT_ALT, 1.5, 15, param1=100, param2=0.8, minRadius=4, maxRadius=30
        )
        return circles is not None and circles.size // 3 == len(truth["nodes"])
    contours, _ = cv2.findContours(cv2.Canny(grey, 20, 60), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(contour) for contour in contours]).reshape(-1, 4)
    rows, cols = len(truth["tiles"]), len(truth["tiles"][0])
    pitch = np.array(truth["board"][2:]) / (cols, rows)  # told the size, to be generous
    tiles = boxes[(abs(boxes[:, 2:] / pitch - 0.9) < 0.15).all(axis=1)]
    return (
        len({tuple(cell) for cell in (tiles[:, :2] + tiles[:, 2:] / 2 - truth["board"][:2]) // pitch})
        >= rows * cols - 1
    )


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    print("| Kind | Exact | Refused | Misread | Median | Baseline right | Its median |\n|---|---|---|---|---|---|---|")
    second_looks, first_looks = [], []
    for make in (cases.sliding, cases.one_stroke):
        tally, ours, theirs = Counter[str](), [], []
        for frame, truth in map(make, range(1000, 1000 + count)):
            began = time.perf_counter()
            found = registry.read(frame, registry.named(None))
            ours.append((read := time.perf_counter()) - began)
            tally["baseline"] += baseline(frame, truth)
            theirs.append((counted := time.perf_counter()) - read)
            if isinstance(found, BoardReading) and found.grid.rows == found.grid.cols == 4:
                found.look_again(frame)
                second_looks.append(time.perf_counter() - counted)
                first_looks.append(ours[-1])
            tally[verdict(truth, found.to_json())] += 1
        cells = [truth["kind"], tally["exact"], tally["refused"], tally["misread"], f"{1000 * median(ours):.0f} ms"]
        print(
            "|", " | ".join(map(str, [*cells, tally["baseline"], f"{1000 * median(theirs):.0f} ms"])), "|", flush=True
        )
    first, second = 1000 * median(first_looks), 1000 * median(second_looks)
    print(f"\nSecond look at 4x4: {second:.1f} ms, against {first:.0f} ms for the first.")


if __name__ == "__main__":
    main()
