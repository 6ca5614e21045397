"""A sliding game with dialogs between its levels, in a browser that has a mail tab too, and a person at the mouse."""

from dataclasses import dataclass

import numpy as np

from autoplay.core.geometry import Box
from autoplay.devices import UserClick
from autoplay.devices.simulated import Simulated
from autoplay.vision import annotate
from tests.faulty import BUTTON, ICON, Tiles, draw_button

FOOTER = Box(20, 574, 160, 40)
MAIL_TAB, GAME_TAB = Box(400, 2, 100, 24), Box(10, 2, 100, 24)


def slot(index):
    return Box(130, 340 + 64 * index, 260, 44) if index else BUTTON


@dataclass
class Dialog:
    heading: str
    labels: tuple[str, ...]
    way_on: int | None = 0  # the button that closes it; the player must press no other
    once: bool = False  # it comes after the first level only


class Site(Tiles):
    """`strays` counts the presses that are not on the board in play, nor on the way on."""

    def __init__(self, *dialogs, footer=None, footer_goes_on=False, mail_title="Inbox"):
        self.dialogs, self.footer, self.footer_goes_on, self.mail_title = dialogs, footer, footer_goes_on, mail_title
        self.waiting, self.strays, self.in_mail = [], 0, False
        super().__init__(ending="stays")

    def win(self):
        super().win()
        self.waiting = [dialog for dialog in self.dialogs if self.wins == 1 or not dialog.once]

    def press(self, at):
        if MAIL_TAB.holds(at) or GAME_TAB.holds(at):
            self.in_mail = MAIL_TAB.holds(at)
        elif self.in_mail:
            self.strays += 1
        elif self.won_at is None and self.board.holds(at):
            super().press(at)
        elif self.waiting and self.waiting[0].way_on is not None and slot(self.waiting[0].way_on).holds(at):
            self.waiting.pop(0)
            if not self.waiting:
                self.advance()
        elif self.footer_goes_on and FOOTER.holds(at):
            self.advance()
        else:
            self.strays += 1

    def _mail(self, frame):
        frame[:] = 250
        for row in range(6):
            annotate.text(frame, f"Invoice {1400 + 37 * row} is due", (200, 110 + 36 * row), 18, (40, 40, 40))
        draw_button(frame, BUTTON, ICON)  # it archives, and is the twin of the game's own

    def state(self):
        return super().state(), self.footer, self.in_mail, self.waiting[:1]

    def paint(self):
        frame = super().paint()
        frame[570:] = self.skin.page  # where the game would say "Solved!"
        if self.footer:
            draw_button(frame, FOOTER, self.footer)
        if self.in_mail:
            self._mail(frame)
        elif self.waiting:
            frame //= 2
            annotate.slab(frame, Box(110, 250, 300, 90 + 64 * len(self.waiting[0].labels)), 12, annotate.WHITE)
            annotate.text(frame, self.waiting[0].heading, (260, 295), 26, (30, 30, 30))
            for index, label in enumerate(self.waiting[0].labels):
                draw_button(frame, slot(index), label)
        for box, name in ((GAME_TAB, "Game"), (MAIL_TAB, "Mail")):
            box.cut(frame)[:] = np.uint8(220)
            annotate.text(frame, name, box.centre, 14, (0, 0, 0))
        return frame


class Person(Simulated):
    """Clicks each box, so many seconds after the game's first win."""

    def __init__(self, game, *script):
        super().__init__(game, self._act)
        self.script, self.clicks, self.first_win = list(script), [], None

    def _act(self, _):
        if self.first_win is None and self.game.wins:
            self.first_win = self.time
        if self.script and self.first_win is not None and self.time >= self.first_win + self.script[0][0]:
            at = self.script.pop(0)[1].centre
            self.clicks.append(UserClick(at, self.grab(), self.grab(), self.title()))
            strays = getattr(self.game, "strays", 0)
            self.game.press(at)
            self.game.strays = strays

    def title(self):
        return self.game.mail_title if getattr(self.game, "in_mail", False) else "Game"

    def user_clicks(self):
        clicks, self.clicks = self.clicks, []
        return clicks
