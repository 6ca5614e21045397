"""Level after level. The session names no kind, and knows the game only through its device."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from autoplay.devices import Clock, Device
from autoplay.errors import Interference, SearchLimit
from autoplay.geometry import Frame
from autoplay.player.arrival import Played
from autoplay.player.events import Event, Finished, Found, Level, Listener, NotFound, Solved, Summary, Working
from autoplay.player.game import Game
from autoplay.player.habits import Habits
from autoplay.player.level import LevelPlay
from autoplay.player.next_level import Interval
from autoplay.player.onward import Onward
from autoplay.player.options import Options
from autoplay.player.outcome import Outcome, Status
from autoplay.player.sight import Sight
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading, Refusal, for_play
from autoplay.vision.word_process import WordReader

_ERROR = "an error ended the run"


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
        self._listeners = listeners
        self._game = Game(device, clock, self._read, words, self._emit)
        self._kinds = sorted(registry.named(options.kind), key=lambda kind: kind.name != profile.kind)
        self._habits: dict[str, Habits] = {}  # for each kind met
        self._boards: dict[str, Board[Any, Any]] = {}  # and its latest
        self._goal = options.goal or profile.goal
        self._summary = Summary()
        self._began = self._last_move_at = clock.now()
        self._interval = self._make_interval(None)

    def _emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    def _read(self, frame: Frame) -> Reading | Refusal:
        found = registry.aim(for_play(registry.read(frame, self._kinds, self._profile.looks)), self._goal)
        registry.expect(found)
        return found

    def _make_interval(self, sight: Sight | None) -> Interval:
        """The wait that follows the level in sight, or comes before the first."""
        options = self._options
        is_the_last = sight is not None and len(self._summary.levels) + 1 == options.levels
        may_press = not (options.dry_run or is_the_last)
        make_onward = functools.partial(Onward, self._game, self._profile, options.next or self._profile.next)
        last = Played(sight.board, sight.confirmed_frame) if sight else None
        return Interval(self._game, last, make_onward if may_press else None)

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
            self._game.say(f"the usual goal has no solution; trying {goal}, which only the game's own word can confirm")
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
        effort = Effort(progress=lambda what, share: self._emit(Working(what, share)), say=self._game.say_once)
        solution = kind.answer(puzzle, effort)
        if solution.solvable and not self._options.dry_run:
            return None
        self._emit(Solved(puzzle, solution))
        if not solution.solvable:
            return Outcome(Status.FAILED, f"it has no solution: {solution.reason}")
        return Outcome(Status.NOT_PLAYED, kind.instructions(puzzle, solution))

    def _play(self, reading: Reading, frame: Frame) -> Level:
        game, options = self._game, self._options
        kind = registry.KINDS[reading.puzzle.kind]
        number = len(self._summary.levels) + 1
        began = game.now()
        if guess := self._guess_goal(kind, reading):
            reading = reading.with_puzzle(kind.with_goal(reading.puzzle, guess))
        self._emit(Found(number, reading, game.device.redact(frame)))
        board = kind.board(reading, self._boards.get(kind.name))
        reset = options.reset or self._profile.reset
        play = LevelPlay(game, kind, board, frame, self._meet(kind), options.wait, reset, self._make_interval)
        play.doubt = f"the goal {guess} was a guess, and the game gave no sign of a win" if guess else None
        outcome = Outcome(Status.FAILED, _ERROR)
        try:
            outcome = self._solve_only(kind, board) or play.play()
        except (Interference, SearchLimit) as error:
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
            self._last_move_at = play.last_move_at or game.now()
            seconds = self._last_move_at - began
            level = Level(number, reading.puzzle, outcome.status, outcome.detail, play.moves, seconds, waited)
            self._summary.levels.append(level)
            self._emit(Finished(level, game.device.redact(play.sight.latest)))
        self._boards[kind.name] = play.sight.board
        self._interval = play.interval or self._interval
        self._interval.note_verdict(is_won=level.status is Status.CLEARED)
        return level

    def _levels(self) -> str:
        """Returns why it ended."""
        wanted, wait = self._options.levels, self._options.wait
        levels = self._summary.levels
        while wanted is None or len(levels) < wanted:
            self._emit(
                Working(f"waiting up to {wait:g} s for the next level" if levels else "looking for a puzzle", None)
            )
            found, frame = self._interval.wait(wait)
            if isinstance(found, Refusal):
                if wanted or not levels:
                    self._emit(NotFound(found, self._game.device.redact(frame)))
                if levels:
                    return f"no next level came within {wait:g} s"
                return self._with_causes(f"no puzzle to play: {found.reason}", found.advice(frame))
            if self._play(found, frame).status is Status.FAILED:
                return levels[-1].detail
            if self._options.dry_run:  # with no input, the level stays
                self._summary.ok = True
                return "a dry run stops at the first level"
        return "all the levels asked for were played"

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
            summary.ok = (summary.ok or enough) and not summary.stopped and bool(summary.reason)
            summary.reason = summary.reason or _ERROR
            summary.seconds = self._game.now() - self._began
            self._emit(summary)
        return summary


def _why(stop: KeyboardInterrupt) -> str:
    return stop.args[0] if stop.args and isinstance(stop.args[0], str) else "Ctrl-C was pressed"
