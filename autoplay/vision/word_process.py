"""Reading words in a process of its own.

Loading the OCR models holds Python's lock for long spells, which in a thread would fall between a look at the screen
and the press that relies on it.
"""

import contextlib
import os
import pickle
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Protocol, Self, TypeVar

from autoplay.core import helpers
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.vision import layout, words
from autoplay.vision.layout import Layout
from autoplay.vision.words import Words

Answer = TypeVar("Answer")
_running: "list[WordProcess]" = []
_ONE_AT_A_TIME = threading.Lock()  # images are read side by side, and the OCR engine keeps state


class Unreadable(Exception):
    """The OCR library does not work here."""


class WordReader(Protocol):
    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        """Start to read these parts of the frame. The future may raise Unreadable."""

    def survey(self, frame: Frame, part: Box) -> Future[Layout]:
        """The same for all that one part is made of."""


class NoWords:
    """A WordReader for where no words are needed."""

    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        return self.survey(frame, Box.of(frame))

    def survey(self, frame: Frame, part: Box) -> Future[Any]:
        answer: Future[Any] = Future()
        answer.set_exception(Unreadable(msg("no reader was started")))
        return answer


class WordsAwaited:
    """A WordReader for a simulated clock, which would race on while the words are read."""

    def __init__(self, reader: WordReader) -> None:
        self._reader = reader

    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        wait([job := self._reader.submit(frame, boxes)])
        return job

    def survey(self, frame: Frame, part: Box) -> Future[Layout]:
        wait([job := self._reader.survey(frame, part)])
        return job


class WordProcess:
    """A WordReader. It loads its models as soon as it is made."""

    def __init__(self) -> None:
        self._process = helpers.start(__name__)
        self._thread = ThreadPoolExecutor(1, "words")
        self._surveys = ThreadPoolExecutor(1, "surveys")
        self._pipe = threading.Lock()
        self._turn = threading.Lock()  # held while waiting for the pipe, so that a survey goes before the queue

    def __enter__(self) -> Self:
        _running.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        _running.remove(self)
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        self._surveys.shutdown(cancel_futures=True)
        with contextlib.suppress(OSError):  # a picture may be left half written
            self._process.__exit__(None, None, None)

    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        return self._thread.submit(self._read, frame, boxes)

    def survey(self, frame: Frame, part: Box) -> Future[Layout]:
        return self._surveys.submit(lambda: self._ask(layout.read, part.cut(frame)).shifted(part[:2]))

    def _read(self, frame: Frame, boxes: Sequence[Box]) -> list[Words]:
        found = []
        for box in boxes:
            lines = self._ask(words.read, box.cut(frame))
            found += [Words(line.text, line.box.shifted((box.x, box.y))) for line in lines]
        return found

    def _ask(self, job: Callable[[Frame], Answer], picture: Frame) -> Answer:
        assert self._process.stdin and self._process.stdout
        with self._turn:
            self._pipe.acquire()
        try:
            pickle.dump((job, picture), self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise Unreadable(msg("the process that reads them has ended")) from None
        finally:
            self._pipe.release()
        if isinstance(answer, str):
            raise Unreadable(answer)
        return answer


def read_now(picture: Frame) -> list[Words]:
    """For a caller that waits. In play the running process reads, and none are found where the OCR does not work."""
    with contextlib.suppress(Exception):  # whatever the library raises; the player reports that when it needs words
        for process in _running[-1:]:
            return process.submit(picture, [Box.of(picture)]).result()
        with _ONE_AT_A_TIME:
            return words.read(picture)
    return []


def _serve() -> None:
    """Answer each job with its result, or with the text of an error. It ends when its input does."""
    answers = helpers.answers()
    if sys.platform != "win32":
        os.nice(5)  # the game and the moves come first
    with contextlib.suppress(Exception):  # the first picture meets it again, and reports it
        words.engine()
    while True:
        job, picture = pickle.load(sys.stdin.buffer)
        try:
            answer = job(picture)
        except Exception as error:
            answer = f"{type(error).__name__}: {error}"
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    with contextlib.suppress(EOFError):
        _serve()
