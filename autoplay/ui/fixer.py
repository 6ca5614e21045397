"""The drafts of the desk's puzzle, with undo and redo. The part `drafts` is their version."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.puzzles import registry
from autoplay.puzzles.editing import Draft, Pick
from autoplay.puzzles.kind import Kind
from autoplay.ui.desk import Desk, Work
from autoplay.ui.shared import Shared

_MOST_STEPS = 500  # that can be undone
_MARGIN = 0.15  # of the puzzle's size, in a close view: room for what the reader missed


@dataclass(frozen=True)
class Step:
    kind: Kind
    draft: Draft
    close_view: Box | None  # it seldom changes, so that the picture holds still under the pointer


def _step(kind: Kind, draft: Draft, close_view: Box | None = None) -> Step:
    """The close view is kept while it holds every spot."""
    spots = [spot for group in draft.spots().values() for spot in group]
    if close_view and all(close_view.holds(spot.place) for spot in spots):
        return Step(kind, draft, close_view)
    if not (spots and draft.frame_box):
        return Step(kind, draft, None)
    box = Box.around([spot.place for spot in spots])
    margin = max(spot.radius for spot in spots) + _MARGIN * max(box.width, box.height)
    return Step(kind, draft, box.grown(margin).overlap(draft.frame_box))


def _frame_box(work: Work) -> Box | None:
    return None if work.frame is None else Box.of(work.frame)


def _origin(work: Work) -> tuple[object, ...]:
    """What the drafts were made from. It stays the same while the desk only solves."""
    return work.number, work.index, work.puzzle, work.refusal is None


def _shown(step: Step) -> dict[str, Any]:
    tool_keys, spot_keys = ("name", "label", "help", "takes", "among"), ("label", "place", "radius", "course", "text")
    return {
        "what": step.kind.label,
        "outline": step.draft.outline(),
        "closeView": step.close_view,
        "tools": [
            {key: getattr(tool, key) for key in tool_keys} | {"goesOn": tool.goes_on} for tool in step.draft.tools()
        ],
        "spots": {
            group: [{key: getattr(spot, key) for key in spot_keys} for spot in spots]
            for group, spots in step.draft.spots().items()
        },
    }


class Fixer:
    """A request names the version that its person saw, since a spot's index means nothing in another."""

    def __init__(self, shared: Shared, desk: Desk) -> None:
        self._shared = shared
        self._desk = desk
        self._lock = threading.RLock()
        self._version = 0
        self._origin: tuple[object, ...] = ()
        self._done: list[Step] = []  # the last is the draft as it stands
        self._undone: list[Step] = []
        self._error: str | None = None  # why the desk's puzzle cannot be edited

    def _put(self, done: list[Step], undone: list[Step]) -> None:
        self._done, self._undone = done[-_MOST_STEPS:], undone
        self._version += 1
        self._shared.publish("drafts", self._version)

    def _catch_up(self) -> Work:
        """Begin anew if the desk holds something else now."""
        work = self._desk.work
        if _origin(work) != self._origin:
            self._origin, self._error = _origin(work), None
            guess = work.refusal and work.refusal.best_guess
            first = []
            if puzzle := guess.puzzle if guess else work.puzzle:
                kind = registry.KINDS[puzzle.kind]
                try:
                    first = [_step(kind, kind.draft.of(puzzle, _frame_box(work)))]
                except BadInput as error:
                    self._error = str(error)
            self._put(first, [])
        return work

    def _work_at(self, version: int) -> Work:
        work = self._catch_up()
        if version != self._version:
            raise BadInput(msg("the reading has just changed, perhaps in another tab; look at it, and try again"))
        return work

    def current(self, version: int) -> tuple[Work, Step]:
        with self._lock:
            work = self._work_at(version)
            if not self._done:
                raise BadInput(msg("there is no reading to fix yet"))
            return work, self._done[-1]

    def shown(self) -> dict[str, Any]:
        with self._lock:
            work = self._catch_up()
            return {
                "version": self._version,
                "workNumber": work.number,
                "error": self._error,
                "isGuess": bool(work.refusal and work.refusal.best_guess and len(self._done) == 1),
                "canUndo": len(self._done) > 1,
                "canRedo": bool(self._undone),
                "draft": _shown(self._done[-1]) if self._done else None,
                "sides": {name: kind.draft.sides and [*kind.draft.sides] for name, kind in registry.KINDS.items()},
            }

    def begin(self, version: int, kind_name: str, box: Box | None, rows: int, cols: int) -> None:
        """From nothing. It can be undone, as any edit can."""
        (kind,) = registry.named(kind_name)
        with self._lock:
            frame_box = _frame_box(self._work_at(version))
            if frame_box is None:
                raise BadInput(msg("there is no picture to draw on"))
            draft = kind.draft.from_nothing(frame_box, box, rows, cols)
            self._put([*self._done, _step(kind, draft)], [])

    def edit(self, version: int, tool: str, picks: Sequence[Pick]) -> None:
        with self._lock:
            _, step = self.current(version)
            draft = step.draft.after(tool, picks)
            if draft != step.draft:
                # A figure that is begun from nothing has no close view, and gets none from its first node.
                after = _step(step.kind, draft, step.close_view) if step.close_view else replace(step, draft=draft)
                self._put([*self._done, after], [])

    def undo(self, version: int) -> None:
        with self._lock:
            self._work_at(version)
            if len(self._done) > 1:
                self._put(self._done[:-1], [*self._undone, self._done[-1]])

    def redo(self, version: int) -> None:
        with self._lock:
            self._work_at(version)
            if self._undone:
                self._put([*self._done, self._undone[-1]], self._undone[:-1])

    def hand_over(self, version: int) -> None:
        """The desk takes the draft as its puzzle. The steps that led to it are kept."""
        with self._lock:
            work, step = self.current(version)
            puzzle = step.draft.to_puzzle()
            self._desk.correct(puzzle)
            self._origin = work.number, work.index, puzzle, True
