"""Learning from the user which clicks bring the next level, and none that they made elsewhere."""

from dataclasses import dataclass

from autoplay.core.geometry import Frame
from autoplay.player.game import Game
from autoplay.player.navigation import buttons
from autoplay.player.screen.presence import Presence
from autoplay.profiles import Button
from autoplay.vision.compare import changed_share

_LOADING = 1.5  # seconds for which a game may be away after a click, as its next page loads
_UNCHANGED = 0.01  # share of the frame: a timer, or a button that lights up
_ELSEWHERE = 0.05


@dataclass
class _Click:
    button: Button
    frame: Frame  # just before it
    led_elsewhere: bool = False


class Teaching:
    def __init__(self, game: Game, presence: Presence) -> None:
        self._game = game
        self._presence = presence
        self._clicks: list[_Click] = []
        self._heard = 0  # of the user's clicks
        self._away_since: float | None = None
        self._may_have_led_away = False  # the latest click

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
            if not self._presence.holds(click.frame, click.title):
                self._disown_last()
                continue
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
