"""What a page is made of: its words, icons and faces, and any dialog in front. It knows no meanings."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from autoplay.core.geometry import Array, Box, Frame, Point
from autoplay.vision import compare, faces, icons, words
from autoplay.vision.icons import Icon, Sign
from autoplay.vision.words import Words

_MOST_LINES = 90
_MOST_BESIDE = 10  # pieces of print beside a dialog
_FAINT = 90  # levels of 255
_NO_DIGITS = Sign.STAR, Sign.TICK  # a bold 6 may be taken for a padlock, so those are read too
_WORD_HIGH = 9  # pixels


@dataclass(frozen=True)
class Layout:
    lines: list[Words] = field(default_factory=list)
    icons: list[Icon] = field(default_factory=list)
    faces: list[Box] = field(default_factory=list)
    grids: list[list[Box]] = field(default_factory=list)
    dialog: Box | None = None

    def shifted(self, by: Point) -> "Layout":
        return Layout(
            [line._replace(box=line.box.shifted(by)) for line in self.lines],
            [icon._replace(box=icon.box.shifted(by)) for icon in self.icons],
            [face.shifted(by) for face in self.faces],
            [[card.shifted(by) for card in grid] for grid in self.grids],
            self.dialog.shifted(by) if self.dialog else None,
        )


def _parted(line: Box, shapes: list[Box]) -> list[Box]:
    """The labels of buttons that stand side by side may have been found as one line."""
    under = [shape for shape in shapes if shape.height > 0.9 * line.height and shape.width > 0.8 * line.height]
    parts: list[Box] = []
    for shape in under:
        part = shape.overlap(line)
        is_a_piece = part.height > 0.7 * line.height and 0.5 * line.height < part.width < 0.8 * line.width
        is_its_label = abs(shape.centre[1] - line.centre[1]) < 0.25 * shape.height < 1.2 * line.height
        if is_a_piece and is_its_label and not any(known.holds(part.centre) for known in parts):
            parts.append(part)
    is_covered = sum(part.width for part in parts) > 0.6 * line.width
    return parts if len(parts) > 1 and is_covered else [line]


def _print_on(card: Box, marks: list[Box]) -> Box | None:
    """The row of its tallest mark. The finder of lines overlooks a lone digit."""
    inner = card.grown(-2)
    inside = [mark for mark in marks if inner.overlap(mark) == mark and _WORD_HIGH < mark.height < 0.8 * card.height]
    if not inside:
        return None
    tallest = max(inside, key=lambda mark: mark.height)
    row = tallest
    for mark in inside:
        if (
            abs(mark.centre[1] - tallest.centre[1]) < 0.2 * tallest.height
            and tallest.grown(tallest.height).overlap(mark).area
        ):
            row = row.joined(mark)
    return row.grown(0.15 * row.height)


def _holds_only_icons(line: Box, signs: list[Icon]) -> bool:
    alone = [icon.box for icon in signs if icon.is_alone and icon.sign is not Sign.PADLOCK]
    covered = sum(box.width for box in alone if line.holds(box.centre))
    return covered > 0.5 * line.width


def _print_beside(dialog: Box, edges: Array) -> list[Box]:
    """Around what is as plain as the dialog's own print: a refusal under it, or the buttons beside a bright board."""
    is_bold = (edges > faces.bold(edges, dialog)).astype(np.uint8)
    dialog.grown(10).cut(is_bold)[:] = 0
    joined = cv2.dilate(is_bold, np.ones((1, 2 * _WORD_HIGH), np.uint8))
    page = Box.of(edges)
    found = [Box(*row) for row in cv2.connectedComponentsWithStats(joined)[2][1:, :4].tolist()]
    wordlike = [box for box in found if box.height > _WORD_HIGH and 4 * _WORD_HIGH < box.width < 0.9 * page.width]
    return [box.grown(2 * _WORD_HIGH).overlap(page) for box in wordlike[:_MOST_BESIDE]]


def _lines_in(picture: Frame, parts: list[Box]) -> list[Box]:
    found: list[Box] = []
    for part in (Box(*part.rounded()) for part in parts if part.area):
        lines = (line.shifted(part[:2]) for line in words.line_boxes(part.cut(picture)))
        found += [line for line in lines if not any(known.holds(line.centre) for known in found)]
    return found


def _with_lone_digits(lines: list[Box], grids: list[list[Box]], marks: list[Box], signs: list[Icon]) -> list[Box]:
    badges = [icon.box for icon in signs if icon.sign in _NO_DIGITS]
    plain = [mark for mark in marks if not any(badge.holds(mark.centre) for badge in badges)]
    lines = list(lines)
    for card in (card for grid in grids for card in grid):
        row = _print_on(card, plain)
        if row and not any(line.overlap(row).area > 0.3 * row.area for line in lines):
            lines.append(row)
    return lines


def read(picture: Frame) -> Layout:
    if min(picture.shape[:2]) < 2 * _WORD_HIGH:
        return Layout()
    edges = faces.gradient(picture)
    shapes, marks = faces.find(edges), icons.marks(edges)
    dialog = faces.dialog(edges, shapes)
    parts = [dialog, *_print_beside(dialog, edges)] if dialog else [compare.content(picture)]
    if dialog:  # what lies behind it would only cost time
        shapes = [shape for shape in shapes if any(part.grown(10).holds(shape.centre) for part in parts)]
        marks = [mark for mark in marks if dialog.holds(mark.centre) or mark.cut(edges).max() > _FAINT]
    signs, grids = icons.find(picture, marks), faces.grids(shapes)
    lines = [piece for line in _lines_in(picture, parts) for piece in _parted(line, shapes)]
    lines = [line for line in _with_lone_digits(lines, grids, marks, signs) if not _holds_only_icons(line, signs)]
    lines = sorted(lines, key=lambda line: -line.height)[:_MOST_LINES]
    holders = ([face for face in faces.around(line, shapes) if face.width > line.width] for line in lines)
    bounds = [[*around, Box.of(picture)][0].grown(-1) for around in holders]
    return Layout(words.read_lines(picture, lines, bounds), signs, shapes, grids, dialog)
