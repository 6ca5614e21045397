"""Level after level. The loop names no kind, and knows the game only through its device."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autoplay.devices import Clock, Device
from autoplay.errors import Interference, Resized
from autoplay.geometry import Frame
from autoplay.gestures import Gesture
from autoplay.player import onward, watch
from autoplay.player.events import Event, Finished, Found, Level, Listener, Note, NotFound, Solved, Summary, Working
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Effort, Habits, Kind, Outcome, Puzzle, Reading, Refusal, Solution

_FIRST_WAIT = 5.0  # seconds for a page that is still loading
_BREATH = 1.7  # from one level's last move to the next's first, so that a win can be seen, and the mouse taken back
_MOST_RESIZES = 5
_LEARNED = ("control", "runs", "pace")


@dataclass(frozen=True)
class Options:
    """What the user said. It overrides the profile, and is not saved in it."""

    levels: int | None = None
    kind: str | None = None
    dry_run: bool = False
    wait: float = 30.0
    control: str | None = None
    runs: bool | None = None
    pace: float | None = None
    next: list[str] = field(default_factory=list)
    reset: list[str] = field(default_factory=list)


class Player:
    """Also the Hands that each kind plays with. What it learns goes into `profile`."""

    def __init__(
        self, device: Device, clock: Clock, options: Options, profile: Profile, listeners: Sequence[Listener]
    ) -> None:
        self.device, self.clock, self.options, self.profile, self.listeners = device, clock, options, profile, listeners
        self.kinds = sorted(registry.named(options.kind), key=lambda kind: kind.name != profile.kind)
        self.habits, self.summary = Habits(), Summary()
        self._kind: Kind | None = None
        self._frame: Frame | None = None
        self._moves, self._claimed, self._acted = 0, False, -math.inf

    def emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def now(self) -> float:
        return self.clock.now()

    def wait(self, seconds: float) -> None:
        self.clock.sleep(max(0, seconds))

    def grab(self) -> Frame:
        self._frame = self.device.grab()
        return self._frame

    def perform(self, gesture: Gesture) -> None:
        if not self._claimed:
            self.device.claim(True)
            self._claimed = True
            self.device.user_clicks()  # the level goes on, so these did not bring the next
        self.device.perform(gesture)
        self._acted = self.now()

    def let_go(self) -> None:
        self.device.claim(False)
        self._claimed = False

    def say(self, text: str) -> None:
        self.emit(Note(text))

    def progress(self, done: int, total: int) -> None:
        self._moves = done
        self.emit(Working(f"move {done} of {total}", done / max(total, 1)))

    def read(self, frame: Frame) -> Reading | Refusal:
        return registry.read(frame, self.kinds, self.profile.looks)

    def solve(self, puzzle: Puzzle, effort: Effort) -> Solution:
        effort = replace(effort, progress=lambda what, share: self.emit(Working(what, share)))
        solution = registry.KINDS[puzzle.kind].answer(puzzle, effort)
        self.emit(Solved(puzzle, solution))
        return solution

    def reset(self) -> bool:
        onward.perform(actions := self.options.reset or self.profile.reset, self.device, self.clock)
        return bool(actions)

    def _meet(self, kind: Kind) -> None:
        """Start from the flags and the profile, whenever the kind of puzzle changes."""
        if kind is self._kind:
            return
        self._kind, self.habits = kind, Habits()
        self.kinds.sort(key=lambda other: other is not kind)
        for name in _LEARNED:
            if (value := getattr(self.options, name)) is not None:
                self.habits.given.add(name)
            elif self.profile.kind in (None, kind.name):
                value = getattr(self.profile, name)
            setattr(self.habits, name, value)
        if self.habits.control not in (None, *kind.controls):
            self.say(f"a {kind.name} puzzle is not played by {self.habits.control}; trying {', '.join(kind.controls)}")
            self.habits.control = None
            self.habits.given.discard("control")

    def _remember(self, kind: Kind) -> None:
        if not self.profile.look:
            self.profile.become(kind.name)
        for name in set(_LEARNED) - self.habits.given if self.profile.kind == kind.name else ():
            value = getattr(self.habits, name)
            setattr(self.profile, name, round(value, 4) if isinstance(value, float) else value)

    def _with_causes(self, reason: str) -> str:
        with contextlib.suppress(Interference):
            return "; ".join([reason, *(cause for cause in self.device.hindrances() if cause not in reason)])
        return reason

    def _attempt(self, kind: Kind, reading: Reading, frame: Frame) -> Outcome:
        if self.options.dry_run or not reading.solvable:
            solution = self.solve(reading.puzzle, Effort())
            if not solution.solvable:
                return Outcome("failed", f"it has no solution: {solution.reason}")
            return Outcome("solved, not played", kind.instructions(reading.puzzle, solution))
        for _ in range(_MOST_RESIZES):
            try:
                self.device.claim(True)
                self._claimed = True
                return kind.play(reading, frame, self)
            except Resized:
                self.let_go()
                self.say("the window was resized; reading it again")
                found, frame = watch.next_level(
                    self.device, self.clock, self.read, None, lambda: _FIRST_WAIT, lambda _: None
                )
                if isinstance(found, Refusal) or found.puzzle.kind != kind.name:
                    break
                reading = found
        return Outcome("failed", "the puzzle was lost when the window was resized", self._moves)

    def _play(self, reading: Reading, frame: Frame) -> Level:
        kind, number, began = registry.KINDS[reading.puzzle.kind], len(self.summary.levels) + 1, self.now()
        self._meet(kind)
        self._frame, self._moves = frame, 0
        self.emit(Found(number, reading, self.device.redact(frame)))
        outcome = Outcome("failed", "an error ended the run")
        try:
            outcome = self._attempt(kind, reading, frame)
        except Interference as error:
            outcome = Outcome("failed", str(error), self._moves)
        except KeyboardInterrupt as stop:
            outcome = Outcome("stopped", _why(stop), self._moves)
            raise
        finally:
            self.let_go()
            if outcome.status == "failed" and reading.solvable:
                outcome = replace(outcome, detail=self._with_causes(outcome.detail))
            if outcome.moves:
                self._remember(kind)
            self.summary.levels.append(level := Level.of(number, reading.puzzle, outcome, self.now() - began))
            self.emit(Finished(level, self.device.redact(self._frame)))
        return level

    def _await(self, last: tuple[Reading, Frame] | None) -> tuple[Reading | Refusal, Frame]:
        steps = onward.Onward(self.profile, self.options.next or self.profile.next, self.device, self.clock, self.say)
        finished = bool(last)

        def read(frame: Frame) -> Reading | Refusal:
            nonlocal finished
            finished |= isinstance(found := self.read(frame), Reading)  # some games load solved
            return found

        def meanwhile(frame: Frame) -> None:
            if finished and not self.options.dry_run:
                steps.tick(frame)

        def patience() -> float:
            return self.options.wait if finished else min(self.options.wait, _FIRST_WAIT)

        self.emit(
            Working(
                f"waiting up to {self.options.wait:g} s for the next level" if last else "looking for a puzzle", None
            )
        )
        found, frame = watch.next_level(self.device, self.clock, read, last, patience, meanwhile, self._acted + _BREATH)
        if isinstance(found, Reading):
            steps.arrived()
        return found, frame

    def _levels(self) -> str:
        """Returns why it ended."""
        last, wanted, levels = None, self.options.levels, self.summary.levels
        while wanted is None or len(levels) < wanted:
            found, frame = self._await(last)
            if isinstance(found, Refusal):
                if wanted or not levels:
                    self.emit(NotFound(found, self.device.redact(frame)))
                if levels:
                    return f"no next level came within {self.options.wait:g} s"
                reason = self._with_causes(f"no puzzle to play: {found.reason}")
                return f"{reason}; if a fresh level is in plain sight, try `autoplay calibrate`"
            if self._play(found, frame).status == "failed":
                return levels[-1].detail
            if self.options.dry_run:  # with no input, the level stays
                self.summary.ok = True
                return "a dry run stops at the first level"
            last = found, frame
        return "all the levels asked for were played"

    def run(self) -> Summary:
        summary = self.summary
        try:
            summary.reason = self._levels()
        except Interference as error:
            summary.reason = str(error)
        except KeyboardInterrupt as stop:
            summary.reason, summary.stopped = _why(stop), True
        finally:
            enough = len(summary.levels) >= (self.options.levels or 1) and all(level.ok for level in summary.levels)
            summary.ok = (summary.ok or enough) and not summary.stopped
            summary.reason = summary.reason or "an error ended the run"
            self.emit(summary)
        return summary


def _why(stop: KeyboardInterrupt) -> str:
    return stop.args[0] if stop.args and isinstance(stop.args[0], str) else "Ctrl-C was pressed"
