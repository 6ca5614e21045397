"""The routes for live games: what there is to play, and runs."""

import time
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import Field
from starlette.responses import Response

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.devices.target import Target
from autoplay.player.options import Options
from autoplay.ui import choices, web
from autoplay.ui.jobs import Job, Mode
from autoplay.ui.journal import Journal, outline
from autoplay.ui.page import Page
from autoplay.ui.pictures import Picture


class _Game(web.Asked):
    name: str  # as the person knows it
    window: str | None = None
    handle: int | None = None
    url: str | None = None
    headless: bool = False
    phone: bool = False
    android: bool = False
    serial: str | None = None
    profile: str | None = None

    def job(self, mode: Mode, options: Options, dump: Path | None = None) -> Job:
        target = Target(**self.model_dump(exclude={"mode", "name", "profile", "levels"}))
        return Job(mode, target, options, str(choices.profile(self.profile)) if self.profile else True, dump)


class _Start(_Game):
    mode: Literal["play", "collect", "hint"]
    levels: Annotated[int, Field(ge=1)] | None = None


class _Which(web.Asked):
    run: int
    number: int


def _new_folder() -> Path:
    return Path(platformdirs.user_data_dir("autoplay", appauthor=False), "levels", time.strftime("%Y-%m-%d-%H%M%S"))


def _start(page: Page, asked: _Start) -> None:
    options = Options(levels=asked.levels, dry_run=asked.mode != "play")
    dump = _new_folder() if asked.mode == "collect" else None
    page.runs.start(asked.job(asked.mode, options, dump), asked.name)


def _look(page: Page, asked: _Game) -> None:
    page.runs.look(asked.job("look", Options()), asked.name)


def _stop(page: Page) -> None:
    page.runs.stop()


def _look_again(page: Page) -> None:
    """At the latest run's game, so that its reading can be fixed."""
    journal = _journal(page)
    page.runs.stop()
    page.runs.look(Job("look", journal.job.target, Options(), journal.job.profile), journal.name)


def _journal(page: Page) -> Journal:
    if page.runs.journal is None:
        raise BadInput(msg("there has been no run yet"))
    return page.runs.journal


def _jpeg(picture: Picture | None) -> Response:
    return web.file_response(picture.jpeg, "image/jpeg") if picture else Response(status_code=204)


def _frame(page: Page) -> Response:
    return _jpeg(_journal(page).live_picture)


def _level(page: Page, asked: _Which) -> object:
    """As it was dealt, with what was read."""
    level = _journal(page).level(asked.number)
    if not (level and level.picture):
        raise BadInput(msg("that level's picture is no longer kept"))
    source = f"api/run/level/picture?run={asked.run}&number={asked.number}"
    return {"source": source, "size": level.picture.size, "shapes": outline(level.puzzle), "doubts": level.doubts}


def _level_picture(page: Page, asked: _Which) -> Response:
    level = _journal(page).level(asked.number)
    return _jpeg(level.picture if level else None)


def _levels(page: Page) -> Response:
    return web.file_response(_journal(page).as_json_lines())


ROUTES = [
    web.route("GET", "windows", lambda page: choices.windows()),
    web.route("GET", "phones", lambda page: choices.phones()),
    web.route("GET", "calibrated", lambda page: list(choices.calibrated())),
    web.route("POST", "run", _start),
    web.route("POST", "look", _look),
    web.route("POST", "run/stop", _stop),
    web.route("POST", "run/look", _look_again),
    web.route("GET", "run/frame", _frame),
    web.route("GET", "run/level", _level),
    web.route("GET", "run/level/picture", _level_picture),
    web.route("GET", "run/levels", _levels),
]
