"""The stepper in Chromium: in a saved solution, in the report, and in a page that forbids inline styles."""

import shutil

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import autoplay
from autoplay import locales
from autoplay.core.geometry import Box
from autoplay.core.messages import translate
from autoplay.player.events import Finished, Found, Level, Solved
from autoplay.player.outcome import Status
from autoplay.player.records.report import Report
from autoplay.puzzles import stepper
from autoplay.puzzles.reading import Reading
from autoplay.puzzles.registry import KINDS
from autoplay.storage import images
from tests import samples
from tests.live.conftest import require_programs

POLICY = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:"}
TILES = "1 2 3 / 4 _ 6 / 7 5 8"


@pytest.fixture(scope="module")
def browser():
    require_programs()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    complaints = []
    with browser.new_context(viewport={"width": 360, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: complaints.append(message.text))
        yield page
    assert complaints == []


def test_a_saved_solution_is_stepped_by_keys_and_buttons_and_plays_to_its_end(page, tmp_path):
    autoplay.draw(TILES, autoplay.solve(TILES), path := tmp_path / "tiles.html")
    page.goto(path.as_uri())
    caption, done = page.locator("[aria-live]"), "Solved: no step is left."
    first, second = "Slide tile 5 up", "Slide tile 8 left"
    for key, said in [("ArrowLeft", first), ("ArrowRight", second), ("End", done), ("Home", first), ("Space", done)]:
        page.keyboard.press(key)
        expect(caption).to_have_text(said)
    page.get_by_role("button", name="Previous step").click()
    expect(page.locator(".is-next")).to_have_text("8")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_in_the_report_each_levels_own_tiles_slide_into_order(page, tmp_path):
    report = Report(tmp_path, "Game")
    for number, name in enumerate(["sliding-night", "sliding-paper"], 1):
        shot = samples.FIXTURES / f"synthetic/{name}.png"
        puzzle, frame = autoplay.load(shot.with_suffix(".json")), samples.frame(shot)
        report(Found(number, Reading(puzzle, 1, Box(*puzzle.board), True), frame))
        report(Solved(puzzle, autoplay.solve(puzzle, time=0.05)))
        report(Finished(Level(number, puzzle, Status.CLEARED, "", 1, 1), frame, Box(*puzzle.board)))
    page.goto(report.path.as_uri())
    brightness = []
    for shown in page.locator(".stepper").all():
        shown.press("End")
        picture = images.decode(shown.get_by_role("img").screenshot())
        assert autoplay.solve(picture, kind="sliding").moves == []
        brightness.append(np.median(picture[20:-20, 8]))
    assert brightness[0] < 100 < brightness[1]


def test_under_a_strict_policy_a_long_stroke_is_drawn_and_changes_its_language(page):
    served = {"": '<link rel="stylesheet" href="stepper.css"><div></div>'}
    served |= {name: stepper.asset(name) for name in ("stepper.js", "stepper.css")}
    types = {"": "text/html", "stepper.js": "text/javascript", "stepper.css": "text/css"}

    def answer(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(body=served[name], content_type=types[name], headers=POLICY)

    def chinese(text):
        return translate(text, locales.catalog("zh"))

    page.route("**/*", answer)
    page.goto("http://stepper.invalid/")
    puzzle = autoplay.load("A-B x3000")
    sketch = KINDS[puzzle.kind].sketch(puzzle, autoplay.solve(puzzle))
    mount = "async (given) => (await import('/stepper.js')).mountStepper(document.querySelector('div'), ...given)"
    mounted = page.evaluate_handle(mount, [stepper.data(sketch, str), stepper.words(str)])
    page.get_by_label("Steps a second").select_option("8")
    translated = [stepper.words(chinese), stepper.data(sketch, chinese)["captions"]]
    change = "(it, words) => { it.goTo(2001); it.setWords(...words); return [it.step, it.speed] }"
    assert mounted.evaluate(change, translated) == [2001, 8]
    expect(page.locator("[aria-live]")).to_have_text("从节点 B 画到节点 A")
    assert page.locator(".stepper-ink").last.get_attribute("d").count("M") == 2001
    mounted.evaluate("it => it.destroy()")
    expect(page.locator(".stepper")).to_have_count(0)
