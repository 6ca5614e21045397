"""A listener that writes a run up as one self-contained HTML page."""

import base64
import json
import time
from html import escape
from pathlib import Path

from autoplay import files, images
from autoplay.geometry import Frame
from autoplay.player.events import Event, Finished, Found, Note, NotFound, Solved, Summary
from autoplay.puzzles.registry import KINDS
from autoplay.vision import annotate, network

_WIDEST = 900
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 76rem; padding: 0 1rem; color: #1d2433 }
section { border: 1px solid #d8dce6; border-left: 6px solid #c62f2f; border-radius: 8px }
section { margin: 1.5rem 0; padding: 0 1.2rem 1rem }
section.ok { border-left-color: #1c8a4b }
.frames { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 1rem }
figure { margin: 0 } img { max-width: 100%; border: 1px solid #d8dce6; border-radius: 4px }
figcaption, .times { color: #5a6478 }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f4f5f9; padding: .6rem }
"""


def _figure(frame: Frame, caption: str) -> str:
    data = base64.b64encode(images.encode(network.rescale(frame, min(1, _WIDEST / max(frame.shape))), ".jpg")).decode()
    return (
        f'<figure><img alt="{caption}" src="data:image/jpeg;base64,{data}"><figcaption>{caption}</figcaption></figure>'
    )


class Report:
    def __init__(self, folder: Path, title: str) -> None:
        files.make_folder(folder)
        self.path, number = folder / "report.html", 1
        while self.path.exists():
            number += 1
            self.path = folder / f"report-{number}.html"
        self.title, self.began = title, time.strftime("%Y-%m-%d %H:%M")
        self.sections: list[str] = []
        self.found: Found | None = None
        self.solved: list[Solved] = []
        self.notes: list[str] = []

    def __call__(self, event: Event) -> None:
        match event:
            case Found():
                self.found, self.solved = event, []
            case Solved():
                self.solved.append(event)
            case Note(text):
                self.notes.append(text)
            case Finished() if self.found:
                self.sections.append(self._level(self.found, event))
                self.notes = []
            case NotFound(refusal, frame):
                marked = _figure(
                    annotate.outline(frame, refusal.places, annotate.DOUBT), "The last frame; any doubts are boxed"
                )
                self.sections.append(f"<section><h2>No level</h2><p>{escape(refusal.reason)}</p>{marked}</section>")
            case Summary():
                files.write(self.path, self._page(event).encode("utf-8", "replace"))

    def _level(self, found: Found, end: Finished) -> str:
        level, puzzle, kind = end.level, found.reading.puzzle, KINDS[found.reading.puzzle.kind]
        first = next((solved for solved in self.solved if solved.solution.solvable), None)
        figures = [_figure(found.frame, "As dealt"), _figure(kind.overlay(found.frame, puzzle, None), "What was read")]
        figures += [_figure(kind.overlay(found.frame, first.puzzle, first.solution), "The solution")] if first else []
        figures.append(_figure(end.frame, "At the end" if level.ok else "Where it went wrong"))
        thinking = sum(solved.solution.seconds for solved in self.solved)
        steps = kind.instructions(first.puzzle, first.solution) if first else ""
        return (
            f'<section class="{"ok" if level.ok else "bad"}"><h2>Level {level.number}: {level.status}</h2>'
            f"<p>A {kind.describe(puzzle)}: {escape(level.detail)}.</p>"
            f'<p class="times">{level.moves} moves in {level.seconds:.2f} s, of which {thinking:.2f} s solving. '
            f"Read with confidence {found.reading.confidence:.2f}.</p>"
            f'<div class="frames">{"".join(figures)}</div>'
            f"<ul>{''.join(f'<li>{escape(note)}</li>' for note in self.notes)}</ul>"
            f"<details><summary>Reading and steps</summary><pre>{escape(json.dumps(found.reading.to_json()))}</pre>"
            f"<pre>{escape(steps)}</pre></details></section>"
        )

    def _page(self, summary: Summary) -> str:
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
            f"<title>autoplay: {escape(self.title)}</title><style>{_STYLE}</style><h1>{escape(self.title)}</h1>"
            f"<p><b>{summary.cleared} of {len(summary.levels)} level(s) cleared</b>, {self.began}. "
            f"The run ended: {escape(summary.reason)}.</p>{''.join(self.sections)}</html>"
        )
