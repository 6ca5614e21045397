"""What a run has done so far, as the page shows it: the parts `run`, `levels` and `live`."""

import json
import threading
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.events import Finished, Found, Hinted, Note, NotFound, Revised, Summary, Working
from autoplay.player.outcome import Status
from autoplay.puzzles.reading import Puzzle
from autoplay.puzzles.registry import KINDS
from autoplay.ui.jobs import Failed, Job, Standing
from autoplay.ui.pictures import Picture, picture
from autoplay.ui.shared import Shared

_NOTES, _PICTURES = 100, 200  # the latest so many are kept
_TONES = {Status.CLEARED: "good", Status.FAILED: "bad", Status.UNCONFIRMED: "warning"}


@dataclass
class _Level:
    row: dict[str, Any]  # in the list
    picture: Picture | None
    puzzle: Puzzle | None = None
    doubts: tuple[Box, ...] = ()
    stored: dict[str, Any] = field(default_factory=dict)  # its JSON, unless it is only a guess


def outline(puzzle: Puzzle | None) -> Any:
    return KINDS[puzzle.kind].outline(puzzle).shapes if puzzle else []


class Journal:
    def __init__(self, shared: Shared, job: Job, name: str, number: int) -> None:
        self.job = job
        self.name = name
        self.number = number
        self.live_picture: Picture | None = None
        self.has_ended = False
        self._shared = shared
        self._lock = threading.Lock()
        self._levels: dict[int, _Level] = {}  # by their numbers. 0 is a screen on which none was found
        self._notes: deque[str] = deque(maxlen=_NOTES)
        self._working: Working | None = None
        self._ending: dict[str, Any] | None = None
        self._is_stopping = False
        self._frames = 0
        self._shapes: Any = []
        self._hint: dict[str, Any] | None = None
        shared.publish("live", None)
        self._publish_levels()
        self._publish_run()

    def note(self, news: object) -> None:
        with self._lock:
            match news:
                case Picture():
                    self.live_picture = news
                    self._frames += 1
                    self._publish_live()
                case Standing(puzzle):
                    self._show(puzzle)
                case Hinted(advice=advice, text=text, route=route, unit=unit):
                    self._hint = {"advice": advice, "text": text, "route": route, "unit": unit}
                    self._show(news.puzzle)
                case Found() | NotFound() | Revised() | Finished():
                    self._note_level(news)
                    self._working = None
                    self._publish_levels()
                    self._publish_run()
                case Working() | Note() | Summary() | Failed() if news != self._working:
                    self._note_progress(news)
                    self._publish_run()

    def note_stop(self) -> None:
        with self._lock:
            self._is_stopping = not self.has_ended
            self._publish_run()

    def end(self, has_crashed: bool) -> None:
        with self._lock:
            if has_crashed and not self._is_stopping:
                self._ending = {"tone": "bad", "text": msg("the run ended unexpectedly; please report the problem")}
            elif self._ending is None:
                self._ending = {"tone": "plain", "text": msg("it was stopped") if self._is_stopping else None}
            self.has_ended = True
            self._hint = None
            self._show(None)
            self._publish_run()

    @property
    def why_it_ended(self) -> str | None:
        return self._ending["text"] if self._ending else None

    def level(self, number: int) -> _Level | None:
        with self._lock:
            return self._levels.get(number)

    def as_json_lines(self) -> bytes:
        with self._lock:
            return "".join(json.dumps(level.stored) + "\n" for level in self._levels.values() if level.stored).encode()

    def _why(self, text: str, was_stopped: bool) -> str:
        """The player takes the page's Stop for Ctrl-C."""
        return msg("it was stopped") if was_stopped and self._is_stopping else text

    def _note_progress(self, news: Working | Note | Summary | Failed) -> None:
        match news:
            case Working():
                self._working = news
            case Note(text):
                self._notes.append(text)
            case Summary(ok=ok, stopped=stopped, reason=reason):
                tone = "good" if ok else "plain" if stopped else "bad"
                self._ending = {"tone": tone, "text": self._why(reason, stopped)}
            case Failed(reason):
                self._ending = {"tone": "bad", "text": reason}

    def _add(self, number: int, frame: Frame, **row: Any) -> _Level:
        level = self._levels[number] = _Level({"number": number, **row}, picture(frame))
        if old := self._levels.get(number - _PICTURES):
            old.picture = None
        return level

    def _note_level(self, news: Found | NotFound | Revised | Finished) -> None:
        match news:
            case Found(number, reading, frame):
                level = self._add(number, frame, what=KINDS[reading.puzzle.kind].describe(reading.puzzle), tone="plain")
                level.puzzle = reading.puzzle
                level.stored = {} if reading.is_guess else reading.to_json()
                self._show(reading.puzzle)
            case NotFound(refusal, frame, _, number):
                level = self._add(number or 0, frame, status=msg("not read"), detail=refusal.reason, tone="bad")
                level.doubts = refusal.places
            case Revised(reading):
                level = self._levels[max(self._levels)]
                level.puzzle = reading.puzzle
            case Finished(played):
                level = self._levels[played.number]
                level.row |= {
                    "status": played.status.label,
                    "tone": _TONES.get(played.status, "plain"),
                    "detail": self._why(played.detail, played.status is Status.STOPPED),
                    "moves": played.moves,
                    "seconds": played.seconds,
                }
                if played.status is Status.CLEARED:
                    level.stored |= played.puzzle.to_json()
                self._show(None)

    def _show(self, puzzle: Puzzle | None) -> None:
        self._shapes = outline(puzzle)
        self._publish_live()

    def _publish_live(self) -> None:
        if self.live_picture:
            source = f"api/run/frame?run={self.number}&number={self._frames}"
            live = {"source": source, "size": self.live_picture.size, "shapes": self._shapes, "hint": self._hint}
            self._shared.publish("live", live)

    def _publish_levels(self) -> None:
        self._shared.publish("levels", [level.row for level in self._levels.values()])

    def _publish_run(self) -> None:
        run = {
            "number": self.number,
            "mode": self.job.mode,
            "name": self.name,
            "isOnDesktop": self.job.target.is_desktop,
            "isStopping": self._is_stopping,
            "working": self._working,
            "notes": list(self._notes),
            "saved": sum(bool(level.stored) for level in self._levels.values()),
            "folder": self.job.dump and str(self.job.dump),
            "ending": self._ending if self.has_ended else None,
        }
        self._shared.publish("run", run)
