"""How well two pieces go on into each other, by a small network that sees only the strips along their sides."""

from pathlib import Path

import numpy as np

from autoplay.core.geometry import Array
from autoplay.vision import network
from autoplay.vision.grids import Side, Tiling

JOINER = Path(__file__).with_name("joiner.onnx")
SIDE = 48  # samples across a face
DEPTH = 4  # of them in a strip
FEATURES = 35
_BATCH = 512  # pairs; more would outgrow the processor's cache
# Brightness and two differences of colour, from blue, green and red.
_OPPONENTS = np.array([[0.2, 0.5, 0.3], [0.5, -0.25, -0.25], [0, -0.5, 0.5]], np.float32)


def strips(faces: Array) -> tuple[Array, Array]:
    """(n, SIDE, SIDE, 3) -> the right and the left strips, each (n, DEPTH, 3, SIDE), outermost column first."""
    right = faces[:, :, : -DEPTH - 1 : -1] @ _OPPONENTS.T
    left = faces[:, :, :DEPTH] @ _OPPONENTS.T
    return right.transpose(0, 2, 3, 1), left.transpose(0, 2, 3, 1)


def _squashed(differences: Array) -> Array:
    """One level in a sky tells as much as thirty in fur."""
    return np.copysign(np.log1p(np.abs(differences)), differences) / 2


def _texture(strip: Array) -> Array:
    inwards = np.diff(strip, axis=1).reshape(len(strip), -1, SIDE)
    along = np.diff(strip[:, 0], append=strip[:, 0, :, -1:])
    return _squashed(np.concatenate([inwards, along], axis=1))


def features(right: Array, left: Array, first: Array, second: Array, hidden: float) -> Array:
    """(pairs, FEATURES, 1, SIDE), for the pieces `first` with `second` on their right.

    `hidden` is the share of the pitch that is not face. As much of the picture may be missing at a seam, or none.
    """
    near, far = right[first, :2], left[second, :2]
    step = far[:, 0] - near[:, 0]
    slope = (near[:, 0] - near[:, 1] + far[:, 1] - far[:, 0]) / 2
    padded = np.pad(far[:, 0, :1], ((0, 0), (0, 0), (2, 2)), mode="edge")
    slanting = [padded[..., shift : shift + SIDE] - near[:, 0, :1] for shift in (0, 1, 3, 4)]
    across = _squashed(np.concatenate([step, step - slope, *slanting], axis=1))
    unseen = np.full((len(first), 1, SIDE), 10 * hidden, np.float32)
    return np.concatenate([across, _texture(right)[first], _texture(left)[second], unseen], axis=1)[:, :, None]


def _beside(lefts: Array, rights: Array, hidden: float) -> Array:
    """(n, n): for face j of `rights` right of face i of `lefts`."""
    count = len(lefts)
    right, left = strips(lefts)[0], strips(rights)[1]
    first, second = np.divmod(np.arange(count**2), count)
    batches = [slice(start, start + _BATCH) for start in range(0, len(first), _BATCH)]
    parts = [network.run(JOINER, features(right, left, first[part], second[part], hidden)) for part in batches]
    return np.concatenate(parts).reshape(count, -1).astype(float)


def _between(before: Array, after: Array, tiling: Tiling, is_across: bool) -> Array:
    if is_across:
        return _beside(before, after, 1 - tiling.across.face / tiling.across.pitch)
    return _beside(before.swapaxes(1, 2), after.swapaxes(1, 2), 1 - tiling.down.face / tiling.down.pitch)


def scores(faces: Array, tiling: Tiling) -> tuple[Array, Array]:
    """(n, n) each, in nats: how much likelier it is that piece j belongs right of piece i, and under it, than not."""
    return _between(faces, faces, tiling, is_across=True), _between(faces, faces, tiling, is_across=False)


def outwards(inner: Array, outer: Array, tiling: Tiling, side: Side) -> Array:
    """(n, n): the same for face j of `outer`, on that side of face i of `inner`."""
    is_across = side in (Side.LEFT, Side.RIGHT)
    if side in (Side.LEFT, Side.TOP):
        return _between(outer, inner, tiling, is_across).T
    return _between(inner, outer, tiling, is_across)
