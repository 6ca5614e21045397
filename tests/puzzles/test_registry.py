import re
from pathlib import Path

import numpy as np
import pytest

from autoplay.core.geometry import Box
from autoplay.puzzles import registry
from autoplay.puzzles.one_stroke.read import ink
from autoplay.puzzles.reading import Puzzle, Reading, Refusal
from autoplay.storage import images
from autoplay.vision import digits, network
from benchmarks import busy_screens
from tests import samples


@pytest.fixture
def passes(monkeypatch):
    """The model and pixels of each run of a network."""
    seen, run = [], network.run

    def counted(model, batch, *others):
        seen.append((model, batch[:, 0].size))
        return run(model, batch, *others)

    monkeypatch.setattr(network, "run", counted)
    return seen


def test_a_board_that_is_read_at_once_costs_no_other_kind_a_pass(passes):
    assert registry.read(images.load(samples.FIFTEEN), registry.named(None)).puzzle.kind == "sliding"
    assert passes and ink.MARKER not in dict(passes)


@pytest.mark.parametrize("name", ["dots-24", "mesh-250"])
def test_a_4k_pattern_is_refused_with_bounded_work(name, passes):
    assert isinstance(registry.read(busy_screens.screen(name), registry.named(None)), Refusal)
    assert sum(pixels for model, pixels in passes if model == ink.MARKER) < 7_500_000
    assert max(pixels for _, pixels in passes) < 2_500_000


def test_a_network_gives_the_same_in_strips(monkeypatch, passes):
    frame = busy_screens.screen("numbers-40", 300, 700)
    whole = network.maps(digits.SPOTTER, frame)
    monkeypatch.setattr(network, "_MOST_PIXELS", 50_000)
    assert np.allclose(network.maps(digits.SPOTTER, frame), whole, atol=1e-3) and len(passes) > 3


class Scripted:
    """A kind whose attempts are given."""

    def __init__(self, *attempts):
        self.attempts = attempts

    def read(self, frame):
        return iter(self.attempts)


def claim(name, confidence):
    return Reading(Puzzle(kind=name), confidence, Box(0, 0, 10, 10), solvable=True)


def outcome(*kinds):
    return registry.read(np.zeros((50, 50, 3), np.uint8), kinds)


@pytest.mark.parametrize("better", [0.8, 0.99])
def test_of_two_claims_the_better_wins_whichever_came_first(better):
    weak, strong = claim("weak", 0.7), claim("strong", better)
    assert outcome(Scripted(weak), Scripted(Refusal("not yet"), strong)) is strong
    assert outcome(Scripted(strong), Scripted(weak)) is strong
    assert outcome(Scripted(weak, strong)) is strong


def test_a_weak_claim_stands_when_it_is_the_only_one():
    weak = claim("weak", 0.7)
    assert outcome(Scripted(weak), Scripted(Refusal("nothing of mine"))) is weak


def test_a_refusal_is_that_of_the_kind_most_resembled():
    found = outcome(Scripted(Refusal("far", likeness=0.1)), Scripted(Refusal("near", likeness=0.6)))
    assert found.reason == "near"


def test_a_screen_that_resembles_no_puzzle_is_said_to():
    found = outcome(Scripted(Refusal("no tiles")), Scripted(Refusal("no nodes")))
    assert found.reason == "nothing like a puzzle: no tiles, and no nodes"
    found = outcome(Scripted(Refusal("no tiles")), Scripted(Refusal("a row of dots", likeness=0.2)))
    assert found.reason == "nothing like a puzzle: a row of dots" and not found.is_near_miss


def test_only_the_registry_imports_a_kind():
    package = Path(registry.__file__).parents[1]
    folders = {type(kind).__module__.split(".")[2] for kind in registry.KINDS.values()}
    importers = set()
    for path in package.rglob("*.py"):
        text = path.read_text("utf-8")
        for names in re.findall(r"(?:from|import) autoplay\.puzzles(\.\w+| import \([^)]*| import .*)", text):
            if folders & set(re.findall(r"\w+", names)) - set(path.relative_to(package).parts[1:2]):
                importers.add(path.relative_to(package).as_posix())
    assert importers == {"puzzles/registry.py"}
