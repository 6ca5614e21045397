"""Fit the figure reader's confidence, and where it refuses, on held-out skins: python -m calibration.fit_confidence

Each scene is read as drawn and once more worn, since a fit needs mistakes. Run it after shipping a figure network.
"""

import argparse
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unittest import mock

import numpy as np
from scipy import optimize, special

from autoplay.core.geometry import Box, Frame
from autoplay.puzzles.one_stroke.read import confidence, scales
from autoplay.puzzles.one_stroke.read.assemble import Finding, assemble
from autoplay.puzzles.one_stroke.read.confidence import Fit
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.looks import Jury
from autoplay.puzzles.reading import Refusal
from autoplay.vision import network
from calibration.scoring import Answer, verdict
from calibration.skins import stored
from calibration.synth import paint

MOST_WRONG = 1 / 200  # of the accepted readings
LEAST_CHANCE = 0.95  # of any one of them: the easy ones must not carry a doubtful one through
_HIGHEST = 4.5  # odds up to which the reader is made to look again


class Look(NamedTuple):
    odds: float
    is_right: bool


def looks(frame: Frame, truth: Answer, scale: float) -> list[Look]:
    """What the reader makes of a screen after each of its looks."""
    seen = []

    def noted(jury: Jury, site: Box) -> Finding | Refusal:
        found = assemble(jury, site)
        if isinstance(found, Finding) and isinstance(reading := found.reading(), FigureReading):
            seen.append(Look(found.odds, verdict(truth, reading.to_json(), scale) == "exact"))
        return found

    demanding = Fit(slope=1, shift=0, least_odds=_HIGHEST)
    with mock.patch.object(scales, "assemble", noted), mock.patch.object(confidence, "fitted", lambda: demanding):
        list(scales.read(frame))
    return seen


def accepted(screens: Sequence[Sequence[Look]], least_odds: float) -> list[Look]:
    firsts = (next((look for look in screen if look.odds > least_odds), None) for screen in screens)
    return [look for look in firsts if look is not None]


def fit(screens: Sequence[Sequence[Look]]) -> Fit:
    """A logistic curve, with each screen counted once; then the lowest odds that keep both limits, or come nearest."""
    odds, is_right, weight = np.array([(*look, 1 / len(screen)) for screen in screens for look in screen]).T
    sign = 2 * is_right - 1

    def loss(line: Sequence[float]) -> float:
        return float(-(weight * special.log_expit(sign * (line[0] * odds + line[1]))).sum() + 0.1 * line[0] ** 2)

    slope, shift = optimize.minimize(loss, [1, 0]).x.round(3).tolist()
    fits = [Fit(slope=slope, shift=shift, least_odds=tenths / 10) for tenths in range(round(10 * _HIGHEST) + 1)]
    fits = [found for found in fits if found.chance(found.least_odds) >= LEAST_CHANCE]
    if not fits:
        raise SystemExit(f"at odds of {_HIGHEST}, over {1 - LEAST_CHANCE:.0%} of readings are still wrong: train first")

    def excess(found: Fit) -> int:
        readings = accepted(screens, found.least_odds)
        wrong = sum(not look.is_right for look in readings)
        return 0 if wrong < MOST_WRONG * len(readings) else wrong

    return min(fits, key=excess)


def _screens(count: int) -> Iterator[list[Look]]:
    """Not the half-drawn scenes: what goes wrong there is the meaning of a colour, of which the odds know nothing."""
    for frame, truth in stored.validation(count, ("fresh", "menu")):
        yield looks(frame, truth, 1)
        dice = paint.Dice(frame.tobytes()[::997])
        scale = dice.spread(0.65, 1.3)
        yield looks(paint.wear(network.rescale(frame, scale), dice), truth, scale)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=24, help="scenes of each skin")
    screens = list(_screens(parser.parse_args().count))
    found = fit(screens)
    readings = accepted(screens, found.least_odds)
    wrong = sum(not look.is_right for look in readings)
    print(f"{wrong} wrong of {len(readings)} accepted, with {found}")
    if wrong >= MOST_WRONG * len(readings):
        print("That is not under 1 in 200, and higher odds would not make it so.")
    confidence.FILE.write_text(found.model_dump_json() + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
