"""One page: its picture, where it has gone, and what the user does in it. All here runs on the link's thread."""

from __future__ import annotations

import asyncio
import base64
import contextlib
from dataclasses import dataclass
from importlib import resources
from typing import Any

from playwright.async_api import CDPSession, Error, Frame, Page

from autoplay.core.geometry import Point
from autoplay.devices.browser.connect import PHONE

_WATCH = resources.files(__package__).joinpath("watch.js").read_text("utf-8")
_UNWATCH = "autoplay.end.abort(), delete globalThis.autoplay"
_PICTURE = 3.0  # seconds; one that was asked for as the page changed may never come
_RETRY = 0.03
_TOKEN_FILM = {"format": "jpeg", "maxWidth": 16, "maxHeight": 16, "everyNthFrame": 1000}


@dataclass(frozen=True)
class View:
    """Places are in the page's own pixels, as input is."""

    png: bytes
    document: int  # which of those that the tab has loaded
    title: str
    status: int | None  # of the server's answer
    width: float
    presses: list[Point]  # since the last view, ours and the user's
    escapes: int
    pointer: Point | None


class Tab:
    def __init__(self, page: Page, session: CDPSession, is_a_phone: bool) -> None:
        self.page = page
        self.session = session
        self.url = page.url
        self.document = 0
        self.has_crashed = False
        self._is_a_phone = is_a_phone
        self._world: int | None = None
        session.on("Page.frameNavigated", self._on_new_document)
        page.on("crash", lambda _: setattr(self, "has_crashed", True))

    @classmethod
    async def open(cls, page: Page, is_a_phone: bool) -> Tab:
        """What it sets in the page lasts only as long as its session."""
        tab = cls(page, await page.context.new_cdp_session(page), is_a_phone)
        await tab.session.send("Page.enable")
        # A hidden tab stops its animations unless it seems to have the focus, and paints only while it is filmed.
        await tab.session.send("Emulation.setFocusEmulationEnabled", {"enabled": True})
        await tab.session.send("Page.startScreencast", _TOKEN_FILM)
        if is_a_phone:  # or pictures come at the desktop's scale
            await tab.session.send("Emulation.setDeviceMetricsOverride", PHONE)
        return tab

    @property
    def is_gone(self) -> bool:
        return self.has_crashed or self.page.is_closed()

    def _on_new_document(self, event: dict[str, Any]) -> None:
        frame = event["frame"]
        if "parentId" not in frame:
            self.url = frame.get("unreachableUrl") or frame["url"]
            self.document += 1
            self._world = None

    async def _evaluate(self, script: str) -> Any:
        if self._world is None:
            tree = await self.session.send("Page.getFrameTree")
            world = {"frameId": tree["frameTree"]["frame"]["id"], "worldName": "autoplay"}
            self._world = (await self.session.send("Page.createIsolatedWorld", world))["executionContextId"]
        request = {"expression": script, "contextId": self._world, "returnByValue": True}
        return (await self.session.send("Runtime.evaluate", request))["result"].get("value")

    async def _view(self) -> View | None:
        document = self.document
        async with asyncio.timeout(_PICTURE):
            picture = await self.session.send("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True})
        seen = await self._evaluate(_WATCH)
        if not (seen and seen["width"]) or document != self.document:
            return None
        width = seen["width" if self._is_a_phone else "width_with_bar"]
        png = base64.b64decode(picture["data"])
        doings = seen["presses"], seen["escapes"], seen["pointer"]
        return View(png, document, seen["title"], seen["status"], width, *doings)

    async def view(self) -> View | None:
        """Waits out a change of page. None once the tab is gone."""
        while not self.is_gone:
            with contextlib.suppress(Error, TimeoutError):
                if view := await self._view():
                    return view
            self._world = None
            await asyncio.sleep(_RETRY)
        return None

    async def frame_at(self, place: Point) -> Frame | None:
        """The inner frame that lies there, as a portal's game does."""
        if self.page.main_frame.child_frames:
            with contextlib.suppress(Error):
                found = await self.page.evaluate_handle("([x, y]) => document.elementFromPoint(x, y)", list(place))
                element = found.as_element()
                return await element.content_frame() if element else None
        return None

    async def close(self) -> None:
        """The page stays."""
        with contextlib.suppress(Error, TimeoutError):
            async with asyncio.timeout(_PICTURE):
                await self._evaluate(_UNWATCH)
                await self.session.detach()
