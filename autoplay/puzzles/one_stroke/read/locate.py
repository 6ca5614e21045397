"""Finding the figure among everything else on the screen."""

import functools
from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.puzzles.one_stroke.read.ink import Marks

_NODE_LIKELY = 0.3


@dataclass(frozen=True)
class Site:
    box: Box  # around the nodes and lines
    nodes: Array  # as in Marks

    @functools.cached_property
    def radius(self) -> float:
        return float(np.median(self.nodes[self.nodes[:, 3] >= np.median(self.nodes[:, 3]), 2]))

    @property
    def weight(self) -> float:
        return float((self.nodes[:, 3] ** 2).sum() * self.box.area**0.25)


def _joined(a: Site, b: Site) -> Site:
    return Site(a.box.joined(b.box), np.vstack([a.nodes, b.nodes]))


def sites(marks: Marks) -> list[Site]:
    """Groups of nodes that ink connects, likeliest first. One inside another's box is a part of it."""
    nodes = marks.nodes[marks.nodes[:, 3] > _NODE_LIKELY]
    mask = ((marks.ink > 0.4) & (marks.ridge > 0.2)).astype(np.uint8)
    for x, y, radius, _ in nodes:
        cv2.circle(mask, (int(x), int(y)), round(1.4 * radius + 1), 1, -1)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, np.ones((3, 3), np.uint8)))
    x, y = np.clip(nodes[:, :2].astype(int), 0, np.array(mask.shape[::-1]) - 1).T
    groups = [Site(Box(*stats[label, :4].tolist()), nodes[labels[y, x] == label]) for label in np.unique(labels[y, x])]
    found: list[Site] = []
    for site in sorted(groups, key=lambda site: -site.box.area):
        # A row of steps or toolbar buttons has no depth.
        flat = min(site.box.width, site.box.height) < 4.5 * site.radius + 4
        for index, other in enumerate(found):
            if 0.6 < site.radius / other.radius < 1.6 and site.box.overlap(other.box).area > 0.3 * site.box.area:
                found[index] = _joined(other, site)
                break
        else:
            if len(site.nodes) > 1 and not flat:
                found.append(site)
    return sorted(found, key=lambda site: -site.weight)
