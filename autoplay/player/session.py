"""Level after level. The session names no kind, and knows the game only through its device."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from autoplay.core.errors import AutoplayError, Interference, SearchLimit
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import joined, msg
from autoplay.devices import Clock, Device
from autoplay.player.events import Finished, Found, Level, Listener, NotFound, Revised, Solved, Summary, Working
from autoplay.player.game import Game
from autoplay.player.level.habits import Habits
from autoplay.player.level.judge import Terms
from autoplay.player.level.play import LevelPlay
from autoplay.player.navigation.rounds import Rounds
from autoplay.player.navigation.route import Route
from autoplay.player.navigation.wait import FIRST_WAIT, PuzzleWait, Sighting
from autoplay.player.options import Options
from autoplay.player.outcome import Outcome, Replaced, Status, Unplayable
from autoplay.player.screen.arrival import Played, is_a_repeat
from autoplay.player.screen.corrected import Corrected
from autoplay.player.screen.finger import Finger
from autoplay.player.screen.presence import Presence
from autoplay.player.screen.tracker import Tracker
from autoplay.player.verdict.decide import Evidence, View
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board, Certainty
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reader, Reading, Refusal, for_play
from autoplay.vision import compare
from autoplay.vision.word_process import WordReader

_ERROR = msg("an error ended the run")
_TRUSTED = 2  # wins that a game has let stand


@dataclass(frozen=True)
class Opening:
    """For a game that is known by its puzzle, which may lie some screens on."""

    read: Reader  # until then
    finish: Callable[[Frame], Profile]  # gives the game's own, for the frame with which the first wait ends
    first_wait: float = FIRST_WAIT
    is_named: bool = True  # in a window that was only found, nothing is pressed before a level has been played


class Session:
    """What it learns goes into `profile`, or into the one that `opening` gives in its place."""

    def __init__(
        self,
        device: Device,
        clock: Clock,
        words: WordReader,
        options: Options,
        profile: Profile,
        listeners: Sequence[Listener],
        opening: Opening | None = None,
    ) -> None:
        self._options = options
        self._opening = opening
        self._clock = clock
        self._corrected = Corrected(options.correction, options.goal) if options.correction else None
        self._game = Game(device, clock, self._read, words, listeners)
        self._habits: dict[str, Habits] = {}  # for each kind met
        self._boards: dict[str, Board[Any, Any]] = {}  # and its latest
        self._route = Route(profile, options.next, may_enter=opening is None or opening.is_named)
        self._rounds = Rounds(self._game)
        self._take_up(profile)
        self._summary = Summary()
        self._began = self._last_move_at = clock.now()
        self._wait = PuzzleWait(self._game, None, None if options.dry_run else self._route)
        self._place: Box | None = None  # of the latest board
        self._presence: Presence | None = None
        self._woken: Sighting | None = None

    def _take_up(self, profile: Profile) -> None:
        self._profile = profile
        self._kinds = sorted(registry.named(self._options.kind), key=lambda kind: kind.name != profile.kind)
        self._goal = self._options.goal or profile.goal
        self._route.take_up(profile)

    @property
    def _count(self) -> int:
        """Of the levels that are over."""
        return len(self._summary.levels) + len(self._summary.unreadable)

    def _read(self, frame: Frame) -> Reading | Refusal:
        found: Reading | Refusal
        if corrected := self._corrected and self._corrected.read(frame):
            found = corrected
        elif self._opening:
            found = self._opening.read(frame)
        else:
            found = registry.aim(for_play(registry.read(frame, self._kinds, self._profile.calibrations)), self._goal)
        registry.expect(found)
        return found

    def _begin_wait(self, tracker: Tracker) -> PuzzleWait:
        last = Played(tracker.board, tracker.first_frame, tracker.played_frame)
        return PuzzleWait(self._game, last, self._route)

    def _terms(self, certainty: Certainty) -> Terms:
        known = Evidence(
            view=View.UNMOVED,
            is_trusted=self._summary.cleared >= _TRUSTED,
            is_deal_expected=bool(self._route.actions),
            knows_way_on=bool(self._route.actions or self._route.buttons),
        )
        return Terms(self._options.wait, self._options.reset or self._profile.reset, certainty, known, self._begin_wait)

    def _picture(self, frame: Frame, place: Box | None) -> Frame:
        """Nothing is kept of a window that has turned to something else than the game."""
        if self._presence and not self._presence.holds(frame):
            return compare.blanked(frame, Box.of(frame))
        return self._game.picture(frame, place)

    def _meet(self, kind: Kind) -> Habits:
        self._kinds.sort(key=lambda other: other is not kind)  # the next level is likely of the same kind
        if kind.name not in self._habits:
            inputs = self._game.device.abilities.inputs
            self._habits[kind.name] = Habits.starting(kind, inputs, self._options, self._profile, self._game.say)
        return self._habits[kind.name]

    def _remember(self, kind: Kind) -> None:
        if not self._profile.look:
            self._profile.become(kind.name)
        if self._profile.kind == kind.name:
            self._habits[kind.name].save(self._profile)

    def _with_causes(self, reason: str, otherwise: str | None = None) -> str:
        causes = []
        with contextlib.suppress(Interference):
            causes = [cause for cause in self._game.device.hindrances() if cause not in reason]
        return joined("; ", [reason, *(causes or filter(None, [otherwise]))])

    def _guess_goal(self, kind: Kind, reading: Reading) -> str | None:
        """Some games want another goal, and nothing on screen says so."""
        goal = kind.other_goal(reading.puzzle) if self._goal is None and not reading.is_corrected else None
        if goal:
            self._goal = goal
            self._game.say(
                msg("the usual goal has no solution; trying {goal}, which only the game can confirm", goal=goal)
            )
        return goal

    def _settle_guess(self, outcome: Outcome) -> None:
        if outcome.status is Status.CLEARED:
            self._profile.goal = self._goal
        else:
            self._goal = None

    def _solve_only(self, kind: Kind, board: Board[Any, Any]) -> Outcome | None:
        """The outcome of a level that is not to be played, or cannot be. None if it can."""
        if board.reading.solvable and not self._options.dry_run:
            return None
        puzzle = board.puzzle(board.start)
        effort = Effort(progress=lambda what, share: self._game.emit(Working(what, share)), say=self._game.say_once)
        solution = kind.answer(puzzle, effort)
        if solution.solvable and not self._options.dry_run:
            return None
        self._game.emit(Solved(puzzle, solution))
        if not solution.solvable:
            return Outcome(Status.FAILED, msg("it has no solution: {reason}", reason=solution.reason))
        return Outcome(Status.NOT_PLAYED, kind.instructions(puzzle, solution))

    def _wakes(self, play: LevelPlay) -> bool:
        """Some games show a board before Start is pressed, and take no move until then."""
        route = self._route
        if play.moves or route.boards_await_start or not route.may_enter or route.actions:
            return False
        route.boards_await_start = True
        self._game.let_go()
        wait = PuzzleWait(self._game, None, route)
        with contextlib.suppress(Interference):
            sighting = wait.wait(min(self._options.wait, FIRST_WAIT))
            if wait.navigator and wait.navigator.has_pressed:
                self._woken = sighting
        return self._woken is not None

    def _play(self, reading: Reading, frame: Frame, finger: Finger | None) -> Level | None:
        """None if the game had not been started, and now has; or if it has put another level in this one's place."""
        game = self._game
        kind = registry.KINDS[reading.puzzle.kind]
        number = self._count + 1
        began = game.now()
        if guess := self._guess_goal(kind, reading):
            reading = reading.with_puzzle(kind.with_goal(reading.puzzle, guess))
        self._presence = Presence(game, frame, reading.box)
        earlier = self._boards.get(kind.name)
        board = kind.board(reading, earlier)
        reading = board.revision or reading
        game.emit(Found(number, reading, game.picture(frame, reading.box)))
        terms = self._terms(Certainty.INFERRED if guess else board.certainty)
        terms = replace(terms, is_a_repeat=earlier is not None and is_a_repeat(earlier, reading))
        play = LevelPlay(game, kind, Tracker(game, board, frame, finger), self._meet(kind), terms)
        outcome = Outcome(Status.FAILED, _ERROR)
        try:
            outcome = self._solve_only(kind, board) or play.play()
            may_await_start = outcome.status is Status.FAILED and reading.solvable and not reading.is_corrected
            if may_await_start and self._wakes(play):
                self._habits.clear()
                return None
        except Replaced:
            game.say(msg("the game has gone on to another level"))
            self._woken = PuzzleWait(game, None, None).wait(self._options.wait)
            return None
        except (Interference, SearchLimit, Unplayable) as error:
            outcome = Outcome(Status.FAILED, str(error))
        except KeyboardInterrupt as stop:
            outcome = Outcome(Status.STOPPED, _why(stop))
            raise
        finally:
            game.let_go()
            if guess:
                self._settle_guess(outcome)
            if self._woken is None:
                self._record(kind, reading, play, outcome, began)
        self._boards[kind.name] = play.tracker.board
        self._wait = play.judge.next_wait or self._wait
        if self._wait.navigator and outcome.status is Status.CLEARED:
            self._wait.navigator.note_win()
        return self._summary.levels[-1]

    def _record(self, kind: Kind, reading: Reading, play: LevelPlay, outcome: Outcome, began: float) -> None:
        if outcome.status is Status.FAILED and reading.solvable:
            outcome = replace(outcome, detail=self._with_causes(outcome.detail))
        revision = play.tracker.revision
        if outcome.status is Status.CLEARED and (play.solution or (revision and revision is not reading)):
            reading = revision or reading
            self._game.emit(Revised(reading, play.solution or kind.answer(reading.puzzle, Effort())))
        if play.moves:
            self._remember(kind)
        self._route.note_verdict(is_won=outcome.status is Status.CLEARED)
        waited = began - self._last_move_at
        self._last_move_at = play.judge.last_move_at or self._game.now()
        seconds = self._last_move_at - began
        level = Level(self._count + 1, reading.puzzle, outcome.status, outcome.detail, play.moves, seconds, waited)
        self._summary.levels.append(level)
        self._place = play.tracker.board.box
        self._game.emit(Finished(level, self._picture(play.tracker.latest, self._place), self._place))

    def _report(self, refusal: Refusal, frame: Frame, number: int | None) -> None:
        places = [*filter(None, [self._place]), *refusal.places]
        place = functools.reduce(Box.joined, places) if places else None
        self._game.emit(NotFound(refusal, self._picture(frame, place), place if self._place else None, number))

    def _next_sighting(self) -> Sighting:
        if sighting := self._woken:
            self._woken = None
            return sighting
        wait, opening = self._options.wait, self._opening
        self._game.emit(
            Working(
                msg("waiting up to {seconds:g} s for the next level", seconds=wait)
                if self._count
                else msg("looking for a puzzle"),
                None,
            )
        )
        first_wait = opening.first_wait if opening else FIRST_WAIT
        if self._corrected and not self._count:
            sighting = Sighting(*self._corrected.await_level(self._game.device, self._clock, min(wait, first_wait)))
        else:
            sighting = self._wait.wait(wait, first_wait=first_wait)
        if opening:
            self._opening = None
            self._take_up(opening.finish(sighting.frame))
        return sighting

    def _why_no_more(self, reading: Reading, frame: Frame) -> str | None:
        """If this level has been played already. Who asks for a number of levels gets that many."""
        if self._options.levels:
            return None
        navigator = self._wait.navigator
        earlier = self._rounds.note(self._count + 1, reading, frame, navigator.entry if navigator else None)
        if earlier is None or earlier > self._count:
            return None
        if earlier == self._count or (navigator and navigator.has_dealt_again):
            return msg("level {number} came again, and no way to another was seen", number=earlier)
        return self._finish(msg("level {number} has come round again", number=earlier))

    def _finish(self, why: str) -> str:
        self._summary.finished = True
        return msg("the game is finished: {why}", why=why)

    def _levels(self) -> str:
        """Returns why it ended."""
        wanted, wait = self._options.levels, self._options.wait
        unread = None  # why the latest level could not be read
        while self._count != wanted:
            found, frame, is_unreadable_level, ending, finger = self._next_sighting()
            if ending:
                return self._finish(ending)
            if isinstance(found, Reading):
                unread = None
                if reason := self._why_no_more(found, frame):
                    return reason
                level = self._play(found, frame, finger)
                if level and level.status is Status.FAILED:
                    return level.detail
                if self._options.dry_run:  # with no input, the level stays
                    self._summary.ok = True
                    return msg("a dry run stops at the first level")
            elif is_unreadable_level:
                self._summary.unreadable.append(self._count + 1)
                self._report(found, frame, self._count)
                unread = self._with_causes(
                    msg("level {number} could not be read: {reason}", number=self._count, reason=found.reason),
                    found.advice(frame),
                )
            else:
                if not unread and (wanted or not self._count):
                    self._report(found, frame, None)
                if self._count:
                    return unread or msg("no next level came within {seconds:g} s", seconds=wait)
                return self._with_causes(msg("no puzzle to play: {reason}", reason=found.reason), found.advice(frame))
        return unread or msg("all the levels asked for were played")

    def run(self) -> Summary:
        summary = self._summary
        try:
            summary.reason = self._levels()
        except Interference as error:
            summary.reason = str(error)
        except KeyboardInterrupt as stop:
            summary.reason = _why(stop)
            summary.stopped = True
        finally:
            if self._opening and (frame := self._game.last_read) is not None:  # so that a report is written
                with contextlib.suppress(AutoplayError):
                    self._opening.finish(frame)
            least = self._options.levels or (0 if summary.finished else 1)
            enough = len(summary.levels) >= least and all(level.ok for level in summary.levels)
            summary.ok = (summary.ok or enough) and not (summary.stopped or summary.unreadable) and bool(summary.reason)
            summary.reason = summary.reason or _ERROR
            summary.seconds = self._game.now() - self._began
            self._game.emit(summary)
        return summary


def _why(stop: KeyboardInterrupt) -> str:
    return stop.args[0] if stop.args and isinstance(stop.args[0], str) else msg("Ctrl-C was pressed")
