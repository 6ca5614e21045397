"""Getting from one level to the next: as told, by the game's own button, or as the user once showed."""

import math
from collections.abc import Sequence
from concurrent.futures import Future

from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.plurals import counted
from autoplay.player.game import Game
from autoplay.player.navigation import buttons, labels
from autoplay.player.navigation.labels import Choice, Label
from autoplay.player.navigation.taught import Teaching
from autoplay.player.screen.presence import Presence
from autoplay.player.text.reader import TextReader
from autoplay.profiles import Button, Profile
from autoplay.vision.compare import changed_share
from autoplay.vision.stillness import Stillness
from autoplay.vision.words import Words

# Seconds.
_BEFORE_TAUGHT = 0.5  # before a taught button is pressed
_BEFORE_ACTIONS = 1.5  # before given actions, which cannot see whether their dialog has come up yet
_AGAIN = 4.0  # before pressing again
_BY_ITSELF = 2.5  # levels that come by themselves have come by now
_DIALOG_SETTLES = 0.6  # for a dialog's buttons to come in after it
_CLOSES = 1.0  # for a dialog to go, once its button is pressed
_DIALOG = 0.1  # share of the board that one hides
_MOST_ROUNDS = 3
_MOST_PRESSES = 4  # of buttons chosen by their labels
GIVE_UP = _AGAIN * _MOST_ROUNDS


class Route:
    """The known way to the next level, for a whole run. `follows_wins` is false where levels are only paged through."""

    def __init__(self, profile: Profile, actions: Sequence[str], follows_wins: bool = True) -> None:
        self._profile = profile
        self.actions = actions
        self.delay = _BEFORE_ACTIONS if follows_wins else 0
        self.buttons = profile.buttons

    def learn(self, taught: list[Button], is_won: bool) -> None:
        """What followed a level that may have been lost serves for this run, and is not saved."""
        self.buttons = taught
        if is_won:
            self._profile.buttons = taught


class Navigator:
    """For one wait between two levels. `text` reads what has come since the last frame of play."""

    def __init__(self, game: Game, route: Route, text: TextReader) -> None:
        self._game = game
        self._route = route
        self._text = text
        self._played = text.before
        self._presence = Presence(game, text.before, text.board)
        self._teaching = Teaching(game, self._presence)
        self._stillness = Stillness(game.now, text.before)
        self._finder = buttons.Finder()
        self._acted_at = game.now()
        self._rounds = 0
        self._step = 0  # among the taught buttons
        self._place: Point | None = None  # where the next of them was in the last frame
        self._pressed: list[Button] = []  # those of them that were needed
        self._whole_page: tuple[Frame, Future[list[Words]]] | None = None
        self._choice: tuple[object, Choice | None] = None, None  # and what it was made from
        self._chosen: list[str] = []  # the labels pressed
        self._told: set[str] = set()

    @property
    def _idle(self) -> float:
        return self._game.now() - self._acted_at

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._game.say(text)
        self._told.add(text)

    def tick(self, frame: Frame, is_won: bool, is_searched: bool, shows_the_old_board: bool) -> None:
        """Called while no new level is in sight, though one may be on screen if the frame was not searched for it."""
        self._teaching.listen()
        is_the_game = self._presence.holds(frame)
        self._teaching.see(frame, is_the_game)
        self._stillness.see(frame)
        if not is_the_game:
            if self._idle > _BY_ITSELF:
                self._tell("the window no longer shows the game; nothing is pressed or learned until it does")
        elif self._route.actions:
            self._send_actions()
        elif not self._teaching.buttons:
            self._text.see(frame)
            may_use_old = is_searched and self._idle > _BY_ITSELF and (is_won or shows_the_old_board)
            has_a_way = self._by_label(frame, is_won, may_use_old) or (is_searched and self._by_picture(frame))
            if is_searched and not has_a_way:
                self._ask(frame, shows_the_old_board)

    def _send_actions(self) -> None:
        if self._rounds < _MOST_ROUNDS and self._idle >= (_AGAIN if self._rounds else self._route.delay):
            self._game.perform_actions(self._route.actions)
            self._rounds += 1
            self._acted_at = self._game.now()

    def _press(self, button: Button) -> bool:
        """The user's hand may keep it waiting, so it looks once more."""
        game = self._game
        game.wait_for_hand()
        self._teaching.listen()
        frame = game.device.grab()
        place = self._finder.find(button, frame) if self._presence.holds(frame) else None
        if place is None or self._teaching.buttons:
            return False
        game.perform([buttons.press(place)])
        self._acted_at = game.now()
        self._whole_page = None
        return True

    def _choose(self, frame: Frame, is_won: bool, may_use_old: bool) -> Choice | None:
        """Among what has come up, or else on the whole page. Until a win, a vague label may be a loser's."""
        text = self._text.latest
        if self._choice[0] is not text:
            self._choice = text, labels.way_on(text.lines, text.frame, self._played, vague=is_won)
        if self._choice[1] or not may_use_old:
            return self._choice[1]
        self._whole_page = self._whole_page or (frame, self._game.words.submit(frame, [Box.of(frame)]))
        page, job = self._whole_page
        return labels.standing(job.result(), page, self._played) if job.done() and not job.exception() else None

    def _by_label(self, frame: Frame, is_won: bool, may_use_old: bool) -> bool:
        """Returns whether there is a button to press, or one was just pressed."""
        if len(self._chosen) >= _MOST_PRESSES:
            return False
        if self._chosen and self._idle < _CLOSES:
            return True
        choice = self._choose(frame, is_won, may_use_old)
        if choice is None or (choice.label is not Label.NEXT_LEVEL and self._route.buttons):  # the user knows better
            return False
        was_pressed = choice.words.text in self._chosen
        if self._chosen and not was_pressed and choice.label in (Label.GO_ON, Label.ACCEPT):
            return False  # this dialog did not come with the win
        if was_pressed and self._idle < _AGAIN:
            return True
        if not self._press(buttons.around(choice.words.box, choice.frame)):
            return False
        self._game.say(f"pressed {choice.words.as_label}")
        self._chosen.append(choice.words.text)
        return True

    def _next_taught(self, frame: Frame) -> tuple[int, Point] | None:
        """Those that the user needed only once may stay away, so a later one is taken if it came with the win."""
        known = self._route.buttons
        places = {step: self._finder.find(known[step], frame) for step in range(self._step, len(known))}
        in_sight = [(step, place) for step, place in places.items() if place]
        new = [(step, place) for step, place in in_sight if not self._finder.find(known[step], self._played)]
        if new:
            return new[0]
        if in_sight and (in_sight[0][0] == self._step or self._idle > _BY_ITSELF):
            return in_sight[0]
        return None

    def _by_picture(self, frame: Frame) -> bool:
        known = self._route.buttons
        if self._step == len(known) and self._idle > _AGAIN and self._rounds < _MOST_ROUNDS - 1:
            self._step = 0
            self._rounds += 1
        found = self._next_taught(frame) if self._idle > _BEFORE_TAUGHT else None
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
        is_covered = changed_share(self._played, frame, self._text.board) > _DIALOG and not shows_the_old_board
        has_a_dialog = is_covered and not has_pressed and self._stillness.seconds > _DIALOG_SETTLES
        is_reading = self._text.is_busy or (self._whole_page is not None and not self._whole_page[1].done())
        if not (has_a_dialog or self._idle > _BY_ITSELF) or (is_reading and self._idle < 2 * _BY_ITSELF):
            return
        if not self._game.device.abilities.sees_clicks:
            self._tell("I see no way to the next level, and will go on when it comes. --next can give me one.")
        elif has_pressed:
            self._tell("No level has come. Please close whatever is in the way, or start the next level; I'll go on.")
        else:
            self._tell("Start the next level with the mouse. I'll note where you click, and do it myself from then on.")

    def arrived(self, is_won: bool) -> None:
        if self._whole_page:
            self._whole_page[1].cancel()
        self._teaching.listen()
        shown = self._teaching.buttons
        if shown and not self._route.actions:
            self._route.learn(self._pressed + shown, is_won)
            self._game.say(f"learned the way to the next level: {counted(len(shown), 'click')}")
