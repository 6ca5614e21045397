"""The routes for calibrating."""

from typing import Annotated, Literal

from pydantic import Field

from autoplay import profiles
from autoplay.core.geometry import Box
from autoplay.puzzles.registry import KINDS
from autoplay.ui import web
from autoplay.ui.page import Page

_Text = Annotated[str, Field(max_length=20_000)]
_Line = Annotated[str, Field(max_length=1000)]


class _Seen(web.Asked):
    version: int


class _Box(_Seen):
    box: tuple[float, float, float, float]


class _Examples(_Box):
    kind: str
    answers: dict[str, _Text]


class _Go(_Seen):
    step: Literal["box", "teach", "finish"]


class _Save(_Seen):
    name: _Line
    next: _Line
    reset: _Line


def _open(page: Page) -> object:
    """Returns what each kind asks for, and the profiles that a name may be taken by."""
    page.teaching.open()
    return {
        "examples": {kind.name: kind.examples for kind in KINDS.values()},
        "profiles": [path.stem for path in profiles.paths() if not profiles.is_shipped(path)],
    }


def _read(page: Page, asked: _Box) -> None:
    page.teaching.read(asked.version, Box(*asked.box))


def _teach(page: Page, asked: _Examples) -> None:
    page.teaching.teach(asked.version, Box(*asked.box), asked.kind, asked.answers)


def _go(page: Page, asked: _Go) -> None:
    page.teaching.go(asked.version, asked.step)


def _save(page: Page, asked: _Save) -> None:
    page.teaching.save(asked.version, asked.name, {"next": asked.next.split(), "reset": asked.reset.split()})


ROUTES = [
    web.route("POST", "calibration", _open),
    web.route("POST", "calibration/read", _read),
    web.route("POST", "calibration/teach", _teach),
    web.route("POST", "calibration/go", _go),
    web.route("POST", "calibration/save", _save),
]
