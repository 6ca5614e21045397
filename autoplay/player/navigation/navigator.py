"""Getting to the next level, or the first: it acts on what `choose` decides, and remembers what it has tried."""

import math
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Hover, Scroll
from autoplay.core.messages import joined, msg, plural
from autoplay.player.game import Game
from autoplay.player.navigation import buttons, labels
from autoplay.player.navigation.choose import Action, Step, choose, winners_button
from autoplay.player.navigation.facts import After, Board, Pressable, Screen, Situation
from autoplay.player.navigation.labels import Role
from autoplay.player.navigation.route import Route
from autoplay.player.navigation.survey import Survey, Surveyor
from autoplay.player.navigation.taught import Replay, Teaching
from autoplay.player.screen.arrival import Played
from autoplay.player.screen.presence import Presence
from autoplay.profiles import Button

# Seconds.
BY_ITSELF = 2.5  # levels that come by themselves have come by now
_BEFORE_ACTIONS = 1.5  # before given actions, which cannot see whether their dialog has come up yet
_AGAIN = 4.0  # before pressing again
_AFTER_PRESS = 0.12  # for the game to begin its answer
_PAGE_TURNS = 1.2  # for a list to show more
_SETTLES = 0.6  # for a dialog's buttons to come in after it
_NEVER_STILL = 6.0
_FRESH = 0.6  # for which a reading holds of a result screen that is still coming in
_USERS_TURN = 3.0  # after a click of theirs
_MOST_ROUNDS = 3  # of given actions
_MOST_TRIES = 2  # of one button on one screen
_MOST_STEPS = 60  # in one wait, the pages of a long list included
_SHOWN_BUTTONS = 6
_FACE = 0.4  # of a label's height around it, that must be as it was read
_SCROLLED = 0.7  # of a list's height
_DEALS = Role.SHUFFLE, Role.NEW_GAME, Role.AGAIN, Role.RESTART
_SHUFFLES = Role.SHUFFLE, Role.STOP
GIVE_UP = _AGAIN * _MOST_ROUNDS


class Sight(NamedTuple):
    """What the search for a puzzle has made of a frame."""

    board: Board
    place: Box | None = None

    @property
    def puzzle(self) -> Box | None:
        """The place of a reading that is in doubt."""
        return None if self.board is Board.FINISHED else self.place


class Navigator:
    """For one wait. `last` is the level before it."""

    def __init__(self, game: Game, route: Route, last: Played | None) -> None:
        self._game = game
        self._route = route
        self._after = After.DOUBT if last else After.NOTHING
        self._presence = Presence(game, last.frame, last.board.box) if last else Presence(game, None, None)
        self._teaching = Teaching(game, self._presence)
        self._replay = Replay(route.buttons if last else route.way_in, last.frame if last else None)
        self._surveyor = Surveyor(game, last.frame if last else None)
        self._rounds = 0
        self._steps: list[Step] = []  # those taken
        self._tries: Counter[tuple[str, str]] = Counter()  # by the screen's wording and the button's key
        self._stuck_on = ""  # the wording of the screen on which the last step was taken
        self._in_vain: dict[str, float] = {}  # when each of its buttons was pressed
        self._first_button: Button | None = None  # if it came with the end of the level
        self._intent: tuple[Survey, Step] | None = None
        self._told: set[str] = set()
        self._is_at_a_loss = False
        self._is_surprised = False  # something else has come than the button that was expected
        self._acted_at = game.now()
        self.stepped_at = -math.inf
        self.ending: str | None = None  # why the game is taken to be finished
        self.entry: int | None = None  # the number of the one that brought the level
        self.has_asked = False
        self.has_passed_board = False  # one that was in doubt

    @property
    def has_pressed(self) -> bool:
        return bool(self._steps or self._rounds)

    @property
    def _last_role(self) -> Role | None:
        button = self._steps[-1].button if self._steps else None
        return button.role if button else None

    @property
    def has_dealt(self) -> bool:
        """A shuffle may then be shown move by move."""
        return self._last_role in (*_DEALS, Role.START, Role.STOP)

    @property
    def has_dealt_again(self) -> bool:
        """At any time in this wait; or the user has, for all that is known."""
        roles = {step.button.role for step in self._steps if step.button}
        return bool(roles & {*_DEALS, Role.TO_MENU, Role.TAUGHT, Role.START} or self._teaching.buttons)

    @property
    def is_among_menus(self) -> bool:
        """A list is then as likely to come as a level."""
        has_begun = self._after is After.NOTHING and bool(self._steps)
        has_chosen = self._last_role in _SHUFFLES or any(step.entry is not None for step in self._steps[-1:])
        return (has_begun or self._route.has_levels) and not has_chosen

    @property
    def has_long_shuffled(self) -> bool:
        return self._last_role is Role.SHUFFLE and self._idle > BY_ITSELF

    @property
    def is_undecided(self) -> bool:
        """It has begun to look, and has not yet found that there is nothing to press."""
        return (self._surveyor.is_busy or self._surveyor.latest is not None) and not self._is_at_a_loss

    @property
    def may_see_a_menu(self) -> bool:
        """A list or an offer may pass for a level that cannot be read."""
        survey = self._surveyor.latest
        if not self._is_at_a_loss and (self._surveyor.is_busy or (self._steps and survey is None)):
            return True
        if survey is None:
            return False
        listing = survey.screen.listing
        return survey.screen.pitch is not None or (listing is not None and (listing.is_plain or listing.has_marks))

    @property
    def expects_a_button(self) -> bool:
        """One came after the level before, so a search for a puzzle would only hold its press up."""
        is_due = self._route.result_button is not None and not self.has_pressed and not self._teaching.buttons
        return is_due and self._idle < BY_ITSELF and not self._is_surprised

    @property
    def _idle(self) -> float:
        return self._game.now() - self._acted_at

    @property
    def _goal(self) -> str:
        return msg("first level") if self._after is After.NOTHING else msg("next level")

    def note_win(self) -> None:
        self._after = After.WIN

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._game.say(text)
        self._told.add(text)

    def winners_button(self, frame: Frame) -> str | None:
        """One that has come up, and that only a winner gets.

        It presses nothing, so it serves while the verdict is open. The reading is then at hand for the press.
        """
        if self.expects_a_button or self._surveyor.is_busy or self._surveyor.sees_a_backdrop(frame):
            self._glance(frame)
        button = self._fresh_winners_button(frame)
        return button.name if button else None

    def shows_known_result(self, frame: Frame) -> bool:
        """Whether the very button is there that led on after the level before."""
        button = self._route.result_button
        return button is not None and self.expects_a_button and buttons.is_about_there(button, frame)

    def _fresh_winners_button(self, frame: Frame) -> Pressable | None:
        survey = self._surveyor.latest
        if survey is None or self.has_pressed:
            return None
        is_fresh = self._game.now() - survey.read_at < _FRESH or survey.fits(frame)
        return winners_button(survey.screen, self._route.proven) if is_fresh else None

    def _glance(self, frame: Frame) -> None:
        if self._fresh_winners_button(frame):
            return
        self._surveyor.glance(frame, self._route.result_button if self.expects_a_button else None)
        survey = self._surveyor.latest
        self._is_surprised |= survey is not None and survey.fits(frame) and not self._fresh_winners_button(frame)

    def tick(self, frame: Frame, sight: Sight) -> None:
        """Called while no new level is surely in sight."""
        self._teaching.listen()
        is_the_game = self._presence.holds(frame)
        self._teaching.see(frame, is_the_game)
        is_first = self._after is After.NOTHING
        self.has_passed_board = False
        if not is_the_game:
            self.has_passed_board = True
            if self._idle > BY_ITSELF:
                self._tell(msg("the window no longer shows the game; nothing is pressed or learned until it does"))
        elif self._route.actions and (not is_first or sight.board is Board.FINISHED):
            self.has_passed_board = True
            self._send_actions()
        elif is_first and not self._route.may_enter:
            self.has_passed_board = True
        elif said := next(filter(labels.says_all_is_done, self._game.notices()), None):
            self.ending = msg("it says {words!r}", words=said)
        elif self._game.now() - self._teaching.clicked_at > _USERS_TURN and self._idle > _AFTER_PRESS:
            self._find_the_way(frame, sight)

    def _send_actions(self) -> None:
        delay = _BEFORE_ACTIONS if self._route.follows_wins else 0
        if self._rounds < _MOST_ROUNDS and self._idle >= (_AGAIN if self._rounds else delay):
            self._game.perform_actions(self._route.actions)
            self._rounds += 1
            self._acted_at = self._game.now()

    def _situation(self, survey: Survey, sight: Sight, has_waited: bool) -> Situation:
        wording, now = survey.screen.wording, self._game.now()
        if wording != self._stuck_on:
            self._in_vain.clear()
        tried = {name for (seen, name), count in self._tries.items() if seen == wording and count >= _MOST_TRIES}
        tried |= {name for name, at in self._in_vain.items() if now - at < _AGAIN}
        if self._last_role in _SHUFFLES and self._idle < BY_ITSELF:  # its board may not be plain to read yet
            tried |= {button.key for button in survey.screen.buttons if button.role in _DEALS}
        taken = {step.button.key for step in self._steps if step.button}
        return Situation(
            after=self._after,
            board=sight.board,
            place=sight.place,
            has_pressed=self.has_pressed or bool(self._teaching.buttons),
            has_waited=has_waited and survey.is_whole,
            has_levels=self._route.has_levels,
            goes_on=self._route.goes_on,
            played=self._route.played if survey.screen.heading == self._route.list_heading else None,
            tried=tried,
            proven=self._route.proven - taken,
            taught=self._replay.next_in(survey.frame, has_waited),
        )

    def _find_the_way(self, frame: Frame, sight: Sight) -> None:
        has_settled = self._surveyor.still_seconds > _SETTLES
        has_waited = self._idle > (BY_ITSELF if has_settled else _NEVER_STILL)
        wants_the_whole = has_waited or self.has_pressed or self._route.has_a_standing_way
        if self.expects_a_button:
            self._glance(frame)
        winners = self._fresh_winners_button(frame) if self._after is After.WIN else None
        if not (self.expects_a_button or (winners and self._idle < BY_ITSELF)):
            self._surveyor.see(frame, wants_the_whole, sight.puzzle)
        survey = self._surveyor.latest
        if survey is None or (not winners and (survey.is_a_glance or (sight.puzzle and not survey.puzzle))):
            return
        situation = self._situation(survey, sight, has_waited)
        if self._in_vain and self._idle < (_PAGE_TURNS if self._steps[-1].is_paging else BY_ITSELF):
            return  # the last press may yet be answered
        step = choose(survey.screen, situation)
        if len(self._steps) >= _MOST_STEPS and step.button:
            step = Step(Action.ASK)
        is_the_winners = winners is not None and step.button == winners
        if not is_the_winners and (survey.is_a_glance or not self._is_sure(survey, step, frame)):
            return
        if step.action is Action.FINISH:
            self.ending = step.why
        elif step.action is Action.PLAY:
            self.has_passed_board = True
        elif step.button:
            self._take(step, survey)
        elif any(self._tries[self._stuck_on, key] < _MOST_TRIES for key in self._in_vain):
            return  # it is to be pressed once more
        elif step.action is Action.ASK or (has_settled and self._is_a_dead_end(survey, situation)):
            self._ask(survey.screen)

    def _is_sure(self, survey: Survey, step: Step, frame: Frame) -> bool:
        """The screen is as it was read; or it never keeps still, and two readings in a row have led to this step."""
        if survey.fits(frame):
            return True
        if self._intent and self._intent[0] is not survey and _is_the_same(self._intent[1], step):
            return True
        if self._intent is None or self._intent[0] is not survey:
            self._intent = survey, step
        return False

    def _is_a_dead_end(self, survey: Survey, situation: Situation) -> bool:
        """A dialog that came with the end of the level, and that waiting will not change."""
        is_the_result = survey.screen.is_a_dialog and self._surveyor.sees_a_backdrop(survey.frame)
        later = choose(survey.screen, replace(situation, has_waited=True))
        return is_the_result and not self.has_pressed and later.action is Action.ASK

    def _place(self, box: Box, survey: Survey) -> Point | None:
        """In a fresh frame: the user's hand may keep a press waiting."""
        self._game.wait_for_hand()
        self._teaching.listen()
        frame = self._game.device.grab()
        if self._game.now() - self._teaching.clicked_at < _USERS_TURN or not self._presence.holds(frame):
            return None
        return buttons.place_again(box, survey.frame, frame)

    def _take(self, step: Step, survey: Survey) -> None:
        game, button = self._game, step.button
        assert button
        face = button.box if button.role is Role.ENTRY else button.box.grown(_FACE * button.box.height)
        place = self._place(face, survey)
        if place is None:
            self._intent = None
            return
        if step.action is Action.SCROLL:
            game.perform([Scroll(place, _SCROLLED * button.box.height)])
            self._tell(msg("scrolled {why}", why=step.why))
        else:
            # A button that comes up under the pointer would be lit, and look like no other.
            game.perform([buttons.press(place), Hover((1, place[1]))])
            game.say(_pressed(button.name, step.why))
        if button.role is Role.TAUGHT:
            self._replay.note_pressed()
        if not self._steps and button.is_new and button.role is not Role.ENTRY:
            self._first_button = buttons.picture_of(button.box, survey.frame)
        if step.entry is not None:
            self._route.note_list(survey.screen.heading)
        self._steps.append(step)
        self._stuck_on = survey.screen.wording
        self._tries[self._stuck_on, button.key] += _MOST_TRIES if step.is_paging else 1
        self._acted_at = self.stepped_at = self._in_vain[button.key] = game.now()
        self._intent = None
        self._is_at_a_loss = False
        self._surveyor.forget()

    def _ask(self, screen: Screen) -> None:
        self._is_at_a_loss = True
        if self._after is After.NOTHING and not (screen.wording or screen.buttons):
            return  # it may be loading
        sees_clicks = self._game.device.abilities.sees_clicks
        self.has_asked = self.has_asked or sees_clicks or screen.pitch is not None
        if screen.pitch:
            request = msg("I take up no offer, and wait for its refusal or its cross. Or close it, and I'll go on.")
        elif sees_clicks:
            request = msg(
                "Start the {level} with the mouse. I'll note where you click, and do it myself from now on.",
                level=self._goal,
            )
        else:
            request = msg(
                "I see no way to the {level}, and will go on when it comes. --next can give me one.", level=self._goal
            )
        if request not in self._told:
            self._game.say(joined(". ", [_what_is_seen(screen), request]))
        self._told.add(request)

    def arrived(self) -> None:
        """A level has come. What led to it is the way from now on."""
        route = self._route
        self._surveyor.forget()
        self._teaching.listen()
        pressed = [step.button for step in self._steps if step.button and step.button.role is not Role.ENTRY]
        route.proven |= {button.key for button in pressed}
        if self._after is not After.NOTHING:
            route.result_button = None if self._teaching.buttons else self._first_button
            route.has_a_standing_way = bool(pressed) and not pressed[0].is_new
        if opened := [step.entry for step in self._steps if step.entry is not None]:
            route.entry = self.entry = opened[-1]
        elif self._after is After.WIN and not self.has_dealt_again:
            route.goes_on = True
            route.entry = None if route.entry is None else route.entry + 1
        if self._after is After.NOTHING and self._replay.pressed:
            route.learn(self._replay.pressed, is_the_way_in=True)
        if (shown := self._teaching.buttons) and not route.actions:
            route.learn(self._replay.pressed + shown, is_the_way_in=self._after is After.NOTHING)
            self._game.say(
                plural(
                    "learned the way to the {level}: {count} click",
                    "learned the way to the {level}: {count} clicks",
                    len(shown),
                    level=self._goal,
                )
            )


def _pressed(button: str, why: str) -> str:
    return msg("pressed {button} {why}", button=button, why=why) if why else msg("pressed {button}", button=button)


def _what_is_seen(screen: Screen) -> str:
    names = [button.name for button in screen.buttons if button.is_new and button.has_a_face]
    shown = joined(", ", names[:_SHOWN_BUTTONS])
    has = msg("has the buttons {buttons}", buttons=shown) if names else msg("has no button that I know")
    if words := screen.pitch or screen.heading:
        return msg("The screen says {words!r}, and {has}", words=words, has=has)
    return msg("The screen {has}", has=has)


def _is_the_same(one: Step, other: Step) -> bool:
    if one.button is None or other.button is None:
        return one.action is other.action
    is_near = math.dist(one.button.box.centre, other.button.box.centre) < one.button.box.height
    return one.button.key == other.button.key and is_near
