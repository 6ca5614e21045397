import numpy as np
import pytest

from autoplay.puzzles.one_stroke.read import confidence
from calibration.fit_confidence import LEAST_CHANCE, Look, accepted, fit


def screens(slope, shift, count=3000):
    dice = np.random.default_rng(0)
    odds = np.r_[dice.uniform(-4, 6, count), np.full(3 * count, 9)]
    are_right = dice.random(len(odds)) < 1 / (1 + np.exp(-slope * odds - shift))
    return [[Look(*look)] for look in zip(odds.tolist(), are_right.tolist(), strict=True)]


def test_the_fit_finds_the_true_curve_and_keeps_wrong_readings_under_one_in_200():
    found = fit(seen := screens(1.2, -1))
    assert (found.slope, found.shift) == pytest.approx((1.2, -1), abs=0.2)
    readings = accepted(seen, found.least_odds)
    assert 200 * sum(not look.is_right for look in readings) < len(readings)


def test_a_reader_that_is_wrong_when_sure_gets_no_fit():
    with pytest.raises(SystemExit, match="still wrong"):
        fit(screens(0.2, 0))


def test_the_shipped_reader_accepts_nothing_doubtful():
    shipped = confidence.fitted()
    assert shipped.chance(shipped.least_odds) >= LEAST_CHANCE
