"""Fill-every-cell games with the looks and habits of other people's, and a reader that asks the game."""

import colorsys
import math
from dataclasses import dataclass

import cv2
import numpy as np

from autoplay.core.geometry import Box
from autoplay.demo.cells import CellGame
from autoplay.puzzles import registry
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.fill.read.reading import GridReading
from autoplay.puzzles.fill.rules import WAYS, Fill
from autoplay.puzzles.reading import Refusal
from autoplay.vision import annotate
from benchmarks.traps import Page
from calibration.capture_fixtures import grid_answer
from tests.faulty import Canvas

LOOKS = ("band", "fill", "pale fill", "gapless", "hairline", "dots", "animal", "rainbow", "vanishing")
EFFECTS = ("hover", "offers", "pulse", "fade", "hidden marks", "leash", "tint")
_KEYS = {"keys": WAYS, "wasd": dict(zip("wsad", WAYS.values(), strict=True))}
_FADE = 0.25  # seconds


@dataclass(frozen=True)
class Habits:
    look: str = "band"
    effects: tuple[str, ...] = ()
    control: str = "drag"
    undoes: bool = True  # a step back
    frame: float = 0.0  # seconds, in which the pointer's moves are merged
    deaf_to: tuple[int, ...] = ()  # these entries of the pointer into a cell, or presses of a key
    start: str = "pressed"  # or "filled" from the first; or "toggled" by each press
    lifting_wipes: bool = False
    only_path: tuple = ()  # that wins
    refuses_others: bool = False  # at the first step off that path


def _mixed(one, other, share):
    return tuple(round(a + share * (b - a)) for a, b in zip(one, other, strict=True))


class Cells(CellGame):
    """`wrong` counts the steps that were taken back."""

    def __init__(self, *layouts, skin="paper", zoom=0.7, first=0, **habits):
        self.habits = Habits(**habits)
        if layouts:
            self.layouts, self.levels = [(rows, []) for rows in layouts], len(layouts)
        self.pointer = self.under = self.pending = None
        self.canvas = Canvas()
        self.entries = self.wrong = self.presses = self.strays = self.next_frame = 0
        super().__init__(skin, 5, zoom, first)

    def deal(self):
        super().deal()
        self.entered = {}
        if self.habits.start == "filled" or self.habits.control in _KEYS:
            self.path = [self.start]

    def is_won(self):
        return super().is_won() and self.habits.only_path in ((), tuple(self.path))

    def may_enter(self, cell):
        is_refused = self.habits.refuses_others and self.habits.only_path[len(self.path) :][:1] != (cell,)
        return super().may_enter(cell) and not is_refused

    def go(self, cell):
        self.entries += 1
        is_back = self.path[-2:-1] == [cell]
        if self.entries in self.habits.deaf_to or (is_back and not self.habits.undoes):
            return
        self.wrong += is_back
        self.entered.setdefault(cell, self.now)
        super().go(cell)

    def press(self, at):
        self.presses += 1
        self.strays += not self.board.holds(at)
        self.is_held, cell = True, self.cell_at(at)
        if self.habits.start == "toggled" and self.path == [cell]:
            self.path = []
        elif self.habits.control in ("drag", "click") or not self.path:
            self.go(cell)
        self.pressed = self.under = cell

    def move(self, at):
        self.pending = at
        if not self.habits.frame:
            self._take_move()

    def _take_move(self):
        self.pointer, self.pending = self.pending or self.pointer, None
        cell = self.pointer and self.cell_at(self.pointer)
        if cell != self.under and self.is_held and self.habits.control == "drag":
            self.go(cell)
        self.under = cell

    def release(self, at):
        self._take_move()
        if self.habits.control == "swipe" and self.is_held and self.path[-1:] == [self.pressed]:
            self.go(self.cell_at(at))
        if self.habits.lifting_wipes and self.won_at is None:
            self.deal()
        self.is_held = False

    def key(self, name):
        if way := _KEYS.get(self.habits.control, {}).get(name):
            cell = self.path[-1][0] + way[0], self.path[-1][1] + way[1]
            self.go(cell if cell in self.cells else None)
        super().key(name)

    def tick(self, now):
        super().tick(now)
        if self.habits.frame and now >= self.next_frame:
            self.next_frame = now + self.habits.frame
            self._take_move()

    def _ink(self, cell):
        if self.habits.look == "rainbow":
            hue = self.path.index(cell) / len(self.path)
            return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.8, 0.9))
        return {"pale fill": _mixed(self.skin.quiet, self.skin.done, 0.25), "vanishing": self.skin.card}.get(
            self.habits.look, self.skin.done
        )

    def _colour(self, cell):
        effects, mark = self.habits.effects, self.marks[cell]
        colour = {"S": self.skin.piece, "G": self.skin.twice}.get(mark, self.skin.quiet)
        beat = 0.5 + 0.5 * math.sin(5 * self.now) if "pulse" in effects else 1
        if "tint" in effects and len(self.path) > 1:
            colour = _mixed(colour, self.skin.piece, 0.15)
        if cell in self.path:
            is_filled = self.habits.look in ("fill", "pale fill", "gapless", "animal", "rainbow", "vanishing")
            if is_filled and not ("hidden marks" in effects and mark.isdigit() and cell != self.end):
                age = (self.now - self.entered.get(cell, -9)) / _FADE if "fade" in effects else 1
                colour = _mixed(colour, self._ink(cell), min(1, age))
        elif "offers" in effects and self.path and self.may_enter(cell):
            colour = _mixed(colour, (60, 220, 250), 0.6 * beat)
        if cell == self.start and "pulse" in effects:
            colour = _mixed(colour, annotate.WHITE, 0.5 * beat)
        return _mixed(colour, annotate.WHITE, 0.4) if "hover" in effects and cell == self.under else colour

    def draw_cells(self, frame):
        for cell in self.cells:
            place, colour = self.place(cell), self._colour(cell)
            if self.habits.look == "dots":
                annotate.dot(frame, place.centre, 0.12 * self.pitch, colour)
            else:
                gap = 0.5 if self.habits.look == "gapless" else 0.06 * self.pitch
                cv2.rectangle(frame, place.grown(-gap).rounded(), colour, -1)

    def draw_path(self, frame):
        width = {"band": 0.4, "hairline": 0.02, "dots": 0.06}.get(self.habits.look)
        centres = [self.place(cell).centre for cell in self.path]
        if "leash" in self.habits.effects and self.is_held and self.path and self.pointer:
            annotate.line(frame, np.array([centres[-1], self.pointer]), 2, self.skin.text)
        if width and centres:
            colour = self.skin.done if self.habits.look == "band" else self.skin.text
            annotate.line(frame, np.array([*centres, centres[-1]]), width * self.pitch, colour)
        if self.habits.look == "animal" and (head := (self.path or [self.start])[-1]):
            x, y = self.place(head).centre
            annotate.dot(frame, (x, y), 0.5 * self.pitch, (70, 120, 170))
            annotate.dot(frame, (x, y - 0.55 * self.pitch), 0.18 * self.pitch, (40, 60, 110))

    def render(self):
        is_moving = {"pulse", "fade"} & set(self.habits.effects)
        state = [*self.path], self.level, self.won_at, self.pointer, self.is_held, is_moving and int(30 * self.now)
        return self.canvas.show(state, super().render)


def puzzle_of(game, offset=(0, 0)):
    answer = grid_answer(game)
    return Fill(**answer | {"board": Box(*answer["board"]).shifted(offset)})


def reader_of(shown, misread=lambda puzzle: {}, is_guess=False):
    """In place of `registry.read`. Like a real reader, it takes only a fresh level in plain view."""

    def read(frame, *_):
        game, offset = (shown.game, shown._offset) if isinstance(shown, Page) else (shown, (0, 0))
        is_painting = isinstance(shown, Page) and any(len(old.path) > 1 for _, old in shown._unpainted)
        if len(game.path) > 1 or is_painting or getattr(shown, "_cover", None):
            return Refusal("no fresh grid")
        puzzle = puzzle_of(game, offset)
        puzzle = puzzle.model_copy(update=misread(puzzle))
        is_solvable = registry.KINDS["fill"].answer(puzzle, Effort()).solvable
        reading = GridReading(puzzle, 1, Box(*puzzle.board), is_solvable, frame)
        return Refusal("either end may be the start", best_guess=reading) if is_guess else reading

    return read
