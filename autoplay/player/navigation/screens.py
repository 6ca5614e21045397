"""From a page's layout to plain facts: its buttons, what it says, and any list. It draws no conclusion."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.navigation import labels, lists
from autoplay.player.navigation.entries import Listing
from autoplay.player.navigation.facts import Pressable, Screen
from autoplay.player.navigation.labels import Role
from autoplay.player.text.reader import has_come_up
from autoplay.vision import compare, faces
from autoplay.vision.icons import Icon, Sign
from autoplay.vision.layout import Layout
from autoplay.vision.text import counters, phrases
from autoplay.vision.text.phrases import Announcement, Meaning
from autoplay.vision.words import Words

_FACE_HEIGHT = 4.5  # line heights; a taller face is a panel
_SAME_BUTTON = 0.35  # line heights between two lines of a label that has no face
_PITCH_ABOVE = 0.45  # share of the page's height, from which a sentence may be about a button
_PRICE_BELOW = 2.5  # line heights
_VEILED = 0.55, 0.72  # shares of the page's best contrast and of its brightest pixel
_FADED, _FADED_IN_A_DIALOG = 0.28, 0.15  # of the best contrast
_DIMMED = 0.7  # of the contrast that a button had in play
_KEPT = 0.6  # of the detail of something that was there in play
_SIDEWAYS = 40  # pixels that a page may shift across; up and down it may go any way
_LARGEST_CROSS = 70  # pixels; a larger one is a picture
_SMALLEST_ARROW = 11
_ICONS = {Sign.CROSS: Role.CROSS, Sign.PLAY: Role.TRIANGLE, Sign.ARROW: Role.ARROW}
_NEVER_COSTLY = Role.REFUSAL, Role.CLOSE, Role.SKIP, Role.CROSS, Role.OTHER
_ICON_NAMES = {Role.CROSS: msg("the cross"), Role.TRIANGLE: msg("the play triangle"), Role.ARROW: msg("the arrow")}


def _parts(line: Words) -> Iterator[Words]:
    """Links may stand in one line, with bars between."""
    step = line.box.width / len(line.text)
    for part in re.finditer(r"[^|｜\s](?:[^|｜]*[^|｜\s])?", line.text):
        yield Words(part[0], line.box._replace(x=line.box.x + step * part.start(), width=step * len(part[0])))


def _range(frame: Frame, box: Box) -> tuple[float, float]:
    """The contrast, and the brightest value."""
    picture = box.cut(frame)
    if not picture.size:
        return 0, 0
    ranges = [cv2.minMaxLoc(channel)[:2] for channel in cv2.split(picture)]
    return max(high - low for low, high in ranges), max(high for _, high in ranges)


def is_veiled(page: Frame, box: Box) -> bool:
    """Whether something else on the page is far plainer than all in the box."""
    return _is_veiled(_range(page, box), _range(page, Box.of(page).grown(-faces.RIM)))


def _is_veiled(own: tuple[float, float], best: tuple[float, float]) -> bool:
    is_darkened = own[0] < _VEILED[0] * best[0] and own[1] < _VEILED[1] * best[1]
    return is_darkened or own[0] < _FADED * best[0]


class _Page:
    """`before` is the page as it was in play, if a level has been played."""

    def __init__(self, layout: Layout, frame: Frame, before: Frame | None) -> None:
        self._layout = layout
        self._frame = frame
        self._before = before if before is not None and before.shape == frame.shape else None
        ranges = [_range(frame, line.box) for line in layout.lines] or [(0, 0)]
        self._best = max(contrast for contrast, _ in ranges), max(brightest for _, brightest in ranges)
        self.lines = [part for line in layout.lines if self.is_in_front(line.box) for part in _parts(line)]

    def is_in_front(self, box: Box) -> bool:
        own = _range(self._frame, box)
        if self._layout.dialog and self._layout.dialog.holds(box.centre):
            return own[0] >= _FADED_IN_A_DIALOG * self._best[0]
        return not _is_veiled(own, self._best)

    def is_new(self, box: Box) -> bool:
        if self._before is None:
            return True
        column = Box(box.x - _SIDEWAYS, 0, box.width + 2 * _SIDEWAYS, self._frame.shape[0]).overlap(Box.of(self._frame))
        frame, before = column.cut(self._frame), column.cut(self._before)
        return self._has_changed(box) and has_come_up(box.shifted((-column.x, 0)), frame, before)

    def is_dimmed(self, box: Box) -> bool:
        """Since play, as a button is that has been turned off or lies behind a backdrop."""
        if self._before is None or not compare.changed_share(self._before, self._frame, box):
            return False
        return (compare.brightening(self._before, self._frame, box) or 1) < _DIMMED

    def face_of(self, box: Box) -> Box | None:
        around = (face for face in faces.around(box, self._layout.faces) if face != self._layout.dialog)
        return next((face for face in around if face.height < _FACE_HEIGHT * box.height), None)

    def panel_of(self, box: Box) -> Box:
        panels = (face for face in faces.around(box, self._layout.faces) if face.height > _FACE_HEIGHT * box.height)
        return next(panels, Box.of(self._frame))

    def _button(self, line: Words) -> Pressable:
        face = self.face_of(line.box)
        under = line.box._replace(height=(1 + _SAME_BUTTON) * line.box.height)
        others = [other for other in self.lines if other is not line and _is_wordy(other)]
        if face:
            more = [other.text for other in others if face.holds(other.box.centre)]
        else:
            lower = [other for other in others if other.box.centre[1] > under.y + line.box.height]
            more = [other.text for other in lower if under.overlap(other.box).area and re.search(r"\d", other.text)]
        role = labels.role_of([line.text, *more])
        if role is Role.OTHER and face and not more:
            role = labels.loose_role(line.text) or role
        is_new = self.is_new(line.box) if role is not Role.OTHER else self._has_changed(line.box)
        if role is not Role.OTHER and not is_new and self.is_dimmed(line.box):
            role = Role.OTHER
        return Pressable(role, line.as_label, line.box, is_new, face is not None)

    def _has_changed(self, box: Box) -> bool:
        return self._before is None or compare.changed_share(self._before, self._frame, box) > 0

    def _icon_button(self, icon: Icon) -> Pressable | None:
        role, box = _ICONS.get(icon.sign), icon.box
        if role is None or not icon.is_alone or not self.is_in_front(box):
            return None
        is_well_sized = box.height <= _LARGEST_CROSS if role is Role.CROSS else box.height >= _SMALLEST_ARROW
        face = self.face_of(box)
        room = 0.3 if role is Role.CROSS else 1.5
        row = face or Box(box.x - room * box.height, box.y, box.width + 2 * room * box.height, box.height)
        words = [line for line in self.lines if _is_wordy(line) and row.overlap(line.box).area > 0.3 * box.area]
        if words or not is_well_sized:
            return None
        is_the_same = self._before is not None and compare.kept_share(self._frame, self._before, box.grown(4)) > _KEPT
        return Pressable(role, _ICON_NAMES[role], box, not is_the_same, face is not None)

    def buttons(self) -> list[Pressable]:
        """Words with no face are a button only if they are a known label."""
        labelled = [self._button(line) for line in self.lines if _is_wordy(line)]
        labelled = [button for button in labelled if button.has_a_face or button.role not in (Role.OTHER, Role.OFFER)]
        return labelled + [button for icon in self._layout.icons if (button := self._icon_button(icon))]

    def is_about(self, pitch: Words, button: Pressable, is_accounted_for: bool) -> bool:
        """`is_accounted_for` says that another button plainly is what is offered."""
        if pitch.box == button.box or not self.panel_of(pitch.box).holds(button.box.centre):
            return False
        if phrases.is_an_advert_tag(pitch.text) or phrases.letters(button.name) in phrases.letters(pitch.text):
            return True
        across, drop = np.subtract(button.box.centre, pitch.box.centre)
        is_in_one_panel = self.panel_of(pitch.box) != Box.of(self._frame)
        reach = (pitch.box.width + button.box.width) / 2 + 4 * button.box.height
        lowest = -(_PRICE_BELOW if phrases.has_a_price(pitch.text) else 0.5) * button.box.height
        is_near = (is_in_one_panel or abs(across) < reach) and lowest < drop < _PITCH_ABOVE * self._frame.shape[0]
        return bool(is_near) and not is_accounted_for


def _is_wordy(line: Words) -> bool:
    return len(phrases.letters(line.text).encode()) > 1 or bool(re.search(r"\d", line.text))


def _announcement(page: _Page) -> Announcement | None:
    """Less the buttons' labels: a winner may be offered Retry, and a loser Next level."""
    lines = [line for line in page.lines if phrases.announcement([line.text]) and page.is_new(line.box)]
    return phrases.announcement([line.text for line in lines if labels.role_of([line.text]) is Role.OTHER])


def _less_offers(buttons: list[Pressable], pitches: list[Words], page: _Page, tells_of_a_win: bool) -> list[Pressable]:
    """Those that a pitch is about have lost their roles."""
    is_accounted_for = tells_of_a_win and any(button.role is Role.OFFER and button.is_new for button in buttons)

    def is_offered(button: Pressable) -> bool:
        of_its_time = [line for line in pitches if not button.is_new or page.is_new(line.box)]
        is_pitched = any(page.is_about(line, button, is_accounted_for and button.is_new) for line in of_its_time)
        return is_pitched and button.role not in _NEVER_COSTLY

    return [replace(button, role=Role.OFFER) if is_offered(button) else button for button in buttons]


def _free_and_in_front(listing: Listing, pitches: list[Words], page: _Page, dialog: Box | None) -> bool:
    first = Pressable(Role.ENTRY, listing.entries[0].name, listing.entries[0].box)
    are_wares = not listing.is_numbered and any(page.is_about(line, first, False) for line in pitches)
    is_under_the_dialog = bool(dialog and dialog.overlap(listing.box).area and not _holds(dialog.grown(8), listing.box))
    is_dark_by_itself = not listing.is_numbered and listing.heading is not None and page.is_in_front(listing.heading)
    is_plain = is_dark_by_itself or page.is_in_front(first.box.grown(-0.1 * min(first.box[2:])))
    return is_plain and not (are_wares or is_under_the_dialog)


def _holds(outer: Box, inner: Box) -> bool:
    return outer.overlap(inner).area > 0.99 * inner.area


def describe(layout: Layout, frame: Frame, before: Frame | None, puzzle: Box | None = None) -> Screen:
    """`before` is the page as it was in play. `puzzle` is the place of something small that was read as one."""
    page = _Page(layout, frame, before)
    prose = [line for line in page.lines if page.face_of(line.box) is None or phrases.is_an_advert_tag(line.text)]

    def new(lines: list[Words], fits: Callable[[str], object]) -> list[Words]:
        return [line for line in lines if fits(line.text) and page.is_new(line.box)]

    said = None if before is None else _announcement(page)
    tells_of_a_win = said is not None and not said.is_loss
    # A title may boast of daily puzzles, and a result tells what was earned.
    rewards_count = not tells_of_a_win and (before is not None or layout.dialog is not None)
    pitches = [line for line in prose if labels.is_a_pitch(line.text, rewards_count)]
    pitches = [line for line in pitches if labels.role_of([line.text]) is not Role.REFUSAL]
    buttons = _less_offers(page.buttons(), pitches, page, tells_of_a_win)
    listing = lists.find(layout, frame, puzzle)
    listing = listing if listing and _free_and_in_front(listing, pitches, page, layout.dialog) else None
    if listing and before is not None and compare.kept_share(frame, before, listing.box) > _KEPT:
        listing = replace(listing, is_new=False)
    if listing:  # whose heading and entries are no buttons of their own
        cards = [entry.box for entry in listing.entries]
        buttons = [button for button in buttons if not any(card.holds(button.box.centre) for card in cards)]
        buttons = [button for button in buttons if button.role is not Role.TO_LEVELS or button.has_a_face]
    wording = sorted(phrases.letters(line.text) for line in page.lines)
    return Screen(
        buttons=tuple(buttons),
        listing=listing,
        heading=_first(sorted(filter(_is_wordy, prose), key=lambda line: -line.box.height)) or "",
        wording="".join([*wording, listing.entries[-1].name if listing else ""]),
        is_a_dialog=layout.dialog is not None,
        pitch=_first(new(pitches, bool)),
        closing_words=_first(new(page.lines, labels.says_all_is_done)),
        farewell=_first(new(prose, lambda text: phrases.found_in(text, "farewell"))),
        tells_of_a_win=tells_of_a_win,
        tells_of_a_loss=said is not None and said.meaning is Meaning.LOST,
        gives_rules=any(phrases.found_in(line.text, "rules") for line in prose),
        speaks_of_a_game=any(phrases.found_in(line.text, "of_a_game") for line in prose),
        names_a_level=bool(counters.levels(counters.with_labels(layout.lines))),
    )


def _first(lines: Sequence[Words]) -> str | None:
    return lines[0].text if lines else None
