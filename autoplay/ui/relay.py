"""In the worker: sends events to the server on a thread, so that play never waits for the page."""

import contextlib
import pickle
import queue
import threading
import time
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from autoplay.core.geometry import Frame
from autoplay.player.events import Confirmed, Event, Finished, Found, Grabbed, NotFound, Revised
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.ui.jobs import Standing
from autoplay.ui.pictures import picture

_BETWEEN_FRAMES = 0.1  # seconds
_END = object()


def _bare_reading(found: Reading) -> Reading:
    return Reading(found.puzzle, found.confidence, found.box, found.solvable, is_guess=found.is_guess)


def bare(found: Reading | Refusal) -> Reading | Refusal:
    """Less what a kind keeps for looking again, which the server has no use for."""
    if isinstance(found, Reading):
        return _bare_reading(found)
    return Refusal(found.reason, found.places, found.likeness, found.best_guess and _bare_reading(found.best_guess))


class Relay:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._queue: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._frame: Frame | None = None
        self._confirmed: Confirmed | None = None
        self._sent_frame: Frame | None = None
        self._sent_confirmed: Confirmed | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def send(self, news: object) -> None:
        self._queue.put(news)

    def hear(self, event: Event) -> None:
        """Of frames and positions only the latest is kept."""
        match event:
            case Grabbed(frame):
                self._frame = frame
            case Confirmed():
                self._confirmed = event
            case Found() | Revised():
                self.send(replace(event, reading=_bare_reading(event.reading)))
            case NotFound(refusal):
                self.send(replace(event, refusal=replace(refusal, best_guess=None)))
            case Finished():
                self._confirmed = None
                self.send(event)
            case _:
                self.send(event)

    def close(self) -> None:
        self.send(_END)
        self._thread.join()

    def _write(self, news: object) -> None:
        data = pickle.dumps(news, pickle.HIGHEST_PROTOCOL)
        with contextlib.suppress(OSError):  # the server has gone, and so the job is being stopped
            self._stream.write(data)
            self._stream.flush()

    def _write_latest(self) -> None:
        frame, confirmed = self._frame, self._confirmed
        if frame is not None and (self._sent_frame is None or not np.array_equal(frame, self._sent_frame)):
            self._sent_frame = frame
            self._write(picture(frame))
        # Where pieces move, the reading as dealt would lie over the wrong ones.
        if confirmed and confirmed is not self._sent_confirmed and confirmed.board.forgiving:
            self._sent_confirmed = confirmed
            self._write(Standing(confirmed.board.puzzle(confirmed.position)))

    def _run(self) -> None:
        due = 0.0
        while True:
            with contextlib.suppress(queue.Empty):
                news = self._queue.get(timeout=max(0, due - time.monotonic()))
                if news is _END:
                    self._write_latest()
                    return
                self._write(news)
            if time.monotonic() >= due:
                self._write_latest()
                due = time.monotonic() + _BETWEEN_FRAMES
