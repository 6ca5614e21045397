"""The routes for a picture or a text, and its solution."""

import base64
from typing import Annotated, Literal

from pydantic import Field
from starlette.responses import Response

from autoplay import profiles
from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.puzzles import stepper
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Puzzle, Solution
from autoplay.puzzles.registry import KINDS
from autoplay.ui import choices, web
from autoplay.ui.desk import Work
from autoplay.ui.page import Page
from autoplay.ui.pictures import picture
from autoplay.ui.words import Language, sayer
from autoplay.wiring import drawings

_PICTURE_SIDE = 2400  # pixels: enough to point at a thin line


class _ReadAs(web.Asked):
    kind: str | None = None
    profile: str | None = None

    def loaded_profile(self) -> profiles.Profile:
        return profiles.load(choices.profile(self.profile)) if self.profile else profiles.Profile()


class _Upload(_ReadAs):
    name: Annotated[str, Field(max_length=300)] = ""


class _Choice(web.Asked):
    index: int


class _Goal(web.Asked):
    goal: str


class _In(web.Asked):
    language: Language


class _Save(_In):
    suffix: Literal[".gif", ".html"]
    speed: Annotated[float, Field(gt=0, le=100)]


def _take(page: Page, asked: _Upload, upload: bytes) -> None:
    page.desk.take_upload(asked.name, upload, asked.kind, asked.loaded_profile())


def _read_again(page: Page, asked: _ReadAs) -> None:
    """What was refused, or is still being read."""
    work = None if page.desk.is_empty else page.desk.work
    if work and work.upload is not None and work.puzzle is None:
        page.desk.take_upload(work.name, work.upload, asked.kind, asked.loaded_profile())


def _choose(page: Page, asked: _Choice) -> None:
    page.desk.choose(asked.index)


def _aim(page: Page, asked: _Goal) -> None:
    if puzzle := page.desk.work.puzzle:
        page.desk.correct(KINDS[puzzle.kind].with_goal(puzzle, asked.goal))


def _picture(page: Page) -> Response:
    frame = page.desk.work.frame
    if frame is None:
        return Response(status_code=204)
    return web.file_response(picture(frame, _PICTURE_SIDE).jpeg, "image/jpeg")


def _outline(page: Page) -> object:
    puzzle = page.desk.work.puzzle
    outline = KINDS[puzzle.kind].outline(puzzle) if puzzle else None
    return outline and {"view": outline.view, "shapes": outline.shapes}


def _solved(work: Work) -> tuple[Kind, Puzzle, Solution]:
    if not (work.puzzle and work.solution and work.solution.solvable):
        raise BadInput(msg("there is no solution to show"))
    return KINDS[work.puzzle.kind], work.puzzle, work.solution


def _steps(page: Page, asked: _In) -> object:
    work, say = page.desk.work, sayer(asked.language)
    kind, puzzle, solution = _solved(work)
    return {
        "data": stepper.data(kind.sketch(puzzle, solution, work.frame), say),
        "words": stepper.words(say),
        "instructions": say(kind.instructions(puzzle, solution)),
    }


def _save(page: Page, asked: _Save) -> object:
    work = page.desk.work
    kind, puzzle, solution = _solved(work)
    if asked.suffix == ".html":
        sketch = kind.sketch(puzzle, solution, work.frame)
        data, left_out = (
            stepper.page(sketch, kind.describe(puzzle), sayer(asked.language), asked.language).encode(),
            None,
        )
    else:
        data, left_out = drawings.encoded(puzzle, solution, work.frame, asked.suffix, asked.speed)
    return {"base64": base64.b64encode(data).decode(), "leftOut": left_out}


ROUTES = [
    web.route("POST", "work", _take),
    web.route("POST", "work/again", _read_again),
    web.route("POST", "work/longer", lambda page: page.desk.search_longer()),
    web.route("POST", "work/choose", _choose),
    web.route("POST", "work/goal", _aim),
    web.route("POST", "work/clear", lambda page: page.desk.clear()),
    web.route("GET", "work/picture", _picture),
    web.route("GET", "work/outline", _outline),
    web.route("GET", "work/steps", _steps),
    web.route("GET", "work/save", _save),
]
