"""Close looks at a site -> the likeliest figure, with its odds and what is in doubt."""

from dataclasses import dataclass, replace

import numpy as np

from autoplay.core.geometry import Array, Box
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.read import arrows, confidence, doubts, lines, lookalikes, twins
from autoplay.puzzles.one_stroke.read.choice import Choice, Doubt, choose
from autoplay.puzzles.one_stroke.read.draft import Draft
from autoplay.puzzles.one_stroke.read.figure import FigureReading
from autoplay.puzzles.one_stroke.read.ink import ONE_NODE, apart
from autoplay.puzzles.one_stroke.read.lines import Lines
from autoplay.puzzles.one_stroke.read.looks import Jury, View
from autoplay.puzzles.one_stroke.read.sheet import Sheet
from autoplay.puzzles.one_stroke.read.strokes import Stroke, gaps
from autoplay.puzzles.reading import Refusal

NOTHING = Refusal(msg("no nodes joined by lines"))
_MOST_NODES = 150
_MOST_PROPOSED = 300
_MOST_PLACES = 5
_PLAIN_INK = 3  # odds
_POOR_CURVE = 2.5  # odds, either way
_WORTH_A_TRY = 3  # odds for a doubtful node, should lines bear it out
_SETTLED = 3  # odds of a figure at which no other nodes are tried
_AT_LOOSE_INK = 4  # odds for a node at which such ink ends


@dataclass(frozen=True)
class Finding:
    draft: Draft
    choice: Choice
    refusal: Refusal  # should its odds be too low
    lines: Lines
    extent: Box  # in the frame: what the next look should take in

    @property
    def odds(self) -> float:
        return self.choice.odds

    def reading(self) -> FigureReading | Refusal:
        return self.draft.reading(self.choice.figure, confidence.fitted().chance(self.odds))

    def refusal_with_guess(self) -> Refusal:
        """Where one of a few figures is surely right, the game can tell which."""
        choice, fit = self.choice, confidence.fitted()
        if choice.odds_with_rivals < fit.least_odds or not isinstance(best := self.reading(), FigureReading):
            return self.refusal
        rivals = [self.draft.alternative(rival, choice.figure) for rival in choice.rivals]
        if not best.solvable or best.drawn or best.puzzle.marked:
            return self.refusal
        return replace(self.refusal, best_guess=replace(best, alternatives=tuple(filter(None, rivals))))


def _groups(strokes: list[Stroke]) -> list[set[int]]:
    """The nodes of each connected part, largest first."""
    groups: list[set[int]] = []
    for stroke in strokes:
        met = [group for group in groups if group & stroke.ends]
        groups = [group for group in groups if not group & stroke.ends] + [set(stroke.ends).union(*met)]
    return sorted(groups, key=len, reverse=True)


def _figure_nodes(sheet: Sheet, strokes: list[Stroke], view: View, site: Box) -> set[int]:
    """The part that is most in the site, and any other among or around its nodes. A second board lies apart."""
    groups, places = _groups(strokes), view.point(sheet.nodes)
    figure = set(max(groups, key=lambda group: sum(site.holds(places[node]) for node in group)))

    def lies_among(some: set[int], others: set[int]) -> bool:
        extent = Box.around(sheet.nodes[list(others)]).grown(2 * sheet.radius)
        return any(extent.holds(sheet.nodes[node]) for node in some)

    return figure.union(*(group for group in groups if lies_among(group, figure) or lies_among(figure, group)))


def _extent(extent: Box, found: Lines, jury: Jury) -> Box:
    """A plain line that runs out of the picture may go on as far again."""
    inside = Box.of(jury.marks.picture).grown(-8)
    for piece, odds in found.loose:
        if odds > 0 and not all(map(inside.holds, piece[[0, -1]])):
            box = jury.view.box(Box.around(piece))
            extent = extent.joined(box.grown(0.5 * max(box.width, box.height)))
    return extent


def _refusal(ranked: list[Doubt], nodes: int, likeness: float, view: View, radius: float) -> Refusal:
    gravest = ranked[0]
    like = [doubt for doubt in ranked[:_MOST_PLACES] if doubt.against < gravest.against + 2]
    places = tuple(view.box(doubt.place.grown(radius)) for doubt in like)
    x, y = places[0].centre
    reason = msg(
        "a figure of {count} nodes, but {doubt} (near {x:.0f}, {y:.0f})", count=nodes, doubt=gravest.what, x=x, y=y
    )
    return Refusal(reason, places, likeness)


def _scored_nodes(jury: Jury) -> Array:
    """(n, 4): x, y, radius and odds, the likeliest first."""
    proposed = jury.marks.nodes[:_MOST_PROPOSED].copy()
    proposed[:, 3], proposed[:, 2] = jury.nodes(proposed)
    proposed = twins.restored(jury.marks, proposed)
    proposed = proposed[np.argsort(-proposed[:, 3])]
    return apart(proposed, ONE_NODE * proposed[:, 2] + 1)


def _backed_by_lines(proposed: Array, found: Lines, radius: float) -> Array:
    """The proposals again, with better odds where a plain line was left hanging, or only a poor curve gets by.

    Those beside the lines get them too: if such a one is no node, no line to it will be found.
    """
    places = proposed[:, :2]
    is_beside = np.min([gaps(places, stroke.path) for stroke in found.kept], axis=0) > 0.5 * radius
    backing = np.where(is_beside, _WORTH_A_TRY, 0.0)
    for stroke, score in found.scores.items():
        if stroke.curved and abs(score.odds) < _POOR_CURVE:
            backing[gaps(places, stroke.path) < 0.6 * radius] = _WORTH_A_TRY
    for piece, odds in found.loose:
        if odds > _PLAIN_INK:
            backing[np.linalg.norm(places[:, None] - piece[[0, -1]], axis=2).min(axis=1) < 3 * radius] = _AT_LOOSE_INK
    backed = proposed.copy()
    backed[:, 3] += backing * (proposed[:, 3] <= 0)
    return backed[np.argsort(-backed[:, 3], kind="stable")]


def assemble(jury: Jury, site: Box) -> Finding | Refusal:
    """`site` is in the frame."""
    proposed = _scored_nodes(jury)
    found = _with_nodes(jury, site, proposed)
    if isinstance(found, Refusal) or found.odds > _SETTLED:
        return found
    backed = _backed_by_lines(proposed, found.lines, found.draft.radius * jury.view.scale)
    if (backed[:, 3] > 0).sum() == (proposed[:, 3] > 0).sum():
        return found
    other = _with_nodes(jury, site, backed)
    return other if isinstance(other, Finding) and other.odds > found.odds else found


def _with_nodes(jury: Jury, site: Box, proposed: Array) -> Finding | Refusal:
    view = jury.view
    nodes = proposed[proposed[:, 3] > 0]
    if not 2 <= len(nodes) <= _MOST_NODES:
        return NOTHING
    sheet = Sheet(jury.marks, nodes[:, :2], float(np.median(nodes[:, 2])))
    found = lines.find(sheet, jury)
    if found is None:
        return Refusal(msg("a pattern with more lines than a figure has"), (site,), 0.2)
    if not found.kept:
        return NOTHING
    used = _figure_nodes(sheet, found.kept, view, site)
    scores = {stroke: score for stroke, score in found.scores.items() if stroke.ends & used}
    kept = [stroke for stroke in found.kept if stroke in scores]
    if what := lookalikes.name(sheet.nodes, kept, sheet.radius):
        return Refusal(what, (view.box(Box.around(sheet.nodes[list(used)]).grown(sheet.radius)),), 0.2)

    others = [*doubts.of_nodes(sheet, proposed, used, kept), *doubts.of_ink(sheet, found, used, kept)]
    draft = Draft(sheet, view, kept, found.width)
    choice = choose(arrows.weighed(sheet, scores), others, draft.has_trail)
    likeness = min(0.7, len(used) / 8) if doubts.of_all_nodes(sheet, proposed, used).against > 0 else 0.2
    refusal = _refusal(choice.doubts, len(used), likeness, view, sheet.radius)
    return Finding(draft, choice, refusal, found, _extent(draft.box(choice.figure), found, jury))
