"""The moves still to make, planned again whenever the board is somewhere else than was meant."""

from collections.abc import Hashable
from itertools import accumulate
from typing import Any

from autoplay.core.messages import msg
from autoplay.player.events import Solved, Working
from autoplay.player.game import Game
from autoplay.player.level.habits import Habits
from autoplay.player.outcome import Stuck
from autoplay.player.screen.tracker import Tracker
from autoplay.puzzles.board import Board, Control, Move
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.kind import Kind

_THINKING = 0.06  # of the time that the moves will take: about what more search saves
_USUAL_PACE = 0.02
_LEAST_SEARCH, _MOST_SEARCH = 0.02, 2.0  # seconds
_WORTH_REPLANNING = 3  # times the search that the plan had
_LONGEST_RUN = 32
_LATE_MOVES = 8  # that may land after they were given up for lost


class Plan:
    def __init__(self, game: Game, kind: Kind, tracker: Tracker, habits: Habits) -> None:
        self._game = game
        self._kind = kind
        self._tracker = tracker
        self._habits = habits
        self._moves: list[Move] = []  # from the confirmed position
        self._planned_for: Board[Any, Any] | None = None
        self._searched = 0.0  # seconds allowed for the plan
        self.made = 0  # moves seen to land
        self.searches = 0

    def _seconds_to_search(self) -> float:
        pace = _USUAL_PACE if self._habits.pacer.pace is None else self._habits.pacer.pace
        if self._tracker.has_slow_frames and self._tracker.board.forgiving:  # each move waits for a look
            pace = max(pace, self._game.device.abilities.frame_seconds)
        playing_time = self._tracker.board.moves_left(self._tracker.position) * pace
        return min(_MOST_SEARCH, max(_LEAST_SEARCH, _THINKING * playing_time))

    def reconsider(self) -> None:
        """Plan again if the game has proved so slow that a much longer search would have paid."""
        may_change = self._tracker.board.forgiving and self._habits.pacer.is_proved and not self._tracker.sent
        if may_change and self._seconds_to_search() > _WORTH_REPLANNING * self._searched:
            self.make()

    def make(self) -> None:
        board, position = self._tracker.board, self._tracker.position
        self._planned_for = board
        self._moves = []
        if board.is_goal(position):
            return
        self._searched = self._seconds_to_search()
        effort = Effort(
            seconds=self._searched,
            fewest="clicks" if self._habits.runs else "steps",
            progress=lambda what, share: self._game.emit(Working(what, share)),
            say=self._game.say_once,
            is_urgent=True,
            variant=board.variant,
        )
        puzzle = board.puzzle(position)
        solution = self._kind.answer(puzzle, effort)
        self.searches += 1
        self._game.emit(Solved(puzzle, solution))
        if not solution.solvable:
            raise Stuck(msg("there is no solution from here: {reason}", reason=solution.reason), at_dead_end=True)
        self._moves = board.moves(position, solution)

    @property
    def unsent(self) -> list[Move]:
        return self._moves[len(self._tracker.sent) :]

    def next_runs(self, control: Control, most: int) -> list[list[Move]]:
        """The moves of each of the next gestures. The last move goes alone, so that all before it are seen to land."""
        moves = self.unsent
        most = min(most, self._tracker.board.safe_unseen(self._tracker.expected(), moves))
        runs: list[list[Move]] = []
        taken = 0
        while len(runs) < most:
            ahead = moves[taken : taken + _LONGEST_RUN]
            length = self._tracker.board.run_length(ahead, control) if self._habits.runs else 1
            is_last = taken + length == len(moves)
            if is_last and runs:
                break
            runs.append(ahead[:length])
            taken += length
            if is_last:
                break
        return runs

    def moves_before_a_run(self, control: Control) -> int | None:
        """How far off the first run is, short of the last move."""
        moves = self.unsent[:-1]
        starts = range(len(moves) - 1)
        return next((at for at in starts if self._tracker.board.run_length(moves[at : at + 2], control) > 1), None)

    def arrive(self, shown: Hashable) -> None:
        """Confirm this position. The plan is taken up from it if it lies along the way, and made anew if not."""
        tracker = self._tracker
        done = self._moves_to(shown)
        is_on_course = tracker.after(tracker.position, self._moves[: done or 0]) == shown
        tracker.confirm(shown)
        if done is not None:
            self._count(done)
        if done is None or not is_on_course:
            self.make()

    def _count(self, done: int) -> None:
        landed = sum(move.counts for move in self._moves[:done])
        del self._moves[:done]
        self.made += landed
        self._habits.note_landed(landed)
        if landed:
            total = self.made + len(self._moves)
            self._game.emit(Working(msg("move {made} of {total}", made=self.made, total=total), self.made / total))

    def _moves_to(self, shown: Hashable) -> int | None:
        tracker = self._tracker
        if self._planned_for is None or self._planned_for.reading is not tracker.board.reading:
            return None
        ahead = self._moves[: len(tracker.sent) + _LATE_MOVES]
        along_the_way = enumerate(accumulate(ahead, tracker.board.after, initial=tracker.position))
        return next((done for done, position in along_the_way if tracker.is_as_meant(shown, position)), None)
