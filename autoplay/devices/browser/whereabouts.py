"""Which tab holds the game, and whether it is still on the game's site."""

from collections import deque

from playwright.async_api import Frame

from autoplay.core.errors import Interference
from autoplay.core.messages import msg
from autoplay.devices.browser import addresses
from autoplay.devices.browser.tab import Tab


class Whereabouts:
    """Until the game is found there may be several tabs: one that a menu opens may hold it, or an advert."""

    def __init__(self) -> None:
        self._tabs: deque[Tab] = deque()
        self._sites: dict[Tab | Frame, str] = {}  # of the game's tab, and of the inner frame that it is played in
        self._first: Tab | None = None
        self._named: str | None = None  # the site that the user's address led to

    @property
    def tab(self) -> Tab:
        return self._tabs[0]

    @property
    def is_found(self) -> bool:
        return bool(self._sites)

    def add(self, tab: Tab) -> None:
        self._first = self._first or tab
        self._tabs.append(tab)

    def note_loaded(self) -> None:
        self._named = addresses.site(self.tab.url)

    def doubt(self) -> str | None:
        """Why nothing may be pressed, before the game is found. It may still be found there."""
        if self.is_found:
            return None
        if len(self._tabs) > 1 or self.tab is not self._first:
            return msg("another tab has been opened")
        site = addresses.site(self.tab.url)
        return None if site == self._named else msg("the page has gone to {site}", site=addresses.spoken(site))

    def turn_to_next(self) -> None:
        if open_tabs := deque(tab for tab in self._tabs if not tab.is_gone):
            open_tabs.rotate()
            self._tabs = open_tabs

    def keep_to_tab(self) -> None:
        self._tabs = deque([self.tab])
        self.keep_to_site(self.tab)

    def keep_to_site(self, holder: Tab | Frame) -> None:
        self._sites.setdefault(holder, addresses.site(holder.url))

    def check(self) -> None:
        if all(tab.is_gone for tab in self._tabs):
            raise Interference(
                msg("the game's tab crashed") if self.tab.has_crashed else msg("the game's tab was closed")
            )
        for holder, site in self._sites.items():
            if (now := addresses.site(holder.url)) != site:
                raise Interference(
                    msg(
                        "the page left the game's site, {site}, for {other}",
                        site=addresses.spoken(site),
                        other=addresses.spoken(now),
                    )
                )
