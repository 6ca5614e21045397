"""A page's dialogs and pop-up tabs. All here runs on the link's thread."""

import asyncio
import contextlib
import math
import time
from collections import deque
from collections.abc import Callable

from playwright.async_api import Dialog, Error, Page

from autoplay.core.messages import msg
from autoplay.devices.browser.link import PATIENCE

_OUR_DOING = 3.0  # seconds after our input
_USERS_TURN = 0.7 * PATIENCE  # for which a question of their own is left to them; the page is frozen meanwhile


class Intrusions:
    """What comes of the user's own clicks is theirs to deal with."""

    def __init__(self, agrees: Callable[[str], bool], is_attended: bool) -> None:
        self._agrees = agrees  # whether to answer a question with OK
        self._is_attended = is_attended
        self._dialogs = 0
        self.acted_at = -math.inf
        self.may_leave = False  # the page, which we are reloading
        self.notices: deque[str] = deque()  # the game's words
        self.news: deque[str] = deque()  # ours
        self.opened_by_user: Page | None = None

    def watch(self, page: Page) -> None:
        page.on("dialog", self._answer)
        page.on("popup", self._close)

    @property
    def _is_ours(self) -> bool:
        return not self._is_attended or time.monotonic() - self.acted_at < _OUR_DOING

    def _gets_ok(self, dialog: Dialog) -> bool:
        if dialog.type == "confirm":
            return self._agrees(dialog.message)
        return dialog.type == "alert" or (dialog.type == "beforeunload" and self.may_leave)

    async def _answer(self, dialog: Dialog) -> None:
        self._dialogs += 1
        number = self._dialogs
        if dialog.message:
            self.notices.append(dialog.message)
        words = msg("whether to leave it") if dialog.type == "beforeunload" else msg("{title!r}", title=dialog.message)
        with contextlib.suppress(Error):  # someone else has closed it
            if dialog.type != "alert" and not self._is_ours:
                self.news.append(msg("the page asks {words}; please answer it", words=words))
                await asyncio.sleep(_USERS_TURN)
                if number == self._dialogs:
                    await dialog.dismiss()
            elif self._gets_ok(dialog):
                self.news.append(
                    msg("the page said {words}; pressed OK", words=words)
                    if dialog.type == "alert"
                    else msg("the page asked {words}; pressed OK", words=words)
                )
                await dialog.accept()
            else:
                self.news.append(msg("the page asked {words}; pressed Cancel", words=words))
                await dialog.dismiss()

    async def _close(self, popup: Page) -> None:
        if not self._is_ours:
            self.opened_by_user = popup
            return
        self.news.append(msg("closed a tab that the page opened"))
        with contextlib.suppress(Error):
            await popup.close()
