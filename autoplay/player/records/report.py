"""A listener that writes a run up as one self-contained HTML page, which is whole after every level."""

import json
import time
from dataclasses import replace
from html import escape
from importlib import resources
from pathlib import Path

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import plural
from autoplay.player.events import Event, Finished, Found, Level, Note, NotFound, Revised, Solved, Summary
from autoplay.puzzles import sketches, stepper
from autoplay.puzzles.registry import KINDS
from autoplay.puzzles.sketches import Sketch
from autoplay.storage import files
from autoplay.vision import annotate

_BOARD_SIDE, _WINDOW_SIDE = 560, 1100  # pixels, at most
_BOARD_BYTES, _WINDOW_BYTES = 9_000, 60_000  # three boards a level keep 200 levels under 10 MB


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


def _figure(frame: Frame, caption: str, board: Box | None = None) -> str:
    """Cropped to the board, if one is given."""
    side, most_bytes = (_BOARD_SIDE, _BOARD_BYTES) if board else (_WINDOW_SIDE, _WINDOW_BYTES)
    picture = sketches.surroundings(frame, board).cut(frame) if board else frame
    picture = picture if picture.size else frame  # the window has shrunk
    source = stepper.address(picture, side, most_bytes)
    return f'<figure><img alt="{caption}" tabindex="0" src="{source}"><figcaption>{caption}</figcaption></figure>'


def _dealt(found: Found, sketch: Sketch | None) -> str:
    """The stepper borrows this picture, since the page has no room for another."""
    if sketch is None or sketch.picture is None:
        return _figure(found.frame, "As dealt", found.reading.box)
    return _figure(sketch.picture, "As dealt", Box.of(sketch.picture))


def _stepper(sketch: Sketch) -> str:
    data = stepper.data(replace(sketch, picture=None), str)
    borrows = "" if sketch.picture is None else " data-borrows-picture"
    return f"<div data-sketch={stepper.attribute(data)}{borrows}></div>"


def _row(level: Level) -> str:
    cells = [
        f'<a href="#level-{level.number}">{level.number}</a>',
        KINDS[level.puzzle.kind].describe(level.puzzle),
        level.status,
        level.moves,
        *(f"{seconds:.2f} s" for seconds in (level.waited, level.seconds)),
    ]
    return f'<tr class="{"ok" if level.ok else "bad"}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


class Report:
    """Sections are only ever added to the file. The summary comes after them, and is shown first."""

    def __init__(self, folder: Path, title: str) -> None:
        files.make_folder(folder)
        self.path = folder / "report.html"
        number = 1
        while self.path.exists():
            number += 1
            self.path = folder / f"report-{number}.html"
        self._title = escape(title)
        self._began = time.strftime("%Y-%m-%d %H:%M")
        self._run = Summary()
        self._found: Found | None = None
        self._solved: list[Solved] = []
        self._notes: list[str] = []
        self._summary_at = 0  # in the file
        files.write(self.path, b"")
        self._add(
            '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
            f"<title>autoplay: {self._title}</title>"
            f"<style>{_asset('report.css')}{stepper.asset('stepper.css')}</style>"
            f'<script type="module">{stepper.asset("stepper.js")}{_asset("report.js")}</script>'
            f"<body data-words={stepper.attribute(stepper.words(str))}>"
        )

    def _add(self, html: str) -> None:
        data = html.encode("utf-8", "replace")
        try:
            with self.path.open("r+b") as file:
                file.seek(self._summary_at)
                file.write(data + self._summary().encode("utf-8", "replace"))
                file.truncate()
        except OSError as error:
            raise BadInput(f"cannot write {self.path}: {error.strerror}") from None
        self._summary_at += len(data)

    def __call__(self, event: Event) -> None:
        match event:
            case Found():
                self._found = event
                self._solved = []
            case Solved():
                self._solved.append(event)
            case Revised(reading, solution) if self._found:
                self._found = replace(self._found, reading=reading)
                self._solved.insert(0, Solved(reading.puzzle, solution))
            case Note(text):
                self._notes.append(text)
            case Finished(level) if self._found:
                self._run.levels.append(level)
                self._run.seconds += level.waited + level.seconds
                self._add(self._level(self._found, event))
            case NotFound(refusal, frame, _, number):
                marked = annotate.outline(frame, refusal.places, annotate.DOUBT)
                figure = _figure(marked, "The last frame; any doubts are boxed")
                body = f'<p>{escape(refusal.reason)}</p><div class="frames">{figure}</div>{self._take_notes()}'
                heading = f"Level {number}: not read" if number else "No level"
                self._add(f'<section class="bad"><h2>{heading}</h2>{body}</section>')
            case Summary():
                self._run = event
                self._add("")

    def _take_notes(self) -> str:
        items = "".join(f"<li>{escape(note)}</li>" for note in self._notes)
        self._notes = []
        return f"<ul>{items}</ul>" if items else ""

    def _level(self, found: Found, end: Finished) -> str:
        level, reading = end.level, found.reading
        kind = KINDS[reading.puzzle.kind]
        first = next((solved for solved in self._solved if solved.solution.solvable), None)
        sketch = kind.sketch(first.puzzle, first.solution, found.frame) if first else None
        figures = [
            _dealt(found, sketch),
            _figure(kind.overlay(found.frame, reading.puzzle), "What was read", reading.box),
            _stepper(sketch) if sketch else "",
            _figure(end.frame, "At the end", reading.box) if level.ok else _figure(end.frame, "Where it went wrong"),
        ]
        thinking = sum(solved.solution.seconds for solved in self._solved)
        detail = escape(level.detail) if "\n" not in level.detail else "solved"
        return (
            f'<section id="level-{level.number}" class="{"ok" if level.ok else "bad"}">'
            f"<h2>Level {level.number}: {level.status}</h2><p>A {kind.describe(reading.puzzle)}: {detail}.</p>"
            f'<p class="times">It came after {level.waited:.2f} s, and took {level.seconds:.2f} s, '
            f"{thinking:.2f} s of them in solving. Read with confidence {reading.confidence:.2f}.</p>"
            f'<div class="frames">{"".join(figures)}</div>{self._take_notes()}'
            f"<details><summary>JSON</summary><pre>{escape(json.dumps(reading.to_json()), quote=False)}</pre></details>"
            "</section>"
        )

    def _summary(self) -> str:
        run = self._run
        playing = sum(level.seconds for level in run.levels)
        ending = (
            f"The run ended: {escape(run.reason)}." if run.reason else "The run had not ended when this was written."
        )
        levels = plural("{count} level", "{count} levels", len(run.levels))
        heads = "".join(f"<th>{head}</th>" for head in ("Level", "Puzzle", "Outcome", "Moves", "Wait before", "Play"))
        return (
            f"<header><h1>{self._title}</h1><p><b>{run.cleared} of {levels} cleared</b> "
            f"in {run.seconds:.1f} s, of which {playing:.1f} s was play. Begun {self._began}. {ending}</p>"
            f'<div class="table"><table><tr>{heads}</tr>{"".join(map(_row, run.levels))}</table></div></header></html>'
        )
