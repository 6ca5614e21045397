import numpy as np
import pytest

from autoplay import images
from autoplay.puzzles import registry
from autoplay.puzzles.one_stroke.read import ink
from autoplay.puzzles.reading import Refusal
from autoplay.puzzles.sliding.read import digits
from autoplay.vision import network
from benchmarks import busy_screens
from tests import samples


@pytest.fixture
def passes(monkeypatch):
    """The model and pixels of each run of a network."""
    seen, run = [], network.run
    monkeypatch.setattr(
        network, "run", lambda model, batch: seen.append((model, batch[:, 0].size)) or run(model, batch)
    )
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
