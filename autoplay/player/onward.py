"""Getting from one level to the next: by itself, as told, or as the user once showed."""

import math

from autoplay.geometry import Frame, Point
from autoplay.gestures import Tap
from autoplay.player import buttons
from autoplay.player.game import Game
from autoplay.profiles import Button, Profile

_ADMIRE = 0.5  # seconds before a learned button is pressed
_BLIND = 1.5  # before given actions, which cannot see whether their dialog has come up yet
_AGAIN = 4.0  # before pressing again
_ASK = 2.5  # levels that come by themselves have come by now
_MOST_ROUNDS = 3


class Onward:
    """One wait between two levels."""

    def __init__(self, game: Game, profile: Profile, actions: list[str]) -> None:
        self.game = game
        self.profile = profile
        self.actions = actions
        self.acted = game.now()
        self.rounds = 0
        self.step = 0
        self.asked = False
        self.seen: Point | None = None
        self.pressed: list[Button] = []
        self.shown: list[Button] = []

    def listen(self) -> None:
        self.shown += [button for click in self.game.device.user_clicks() if (button := buttons.remember(click))]

    def tick(self, frame: Frame) -> None:
        """Called while no new level is in sight."""
        self.listen()
        idle = self.game.now() - self.acted
        if self.actions and self.rounds < _MOST_ROUNDS:
            if idle > (_AGAIN if self.rounds else _BLIND):
                self.game.perform_actions(self.actions)
                self.rounds, self.acted = self.rounds + 1, self.game.now()
            return
        known = self.profile.buttons
        if known and not self.actions and not self.shown and self.rounds < _MOST_ROUNDS:
            if self.step == len(known) and idle > _AGAIN:
                self.step, self.rounds = 0, self.rounds + 1
            if idle > _ADMIRE and self._press(known, frame, idle):
                return
        if not self.asked and not self.shown and idle > (2 * _AGAIN if known else _ASK):
            self.asked = True
            self.game.say(
                "Start the next level with the mouse. I'll note where you click, and do it myself from then on."
            )

    def _press(self, known: list[Button], frame: Frame, idle: float) -> bool:
        """A button that stays away is passed over: the user may have made a click that wasn't needed."""
        for step in range(self.step, len(known) if idle > _ASK else min(len(known), self.step + 1)):
            if place := buttons.find(known[step], frame):
                steady, self.seen = self.seen and math.dist(self.seen, place) < 2, place
                if steady:
                    self.game.perform([Tap(place, 0.06, on_dialog=True)])
                    self.pressed += [] if self.rounds else [known[step]]
                    self.step, self.seen, self.acted = step + 1, None, self.game.now()
                return True
        self.seen = None
        return False

    def arrived(self) -> None:
        self.listen()
        if self.shown and not self.actions:
            self.profile.buttons = self.pressed + self.shown
            self.game.say(f"learned {len(self.shown)} click(s) that bring the next level")
