"""What a page is made of: its words, icons and faces, and any dialog in front. It knows no meanings."""

from dataclasses import dataclass, field

from autoplay.core.geometry import Box, Frame, Point
from autoplay.vision import compare, faces, icons, words
from autoplay.vision.icons import Icon, Sign
from autoplay.vision.words import Words

_MOST_LINES = 90
_BELOW_A_DIALOG = 0.12  # share of the page's height, in which its refusal may stand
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


def read(picture: Frame) -> Layout:
    if min(picture.shape[:2]) < 2 * _WORD_HIGH:
        return Layout()
    edges = faces.gradient(picture)
    shapes = faces.find(edges)
    dialog = faces.dialog(edges, shapes)
    marks = icons.marks(edges)
    part = compare.content(picture)
    if dialog:  # what lies behind it would only cost time
        shapes = [shape for shape in shapes if dialog.grown(10).overlap(shape).area > 0.9 * shape.area]
        marks = [mark for mark in marks if dialog.grown(0.3 * min(picture.shape[:2])).holds(mark.centre)]
        bold = 0.6 * dialog.grown(-6).cut(edges).max()
        strip = Box(dialog.x, dialog.y + dialog.height + 12, dialog.width, _BELOW_A_DIALOG * picture.shape[0])
        has_print_below = strip.cut(edges).max(initial=0) > bold
        part = Box(*(dialog.joined(strip) if has_print_below else dialog).overlap(Box.of(picture)).rounded())
    signs = icons.find(picture, marks)
    grids = faces.grids(shapes)
    found = [line.shifted(part[:2]) for line in words.line_boxes(part.cut(picture))] if part.area else []
    if dialog:
        found = [line for line in found if dialog.holds(line.centre) or line.cut(edges).max(initial=0) > bold]
    lines = [piece for line in found for piece in _parted(line, shapes)]
    plain_marks = [
        mark for mark in marks if not any(icon.box.holds(mark.centre) for icon in signs if icon.sign in _NO_DIGITS)
    ]
    for card in (card for grid in grids for card in grid):
        row = _print_on(card, plain_marks)
        if row and not any(line.overlap(row).area > 0.3 * row.area for line in lines):
            lines.append(row)
    lines = [line for line in lines if not _holds_only_icons(line, signs)]
    lines = sorted(lines, key=lambda line: -line.height)[:_MOST_LINES]
    bounds = [next(iter(faces.around(line, shapes)), Box.of(picture)).grown(-1) for line in lines]
    return Layout(words.read_lines(picture, lines, bounds), signs, shapes, grids, dialog)
