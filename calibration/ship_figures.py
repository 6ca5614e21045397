"""Ship newly trained figure networks, if they read better: python -m calibration.ship_figures

The whole reader is scored with each set of networks on a validation set: skins that training never draws, in fonts
that it never sees, and with other seeds than those of the tests and benchmarks.
"""

import argparse
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

from autoplay.core.geometry import Frame
from autoplay.puzzles import registry
from autoplay.puzzles.one_stroke.read import ink, scores
from calibration.scoring import Answer, verdict
from calibration.synth import cases

_NETWORKS = ((ink, "MARKER"), (scores, "NODE_SCORER"), (scores, "LINE_SCORER"))
_FIRST_SEED = 100_000
_MISREAD_COST = 4  # in exact readings: a refusal presses nothing, and a misreading does


def validation(count: int) -> Iterator[tuple[Frame, Answer]]:
    for make in (cases.one_stroke, cases.one_stroke_with_effects, cases.lookalike):
        yield from map(make, range(_FIRST_SEED, _FIRST_SEED + count))


def replacements(checkpoints: Path) -> dict[Path, Path]:
    """For each shipped network that has been trained again, the new one."""
    shipped = [getattr(module, name) for module, name in _NETWORKS]
    return {model: checkpoints / model.name for model in shipped if (checkpoints / model.name).exists()}


def tally(screens: Iterable[tuple[Frame, Answer]], instead: dict[Path, Path]) -> Counter[str]:
    with ExitStack() as stack:
        for module, name in _NETWORKS:
            shipped = getattr(module, name)
            stack.enter_context(mock.patch.object(module, name, instead.get(shipped, shipped)))
        kinds = registry.named("one-stroke")
        return Counter(verdict(truth, registry.read(frame, kinds).to_json()) for frame, truth in screens)


def is_better(new: Counter[str], old: Counter[str]) -> bool:
    return new["exact"] - old["exact"] > _MISREAD_COST * (new["misread"] - old["misread"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"))
    parser.add_argument("--count", type=int, default=150, help="screens of each sort: plain, with effects, no puzzle")
    args = parser.parse_args()
    trained = replacements(args.checkpoints)
    if not trained:
        sys.exit(f"no figure network has been trained into {args.checkpoints}")
    screens = list(validation(args.count))
    old, new = tally(screens, {}), tally(screens, trained)
    for name, counts in (("shipped", old), ("trained", new)):
        print(f"{name}: {counts['exact']} exact, {counts['refused']} refused, {counts['misread']} misread")
    if not is_better(new, old):
        sys.exit("The shipped networks stay.")
    for shipped, model in trained.items():
        shutil.copyfile(model, shipped)
        print(f"Shipped {shipped.name}.")


if __name__ == "__main__":
    main()
