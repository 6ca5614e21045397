"""The routes for a problem's archive. What is saved is what was shown, whatever has happened since."""

from dataclasses import replace

from starlette.responses import Response

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.player.records import problem
from autoplay.ui import web
from autoplay.ui.page import Page


class _Part(web.Asked):
    listing: int
    name: str


class _Ticked(web.Asked):
    listing: int
    names: list[str]


def _fit_to_send(page: Page, part: problem.Part) -> problem.Part:
    if part.name.endswith(".png"):
        return part
    return replace(part, data=page.without_address(part.data.decode()).encode())


def _list(page: Page) -> object:
    number, shown = page.listing
    parts = [_fit_to_send(page, part) for part in page.problem.parts()]
    if parts != shown:  # or another tab's list, which is still true, would be outdated
        number += 1
        page.listing = number, parts
    return {"listing": number, "parts": [{"name": p.name, "about": p.about, "bytes": len(p.data)} for p in parts]}


def _listed(page: Page, listing: int, names: list[str]) -> list[problem.Part]:
    number, parts = page.listing
    if number != listing:
        raise BadInput(msg("another tab has made a newer list; refresh this one"))
    return [part for part in parts if part.name in names]


def _part(page: Page, asked: _Part) -> Response:
    data = b"".join(part.data for part in _listed(page, asked.listing, [asked.name]))
    return web.file_response(data, "image/png" if asked.name.endswith(".png") else "text/plain")


def _archive(page: Page, asked: _Ticked) -> Response:
    return web.file_response(problem.archive(_listed(page, asked.listing, asked.names)), "application/zip")


ROUTES = [
    web.route("POST", "problem", _list),
    web.route("GET", "problem/part", _part),
    web.route("POST", "problem/archive", _archive),
]
