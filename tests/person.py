"""Someone who plays a built-in game by hand while hints are on, and checks each against the game's own state."""

import math

import numpy as np

from autoplay.demo.blocks import BlockGame
from autoplay.demo.cells import CellGame
from autoplay.demo.strokes import StrokeGame
from autoplay.devices.simulated import Simulated
from autoplay.player.events import Advice, Found, Hinted
from autoplay.player.hints.adviser import Adviser
from autoplay.player.options import Options
from autoplay.profiles import Profile

LOOKS_A_SECOND = 20


class Watched(Simulated):
    offset = 0, 0  # by which the page has scrolled
    is_covered = False

    def grab(self):
        frame = np.roll(super().grab(), self.offset, axis=(1, 0)) if any(self.offset) else super().grab()
        if self.is_covered:
            frame = frame.copy()
            self.game.board.grown(-0.2 * self.game.board.width).cut(frame)[:] = 255
        return frame

    def in_the_game(self, point):
        return tuple(np.subtract(point, self.offset).tolist())

    def perform(self, gesture):
        raise AssertionError(f"hints sent {gesture}")

    def claim(self, playing):
        raise AssertionError("hints took the pointer")


class Person:
    def __init__(self, game, lifts=False, **options):
        """`lifts` is whether a stroke is made by clicks."""
        self.game, self.lifts, self.events, self.is_holding = game, lifts, [], False
        self.device = Watched(game)
        self.adviser = Adviser(self.device, self.device, Options(**options), Profile(), [self.events.append])

    @property
    def hints(self):
        return [event for event in self.events if isinstance(event, Hinted)]

    @property
    def hint(self):
        return self.hints[-1]

    @property
    def levels(self):
        return [event.number for event in self.events if isinstance(event, Found)]

    def wait(self, seconds=0.25):
        for _ in range(math.ceil(seconds * LOOKS_A_SECOND)):
            self.adviser.look()
            self.device.sleep(1 / LOOKS_A_SECOND)
        return self.hint

    def wait_until(self, holds, seconds=1):
        deadline = self.device.time + seconds
        while not holds(self.wait(0.01)):
            assert self.device.time < deadline, self.hint.text
        return self.hint

    def wait_for(self, advice, seconds=3):
        return self.wait_until(lambda hint: hint.advice is advice, seconds)

    def lift(self, at):
        self.is_holding = False
        self.game.release(at)

    def make(self, course):
        """One move, with no look at it."""
        game = self.game
        first, *rest = map(self.device.in_the_game, course)
        is_a_stroke = isinstance(game, StrokeGame | CellGame)
        is_begun = getattr(game, "at", None) is not None or getattr(game, "path", None)
        if not (self.is_holding or (self.lifts and is_begun)):
            game.move(first)
            game.press(first)
            self.is_holding = True
        if self.lifts:
            self.lift(first)
        if is_a_stroke or isinstance(game, BlockGame):
            for point in (tuple(np.add(first, rest[0]) / 2), *rest):
                game.move(point)
        if self.lifts:
            game.press(rest[-1])
        if self.lifts or not is_a_stroke:
            self.lift(rest[-1])

    def begin(self):
        """Look at the first hint, and then put a finger on the start of a stroke, as people do before they draw."""
        start = self.device.in_the_game(self.wait_for(Advice.MOVE).route[0][0])
        if isinstance(self.game, StrokeGame | CellGame):
            self.game.move(start)
            self.game.press(start)
            self.is_holding = True
            if self.lifts:
                self.lift(start)
        return self.wait()

    def follow(self, moves=math.inf, at_once=1):
        """Make the moves advised. The route must stay the same, less those."""
        while moves > 0 and self.hint.advice is Advice.MOVE:
            route, taken = self.hint.route, int(min(moves, at_once))
            for course in route[:taken]:
                self.make(course)
            said = len(self.hints)
            self.wait_until(lambda hint, left=route[taken:]: hint.route == left and hint.advice is not Advice.UNSEEN)
            assert not any(hint.route for hint in self.hints[said:-1]), "another route came in between"
            moves -= taken
        return self.hint
