"""Getting a page: in a browser of our own, or among the tabs of a running one."""

import contextlib
import os
import shutil
import sys
from typing import Any

from playwright.async_api import BrowserContext, Error, Page, Playwright

from autoplay.core.errors import BadInput, DesktopError
from autoplay.core.messages import msg
from autoplay.devices.browser import addresses, privacy, storage
from autoplay.devices.browser.link import cause

PHONE: dict[str, Any] = {"width": 412, "height": 839, "deviceScaleFactor": 2, "mobile": True}
_WINDOW = "--window-size=1280,1020"
_PROGRAMS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge")
_CHANNELS = ("chrome", "msedge")  # Playwright knows where their installers put them
_NO_BROWSER = msg("no Chrome, Edge or Chromium was found; install one, or set AUTOPLAY_BROWSER to its program")
_CONNECTING = 15_000  # milliseconds


def _programs() -> list[str]:
    """Paths of browsers, and Playwright's names for others, the likeliest first."""
    if chosen := os.environ.get("AUTOPLAY_BROWSER"):
        if not (path := shutil.which(chosen)):
            raise DesktopError(msg("AUTOPLAY_BROWSER is {chosen!r}, which is not a program", chosen=chosen))
        return [path]
    return [*filter(None, map(shutil.which, _PROGRAMS)), *_CHANNELS]


def _display_flags() -> list[str]:
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        return []
    if os.environ.get("WAYLAND_DISPLAY"):
        return ["--ozone-platform=wayland"]
    raise DesktopError(msg("there is no display for the browser's window; add --headless"))


def _as_a_phone(playwright: Playwright) -> dict[str, Any]:
    return {
        "viewport": {"width": PHONE["width"], "height": PHONE["height"]},
        "device_scale_factor": PHONE["deviceScaleFactor"],
        "user_agent": playwright.devices["Pixel 7"]["user_agent"],
        "is_mobile": True,
        "has_touch": True,
    }


async def _launch(
    playwright: Playwright, endings: contextlib.AsyncExitStack, site: str, flags: list[str], settings: dict[str, Any]
) -> BrowserContext:
    """The first browser that starts."""
    faults = []
    for program in _programs():
        named: dict[str, Any] = {"channel" if program in _CHANNELS else "executable_path": program}
        with contextlib.ExitStack() as unless_started:
            folder = unless_started.enter_context(storage.opened(site, program))
            privacy.write_settings(folder)
            try:
                context = await playwright.chromium.launch_persistent_context(
                    folder, args=[*flags, *privacy.flags(program)], **settings, **named
                )
            except Error as error:
                if "is not found" not in error.message:
                    has_no_sandbox = "sandboxing failed" in error.message or "No usable sandbox" in error.message
                    fault = msg("its sandbox does not work on this system") if has_no_sandbox else cause(error)
                    faults.append(msg("{program} did not start: {fault}", program=program, fault=fault))
                continue
            endings.enter_context(unless_started.pop_all())
            return context
    raise DesktopError(
        msg("{fault}; set AUTOPLAY_BROWSER to another browser", fault=faults[0]) if faults else _NO_BROWSER
    )


async def own_page(
    playwright: Playwright, endings: contextlib.AsyncExitStack, url: str, headless: bool, phone: bool
) -> Page:
    """A blank one, in a browser that keeps what the site of `url` stores."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = [_WINDOW] if headless else [_WINDOW, *_display_flags()]
    settings: dict[str, Any] = {
        "headless": headless,
        "chromium_sandbox": not is_root,  # it refuses to start with one as root
        "accept_downloads": False,
        "handle_sigint": False,  # we close it ourselves, so that it saves what the game has stored
    }
    settings |= _as_a_phone(playwright) if phone else {"no_viewport": True}
    context = await _launch(playwright, endings, addresses.site(url), flags, settings)
    endings.push_async_callback(context.close)
    return context.pages[0] if context.pages else await context.new_page()


async def load(page: Page, url: str) -> None:
    """Whatever the server's status: a refusal may be a page that goes on to the game."""
    try:
        await page.goto(url, wait_until="commit")
    except Error as error:
        if "Download is starting" in error.message:
            raise BadInput(
                msg("{url} is a file to download, and not a page. {advice}", url=url, advice=addresses.FLASH)
            ) from None
        raise BadInput(msg("cannot open {url}: {cause}", url=url, cause=cause(error).partition(" at ")[0])) from None
    with contextlib.suppress(Error):  # an advert may never finish loading
        await page.wait_for_load_state(timeout=5000)


async def _title(page: Page) -> str:
    """From the browser and not from the page, which may be asleep."""
    session = await page.context.new_cdp_session(page)
    about = await session.send("Target.getTargetInfo")
    await session.detach()
    return about["targetInfo"]["title"]


def _choose(tabs: dict[Page, str], title: str | None) -> Page:
    wanted = (title or "").casefold()
    found = [page for page in tabs if wanted in tabs[page].casefold()]
    exact = [page for page in found if wanted == tabs[page].casefold()]
    if len(found) == 1 or len(exact) == 1:
        return (exact or found)[0]
    listing = "".join(f"\n  {tabs[page]}" for page in found or tabs)
    if not tabs:
        raise DesktopError(msg("that browser has no tab open"))
    if title is None:
        raise DesktopError(msg("name the game's tab with --window; these are open:{listing}", listing=listing))
    if found:
        raise DesktopError(
            msg(
                "{count} tabs have {title!r} in their title; give more of it, or close some:{listing}",
                count=len(found),
                title=title,
                listing=listing,
            )
        )
    raise DesktopError(msg("no tab has {title!r} in its title; these are open:{listing}", title=title, listing=listing))


async def users_page(playwright: Playwright, url: str, title: str | None) -> Page:
    """The connection ends with Playwright, and the browser stays."""
    try:
        browser = await playwright.chromium.connect_over_cdp(url, no_defaults=True, timeout=_CONNECTING)
    except Error as error:
        if "Timeout" in error.message:
            raise DesktopError(
                msg("the browser at {url} does not answer; close any dialog that a tab has open", url=url)
            ) from None
        raise DesktopError(
            msg(
                "no browser answers at {url}; start Chrome, Edge or Chromium with --remote-debugging-port=9222 "
                "and a --user-data-dir of its own",
                url=url,
            )
        ) from None
    for context in browser.contexts:
        context.on("dialog", lambda dialog: None)  # with no listener, Playwright would dismiss every tab's
    return _choose({page: await _title(page) for context in browser.contexts for page in context.pages}, title)
