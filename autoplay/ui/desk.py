"""The picture or text that the person is working on, published as the parts `work` and `search`."""

import functools
import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from autoplay.core.errors import AutoplayError, BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.devices.target import Target
from autoplay.player.records.problem import Problem
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.effort import Effort
from autoplay.puzzles.reading import Puzzle, Reading, Refusal, Solution
from autoplay.storage import files, images
from autoplay.ui import advice
from autoplay.ui.faults import unexpected
from autoplay.ui.jobs import Looked
from autoplay.ui.shared import Shared
from autoplay.wiring import inputs, shared_monitor

MOST_PUZZLES = 1000  # in one text
_MOST_TEXT = 2_000_000  # bytes
_LONGER = 30.0  # seconds, of a search that the person asks for after the usual one ran out


class _Outdated(Exception):
    """Ends a search whose work has left the desk."""


@dataclass(frozen=True)
class Work:
    number: int  # each picture or text gets the next
    name: str
    stage: Literal["reading", "solving", "done"] = "done"
    upload: bytes | None = None  # as it was given
    frame: Frame | None = None
    target: Target | None = None  # the live game that the frame is of
    titles: tuple[str, ...] = ()  # and its titles
    profile: str | bool = True  # and the one to play it with
    items: tuple[Puzzle | AutoplayError, ...] = ()  # a text may hold several
    index: int = 0
    refusal: Refusal | None = None
    notes: tuple[str, ...] = ()
    solution: Solution | None = None
    error: str | None = None
    seconds: float = Effort.seconds  # for its search

    @property
    def puzzle(self) -> Puzzle | None:
        item = self.items[self.index] if self.items else None
        return item if isinstance(item, Puzzle) else None

    def with_found(self, found: Reading | Refusal) -> "Work":
        if isinstance(found, Refusal):
            return replace(self, refusal=found, error=found.reason)
        return replace(self, items=(found.puzzle,))


def _shown(work: Work, version: int) -> dict[str, Any]:
    puzzle, solution = work.puzzle, work.solution
    kind = registry.KINDS[puzzle.kind] if puzzle else None
    return {
        "number": work.number,
        "version": version,
        "name": work.name,
        "stage": work.stage,
        "source": None if work.frame is None else f"api/work/picture?number={work.number}",
        "size": None if work.frame is None else work.frame.shape[1::-1],
        "isLive": work.target is not None,
        "count": len(work.items),
        "index": work.index,
        "what": kind and kind.describe(puzzle),
        "doubts": work.refusal.places if work.refusal else (),
        "notes": work.notes,
        "error": work.error,
        "longer": _LONGER if work.error and advice.asks_for_time(work.error) and work.seconds < _LONGER else None,
        "solvable": solution and solution.solvable,
        "reason": solution and solution.reason,
        "otherGoals": kind.reachable_goals(puzzle) if kind and solution and not solution.solvable else [],
    }


class Desk:
    """Reading and solving go on in the background. Whatever was asked for last wins."""

    def __init__(self, shared: Shared, problem: Problem) -> None:
        self._work: Work | None = None
        self._shared = shared
        self._problem = problem
        self._numbers = itertools.count(1)
        self._version = 0
        self._progress: dict[str, Any] = {}
        self._lock = threading.RLock()
        self._thinking = threading.Lock()  # so that a heap of pastes is no heap of searches
        self._thinking_long = threading.Lock()  # apart, so that no paste waits for a long search

    @property
    def is_empty(self) -> bool:
        return self._work is None

    @property
    def work(self) -> Work:
        if self._work is None:
            raise BadInput(msg("there is no picture or text yet"))
        return self._work

    def clear(self) -> None:
        with self._lock:
            self._work = None
            self._shared.publish("work", None)

    def take_upload(self, name: str, data: bytes, kind: str | None, profile: Profile) -> None:
        registry.named(kind)
        if len(data) > _MOST_TEXT and not images.is_image(data):
            raise BadInput(
                msg("it is no picture, and a text may have at most {megabytes} MB", megabytes=_MOST_TEXT // 10**6)
            )
        read = functools.partial(self._read, data=data, kind=kind, profile=profile)
        self._begin(Work(next(self._numbers), name, "reading", data), read, self._solved)

    def take_look(self, name: str, target: Target | None, look: Looked) -> None:
        kept = shared_monitor.fit_to_save(target, look.frame, look.found) if target else look.frame
        self._problem.add_picture(kept, look.found)
        work = Work(next(self._numbers), name, "solving", None, look.frame, target, look.titles, look.profile)
        self._begin(work.with_found(look.found), self._solved)

    def choose(self, index: int) -> None:
        """Another of the text's puzzles."""
        work = self.work
        if not 0 <= index < len(work.items):
            raise BadInput(msg("there is no puzzle {number}", number=index + 1))
        self._solve(replace(work, index=index))

    def search_longer(self) -> None:
        self._solve(self.work, _LONGER)

    def correct(self, puzzle: Puzzle) -> None:
        """Put it in the place of what was read, and solve it."""
        work = self.work
        items = (*work.items[: work.index], puzzle, *work.items[work.index + 1 :])
        self._solve(replace(work, items=items, refusal=None))

    def _solve(self, work: Work, seconds: float = Effort.seconds) -> None:
        self._begin(replace(work, stage="solving", solution=None, error=None, seconds=seconds), self._solved)

    def _put(self, work: Work) -> None:
        self._work = work
        self._version += 1
        self._shared.publish("work", _shown(work, self._version))

    def _begin(self, work: Work, *steps: Callable[[Work], Work]) -> None:
        with self._lock:
            self._put(work)
        threading.Thread(target=self._go_through, args=(work, steps), daemon=True).start()

    def _go_through(self, work: Work, steps: tuple[Callable[[Work], Work], ...]) -> None:
        with self._thinking_long if work.seconds == _LONGER else self._thinking:
            for step in steps:
                if self._work is not work:
                    return
                try:
                    result = step(work)
                except _Outdated:
                    return
                except AutoplayError as error:
                    self._problem.note_error(str(error))
                    result = replace(work, stage="done", error=str(error))
                except Exception as error:
                    result = replace(work, stage="done", error=unexpected(error, self._problem.note_error))
                with self._lock:
                    if self._work is work:
                        self._put(result)
                work = result

    def _read(self, work: Work, data: bytes, kind: str | None, profile: Profile) -> Work:
        work = replace(work, stage="solving")
        if images.is_image(data):
            frame = images.decode(data)
            found = profile.read(frame, registry.named(kind))
            self._problem.add_picture(frame, found)
            return replace(work, frame=frame).with_found(found)
        notes: list[str] = []
        given = itertools.islice(inputs.in_bytes(data, kind, None, notes.append), MOST_PUZZLES + 1)
        items = tuple(one.puzzle for one in given)
        faults = [str(item) for item in items if isinstance(item, AutoplayError)]
        self._problem.add_text(files.decode(data), "\n".join(faults) or "read")
        if len(items) > MOST_PUZZLES:
            raise BadInput(msg("it holds over {most} puzzles; `autoplay solve` takes any number", most=MOST_PUZZLES))
        return replace(work, items=items, notes=tuple(notes))

    def _solved(self, work: Work) -> Work:
        if not work.items:
            return replace(work, stage="done")
        puzzle = work.items[work.index]
        if isinstance(puzzle, AutoplayError):
            return replace(work, stage="done", error=str(puzzle))
        effort = Effort(work.seconds, progress=functools.partial(self._tell_progress, work))
        return replace(work, stage="done", solution=registry.KINDS[puzzle.kind].answer(puzzle, effort))

    def _tell_progress(self, work: Work, what: str, share: float | None) -> None:
        with self._lock:
            if self._work is not work:
                raise _Outdated
            if self._progress != (progress := {"version": self._version, "what": what}):
                self._progress = progress
                self._shared.publish("search", progress)
