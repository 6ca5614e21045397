"""How the lines and nodes of a figure look beside each other."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from autoplay.core.geometry import Array, Frame
from autoplay.puzzles.one_stroke.read import traits
from autoplay.vision.compare import sample

_RAYS = 20
_RINGS = (0.45, 0.65, 0.85)  # in radii. Not the middle, where each node may have its own number or picture
_UNLIKE = 30  # levels between two nodes
_OTHER_INK = 40  # and between two lines
_ODD_RIM, _ODDER = 25, 1.6  # levels by which one node's rim is unlike the usual, and times the next one's
_ACROSS = 25  # samples


def _strengths(frame: Frame, lines: list[Array], width: float) -> Array:
    """(lines,): contrast with the page, summed across the line. Unlike a thin line's colour, it ignores the slant."""
    reach = 1.2 * width + 3
    every = np.concatenate(lines)
    across = sample(frame, every[:, :1] + np.linspace(-reach, reach, _ACROSS)[:, None] * every[:, 1:]).astype(
        np.float32
    )
    page = (across[:, :1] + across[:, -1:]) / 2
    sums = np.abs(across - page).max(axis=2).mean(axis=1) * 2 * reach
    return np.array(
        [traits.quantile(own, 0.5) for own in np.split(sums, np.cumsum([len(line) for line in lines])[:-1])]
    )


@dataclass(frozen=True)
class Appearance:
    colours: Array  # (lines, 3)
    strengths: Array  # (lines,)
    page: Array  # (3,)
    rings: Array  # (nodes, rings, 3)

    @classmethod
    def of(
        cls, frame: Frame, nodes: Array, own: list[Array], radius: float, width: float, colours: Array, page: Array
    ) -> Self:
        """`own` are the points of each line, as `traits.own_points` gives them."""
        angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
        circles = np.array(_RINGS)[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius
        rings = np.median(sample(frame, nodes[:, None, None] + circles), axis=2)
        return cls(colours, _strengths(frame, own, width), page, rings)

    @property
    def contrasts(self) -> Array:
        return np.abs(self.colours - self.page).max(axis=1) + 1

    @property
    def breadths(self) -> Array:
        return self.strengths / self.contrasts

    @cached_property
    def inks(self) -> list[Array]:
        """Which lines have each of the colours, the commonest first."""
        are_alike = np.abs(self.colours[:, None] - self.colours).max(axis=2) < _OTHER_INK
        tints = self.colours - self.page
        tints /= np.linalg.norm(tints, axis=1, keepdims=True) + 1e-9
        has_like_strength = np.abs(np.log((self.strengths[:, None] + 1) / (self.strengths + 1))) < 0.3
        are_alike |= (tints @ tints.T > traits.SAME_TINT) & has_like_strength
        return _groups(are_alike)

    @cached_property
    def node_looks(self) -> list[Array]:
        """Which nodes have each of the looks, the commonest first."""
        return _groups(np.abs(self.rings[:, None] - self.rings).max(axis=(2, 3)) < _UNLIKE)

    @cached_property
    def marked_node(self) -> int | None:
        """The one node that looks unlike the rest, judged by its rim, since what is inside may differ for each."""
        rims = self.rings[:, 1:]
        odd = np.abs(rims - np.median(rims, axis=0)).max(axis=(1, 2))
        second, first = np.argsort(odd)[-2:]
        return int(first) if len(odd) > 2 and odd[first] > max(_ODD_RIM, _ODDER * odd[second]) else None

    def is_marked(self, some: Array, usual: Array) -> bool:
        """Whether some nodes differ from the usual ones in most rings, and not just as more lines run over them."""
        rings = np.median(self.rings[some], axis=0)
        differs = np.abs(rings - np.median(self.rings[usual], axis=0)).max(axis=1) > _UNLIKE
        is_a_line = np.abs(rings - np.median(self.colours, axis=0)).max(axis=1) < _UNLIKE
        return bool((differs & ~is_a_line).mean() > 0.5)

    def has_colour_of(self, node: int, lines: Array) -> bool:
        return bool(np.abs(self.rings[node] - np.median(self.colours[lines], axis=0)).max(axis=1).min() < _OTHER_INK)


def _groups(are_alike: Array) -> list[Array]:
    """A mask for each chain of like things, the largest first."""
    labels = np.arange(len(are_alike))
    while ((lowest := np.where(are_alike, labels, len(labels)).min(axis=1)) != labels).any():
        labels = lowest
    return sorted((labels == label for label in np.unique(labels)), key=lambda group: -group.sum())
