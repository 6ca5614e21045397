"""The figure reader on held-out skins: python -m benchmarks.skins [--autoplay COMMAND]...

Draw the scenes first, with `python -m calibration.skins.stored --training 0`. Give a second command, such as the last
release's, for a baseline. A menu counts as exact when it is refused.
"""

import argparse
import json
import shlex
import subprocess
import sys
import time
from collections import Counter

from calibration.scoring import VERDICTS, verdict
from calibration.skins import stored

_FIRST_SEED = 32  # the confidence is fitted on those before


def _score(command: str, paths: list[str], truths: list[tuple[str, dict[str, object]]]) -> None:
    began = time.perf_counter()
    run = subprocess.run([*shlex.split(command), "detect", "--no-profile", *paths], capture_output=True, text=True)
    each = 1000 * (time.perf_counter() - began) / len(paths)
    readings = map(json.loads, run.stdout.splitlines())
    tally = Counter((state, verdict(truth, read)) for (state, truth), read in zip(truths, readings, strict=True))
    print(f"\n{command}: {each:.0f} ms an image\n\n| State | Exact | Refused | Misread |\n|---|---|---|---|")
    for state in dict.fromkeys(state for state, _ in truths):
        print("|", " | ".join([state, *(str(tally[state, result]) for result in VERDICTS)]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--autoplay", action="append", metavar="COMMAND", help="default: this one")
    commands = parser.parse_args().autoplay or [shlex.join([sys.executable, "-m", "autoplay"])]
    paths, truths = [], []
    for path in stored.listed(stored.HELD_OUT):
        if (scene := stored.load(path)).seed >= _FIRST_SEED:
            paths.append(str(path.with_suffix(".png")))
            truths.append((str(scene.state), scene.answer))
    if not paths:
        parser.error(f"there are only {_FIRST_SEED} scenes of each skin or fewer; draw more with --held-out")
    for command in commands:
        _score(command, paths, truths)


if __name__ == "__main__":
    main()
