"""Seeds of benchmarks/faults.py at which two faults together come nearest to a false win or a stray press."""

import pytest

from benchmarks.faults import FOULS, trial

SEEDS = {
    "taken back while pulsing": 282,
    "a band read as a line": 337,
    "a band that stays": 377,
    "a figure cut short by a toast": 389,
    "a backdrop with a tile in flight": 418,
    "a pop-up over the finished part, and a loss that is soon gone": 1119,
    "a refusal that pushes the board aside, with tiles in flight": 1650,
}


@pytest.mark.parametrize("seed", SEEDS.values(), ids=SEEDS)
def test_no_foul(seed):
    counts = trial(seed)
    assert not any(counts[foul] for foul in FOULS)
