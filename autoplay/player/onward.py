"""Getting from one level to the next: as told, by the game's own button, or as the user once showed."""

import math

from autoplay.geometry import Box, Frame, Point
from autoplay.gestures import Tap
from autoplay.player import buttons, labels
from autoplay.player.game import Game
from autoplay.player.label_search import LabelSearch
from autoplay.player.labels import Choice, Label
from autoplay.player.lesson import Lesson
from autoplay.player.presence import Presence
from autoplay.plurals import counted
from autoplay.profiles import Button, Profile
from autoplay.vision.compare import SPARKLE, changed_share

_ADMIRE = 0.5  # seconds before a learned button is pressed
_BLIND = 1.5  # before given actions, which cannot see whether their dialog has come up yet
_AGAIN = 4.0  # before pressing again
_BY_ITSELF = 2.5  # levels that come by themselves have come by now
_DIALOG_SETTLES = 0.6  # for a dialog's buttons to come in after it
_CLOSES = 1.0  # for a dialog to go, once its button is pressed
_DIALOG = 0.1  # share of the board that one hides
_MOST_ROUNDS = 3
_MOST_PRESSES = 4  # of buttons chosen by their labels
_HOLD = 0.06


class Onward:
    """One wait between two levels. `played` is the last frame of play, and `board` the board's place in it."""

    def __init__(self, game: Game, profile: Profile, actions: list[str], played: Frame, board: Box) -> None:
        self._game = game
        self._profile = profile
        self._actions = actions
        self._played = played
        self._board = board
        self._presence = Presence(game, played, board)
        self._lesson = Lesson(game, self._presence)
        self._search = LabelSearch(game, played)
        self._finder = buttons.Finder()
        self._acted_at = self._changed_at = game.now()
        self._previous = played
        self._rounds = 0
        self._step = 0  # among the learned buttons
        self._place: Point | None = None  # where the next of them was in the last frame
        self._pressed: list[Button] = []  # those of them that were needed
        self._choice: tuple[Choice, Button] | None = None
        self._chosen: list[str] = []  # the labels pressed
        self._told: set[str] = set()
        self._is_the_game = True
        self._is_judged = False
        self._is_won = False  # until then, a vague button may be a loser's "Play again"

    @property
    def _idle(self) -> float:
        return self._game.now() - self._acted_at

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._game.say(text)
        self._told.add(text)

    def note_verdict(self, is_won: bool) -> None:
        self._is_judged = True
        self._is_won = is_won
        self._choose()

    def is_reading(self, frame: Frame) -> bool:
        """Whether a button may be about to be found."""
        is_wanted = self._is_the_game and not (self._actions or self._chosen or self._lesson.buttons)
        return is_wanted and self._search.is_ahead(frame)

    def tick(self, frame: Frame, is_searched: bool, shows_the_old_board: bool) -> None:
        """Called while no new level is in sight, though one may be on screen if the frame was not searched for it."""
        self._lesson.listen()
        self._is_the_game = self._presence.holds(frame)
        self._lesson.see(frame, self._is_the_game)
        if changed_share(self._previous, frame) > SPARKLE:
            self._changed_at = self._game.now()
        self._previous = frame
        if not self._is_the_game:
            if self._idle > _BY_ITSELF:
                self._tell("the window no longer shows the game; nothing is pressed or learned until it does")
        elif self._actions:
            self._send_actions()
        elif not self._lesson.buttons:
            has_a_way = self._by_label(frame, is_searched) or (is_searched and self._by_picture(frame))
            if is_searched and not has_a_way:
                self._ask(frame, shows_the_old_board)

    def _send_actions(self) -> None:
        if self._rounds < _MOST_ROUNDS and self._idle > (_AGAIN if self._rounds else _BLIND):
            self._game.perform_actions(self._actions)
            self._rounds += 1
            self._acted_at = self._game.now()

    def _press(self, button: Button) -> bool:
        """The user's hand may keep it waiting, so it looks once more."""
        game = self._game
        game.wait_for_hand()
        self._lesson.listen()
        frame = game.device.grab()
        place = self._finder.find(button, frame) if self._presence.holds(frame) else None
        if place is None or self._lesson.buttons:
            return False
        game.perform([Tap(place, _HOLD, on_dialog=True)])
        self._acted_at = game.now()
        return True

    def _choose(self) -> None:
        search = self._search
        is_first = not self._chosen
        choice = labels.way_on(
            search.lines, search.frame, self._played, vague=self._is_won, old=self._is_won and self._idle > _BY_ITSELF
        )
        if choice and not is_first and choice.label in (Label.GO_ON, Label.ACCEPT):
            choice = choice if choice.words.text in self._chosen else None  # this dialog did not come with the win
        self._choice = (choice, buttons.around(choice.words.box, search.frame)) if choice else None

    def _by_label(self, frame: Frame, is_searched: bool) -> bool:
        """Returns whether there is a button to press, or one was just pressed."""
        if len(self._chosen) >= _MOST_PRESSES:
            return False
        if self._chosen and self._idle < _CLOSES:
            return True
        if self._search.see(frame, whole=is_searched and self._idle > _BY_ITSELF and self._choice is None):
            self._choose()
        if self._choice is None:
            return False
        choice, button = self._choice
        if choice.label is not Label.NEXT_LEVEL and self._profile.buttons:  # the user knows better
            return False
        if choice.words.text in self._chosen and self._idle < _AGAIN:
            return True
        self._choice = None
        if not self._press(button):
            return False
        self._game.say(f"pressed {choice.words.as_label}")
        self._chosen.append(choice.words.text)
        self._search = LabelSearch(self._game, self._played)
        return True

    def _next_learned(self, frame: Frame) -> tuple[int, Point] | None:
        """Those that the user needed only once may stay away, so a later one is taken if it came with the win."""
        known = self._profile.buttons
        places = {step: self._finder.find(known[step], frame) for step in range(self._step, len(known))}
        in_sight = [(step, place) for step, place in places.items() if place]
        new = [(step, place) for step, place in in_sight if not self._finder.find(known[step], self._played)]
        if new:
            return new[0]
        if in_sight and (in_sight[0][0] == self._step or self._idle > _BY_ITSELF):
            return in_sight[0]
        return None

    def _by_picture(self, frame: Frame) -> bool:
        known = self._profile.buttons
        if self._step == len(known) and self._idle > _AGAIN and self._rounds < _MOST_ROUNDS - 1:
            self._step = 0
            self._rounds += 1
        found = self._next_learned(frame) if self._idle > _ADMIRE else None
        earlier = self._place
        self._place = found[1] if found else None
        if found is None:
            return False
        step, place = found
        has_come_to_rest = earlier is not None and math.dist(earlier, place) < 2
        if has_come_to_rest and self._press(known[step]):
            self._game.say("pressed the button that you showed")
            if not self._rounds:
                self._pressed.append(known[step])
            self._step = step + 1
            self._place = None
        return True

    def _ask(self, frame: Frame, shows_the_old_board: bool) -> None:
        has_pressed = bool(self._chosen or self._pressed)
        is_covered = changed_share(self._played, frame, self._board) > _DIALOG and not shows_the_old_board
        has_a_dialog = is_covered and not has_pressed
        has_settled = self._game.now() - self._changed_at > _DIALOG_SETTLES
        is_due = (has_a_dialog and has_settled) or self._idle > _BY_ITSELF
        if not (is_due and self._is_judged) or self._search.is_ahead(frame):
            return
        if self._search.is_busy and not has_a_dialog and self._idle < 2 * _BY_ITSELF:
            return
        if not self._game.device.abilities.sees_clicks:
            self._tell("I see no way to the next level, and will go on when it comes. --next can give me one.")
        elif has_pressed:
            self._tell("No level has come. Please close whatever is in the way, or start the next level; I'll go on.")
        else:
            self._tell("Start the next level with the mouse. I'll note where you click, and do it myself from then on.")

    def arrived(self) -> None:
        self._search.cancel()
        self._lesson.listen()
        shown = self._lesson.buttons
        if shown and not self._actions:
            self._profile.buttons = self._pressed + shown
            self._game.say(f"learned the way to the next level: {counted(len(shown), 'click')}")
