"""The engine, as seen from the main process.

Numba holds Python's lock for long spells, even to load, and cannot be interrupted. In a process of its own it delays
neither a press nor a stop, and it can finish compiling after a short run has ended.
"""

import contextlib
import itertools
import os
import pickle
import threading
from collections import defaultdict
from collections.abc import Callable
from queue import Empty, SimpleQueue

from autoplay.core import helpers
from autoplay.core.messages import msg
from autoplay.puzzles.effort import Effort, Progress
from autoplay.puzzles.sliding.solve import cache
from autoplay.puzzles.sliding.solve import messages as say
from autoplay.puzzles.sliding.solve.problem import Layout, Problem, Result, Route

_SERVER = "autoplay.puzzles.sliding.solve.server"
_POLL = 0.05  # seconds; Windows delivers Ctrl-C only between waits


class Engine:
    def __init__(self) -> None:
        self._asked: set[Layout] = set()
        self._prepared: set[Layout] = set()
        self._jobs = itertools.count()
        self._inboxes: dict[int, SimpleQueue[say.News]] = {}
        self._changed = threading.Condition()
        self._sending = threading.Lock()
        self.building: say.Building | None = None
        self.fault: str | None = None
        try:
            self._process = helpers.start(_SERVER)
        except (OSError, ValueError) as error:
            self.fault = msg("its process cannot start: {error}", error=error)
        else:
            threading.Thread(target=self._listen, name="engine", daemon=True).start()

    @property
    def has_worked(self) -> bool:
        return bool(self._prepared)

    def _send(self, request: say.Request) -> None:
        if self.fault:
            return
        assert self._process.stdin
        with self._sending, contextlib.suppress(OSError, ValueError):  # the listener finds out that it has ended
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def _hear(self, news: say.News) -> None:
        with self._changed:
            match news:
                case say.Building():
                    self.building = news
                case say.Prepared(layout):
                    self.building = None
                    self._prepared.add(layout)
                case say.Broken(cause):
                    self.fault = self.fault or cause
                case _ if inbox := self._inboxes.get(news.job):
                    inbox.put(news)
            self._changed.notify_all()

    def _listen(self) -> None:
        assert self._process.stdout
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
            while True:
                self._hear(pickle.load(self._process.stdout))
        self._hear(say.Broken(msg("its process has ended")))

    def prepare(self, layout: Layout) -> None:
        """Returns at once."""
        if layout not in self._asked:
            self._asked.add(layout)
            self._send(say.Prepare(layout))

    def is_ready(self, layout: Layout) -> bool:
        return layout in self._prepared and not self.fault

    def has_only_to_load(self, layout: Layout) -> bool:
        """As far as is known."""
        is_compiled = self.has_worked or cache.is_compiled()
        return is_compiled and cache.has_tables(layout) and not self.building

    def wait(self, layout: Layout, is_worth_it: Callable[[], bool], progress: Progress) -> None:
        """Until it is ready, or broken, or not worth waiting for."""
        told = None
        with self._changed:
            while not (layout in self._prepared or self.fault) and is_worth_it():
                if self.building and self.building != told:
                    told = self.building
                    progress(*told)
                self._changed.wait(_POLL)

    def search(self, problem: Problem, effort: Effort, improved: Callable[[Route], None]) -> Result | None:
        """None if the engine breaks."""
        job = next(self._jobs)
        inbox = self._inboxes[job] = SimpleQueue()
        try:
            self._send(say.Solve(job, problem, effort.seconds, effort.optimal))
            while not self.fault:
                with contextlib.suppress(Empty):
                    match inbox.get(timeout=_POLL):
                        case say.Improved(_, route):
                            improved(route)
                        case say.Proving(_, what):
                            effort.progress(what, None)
                        case say.Finished(_, result):
                            return result
            return None
        finally:
            del self._inboxes[job]
            self._send(say.Cancel(job))


_engines: dict[int, Engine] = {}  # by process, since a forked child must not share its parent's
_starting: dict[int, threading.Lock] = defaultdict(threading.Lock)


def engine() -> Engine:
    """Started when first asked for, and again if it has died after it worked."""
    process = os.getpid()
    with _starting[process]:
        current = _engines.get(process)
        if current is None or (current.fault and current.has_worked):
            current = _engines[process] = Engine()
        return current
