"""The way on from each position of one level. A route is kept for as long as the person keeps to it."""

import bisect
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from autoplay.core.errors import SearchLimit
from autoplay.core.messages import msg, plural
from autoplay.player.hints.decide import Prospect
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board, Cue, Move
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.reading import Solution

_SEARCH = 0.3  # seconds: with the look before it, a wrong move is answered well within a second


@dataclass(frozen=True)
class Way:
    prospect: Prospect
    moves: Sequence[Move] = ()
    reason: str = ""  # why there are none


def cues(board: Board[Any, Any], position: Hashable, moves: Sequence[Move]) -> Iterator[Cue]:
    """The moves as a person counts them."""
    while moves:
        cue = board.cue(position, moves)
        yield cue
        for move in moves[: cue.length]:
            position = board.after(position, move)
        moves = moves[cue.length :]


class Routes:
    def __init__(self, before_search: Callable[[], None]) -> None:
        self._before_search = before_search
        self._known: dict[Hashable, Way] = {}  # so that a move which is taken back brings the old route back
        self._origin: Hashable = None
        self._advised: Sequence[Move] = ()  # the latest route, from there

    def _solve(self, board: Board[Any, Any], position: Hashable) -> Solution:
        puzzle = board.as_it_stands(position)
        effort = Effort(seconds=_SEARCH, is_urgent=True, variant=board.variant)
        return registry.KINDS[puzzle.kind].answer(puzzle, effort)

    def _is_stuck(self, board: Board[Any, Any], position: Hashable) -> bool:
        return bool(board.broken_rule(position)) or not self._solve(board, position).solvable

    def _way_out(self, board: Board[Any, Any], position: Hashable) -> str:
        """Once a stroke is stuck it stays so, and so the last position that was not can be found by halving."""
        earlier = board.earlier(position)
        still_open = bisect.bisect(earlier, False, key=lambda before: self._is_stuck(board, before))
        if not still_open:
            return msg("start the level again")
        back = len(earlier) - still_open + 1
        return plural("take back the last move, or start again", "take back {count} moves, or start again", back)

    def _dead_end(self, board: Board[Any, Any], position: Hashable, why: str) -> Way:
        if position == board.start and not board.reading.solvable:
            text = msg("as it was read, this level has no solution: {why}; check the reading, or start again", why=why)
        else:
            text = msg(
                "it cannot be finished from here: {why}; {remedy}", why=why, remedy=self._way_out(board, position)
            )
        return Way(Prospect.STUCK, reason=text)

    def _search(self, board: Board[Any, Any], position: Hashable) -> Way:
        self._before_search()
        try:
            if rule := board.broken_rule(position):
                return self._dead_end(board, position, rule)
            solution = self._solve(board, position)
            if not solution.solvable:
                return self._dead_end(board, position, board.why_stuck(position, solution))
        except SearchLimit:
            return Way(
                Prospect.UNKNOWN,
                reason=msg(
                    "no way on was found: the search ran out of time, or the level has a rule that is not known"
                ),
            )
        return Way(Prospect.OPEN, board.moves(position, solution))

    def _along_the_route(self, board: Board[Any, Any], position: Hashable) -> Way | None:
        """By what is left to do, since the same lines may have been drawn in another order."""
        if not self._advised or board.broken_rule(position):
            return None
        left = board.as_it_stands(position)
        for made, passed in enumerate(accumulate(self._advised[:-1], board.after, initial=self._origin)):
            if board.as_it_stands(passed) == left:
                return Way(Prospect.OPEN, self._advised[made:])
        return None

    def way(self, board: Board[Any, Any], position: Hashable) -> Way:
        if board.is_goal(position) and not board.broken_rule(position):
            return Way(Prospect.GOAL)
        found = self._along_the_route(board, position) or self._known.get(position) or self._search(board, position)
        self._known[position] = found
        return found

    def advise(self, position: Hashable, way: Way) -> None:
        self._origin, self._advised = position, way.moves
