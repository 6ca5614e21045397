"""The sliding reader on pages that Chromium draws, state by state: python -m benchmarks.tile_skins [ROUNDS]

A menu counts as exact when it is refused. A covered or moving board may be read rightly or refused.
"""

import argparse
from collections import Counter

from autoplay.puzzles import registry
from calibration.scoring import VERDICTS
from calibration.skins.studio import studio
from calibration.skins.tile_scenes import State, scenes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=5, help="of every skin in each of its states")
    parser.add_argument("--first", type=int, default=100, help="the first round; the reader was tuned on lower ones")
    args = parser.parse_args()
    tally = Counter[tuple[State, str]]()
    with studio() as painter:
        for scene in scenes(painter, range(args.first, args.first + args.rounds)):
            found = registry.read(scene.frame, registry.named("sliding")).to_json()
            result = scene.verdict(found)
            tally[scene.state, result] += 1
            if result == "misread":
                print("misread", scene.name, flush=True)
    print("| State | Exact | Refused | Misread |\n|---|---|---|---|")
    for state in State:
        print("|", " | ".join([state.value, *(str(tally[state, result]) for result in VERDICTS)]), "|")


if __name__ == "__main__":
    main()
