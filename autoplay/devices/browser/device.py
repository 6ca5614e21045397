"""A browser's tab as a Device."""

import contextlib
import math
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from dataclasses import replace
from http import HTTPStatus
from http.client import responses
from typing import Any

import cv2
import numpy as np
from playwright.async_api import Error, Page, async_playwright

from autoplay.core.errors import Blocked, DesktopError
from autoplay.core.geometry import Box, Frame, Point
from autoplay.core.gestures import Gesture, Input, Key, Scroll
from autoplay.core.messages import msg
from autoplay.devices import Abilities, Finding, UserClick
from autoplay.devices.browser import addresses, connect, link
from autoplay.devices.browser.hand import Hand, keys, reloads
from autoplay.devices.browser.intrusions import Intrusions
from autoplay.devices.browser.tab import Tab, View
from autoplay.devices.browser.user import User
from autoplay.devices.browser.whereabouts import Whereabouts
from autoplay.devices.remote import Remote
from autoplay.devices.stop import Stop
from autoplay.devices.target import Target

_FRAME_SECONDS = 0.03  # two of the page's own frames, at best
_GATE = 5.0  # seconds for which a site may show a refusal, while it checks the browser, before the game
_LIFTING = 2.0  # seconds; a page that has hung must not hold up the way out


def _drained(queue: deque[str]) -> list[str]:
    """The link's thread may be adding to it."""
    return [queue.popleft() for _ in range(len(queue))]


class Browser(Remote):
    def __init__(
        self, target: Target, to: link.Link, stop: Stop, say: Callable[[str], None], agrees: Callable[[str], bool]
    ) -> None:
        super().__init__(stop)
        inputs = Input.POINTER | Input.KEYS if target.phone else Input.POINTER | Input.HOVER | Input.KEYS
        self.abilities = Abilities(inputs, _FRAME_SECONDS, sees_clicks=not target.headless, keeps_to_game=True)
        self.is_watched = target.url is not None and not target.headless
        self._target = target
        self._link = to
        self._say = say
        self._intrusions = Intrusions(agrees, is_attended=not target.headless)
        self._user = User()
        self._clicks: list[UserClick] = []
        self._view: View | None = None
        self._where = Whereabouts()
        self._hand: Hand | None = None  # for the game's tab, or the only one
        self._has_acted = False
        self._has_pressed = False  # in the game, once it was found
        self._is_playing = False
        stop.before_suspending(lambda: self._is_holding, self._release)

    @property
    def _tab(self) -> Tab:
        return self._where.tab

    @property
    def _is_holding(self) -> bool:
        return self._hand is not None and self._hand.is_busy

    async def _use(self, page: Page) -> None:
        self._intrusions.watch(page)
        tab = await Tab.open(page, self._target.phone)
        self._link.endings.push_async_callback(tab.close)
        self._where.add(tab)
        self._hand = self._hand or Hand(tab, by_touch=self._target.phone)

    async def _connect(self) -> None:
        target, endings = self._target, self._link.endings
        url = addresses.devtools_url(target.browser or "") if target.url is None else addresses.page_url(target.url)
        playwright = await endings.enter_async_context(async_playwright())
        if target.url is None:
            await self._use(await connect.users_page(playwright, url, target.window))
            self.keep_to_game()
        else:
            await self._use(await connect.own_page(playwright, endings, url, target.headless, target.phone))
            await connect.load(self._tab.page, url)
            self._where.note_loaded()

    def open(self) -> None:
        try:
            self._link.run(self._connect(), self._tell_news)
        except Error as error:
            raise DesktopError(msg("the browser cannot be used: {cause}", cause=link.cause(error))) from None

    def close(self) -> None:
        self._release()
        self._tell_news()

    def _tell_news(self) -> None:
        for text in _drained(self._intrusions.news):
            self._say(text)

    def _check(self) -> None:
        super()._check()
        self._where.check()

    def _meanwhile(self) -> None:
        self._tell_news()
        self._check()

    def _follow_user(self) -> None:
        if page := self._intrusions.opened_by_user:
            self._intrusions.opened_by_user = None
            with contextlib.suppress(Error):  # it has closed itself
                self._link.run(self._use(page), self._tell_news)
        self._where.turn_to_next()

    def _next_view(self) -> View:
        while True:
            if not self._where.is_found:
                self._follow_user()
            view = self._link.run(self._tab.view(), self._meanwhile)
            self._meanwhile()
            if view:
                return view

    def grab(self) -> Frame:
        self._stop.note_frame()
        view = self._next_view()
        frame = cv2.imdecode(np.frombuffer(view.png, np.uint8), cv2.IMREAD_COLOR)
        assert frame is not None
        self._view = view
        self._box = Box.of(frame)
        doings = self._user.see(view, frame)
        if doings.clicks:
            self._intrusions.acted_at = -math.inf  # whatever comes now is their doing
        self._clicks += [] if self._where.doubt() else doings.clicks
        if doings.pressed_escape and (self._where.is_found or self._has_acted):
            self._stop.reason = msg("Esc was pressed")
        elif doings.clicks and self._is_playing:
            self._stop.reason = msg("the page was clicked")
        self._stop.check()
        return frame

    def keep_to_game(self) -> None:
        self._where.keep_to_tab()
        self._hand = Hand(self._tab, by_touch=self._target.phone)

    def check_key(self, name: str) -> None:
        keys(name)

    def obstacle(self, gesture: Gesture) -> str | None:
        return self._where.doubt()

    def _input(self, send: Callable[[Hand], Coroutine[Any, Any, None]], presses: int = 0, escapes: int = 0) -> None:
        """Only to the document that was last seen."""
        assert self._hand, "open a tab first"
        self._check()
        self._stop.check_input()
        if self._view is None or self._view.document != self._tab.document:
            raise Blocked(msg("the game has loaded another page"))
        self._has_acted = True
        self._user.note_ours(presses, escapes)
        self._intrusions.acted_at = time.monotonic()
        try:
            self._link.run(send(self._hand), self._meanwhile)
        except Error as error:
            self._check()
            raise Blocked(msg("the page took no input ({cause})", cause=link.cause(error))) from None

    def _note_first_press(self, place: Point) -> None:
        """It shows whether the game lies in an inner frame, where the user's clicks go unseen."""
        self._has_pressed = True
        if inner := self._link.run(self._tab.frame_at(place), self._meanwhile):
            self._where.keep_to_site(inner)
            self.abilities = replace(self.abilities, sees_clicks=False)

    def _on_page(self, point: Point) -> Point:
        assert self._view, "grab a frame first"
        scale = self._view.width / self._box.width
        return scale * point[0], scale * point[1]

    def _admit(self, gesture: Gesture) -> None:
        super()._admit(gesture)
        self._intrusions.may_leave = isinstance(gesture, Key) and reloads(gesture.name)

    def _move(self, to: Point) -> None:
        place = self._on_page(to)
        self._input(lambda hand: hand.move(place))

    def _press(self, at: Point, on_dialog: bool) -> None:
        place = self._on_page(at)
        if self._where.is_found and not self._has_pressed:
            self._note_first_press(place)
        self._input(lambda hand: hand.press(place), presses=1)

    def _scroll(self, scroll: Scroll) -> None:
        if self._target.phone:
            super()._scroll(scroll)
        else:
            place, (_, distance) = self._on_page(scroll.at), self._on_page((0, scroll.distance))
            self._input(lambda hand: hand.turn_wheel(place, distance))

    def _press_key(self, key: Key) -> None:
        self._input(lambda hand: hand.press_keys(key.name), escapes=keys(key.name).count("Escape"))

    def _release(self) -> None:
        if self._hand and self._hand.is_busy:
            self._intrusions.acted_at = time.monotonic()
            with self._stop.steady(), contextlib.suppress(Error, DesktopError):
                self._link.run(self._hand.release(), seconds=_LIFTING)

    def claim(self, playing: bool) -> None:
        self._release()
        self._is_playing = playing

    def user_clicks(self) -> list[UserClick]:
        clicks, self._clicks = self._clicks, []
        return clicks

    def notices(self) -> list[str]:
        return _drained(self._intrusions.notices)

    def title(self) -> str:
        """A game is laid out and played otherwise on a phone, so there it has a profile of its own."""
        title = (self._view and self._view.title) or addresses.site(self._tab.url)
        return f"{title} (phone)" if self._target.phone else title

    def hindrances(self) -> list[str]:
        status = self._view.status if self._view else None
        if status is None or status < HTTPStatus.BAD_REQUEST:
            return []
        return [msg("the server answers {status}", status=f"{status} {responses.get(status, '')}".strip())]

    def findings(self) -> Iterator[Finding]:
        version = self._link.run(self._tab.session.send("Browser.getVersion"))
        yield Finding(msg("browser"), True, version["product"])
        began = self.now()
        height, width = self.grab().shape[:2]
        yield Finding(
            msg("capture"),
            True,
            msg(
                "{title!r}, {width}x{height}, in {seconds:.2f} s",
                title=self.title(),
                width=width,
                height=height,
                seconds=self.now() - began,
            ),
        )
        while self.hindrances() and self.now() - began < _GATE:
            self.sleep(_FRAME_SECONDS)
            self.grab()
        yield from (Finding(msg("page"), False, text) for text in self.hindrances())


@contextlib.contextmanager
def opened(target: Target, stop: Stop, say: Callable[[str], None], agrees: Callable[[str], bool]) -> Iterator[Browser]:
    """`agrees` says whether a question of the page's is to be answered with OK."""
    with link.opened() as to:
        device = Browser(target, to, stop, say, agrees)
        device.open()
        with contextlib.closing(device):
            yield device
