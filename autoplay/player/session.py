"""Level after level. The session names no kind, and knows the game only through its device."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from autoplay.core.errors import Interference, SearchLimit
from autoplay.core.geometry import Box, Frame
from autoplay.devices import Clock, Device
from autoplay.player.events import Finished, Found, Level, Listener, NotFound, Solved, Summary, Working
from autoplay.player.game import Game
from autoplay.player.level.habits import Habits
from autoplay.player.level.judge import Terms
from autoplay.player.level.play import LevelPlay
from autoplay.player.navigation.navigator import Route
from autoplay.player.navigation.wait import PuzzleWait
from autoplay.player.options import Options
from autoplay.player.outcome import Outcome, Status, Unplayable
from autoplay.player.screen.arrival import Played
from autoplay.player.screen.presence import Presence
from autoplay.player.screen.tracker import Tracker
from autoplay.player.verdict.decide import Evidence, View
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board, Certainty
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading, Refusal, for_play
from autoplay.vision import compare
from autoplay.vision.word_process import WordReader

_ERROR = "an error ended the run"
_TRUSTED = 2  # wins that a game has let stand


class Session:
    """What it learns goes into `profile`."""

    def __init__(
        self,
        device: Device,
        clock: Clock,
        words: WordReader,
        options: Options,
        profile: Profile,
        listeners: Sequence[Listener],
    ) -> None:
        self._options = options
        self._profile = profile
        self._game = Game(device, clock, self._read, words, listeners)
        self._kinds = sorted(registry.named(options.kind), key=lambda kind: kind.name != profile.kind)
        self._habits: dict[str, Habits] = {}  # for each kind met
        self._boards: dict[str, Board[Any, Any]] = {}  # and its latest
        self._goal = options.goal or profile.goal
        self._route = Route(profile, options.next or profile.next)
        self._summary = Summary()
        self._began = self._last_move_at = clock.now()
        self._wait = PuzzleWait(self._game, None, None if options.dry_run else self._route)
        self._place: Box | None = None  # of the latest board
        self._presence: Presence | None = None

    @property
    def _count(self) -> int:
        """Of the levels that are over."""
        return len(self._summary.levels) + len(self._summary.unreadable)

    def _read(self, frame: Frame) -> Reading | Refusal:
        found = registry.aim(for_play(registry.read(frame, self._kinds, self._profile.calibrations)), self._goal)
        registry.expect(found)
        return found

    def _begin_wait(self, tracker: Tracker) -> PuzzleWait:
        is_the_last = self._count + 1 == self._options.levels
        last = Played(tracker.board, tracker.first_frame, tracker.played_frame)
        return PuzzleWait(self._game, last, None if is_the_last else self._route)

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
        return "; ".join([reason, *(causes or filter(None, [otherwise]))])

    def _guess_goal(self, kind: Kind, reading: Reading) -> str | None:
        """Some games want another goal, and nothing on screen says so."""
        goal = kind.other_goal(reading.puzzle) if self._goal is None else None
        if goal:
            self._goal = goal
            self._game.say(f"the usual goal has no solution; trying {goal}, which only the game can confirm")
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
            return Outcome(Status.FAILED, f"it has no solution: {solution.reason}")
        return Outcome(Status.NOT_PLAYED, kind.instructions(puzzle, solution))

    def _play(self, reading: Reading, frame: Frame) -> Level:
        game = self._game
        kind = registry.KINDS[reading.puzzle.kind]
        number = self._count + 1
        began = game.now()
        if guess := self._guess_goal(kind, reading):
            reading = reading.with_puzzle(kind.with_goal(reading.puzzle, guess))
        self._presence = Presence(game, frame, reading.box)
        game.emit(Found(number, reading, game.picture(frame, reading.box)))
        board = kind.board(reading, self._boards.get(kind.name))
        terms = self._terms(Certainty.INFERRED if guess else board.certainty)
        play = LevelPlay(game, kind, board, frame, self._meet(kind), terms)
        outcome = Outcome(Status.FAILED, _ERROR)
        try:
            outcome = self._solve_only(kind, board) or play.play()
        except (Interference, SearchLimit, Unplayable) as error:
            outcome = Outcome(Status.FAILED, str(error))
        except KeyboardInterrupt as stop:
            outcome = Outcome(Status.STOPPED, _why(stop))
            raise
        finally:
            game.let_go()
            if outcome.status is Status.FAILED and reading.solvable:
                outcome = replace(outcome, detail=self._with_causes(outcome.detail))
            if play.moves:
                self._remember(kind)
            if guess:
                self._settle_guess(outcome)
            waited = began - self._last_move_at
            self._last_move_at = play.judge.last_move_at or game.now()
            seconds = self._last_move_at - began
            level = Level(number, reading.puzzle, outcome.status, outcome.detail, play.moves, seconds, waited)
            self._summary.levels.append(level)
            self._place = play.tracker.board.box
            game.emit(Finished(level, self._picture(play.tracker.latest, self._place), self._place))
        self._boards[kind.name] = play.tracker.board
        self._wait = play.judge.next_wait or self._wait
        self._wait.note_verdict(is_won=level.status is Status.CLEARED)
        return level

    def _report(self, refusal: Refusal, frame: Frame, number: int | None) -> None:
        places = [*filter(None, [self._place]), *refusal.places]
        place = functools.reduce(Box.joined, places) if places else None
        self._game.emit(NotFound(refusal, self._picture(frame, place), place if self._place else None, number))

    def _levels(self) -> str:
        """Returns why it ended."""
        wanted, wait = self._options.levels, self._options.wait
        unread = None  # why the latest level could not be read
        while self._count != wanted:
            what = f"waiting up to {wait:g} s for the next level" if self._count else "looking for a puzzle"
            self._game.emit(Working(what, None))
            found, frame, is_unreadable_level = self._wait.wait(wait)
            if isinstance(found, Reading):
                unread = None
                if (level := self._play(found, frame)).status is Status.FAILED:
                    return level.detail
                if self._options.dry_run:  # with no input, the level stays
                    self._summary.ok = True
                    return "a dry run stops at the first level"
            elif is_unreadable_level:
                self._summary.unreadable.append(self._count + 1)
                self._report(found, frame, self._count)
                unread = self._with_causes(
                    f"level {self._count} could not be read: {found.reason}", found.advice(frame)
                )
            else:
                if not unread and (wanted or not self._count):
                    self._report(found, frame, None)
                if self._count:
                    return unread or f"no next level came within {wait:g} s"
                return self._with_causes(f"no puzzle to play: {found.reason}", found.advice(frame))
        return unread or "all the levels asked for were played"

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
            enough = len(summary.levels) >= (self._options.levels or 1) and all(level.ok for level in summary.levels)
            summary.ok = (summary.ok or enough) and not (summary.stopped or summary.unreadable) and bool(summary.reason)
            summary.reason = summary.reason or _ERROR
            summary.seconds = self._game.now() - self._began
            self._game.emit(summary)
        return summary


def _why(stop: KeyboardInterrupt) -> str:
    return stop.args[0] if stop.args and isinstance(stop.args[0], str) else "Ctrl-C was pressed"
