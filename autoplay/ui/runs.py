"""Starting, hearing and stopping the worker. There is one run at a time, since there is one pointer."""

import contextlib
import pickle
import subprocess
import threading
from collections.abc import Generator
from typing import Any, NamedTuple

from autoplay.core import helpers
from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.player.events import Event
from autoplay.player.records.problem import Problem
from autoplay.ui.desk import Desk
from autoplay.ui.faults import unexpected
from autoplay.ui.jobs import TO_END, Failed, Job, Looked
from autoplay.ui.journal import Journal
from autoplay.ui.shared import Shared


class _Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.process = helpers.start("autoplay.ui.worker")
        self._is_told = threading.Event()

    def news(self) -> Generator[Any, None, None]:
        """All that it sends, until it ends."""
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), self.process:
            try:
                pickle.dump(self._job, self.process.stdin)
                self.process.stdin.flush()
            finally:
                self._is_told.set()
            while True:
                yield pickle.load(self.process.stdout)

    def stop(self) -> None:
        assert self.process.stdin
        self._is_told.wait()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(TO_END)
        except subprocess.TimeoutExpired:
            self.process.kill()


class _Current(NamedTuple):
    worker: _Worker
    journal: Journal
    thread: threading.Thread  # that follows it


class Runs:
    def __init__(self, shared: Shared, problem: Problem, desk: Desk) -> None:
        self.journal: Journal | None = None  # of the latest run
        self._shared = shared
        self._problem = problem
        self._desk = desk
        self._lock = threading.Lock()
        self._current: _Current | None = None
        self._is_closed = False

    def start(self, job: Job, name: str) -> None:
        """`name` is what the person knows the game by."""
        with self._lock:
            self._check_free()
            worker = _Worker(job)  # first, so that no run is shown if it cannot be started
            self.journal = Journal(self._shared, job, name, self.journal.number + 1 if self.journal else 1)
            self._launch(worker, self.journal)

    def look(self, job: Job, name: str) -> None:
        """Returns once the game's picture is on the desk. The latest run's levels stay, to be seen and saved."""
        with self._lock:
            self._check_free()
            current = self._launch(_Worker(job), Journal(Shared(), job, name, 0))  # which no tab follows
        current.thread.join()
        if fault := current.journal.why_it_ended:
            raise BadInput(fault)

    def _check_free(self) -> None:
        if self._is_closed or (self._current and not self._current.journal.has_ended):
            raise BadInput(msg("another run is going on; stop it first"))

    def _launch(self, worker: _Worker, journal: Journal) -> _Current:
        thread = threading.Thread(target=self._follow, args=(worker, journal), daemon=True)
        thread.start()
        self._current = _Current(worker, journal, thread)
        return self._current

    def _follow(self, worker: _Worker, journal: Journal) -> None:
        try:
            with contextlib.closing(worker.news()) as all_news:
                for news in all_news:
                    self._pass_on(news, journal)
        except Exception as error:  # the worker has been stopped, since nobody would hear it
            journal.note(Failed(unexpected(error, self._problem.note_error)))
        finally:
            journal.end(has_crashed=worker.process.returncode != 0)

    def _pass_on(self, news: Any, journal: Journal) -> None:
        if isinstance(news, Looked):
            self._desk.take_look(journal.name, journal.job.target, news)
        elif isinstance(news, Failed):
            self._problem.note_error(news.traceback or news.reason)
        elif isinstance(news, Event):
            self._problem(news)
        journal.note(news)

    def stop(self) -> None:
        """Returns once the run has ended."""
        with self._lock:
            current = self._current
        if current:
            current.journal.note_stop()
            current.worker.stop()
            current.thread.join()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        self.stop()
