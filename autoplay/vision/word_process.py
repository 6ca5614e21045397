"""Reading words in a process of its own.

Loading the OCR models holds Python's lock for long spells, which in a thread would fall between a look at the screen
and the press that relies on it.
"""

import contextlib
import os
import pickle
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, Self

from autoplay.core import helpers
from autoplay.core.geometry import Box, Frame
from autoplay.vision import words
from autoplay.vision.words import Words


class Unreadable(Exception):
    """The OCR library does not work here."""


class WordReader(Protocol):
    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        """Start to read these parts of the frame. The future may raise Unreadable."""


class NoWords:
    """A WordReader for where no words are needed."""

    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        answer: Future[list[Words]] = Future()
        answer.set_exception(Unreadable("no reader was started"))
        return answer


class WordProcess:
    """A WordReader. It loads its models as soon as it is made."""

    def __init__(self) -> None:
        self._process = helpers.start(__name__)
        self._thread = ThreadPoolExecutor(1, "words")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        with contextlib.suppress(OSError):  # a picture may be left half written
            self._process.__exit__(None, None, None)

    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        return self._thread.submit(self._ask, frame, boxes)

    def _ask(self, frame: Frame, boxes: Sequence[Box]) -> list[Words]:
        assert self._process.stdin and self._process.stdout
        found = []
        for box in boxes:
            try:
                pickle.dump(box.cut(frame), self._process.stdin)
                self._process.stdin.flush()
                answer = pickle.load(self._process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                raise Unreadable("the process that reads them has ended") from None
            if isinstance(answer, str):
                raise Unreadable(answer)
            found += [Words(line.text, line.box.shifted((box.x, box.y))) for line in answer]
        return found


def _serve() -> None:
    """Answer each picture with its words, or with the text of an error. It ends when its input does."""
    answers = helpers.answers()
    if sys.platform != "win32":
        os.nice(5)  # the game and the moves come first
    with contextlib.suppress(Exception):  # the first picture meets it again, and reports it
        words.engine()
    while True:
        picture = pickle.load(sys.stdin.buffer)
        answer: list[Words] | str
        try:
            answer = words.read(picture)
        except Exception as error:
            answer = f"{type(error).__name__}: {error}"
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    with contextlib.suppress(EOFError):
        _serve()
