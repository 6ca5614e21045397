"""Learning from the user which clicks bring a level, and finding those buttons again."""

import math
from dataclasses import dataclass

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.game import Game
from autoplay.player.navigation import buttons
from autoplay.player.navigation.facts import Pressable
from autoplay.player.navigation.labels import Role
from autoplay.player.screen.presence import Presence
from autoplay.profiles import Button
from autoplay.vision.compare import changed_share

_LOADING = 1.5  # seconds for which a game may be away after a click, as its next page loads
_UNCHANGED = 0.01  # share of the frame: a timer, or a button that lights up
_ELSEWHERE = 0.05
_AROUND_A_CLICK = 20  # pixels that must not have changed, when it is made again


@dataclass
class _Click:
    button: Button
    frame: Frame  # just before it
    led_elsewhere: bool = False


class Teaching:
    """It keeps no click that the user made elsewhere."""

    def __init__(self, game: Game, presence: Presence) -> None:
        self._game = game
        self._presence = presence
        self._clicks: list[_Click] = []
        self._heard = 0  # of the user's clicks
        self._away_since: float | None = None
        self._may_have_led_away = False  # the latest click
        self.clicked_at = -math.inf

    @property
    def buttons(self) -> list[Button]:
        return [click.button for click in self._clicks]

    def _disown_last(self) -> None:
        """It left the game, as a click on another tab does."""
        if self._may_have_led_away and self._clicks:
            self._clicks.pop()
        self._may_have_led_away = False

    def _forget_round_trips(self, frame: Frame) -> None:
        """Clicks that led to another screen and back again were no way on."""
        for index, click in enumerate(self._clicks):
            change = changed_share(click.frame, frame)
            if click.led_elsewhere and change < _UNCHANGED:
                del self._clicks[index:]
                self._may_have_led_away = False
                return
            click.led_elsewhere |= change > _ELSEWHERE

    def listen(self) -> None:
        for click in self._game.user_clicks()[self._heard :]:
            self._heard += 1
            self.clicked_at = self._game.now()
            if not self._presence.holds(click.frame, click.title):
                self._disown_last()
                continue
            self._away_since = None  # the game is back, though the frame that is being read may be older
            self._forget_round_trips(click.frame)
            self._presence.stir()
            if button := buttons.remember(click):
                self._clicks.append(_Click(button, click.frame))
            self._may_have_led_away = button is not None

    def see(self, frame: Frame, is_the_game: bool) -> None:
        self._forget_round_trips(frame)
        if is_the_game:
            self._away_since = None
        elif self._away_since is None:
            self._away_since = self._game.now()
        elif self._game.now() - self._away_since > _LOADING:
            self._disown_last()


class Replay:
    """The buttons that the user showed, in their order. `before` is the last frame of play."""

    def __init__(self, known: list[Button], before: Frame | None) -> None:
        self._known = known
        self._before = before
        self._finder = buttons.Finder()
        self._step = self._offered = 0
        self.pressed: list[Button] = []

    def _was_there(self, button: Button) -> bool:
        return self._before is not None and self._finder.find(button, self._before) is not None

    def next_in(self, frame: Frame, has_waited: bool) -> Pressable | None:
        """Those that the user needed only once may stay away, so a later one is taken if it has just come up."""
        first = 0 if has_waited and self._step == len(self._known) else self._step
        places = {step: self._finder.find(self._known[step], frame) for step in range(first, len(self._known))}
        in_sight = [step for step, place in places.items() if place]
        new = [step for step in in_sight if not self._was_there(self._known[step])]
        due = new or [step for step in in_sight if step == first or has_waited]
        if not due:
            return None
        self._offered = due[0]
        x, y = places[due[0]] or (0, 0)
        name = (
            msg("the button that you showed")
            if len(self._known) == 1
            else msg("button {number} of those that you showed", number=due[0] + 1)
        )
        return Pressable(Role.TAUGHT, name, Box(x, y, 0, 0).grown(_AROUND_A_CLICK), is_new=bool(new))

    def note_pressed(self) -> None:
        button = self._known[self._offered]
        if not any(button is known for known in self.pressed):
            self.pressed.append(button)
        self._step = self._offered + 1
