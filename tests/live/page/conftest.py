"""`autoplay ui`, and a real Chromium in front of it.

With AUTOPLAY_SHOTS set to a folder, each `shot` is saved there in both languages, and dark at a phone's width.
"""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live.conftest import require_programs
from tests.live.site import OFFLINE

PATIENCE = 45_000  # milliseconds, only against a hang
WIDE, NARROW = {"width": 1280, "height": 860}, {"width": 360, "height": 740}
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def chromium():
    require_programs()
    with sync_playwright() as playwright:
        flags = [OFFLINE, "--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser
        browser.close()


class Person:
    """At the page. `page` is Playwright's, and `server` the process."""

    def __init__(self, context, server):
        self.context, self.server = context, server
        self.url = server.stdout.readline().strip()
        self.faults = []
        self.page = self.tab()

    def tab(self):
        page = self.context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        ours = re.compile(rf"(blob:)?{re.escape(self.url.rsplit('/', 2)[0])}/|data:")
        page.on("request", lambda request: ours.match(request.url) or self.faults.append(request.url))
        page.goto(self.url)
        return page

    def go(self, view):
        self.page.locator(f'nav a[href="#{view}"]').click()
        expect(self.page.locator(f'nav a[href="#{view}"]')).to_have_attribute("aria-current", "page")

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def gives(self, path):
        """A file, to the desk."""
        self.go("solve")
        self.page.locator("input[type=file]").set_input_files(path)

    def saves(self, label):
        """The bytes of the file that this button gives."""
        with self.page.expect_download() as saving:
            self.press(label)
        return Path(saving.value.path()).read_bytes()

    def shot(self, name):
        """It is taken in another tab, so it shows what the server holds, unless `name` ends in an exclamation mark."""
        if not (folder := os.environ.get("AUTOPLAY_SHOTS")):
            return
        if name.endswith("!"):
            self.page.screenshot(path=f"{folder}/{name[:-1]}.png", full_page=True)
            return
        stored = self.page.evaluate("JSON.stringify(sessionStorage)")
        for locale, size, scheme in (("en", WIDE, "light"), ("zh", WIDE, "dark"), ("zh", NARROW, "light")):
            context = self.context.browser.new_context(locale=locale, viewport=size, color_scheme=scheme)
            context.add_init_script(f"Object.assign(sessionStorage, {stored})")
            page = context.new_page()
            page.goto(self.page.url)
            page.locator("main .card").first.wait_for()
            page.wait_for_timeout(1500)
            page.screenshot(path=f"{folder}/{name}-{locale}-{size['width']}.png", full_page=True)
            context.close()


@pytest.fixture
def visit(chromium):
    """visit(live) or visit(no_display) starts the server there, and opens the page. `words` are another command."""
    people = []

    def start(place, *words, locale="en-US"):
        server = place.start(sys.executable, "-m", "autoplay", *(words or ("ui", "--no-open")), stderr=None)
        people.append(Person(chromium.new_context(locale=locale, viewport=WIDE), server))
        return people[-1]

    yield start
    for person in people:
        person.context.close()
    assert [fault for person in people for fault in person.faults] == []
