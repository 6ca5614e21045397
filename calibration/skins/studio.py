"""Drawing skins in Chromium. A skin is a page with a global `skin`, whose methods take a `Dice` (kit.js) first."""

import base64
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from autoplay.core.geometry import Array, Frame

FOLDER = Path(__file__).parent
_NO_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking", "--disable-gpu"]
_SIZE = re.compile(r'<html[^>]* data-size="(\d+)x(\d+)"')


def skins(kind: str, held_out: bool) -> list[Path]:
    """The pages of one folder that are for training, or those that its held_out.txt keeps for validation."""
    kept = (FOLDER / kind / "held_out.txt").read_text(encoding="utf-8").split()
    return [page for page in sorted((FOLDER / kind).glob("*.html")) if (page.stem in kept) == held_out]


class Studio:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        self.size = 0, 0

    def open(self, skin: Path, seed: int) -> None:
        size = _SIZE.search(skin.read_text(encoding="utf-8"))
        if size is None:
            raise ValueError(f'{skin.name} needs a window size, as in <html data-size="420x760">')
        if (wanted := (int(size[1]), int(size[2]))) != self.size:
            self.size = wanted
            self._page.set_viewport_size({"width": wanted[0], "height": wanted[1]})
        self._page.goto(skin.resolve().as_uri())
        self._page.evaluate("seed => { window.studioDice = new Dice(seed) }", seed)

    def call(self, method: str, *arguments: Any) -> Any:
        return self._page.evaluate("([method, given]) => skin[method](studioDice, ...given)", [method, arguments])

    def frame(self, zoom: float = 1) -> Frame:
        clip = {"x": 0, "y": 0, "width": self.size[0], "height": self.size[1], "scale": zoom}
        shot = self._devtools.send("Page.captureScreenshot", {"clip": clip, "optimizeForSpeed": True})
        frame: Array | None = cv2.imdecode(np.frombuffer(base64.b64decode(shot["data"]), np.uint8), cv2.IMREAD_COLOR)
        assert frame is not None
        return frame


@contextmanager
def studio() -> Iterator[Studio]:
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the first is much the quicker
        browser = playwright.chromium.launch(executable_path=program, args=_NO_NETWORK)
        yield Studio(browser.new_page())
        browser.close()
