"""The routes for fixing a reading. Each that changes the draft answers with it as it then stands."""

import json
from typing import Literal

from starlette.responses import Response

from autoplay.core.errors import BadInput, SearchLimit
from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.player.options import Correction, Options
from autoplay.puzzles.editing import Pick
from autoplay.ui import web
from autoplay.ui.jobs import Job
from autoplay.ui.page import Page


class _At(web.Asked):
    version: int


class _Begin(_At):
    kind: str
    box: Box | None
    rows: int
    columns: int


class _Edit(_At):
    tool: str
    picks: list[Pick]


class _Run(_At):
    mode: Literal["play", "hint"]


def _begin(page: Page, asked: _Begin) -> object:
    page.fixer.begin(asked.version, asked.kind, asked.box, asked.rows, asked.columns)
    return page.fixer.shown()


def _edit(page: Page, asked: _Edit) -> object:
    page.fixer.edit(asked.version, asked.tool, asked.picks)
    return page.fixer.shown()


def _undo(page: Page, asked: _At) -> object:
    page.fixer.undo(asked.version)
    return page.fixer.shown()


def _redo(page: Page, asked: _At) -> object:
    page.fixer.redo(asked.version)
    return page.fixer.shown()


def _check(page: Page, asked: _At) -> object:
    """Apart from the edit, so that no search holds up the next one."""
    _, step = page.fixer.current(asked.version)
    try:
        obstacle = step.draft.obstacle(step.kind.solve)
    except BadInput as fault:
        return {"state": "faulty", "reason": str(fault)}
    except SearchLimit:
        return {"state": "unknown"}
    return {"state": "unsolvable" if obstacle else "solvable", "reason": obstacle}


def _solve(page: Page, asked: _At) -> None:
    page.fixer.hand_over(asked.version)


def _json(page: Page, asked: _At) -> Response:
    _, step = page.fixer.current(asked.version)
    return web.file_response(json.dumps(step.draft.to_puzzle().to_json()).encode() + b"\n")


def _run(page: Page, asked: _Run) -> None:
    work, step = page.fixer.current(asked.version)
    if work.target is None or work.frame is None:
        raise BadInput(msg("this picture did not come from a live game"))
    options = Options(dry_run=asked.mode != "play", correction=Correction(step.draft.to_puzzle(), work.frame))
    page.runs.start(Job(asked.mode, work.target, options, work.profile), work.name)


ROUTES = [
    web.route("GET", "fix", lambda page: page.fixer.shown()),
    web.route("POST", "fix/begin", _begin),
    web.route("POST", "fix/edit", _edit),
    web.route("POST", "fix/undo", _undo),
    web.route("POST", "fix/redo", _redo),
    web.route("GET", "fix/check", _check),
    web.route("POST", "fix/solve", _solve),
    web.route("GET", "fix/json", _json),
    web.route("POST", "fix/run", _run),
]
