"""The routes, gathered behind the guard, and served until Ctrl-C."""

import mimetypes
import threading
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from autoplay import locales
from autoplay.puzzles import registry, stepper
from autoplay.ui import calibrating, fixing, playing, reporting, solving, web
from autoplay.ui.address import Address
from autoplay.ui.guard import Guard
from autoplay.ui.page import Page

_TICK = 0.1  # seconds. Windows delivers Ctrl-C only between waits


async def _state(request: Request) -> Response:
    since = request.query_params.get("since", "")
    page: Page = request.app.state.page
    return web.ascii_json(await page.shared.since(int(since[:18]) if since.isdecimal() else -1))


def _about(page: Page) -> object:
    return {
        "catalogs": {language: locales.catalog(language) for language in locales.LANGUAGES},
        "kinds": [{"name": kind.name, "label": kind.label} for kind in registry.KINDS.values()],
        "mostBytes": web.MOST_UPLOADED,
    }


def application(page: Page, address: Address) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, and then no module runs
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/api/state", _state),
        web.route("GET", "about", _about),
        *(route for view in (playing, solving, fixing, calibrating, reporting) for route in view.ROUTES),
        Mount("/stepper", StaticFiles(directory=Path(stepper.__file__).parent)),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    app = Starlette(routes=[Mount(f"/{address.secret}", routes=routes)])
    app.state.page = page
    return Guard(app, address)


def serve(page: Page, address: Address) -> None:
    """Until `page.done` is set, or Ctrl-C comes. Either way the run has ended by then, with the button up."""
    settings = uvicorn.Config(
        application(page, address),
        log_config=None,
        log_level="critical",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(settings)
    thread = threading.Thread(target=server.run, args=([address.listener],), daemon=True)
    thread.start()
    try:
        while not page.done.wait(_TICK):
            pass
        page.shared.publish("closed", True)
        server.should_exit = True
        thread.join()  # so that the last answer is sent
    finally:
        page.runs.close()
