"""The page can move the mouse, so each request must show that it comes from the page."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from autoplay.ui.address import Address

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",  # pictures of the screen stay off the disk
}
_REFUSAL = "Open the whole address that `autoplay ui` printed.\n请打开 `autoplay ui` 显示的完整地址。\n"


def _is(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), wanted.encode())


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._address = address
        self._is_ticket_used = False

    def _is_from_here(self, headers: Headers) -> bool:
        """Another Host is a name that was pointed at loopback, and another Origin is another site's script."""
        is_our_host = headers.getlist("host") == [self._address.host]
        return is_our_host and set(headers.getlist("origin")) <= {self._address.origin}

    def _responder(self, scope: Scope) -> ASGIApp:
        key = scope["path"].removeprefix("/").partition("/")[0]
        if self._is_from_here(Headers(scope=scope)):
            if _is(key, self._address.secret):
                return self._app
            if _is(key, self._address.ticket) and not self._is_ticket_used:
                self._is_ticket_used = True
                return RedirectResponse(self._address.url)
        return PlainTextResponse(_REFUSAL, 403)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._responder(scope)(scope, receive, send_with_headers)
