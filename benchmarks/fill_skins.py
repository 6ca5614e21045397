"""All the readers on held-out skins of grids to fill: python -m benchmarks.fill_skins

Each scene is drawn afresh, and every other ten are worn. A half-drawn level, a menu or a lookalike counts as exact
when it is refused.
"""

import argparse
from collections import Counter

from autoplay.puzzles import registry
from calibration.scoring import VERDICTS, verdict
from calibration.skins import fill_scenes
from calibration.skins.fill_stored import STATES
from calibration.skins.studio import skins, studio
from calibration.synth import paint


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=20, help="scenes of each skin")
    parser.add_argument("--first", type=int, default=1000, help="the first seed; the reader was tuned on lower ones")
    args = parser.parse_args()
    tally = Counter[tuple[str, str]]()
    with studio() as painter:
        for skin in skins("grids", held_out=True):
            for seed in range(args.first, args.first + args.count):
                state = STATES[seed % len(STATES)]
                shown = fill_scenes.scene(painter, skin, seed, state)
                frame = paint.wear(shown.frame, paint.Dice(seed)) if seed // len(STATES) % 2 else shown.frame
                result = verdict(shown.answer, registry.read(frame, registry.named(None)).to_json())
                tally["lookalike" if fill_scenes.is_lookalike(skin) else state, result] += 1
                if result == "misread":
                    print("misread", shown.name, flush=True)
    print("| State | Exact | Refused | Misread |\n|---|---|---|---|")
    for row in sorted({state for state, _ in tally}):
        print("|", " | ".join([row, *(str(tally[row, result]) for result in VERDICTS)]), "|")


if __name__ == "__main__":
    main()
