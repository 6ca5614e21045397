"""How far the calibration of the desk's picture has come, published as the part `calibration`."""

import contextlib
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Puzzle, Reading, Refusal
from autoplay.ui.desk import Desk, Work
from autoplay.ui.shared import Shared
from autoplay.wiring.calibration import Given, Home, Sample, Trial

Step = Literal["box", "check", "teach", "finish", "saved"]


@dataclass(frozen=True)
class Progress:
    number: int  # of the desk's work
    puzzle: Puzzle | None  # as it was read or fixed there
    sample: Sample
    home: Home
    given: Given
    actions: dict[str, list[str]]  # that are offered, under "next" and "reset"
    box: Box | None
    kind: str | None
    answers: dict[str, str]
    step: Step = "box"
    trial: Trial | None = None


def _suggested(puzzle: Puzzle | None) -> dict[str, str]:
    return registry.KINDS[puzzle.kind].suggested_answers(puzzle) if puzzle else {}


def _begin(work: Work, given: Given) -> Progress:
    if work.frame is None:
        raise BadInput(msg("calibrating needs a picture of the game"))
    sample, puzzle = Sample(work.frame, work.titles), work.puzzle
    home = given.home or sample.own_home(warn=lambda text: None) or Home.at(profiles.path_for(Path(work.name).stem))
    known = home.profile()
    box = None
    if puzzle:
        with contextlib.suppress(BadInput):  # it may lie in no picture
            box = registry.KINDS[puzzle.kind].corrected(work.frame, puzzle).box
    actions = {"next": given.next or known.next, "reset": given.reset or known.reset}
    kind = given.kind or (puzzle.kind if puzzle else None)
    return Progress(work.number, puzzle, sample, home, given, actions, box, kind, _suggested(puzzle) | given.answers)


def _shown(progress: Progress, version: int) -> dict[str, Any]:
    found = progress.trial.found if progress.trial else None
    puzzle = found.puzzle if isinstance(found, Reading) else None
    kind = registry.KINDS[puzzle.kind] if puzzle else None
    return {
        "version": version,
        "number": progress.number,
        "step": progress.step,
        "box": progress.box and progress.box.rounded(),
        "kind": progress.kind,
        "answers": progress.answers,
        "actions": progress.actions,
        "name": progress.home.name,
        "hasTitle": bool(progress.sample.titles),
        "isTaught": bool(progress.trial and progress.trial.look),
        "what": kind and kind.describe(puzzle),
        "solvable": isinstance(found, Reading) and found.solvable,
        "shapes": kind.outline(puzzle, Box.of(progress.sample.frame)).shapes if kind else (),
        "refusal": found.reason if isinstance(found, Refusal) else None,
        "doubts": found.places if isinstance(found, Refusal) else (),
    }


class Teaching:
    """Each change names the version that the person saw, so that no tab accepts what only another has shown."""

    def __init__(self, shared: Shared, desk: Desk) -> None:
        self.given = Given()
        self.on_saved: Callable[[], object] = lambda: None
        self.saved: Progress | None = None
        self._shared = shared
        self._desk = desk
        self._progress: Progress | None = None
        self._version = 0
        self._lock = threading.Lock()

    def _put(self, progress: Progress) -> None:
        self._progress = progress
        self._version += 1
        self._shared.publish("calibration", _shown(progress, self._version))

    def _current(self, version: int) -> Progress:
        progress = self._progress
        if progress is None or version != self._version or progress.number != self._desk.work.number:
            raise BadInput(msg("the calibration has changed meanwhile; look at it again"))
        return progress

    def open(self) -> None:
        """Start anew if the desk has another picture, or its reading has been fixed."""
        with self._lock:
            work, old = self._desk.work, self._progress
            if old and (old.number, old.puzzle) == (work.number, work.puzzle):
                return
            is_another_picture = old is not None and old.number != work.number
            self.given = replace(self.given, answers={}) if is_another_picture else self.given
            self._put(_begin(work, self.given))

    def read(self, version: int, box: Box) -> None:
        with self._lock:
            now = self._current(version)
            box = now.sample.board(box)
            trial = now.sample.read(box, now.home.profile(), now.given.kind)
            puzzle = trial.found.puzzle if isinstance(trial.found, Reading) else None
            step: Step = "check" if puzzle and not now.given.answers else "teach"
            kind, answers = now.kind or (puzzle.kind if puzzle else None), _suggested(puzzle) | now.answers
            self._put(replace(now, step=step, box=box, trial=trial, kind=kind, answers=answers))

    def teach(self, version: int, box: Box, kind_name: str, answers: dict[str, str]) -> None:
        with self._lock:
            now = self._current(version)
            (kind,) = registry.named(kind_name)
            for example in kind.examples:
                if example.is_needed and not answers.get(example.name, "").strip():
                    raise BadInput(msg("an answer is missing: {question}", question=example.question))
            box = now.sample.board(box)
            trial = now.sample.teach(box, kind, answers)
            step: Step = "check" if isinstance(trial.found, Reading) else "teach"
            self._put(replace(now, step=step, box=box, trial=trial, kind=kind.name, answers=now.answers | answers))

    def go(self, version: int, step: Step) -> None:
        """To "finish" is to accept the reading."""
        with self._lock:
            now = self._current(version)
            if step == "finish" and now.step != "check":
                raise BadInput(msg("nothing is saved until the picture can be read"))
            self._put(replace(now, step=step, trial=None if step == "box" else now.trial))

    def _home_for(self, now: Progress, name: str) -> Home:
        """Only the command line can name a file. Whatever else is typed is a name in the profiles' folder."""
        if name == now.home.name:
            return Home(now.home.path, now.home.old or Home.at(now.home.path).old)
        if not any(map(str.isalnum, name)):
            raise BadInput(msg("give the profile a name with letters or digits in it"))
        return Home.at(profiles.path_for(name))

    def save(self, version: int, name: str, actions: dict[str, list[str]]) -> None:
        with self._lock:
            now = self._current(version)
            if not (now.step == "finish" and now.trial and now.box and isinstance(now.trial.found, Reading)):
                raise BadInput(msg("nothing is saved until you have accepted the reading"))
            home = self._home_for(now, name.strip())
            if home != now.home and not now.trial.look:  # it may have been read by another profile's look
                found = now.sample.read(now.box, home.profile(), now.given.kind).found
                if not (isinstance(found, Reading) and found.agrees(now.trial.found)):
                    raise BadInput(
                        msg("the profile {name} would read the picture otherwise; teach it first", name=home.name)
                    )
            # A field that was empty from the first clears nothing in a profile of another name.
            next_level, reset = (
                actions[key] if actions[key] or now.actions[key] else None for key in ("next", "reset")
            )
            now.sample.save(now.trial, home, next_level, reset)
            self.saved = replace(now, step="saved", home=Home.at(home.path), actions=actions)
            self._put(self.saved)
        self.on_saved()
