"""The built-in games, with the habits and faults of real ones."""

import math

import cv2
import numpy as np

from autoplay.core.geometry import Box
from autoplay.demo.strokes import StrokeGame
from autoplay.demo.tiles import TileGame
from autoplay.devices.simulated import Simulated
from autoplay.player.options import Options
from autoplay.player.session import Session
from autoplay.profiles import Profile
from autoplay.vision import annotate
from benchmarks.traps import Lines, Page, Trap, WordsAtOnce
from tests import wording

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
BUTTON = Box(190, 340, 140, 44)
ICON, TRIANGLE = "(a sign of the game's own)", "(a play triangle)"


def draw_button(frame, box, label):
    annotate.slab(frame, box, 8, annotate.ROUTE)
    if label == ICON:
        cv2.fillPoly(frame, [np.int32(box.centre) + [(-16, 0), (0, -14), (16, 0), (0, 14)]], annotate.WHITE)
    elif label == TRIANGLE:
        cv2.fillPoly(frame, [np.int32(box.centre) + [(-10, -13), (14, 0), (-10, 13)]], annotate.WHITE)
    else:
        annotate.text(frame, label, box.centre, 20, annotate.WHITE)


class Canvas:
    """The player looks far more often than a game changes, and painting is slow.

    Until the game changes, all looks share their pixels, and so are quick to compare. Copy one to paint on it.
    """

    state = frame = None

    def show(self, state, paint):
        if self.frame is None or state != self.state:
            self.state, self.frame = state, paint()
            self.frame.flags.writeable = False
        return self.frame.view()


def tiles_state(game):
    """All that a sliding game's own picture depends on."""
    is_gliding = any(game.now - since < game.glide for _, since in game.gliding.values())
    return dict(game.tiles), game.level, game.won_at, game.zoom, game.skin, game.now if is_gliding else None


class Tiles(TileGame):
    def __init__(self, control="click", runs=True, lock=0.0, drop=0.0, ending="solved", scolds=False, **more):
        self.control, self.runs, self.lock, self.drop, self.ending, self.scolds = (
            control,
            runs,
            lock,
            drop,
            ending,
            scolds,
        )
        self.busy_until = self.scolding_until = -1.0
        self.inputs, self.focused, self.pressed = 0, False, None
        self.canvas = Canvas()
        super().__init__(seed=5, **more)

    @property
    def shows_a_button(self):
        return self.won_at is not None and self.ending in ("dialog", "icon")

    def slide(self, cell):
        if self.now < max(self.busy_until, self.scolding_until) or not cell or self.dice.random() < self.drop:
            return
        if self.runs or math.dist(cell, self.gap) == 1:
            self.busy_until = self.now + self.lock
            super().slide(cell)
        elif self.scolds:
            self.scolding_until = self.now + 1.5

    def press(self, at):
        self.inputs, self.focused, self.pressed = self.inputs + 1, True, at
        if self.shows_a_button and BUTTON.holds(at):
            self.advance()
        elif self.control == "click":
            super().press(at)

    def move(self, at):
        if self.control == "hover":
            self.slide(self.cell_at(at))

    def _shove(self, way):
        self.slide((self.gap[0] - way[0], self.gap[1] - way[1]))

    def release(self, at):
        if self.control == "swipe" and math.dist(at, self.pressed) > 30:
            self._shove(np.sign(np.round((np.array(at) - self.pressed) / 30)).astype(int).tolist())

    def key(self, name):
        if name == "enter" and self.won_at is not None:
            self.advance()
        elif self.control.startswith("keys") and self.focused and name in ARROWS:
            self._shove([step if self.control == "keys" else -step for step in ARROWS[name]])

    def win(self):
        super().win()
        if self.ending == "replaced":
            self.advance()

    def tick(self, now):
        self.now = now
        if self.ending == "solved":
            super().tick(now)

    def state(self):
        return tiles_state(self), self.now < self.scolding_until, self.ending

    def render(self):
        return self.canvas.show(self.state(), self.paint)

    def paint(self):
        frame = super().render()
        if self.now < self.scolding_until or self.shows_a_button:
            frame //= 2
            annotate.slab(frame, Box(120, 240, 280, 170), 12, annotate.WHITE)
            if self.won_at is not None:
                draw_button(frame, BUTTON, "Next level" if self.ending == "dialog" else ICON)
        return frame


class Letters(Tiles):
    def label(self, frame, tile, box):
        annotate.text(frame, chr(64 + tile), box.centre, 0.5 * box.height, self.skin.on_piece)


class Strokes(StrokeGame):
    def __init__(self, control="drag", slips=0, start=None, **more):
        self.control, self.slips, self.start, self.travelled, self.presses = control, slips, start, 0, 0
        self.canvas = Canvas()
        super().__init__(**more)

    def render(self):
        if type(self).draw is not StrokeGame.draw:  # there is no telling what that depends on
            return super().render()
        lines = [(*vars(line).values(), self.colour(index)) for index, line in enumerate(self.lines)]
        pointer = None if self.at is None else tuple(self.pointer)
        state = lines, self.nodes.tolist(), self.at, pointer, self.level, self.won_at, self.skin
        return self.canvas.show(state, super().render)

    def go(self, node):
        left = sum(line.passes for line in self.lines)
        if self.slips and left == 4:  # stuck until it is reset
            return
        super().go(node)

    def key(self, name):
        self.slips = max(0, self.slips - (name == "r"))
        super().key(name)

    def press(self, at):
        self.presses += 1
        if self.control == "deaf" or (self.at is None and self.start not in (None, self.node_at(at))):
            return
        if self.control == "click" and self.at is not None:
            self.go(self.node_at(at))
        else:
            super().press(at)

    def move(self, at):
        self.travelled = 0 if math.dist(at, self.pointer) > 60 else self.travelled + 1
        if self.control == "drag" or (self.control == "trace" and self.travelled > 3):
            self.go(self.node_at(at))
        self.pointer = at

    def release(self, at):
        if self.control != "click":
            super().release(at)


def alerting(game, seconds):
    """Like a page that calls alert() as it is won: the picture freezes before the last move, beside a small dialog."""
    render, before = game.render, None

    def frozen():
        nonlocal before
        if game.won_at is None:
            before = render()
            return before
        if game.now > game.won_at + seconds:
            return render()
        annotate.slab(frame := before.copy(), Box(160, 0, 200, 40), 4, annotate.WHITE)
        return frame

    game.render, game.advance = frozen, lambda: None
    return game


class Run:
    words = WordsAtOnce()

    def __init__(self, game, profile=None, device=None, listeners=(), words=None, opening=None, **options):
        self.game, self.device, self.profile, self.events = game, device or Simulated(game), profile or Profile(), []
        options = Options(**{"levels": 1} | options)
        listeners = [self.events.append, *listeners]
        words = words or self.words
        self.summary = Session(self.device, self.device, words, options, self.profile, listeners, opening).run()
        self.notes = [event.text for event in self.events if hasattr(event, "text")]
        assert self.summary.cleared <= game.wins, "claimed a win that the game did not give"
        assert not getattr(game, "strays", 0), "pressed something other than the board"
        assert not self.device.held, "left the button down"
        wording.check(self.events)


GAMES = ("tiles", "dragged", "clicked")


def trapped(kind, level=0, skin="paper", **trap):
    game = (TileGame if kind == "tiles" else Lines)(skin, 5, 0.8, level)
    game.by_click = kind == "clicked"
    return Page(game, Trap(**trap))
