"""The engine's process. When its client has gone, it finishes what it can keep for the next run, and ends."""

import contextlib
import os
import pickle
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import filelock

from autoplay.core import helpers
from autoplay.core.messages import msg
from autoplay.puzzles.sliding.solve import cache
from autoplay.puzzles.sliding.solve import messages as say
from autoplay.puzzles.sliding.solve.problem import Layout

_POLL = 0.2  # seconds


class _Server:
    def __init__(self) -> None:
        self._answers = helpers.answers()
        self._telling = threading.Lock()
        self._preparer = ThreadPoolExecutor(1, initializer=_give_way)
        self._cancels: dict[int, threading.Event] = {}
        self._is_alone = threading.Event()
        self._can_keep = True

    def _tell(self, news: say.News) -> None:
        with self._telling, contextlib.suppress(OSError):  # the client has gone
            self._answers.write(pickle.dumps(news))
            self._answers.flush()

    @contextlib.contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._tell(say.Broken(f"{type(error).__name__}: {error}"))
            os._exit(1)

    def _take_turn(self, lock: filelock.BaseFileLock) -> bool:
        """Wait while another run builds. Returns False if our own client leaves meanwhile."""
        while True:
            try:
                cache.folder().mkdir(parents=True, exist_ok=True)
                lock.acquire(timeout=0)
                return True
            except filelock.Timeout:
                self._tell(say.Building(msg("waiting for another run to prepare the search"), None))
                if self._is_alone.wait(_POLL):
                    return False
            except (OSError, NotImplementedError):
                self._can_keep = False
                if self._is_alone.is_set():
                    os._exit(0)
                return True

    def _prepare(self, layout: Layout) -> None:
        lock = filelock.FileLock(cache.folder() / "lock")
        with self._reporting_faults():
            is_on_disk = cache.is_compiled() and cache.has_tables(layout)
            if is_on_disk and self._is_alone.is_set():
                return
            if is_on_disk or self._take_turn(lock):
                from autoplay.puzzles.sliding.solve.compiled.warm_up import warm_up

                warm_up(layout, lambda what, share: self._tell(say.Building(what, share)))
                lock.release()
                self._tell(say.Prepared(layout))

    def _solve(self, request: say.Solve, cancel: threading.Event) -> None:
        from autoplay.puzzles.sliding.solve.compiled.strategy import Client, Search
        from autoplay.puzzles.sliding.solve.compiled.workers import Cancelled

        job = request.job
        client = Client(
            cancel,
            progress=lambda what, share: self._tell(say.Proving(job, what)),
            improved=lambda route: self._tell(say.Improved(job, route)),
        )
        with self._reporting_faults(), contextlib.suppress(Cancelled):
            self._tell(say.Finished(job, Search(request.problem, request.seconds, request.optimal, client).run()))

    def _take(self, request: say.Request) -> None:
        match request:
            case say.Prepare(layout):
                self._preparer.submit(self._prepare, layout)
            case say.Solve(job):
                cancel = self._cancels[job] = threading.Event()
                threading.Thread(target=self._solve, args=(request, cancel)).start()
            case say.Cancel(job) if job in self._cancels:
                self._cancels.pop(job).set()

    def run(self) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._take(pickle.load(sys.stdin.buffer))
        self._is_alone.set()
        for cancel in self._cancels.values():
            cancel.set()
        self._preparer.shutdown(wait=self._can_keep)


def _give_way() -> None:
    """The game and the moves come before compiling. Elsewhere than on Linux this would slow the searches too."""
    if sys.platform == "linux":
        os.nice(10)


if __name__ == "__main__":
    _Server().run()
    os._exit(0)  # Numba is slow to shut down
