"""Frame -> reading: a coarse look finds the figure, and a close one at the best scale reads it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from autoplay.geometry import Box, Frame
from autoplay.puzzles.one_stroke.read import ink, locate
from autoplay.puzzles.one_stroke.read.figure import NOTHING, FigureReading, View, assemble
from autoplay.puzzles.reading import Refusal
from autoplay.vision import compare, network

_COARSE_PIXELS, _CLOSE_PIXELS = 380_000, 480_000
_RADII = (11.0, 14.5, 8.0)  # node sizes at which to take the close look; the later ones are second opinions
_ALONE = 0.6  # confidence under which a reading that no other look shares is wrong more often than right
_CROWDED_RADII = (11.0, 14.0, 9.5, 12.5, 17.0)  # where nodes all but touch, all these looks vote
_MAJORITY = 3  # of them; if the first so many agree, the rest are not taken
_MOST_PIXELS = 4_000_000  # in all close looks at a frame: five votes on a large figure take 3 million
_OVERHEAD = 60_000  # what any look costs besides, in pixels


def _look(frame: Frame, box: Box, scale: float) -> tuple[ink.Marks, View]:
    box = Box(*box.overlap(Box.of(frame)).rounded())
    return ink.mark(network.rescale(box.cut(frame), scale)), View(frame, np.array(box[:2]), scale)


@dataclass
class _Allowance:
    """Bounds the time for one frame: a photograph or a pattern would invite one close look after another."""

    pixels: int = _MOST_PIXELS


def _close_look(frame: Frame, box: Box, radius: float, wanted: float, left: _Allowance) -> FigureReading | Refusal:
    for _ in range(3):
        window = box.grown(3 * radius + 0.06 * max(box.width, box.height)).overlap(Box.of(frame))
        marks, view = _look(
            frame, window, min(wanted / radius, (_CLOSE_PIXELS * wanted / _RADII[0] / window.area) ** 0.5)
        )
        left.pixels -= marks.ink.size + _OVERHEAD
        if not (sites := [s for s in locate.sites(marks) if view.box(s.box).overlap(box).area > 0.2 * box.area]):
            return NOTHING
        found = view.box(sites[0].box)
        if found.grown(radius).overlap(Box.of(frame)).area <= 1.001 * found.grown(radius).overlap(window).area:
            break
        box = found.grown(0.15 * max(found.width, found.height))  # the coarse look saw only a part
    return assemble(marks, view, sites[0].box)


def _read_site(
    frame: Frame, box: Box, radius: float, nodes: int, crowded: bool, left: _Allowance
) -> FigureReading | Refusal:
    """A plain figure with a trail is taken at once. Any other needs two looks that agree."""
    readings: list[FigureReading] = []
    refusals: list[Refusal] = []
    for wanted in _CROWDED_RADII if crowded else _RADII:
        if left.pixels < 0:
            return Refusal("a picture too busy to make out a figure in", (box,), 0.2)
        found = _close_look(frame, box, radius, wanted, left)
        if isinstance(found, Refusal):
            refusals.append(found)
            if found.likeness < 0.3 and not readings and nodes < 3:  # more were joined at a coarser scale, so look on
                break
            if len(refusals) == _MAJORITY and not readings:
                break
        elif not crowded and ((found.solvable and found.plain) or any(map(found.agrees, readings))):
            return found
        else:
            readings.append(found)
            if len(readings) == _MAJORITY and not refusals and found.solvable and all(map(found.agrees, readings)):
                return found
    if crowded and readings:  # a node in a crowd is easily overlooked, and seldom imagined
        most = max(len(reading.puzzle.nodes) for reading in readings)
        readings = [reading for reading in readings if len(reading.puzzle.nodes) == most]
        votes = [sum(map(reading.agrees, readings)) for reading in readings]
        if 2 * max(votes) > len(readings) > 1:
            return readings[int(np.argmax(votes))]
    if len(solvable := [reading for reading in readings if reading.solvable]) == 1 and solvable[0].confidence > _ALONE:
        return solvable[0]
    if not refusals:
        return Refusal("a figure that reads differently at each scale", (box,), 0.6)
    # The middle one, so that a single look that imagines a figure does not end the search at other scales.
    return sorted(refusals, key=lambda refusal: refusal.likeness)[len(refusals) // 2]


def read_near(frame: Frame, box: Box, radius: float) -> FigureReading | None:
    """One close look, where a figure with such nodes lay before. It stands only if all is plain and well in view."""
    side = max(box.width, box.height)  # the next figure may be wide where the last was tall
    window = Box(*box.centre, 0, 0).grown(0.55 * side + 2 * radius).overlap(Box.of(frame))
    if not window.area or window.area * (_RADII[0] / radius) ** 2 > _CLOSE_PIXELS:
        return None
    marks, view = _look(frame, window, _RADII[0] / radius)
    sites = locate.sites(marks)
    if len(sites) != 1 or sites[0].is_crowded(marks):
        return None
    with_margin = view.box(sites[0].box).grown(radius)
    if with_margin.area > 1.001 * with_margin.overlap(window).area:
        return None
    found = assemble(marks, view, sites[0].box)
    return found if isinstance(found, FigureReading) and found.solvable and found.plain else None


def read(frame: Frame) -> Iterator[FigureReading | Refusal]:
    content = compare.content(frame)
    first = min(1.0, (_COARSE_PIXELS / max(content.area, 1)) ** 0.5)
    worst, left = NOTHING, _Allowance()
    for scale in (first, 0.4 * first, 1.8 * first):  # then for huge nodes, and for tiny ones
        if min(content.width, content.height) * scale < 32 or scale > 1.2 and content.area > 100_000:
            continue
        marks, view = _look(frame, content, scale)
        sites = locate.sites(marks)
        if len(sites) > 4 and sites[4].weight > 0.3 * sites[0].weight:
            yield Refusal(
                f"{len(sites)} small figures, like a menu of levels", tuple(view.box(s.box) for s in sites), 0.5
            )
            return
        likely = [site for site in sites[:3] if site.weight > 0.45 * sites[0].weight]
        # Of twin boards, always the same one.
        for site in sorted(likely, key=lambda site: (site.weight < 0.8 * sites[0].weight, site.box.x + site.box.y)):
            found = _read_site(
                frame, view.box(site.box), site.radius / scale, len(site.nodes), site.is_crowded(marks), left
            )
            if isinstance(found, FigureReading):
                yield found
                return
            worst = max(worst, found, key=lambda refusal: refusal.likeness)
        yield worst
        if worst.likeness >= 0.5 or left.pixels < 0:
            return
