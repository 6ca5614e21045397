import numpy as np

from autoplay.vision import compare

NOISE = np.random.default_rng(0).integers(0, 256, (60, 80, 3), dtype=np.uint8)


def test_a_picture_is_found_at_its_centre():
    score, centre = compare.find(NOISE, NOISE[10:30, 40:70])
    assert score > 0.99 and centre == (55, 20)


def test_a_flat_or_oversized_picture_matches_nowhere():
    assert compare.find(NOISE, np.full((20, 30, 3), 90, np.uint8))[0] == compare.find(NOISE[:9], NOISE)[0] == -1
