"""Frame -> reading: a coarse look finds the figure, and a close one at the best scale reads it."""

from collections.abc import Iterator
from dataclasses import dataclass

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.read import confidence, locate
from autoplay.puzzles.one_stroke.read.assemble import NOTHING, Finding, assemble
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.looks import Jury, Look
from autoplay.puzzles.reading import Refusal
from autoplay.vision import compare

_COARSE_PIXELS, _CLOSE_PIXELS = 380_000, 480_000
_RADII = (11.0, 14.0, 8.5, 12.5, 9.7)  # node sizes at which to take a close look, for as long as there is doubt
_HOPELESS = -4  # odds under which, from the second look on, no more will help
_MOST_PIXELS = 4_000_000  # in all close looks at a frame
_OVERHEAD = 60_000  # what any look costs besides, in pixels


@dataclass
class _Allowance:
    """Bounds the time for one frame: a photograph or a pattern would invite one close look after another."""

    pixels: int = _MOST_PIXELS


def _close_look(frame: Frame, box: Box, radius: float, turn: int, left: _Allowance) -> tuple[Look, Box] | None:
    """And where the figure lies in the frame."""
    wanted = _RADII[turn]
    for _ in range(3):
        window = box.grown(3 * radius + 0.06 * max(box.width, box.height)).overlap(Box.of(frame))
        scale = min(wanted / radius, (_CLOSE_PIXELS * wanted / _RADII[0] / window.area) ** 0.5)
        look = Look.at(frame, window, scale, is_negative=turn % 2 == 1)
        left.pixels -= look.marks.ink.size + _OVERHEAD
        boxes = [look.view.box(site.box) for site in locate.sites(look.marks)]
        if not (here := [other for other in boxes if other.overlap(box).area > 0.2 * box.area]):
            return None
        found = here[0]
        if found.grown(radius).overlap(Box.of(frame)).area <= 1.001 * found.grown(radius).overlap(window).area:
            break
        box = found.grown(0.15 * max(found.width, found.height))  # the coarse look saw only a part
    return look, found


def _findings(frame: Frame, box: Box, radius: float, left: _Allowance) -> Iterator[Finding | Refusal]:
    """One more look for each, at another scale, with the evidence pooled. It ends where more would not help."""
    looks: list[Look] = []
    for turn in range(len(_RADII)):
        if left.pixels < 0 and not looks:
            yield Refusal(msg("a picture too busy to make out a figure in"), (box,), 0.2)
        if left.pixels < 0 or not (seen := _close_look(frame, box, radius, turn, left)):
            return
        look, site = seen
        box = site if turn == 0 else box.joined(site)  # a look may see only a part
        looks = [*(earlier for earlier in looks if earlier.takes_in(box)), look]
        yield (found := assemble(Jury(looks), box))
        if isinstance(found, Refusal) or (len(looks) > 1 and found.odds < _HOPELESS):
            return
        box, radius = box.joined(found.extent), found.draft.radius


def _read_site(frame: Frame, box: Box, radius: float, left: _Allowance) -> FigureReading | Refusal:
    found: Finding | Refusal = NOTHING
    for found in _findings(frame, box, radius, left):
        if isinstance(found, Finding) and found.odds > confidence.fitted().least_odds:
            return found.reading()
    return found if isinstance(found, Refusal) else found.refusal_with_guess()


def read_near(frame: Frame, box: Box, radius: float) -> FigureReading | None:
    """One close look, where a figure with such nodes lay before. It stands only if it is sure and well in view."""
    side = max(box.width, box.height)  # the next figure may be wide where the last was tall
    window = Box(*box.centre, 0, 0).grown(0.55 * side + 2 * radius).overlap(Box.of(frame))
    if not window.area or window.area * (_RADII[0] / radius) ** 2 > _CLOSE_PIXELS:
        return None
    look = Look.at(frame, window, _RADII[0] / radius)
    sites = locate.sites(look.marks)
    if len(sites) != 1:
        return None
    site = look.view.box(sites[0].box)
    with_margin = site.grown(radius)
    if with_margin.area > 1.001 * with_margin.overlap(window).area:
        return None
    found = assemble(Jury([look]), site)
    if isinstance(found, Refusal) or found.odds <= confidence.fitted().least_odds:
        return None
    reading = found.reading()
    return reading if isinstance(reading, FigureReading) and reading.solvable else None


def read(frame: Frame) -> Iterator[FigureReading | Refusal]:
    content = compare.content(frame)
    first = min(1.0, (_COARSE_PIXELS / max(content.area, 1)) ** 0.5)
    worst, left = NOTHING, _Allowance()
    for scale in (first, 0.4 * first, 1.8 * first):  # then for huge nodes, and for tiny ones
        if min(content.width, content.height) * scale < 32 or scale > 1.2 and content.area > 100_000:
            continue
        look = Look.at(frame, content, scale)
        sites, view = locate.sites(look.marks), look.view
        if len(sites) > 4 and sites[4].weight > 0.3 * sites[0].weight:
            yield Refusal(
                msg("{count} small figures, like a menu of levels", count=len(sites)),
                tuple(view.box(s.box) for s in sites),
                0.5,
            )
            return
        likely = [site for site in sites[:3] if site.weight > 0.45 * sites[0].weight]
        # Of twin boards, always the same one.
        for site in sorted(likely, key=lambda site: (site.weight < 0.8 * sites[0].weight, site.box.x + site.box.y)):
            found = _read_site(frame, view.box(site.box), site.radius / scale, left)
            if isinstance(found, FigureReading):
                yield found
                return
            worst = max(worst, found, key=lambda refusal: refusal.likeness)
        yield worst
        if worst.likeness >= 0.5 or left.pixels < 0:
            return
