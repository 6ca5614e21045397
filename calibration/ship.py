"""Ship newly trained networks, if they read better: python -m calibration.ship

The whole reader is scored with the shipped networks and with the new ones, on what no training has drawn.
"""

import argparse
import shutil
import sys
from collections import Counter
from pathlib import Path
from unittest import mock

import autoplay
from autoplay.vision import network
from calibration.gates import GATES, Gate

PACKAGE = Path(autoplay.__file__).parent
_MISREAD_COST = 4  # in exact readings: a refusal presses nothing, and a misreading does


def replacements(folder: str, checkpoints: Path) -> dict[Path, Path]:
    """For each network in a folder of the package that has been trained again, the new one."""
    shipped = sorted((PACKAGE / folder).rglob("*.onnx"))
    return {model: checkpoints / model.name for model in shipped if (checkpoints / model.name).exists()}


def tally(gate: Gate, count: int, instead: dict[Path, Path]) -> Counter[str]:
    load = network.load
    with mock.patch.object(network, "load", lambda model: load(instead.get(model, model))):
        return Counter(gate(count))


def is_better(new: Counter[str], old: Counter[str]) -> bool:
    return new["exact"] - old["exact"] > _MISREAD_COST * (new["misread"] - old["misread"])


def _ship(gate: Gate, count: int, trained: dict[Path, Path]) -> bool:
    old, new = tally(gate, count, {}), tally(gate, count, trained)
    for name, counts in (("shipped", old), ("trained", new)):
        print(f"{name}: {counts['exact']} exact, {counts['refused']} refused, {counts['misread']} misread")
    for shipped, model in trained.items() if is_better(new, old) else ():
        shutil.copyfile(model, shipped)
        print(f"Shipped {shipped.name}.")
    return is_better(new, old)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"))
    parser.add_argument("--count", type=int, default=16, help="screens of each skin, and of each painted sort")
    args = parser.parse_args()
    found = {folder: trained for folder in GATES if (trained := replacements(folder, args.checkpoints))}
    if not found:
        sys.exit(f"no network has been trained into {args.checkpoints}")
    kept = [folder for folder, trained in found.items() if not _ship(GATES[folder], args.count, trained)]
    if kept:
        sys.exit(f"The shipped networks stay in {' and '.join(kept)}.")


if __name__ == "__main__":
    main()
