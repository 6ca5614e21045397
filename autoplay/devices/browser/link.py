"""Playwright on a thread of its own, where dialogs and pop-ups are met while the player thinks or sleeps."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent import futures
from typing import Any, TypeVar

from playwright.async_api import Error

from autoplay.core.errors import DesktopError
from autoplay.core.messages import msg

Result = TypeVar("Result")

PATIENCE = 45.0  # seconds for any one answer
_POLL = 0.05  # Windows delivers Ctrl-C only between waits


def cause(error: Error) -> str:
    """Less the name of the call, and Playwright's log."""
    return error.message.partition("\n")[0].partition(": ")[2] or error.message


class Link:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self.endings = contextlib.AsyncExitStack()

    def run(
        self, work: Coroutine[Any, Any, Result], meanwhile: Callable[[], None] = lambda: None, seconds: float = PATIENCE
    ) -> Result:
        job = asyncio.run_coroutine_threadsafe(work, self._loop)
        waited = 0.0  # not by the clock, which runs on while the process is suspended
        try:
            while futures.wait([job], _POLL).not_done:
                meanwhile()
                waited += _POLL
                if waited > seconds:
                    raise DesktopError(
                        msg("the browser gave no answer for {seconds:g} s; the page may have hung", seconds=seconds)
                    )
            return job.result()
        finally:
            job.cancel()


async def _serve(ready: futures.Future[tuple[Link, Callable[[], object]]]) -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda loop, context: None)  # answers to calls that were given up
    link, over = Link(loop), asyncio.Event()
    ready.set_result((link, lambda: loop.call_soon_threadsafe(over.set)))
    await over.wait()
    with contextlib.suppress(Error):  # the browser has gone already
        await link.endings.aclose()


@contextlib.contextmanager
def opened() -> Iterator[Link]:
    ready: futures.Future[tuple[Link, Callable[[], object]]] = futures.Future()
    thread = threading.Thread(target=lambda: asyncio.run(_serve(ready)), name="browser", daemon=True)
    thread.start()
    link, end = ready.result()
    try:
        yield link
    finally:
        end()
        thread.join(PATIENCE)
