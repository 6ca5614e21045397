"""Fixing a reading in the page: by pointer, by touch and by keyboard."""

import json

import pytest
from playwright.sync_api import expect

from tests import samples

SYNTHETIC = samples.FIXTURES / "synthetic"
ON_SCREEN = "(stage, [x, y]) => new DOMPoint(x, y).matrixTransform(stage.getScreenCTM()).toJSON()"


class Fixing:
    """A person at the view. Places are in the picture's pixels."""

    def __init__(self, person):
        self.person, self.page = person, person.page
        self.answer = None

    def opens(self, name):
        self.answer = samples.answer(SYNTHETIC / name)
        self.person.gives(SYNTHETIC / name)
        self.person.sees(name)
        self.person.go("fix")
        self.state_is("It has a solution.")

    def cell(self, row, col):
        x, y, width, height = self.answer["board"]
        rows = self.answer.get("tiles") or self.answer.get("blocks") or self.answer["cells"]
        return x + (col + 0.5) * width / len(rows[0]), y + (row + 0.5) * height / len(rows)

    def on_screen(self, place):
        expect(self.page.locator(".pad image[href]")).to_be_attached()
        point = self.page.locator(".pad .stage").evaluate(ON_SCREEN, place)
        return point["x"], point["y"]

    def tool(self, label):
        self.page.get_by_role("radio", name=label, exact=True).check()

    def clicks(self, tool, *places):
        self.tool(tool)
        for place in places:
            self.page.mouse.click(*self.on_screen(place))

    def drags(self, start, end):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=2)
        self.page.mouse.up()

    def types(self, *numbers):
        expect(self.page.locator(".entry input")).to_be_focused()
        self.page.keyboard.type("".join(f"{number}\n" for number in numbers))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def shows(self, **counts):
        for role, count in counts.items():
            expect(self.page.locator(f".outline .{role}")).to_have_count(count)

    def state_is(self, text):
        expect(self.page.locator("[role=status]:not([aria-busy])")).to_contain_text(text)

    def saved(self):
        return json.loads(self.person.saves("Save as JSON"))

    def solves(self):
        self.person.press("Solve this")
        self.person.sees("The steps in words")


def fix_tiles(fix):
    fix.opens("sliding-paper.png")
    first, second = fix.answer["tiles"][0][:2]
    fix.clicks("Retype", fix.cell(0, 0))
    fix.types("x")
    fix.person.sees("'x' is not a whole number")
    fix.person.shot("fix-entry!")
    fix.types(second)
    fix.state_is(f"Tile {second} is both at row 1, column 1 and at row 1, column 2")
    expect(fix.page.get_by_role("button", name="Solve this")).to_be_disabled()
    fix.person.shot("fix-tiles-fault")
    fix.keys("ArrowRight", "Enter")
    fix.types(first)
    fix.state_is("No solution.")
    fix.page.reload()
    fix.state_is("No solution.")
    fix.person.shot("fix-tiles-unsolvable")
    fix.tool("Swap")
    fix.drags(fix.cell(1, 0), fix.cell(1, 1))
    fix.state_is("It has a solution.")
    tiles = fix.saved()["tiles"]
    assert tiles[0][:2] == [second, first] and tiles[1][:2] == fix.answer["tiles"][1][1::-1]


def fix_figure(fix):
    fix.opens("one-stroke-night-1.png")
    read = fix.saved()
    nodes, lines = len(read["nodes"]), len(read["edges"])
    one, other = ([*read["nodes"][read["edges"][0][end]].values()] for end in ("from", "to"))
    near, middle = ([a + share * (b - a) for a, b in zip(one, other, strict=True)] for share in (0.3, 0.5))
    fix.clicks("Remove a line", near)
    fix.shows(line=lines - 1)
    fix.tool("Add a line")
    fix.drags(one, other)
    fix.clicks("Twice", near)
    fix.clicks("Arrow", near, near)
    fix.clicks("Add a node", middle)
    fix.clicks("Start point", middle)
    fix.shows(node=nodes + 1, twice=2, arrow=2, start=1)
    fix.person.shot("fix-figure")
    fix.clicks("Remove a node", middle)
    fix.shows(node=nodes, twice=0, start=0)
    fix.keys(*["Control+Z"] * 8, "Control+Shift+Z", "Control+Y")
    fix.shows(line=lines)
    fix.clicks("Move a node", one, [one[0] + 30, one[1]])
    expect(fix.page.get_by_role("button", name="Redo")).to_be_disabled()
    assert fix.saved()["nodes"][read["edges"][0]["from"]]["x"] == pytest.approx(one[0] + 30, abs=2)
    fix.solves()


def fix_blocks(fix):
    fix.opens("klotski-mint.png")
    fix.clicks("Remove a block", fix.cell(0, 1))
    fix.state_is("No block is the target yet")
    fix.tool("Draw a block")
    fix.drags(fix.cell(1, 2), fix.cell(0, 2))
    fix.clicks("Target", fix.cell(1, 2))
    fix.clicks("Exit", fix.cell(0, 1))
    fix.state_is("It has a solution.")
    expect(fix.page.locator(".badge-text").last).to_have_text("exit")
    fix.person.shot("fix-klotski")
    box = fix.saved()
    assert (box["blocks"][:2], box["target"], box["exit"]) == (["A.BC", "D.BE"], "B", [0, 1])
    fix.solves()
    expect(fix.page.locator(".stepper").get_by_role("slider").first).to_have_attribute("max", "1")


def fix_grid(fix):
    fix.opens("fill-paper.png")
    fix.clicks("Cell", fix.cell(4, 5))
    fix.clicks("End point", fix.cell(4, 5))
    fix.clicks("Wall", fix.cell(0.5, 2))
    fix.clicks("Number", fix.cell(2, 2))
    fix.types(1)
    fix.shows(wall=1, start=1, end=1)
    expect(fix.page.locator(".entry")).to_be_hidden()
    fix.person.shot("fix-grid")
    grid = fix.saved()
    assert (grid["cells"][3:], grid["end"], grid["waypoints"]) == (["..#..#", "......"], [4, 5], [[2, 2]])
    assert grid["walls"] == [[[0, 2], [1, 2]]]


def draw_from_nothing(fix):
    fix.person.gives(samples.FIXTURES / "real/mines.png")
    fix.person.press("Fix the reading")
    fix.person.press("Begin")
    fix.person.sees("First drag a box round the cells.")
    fix.page.get_by_label("Rows").select_option("2")
    fix.page.get_by_label("Columns").select_option("2")
    fix.drags((120, 120), (40, 40))
    fix.person.shot("fix-setup!")
    fix.person.shot("fix-setup")
    fix.person.press("Begin")
    fix.state_is("4 cells have no number")
    fix.keys("ArrowDown", "Enter")
    fix.types(1, 2, "", 3)
    fix.state_is("It has a solution.")
    board = fix.saved()
    assert board["tiles"] == [[1, 2], [None, 3]] and board["board"] == pytest.approx([40, 40, 80, 80], abs=1)
    fix.solves()


def test_each_kind_is_fixed_and_a_refused_picture_is_drawn_from_nothing(no_display, visit):
    fix = Fixing(visit(no_display))
    fix.person.go("fix")
    fix.person.sees("Give a screenshot that was misread")
    fix.person.shot("fix-empty")
    for steps in (fix_tiles, fix_figure, fix_blocks, fix_grid, draw_from_nothing):
        steps(fix)


def test_a_typed_figure_is_fixed_by_keyboard_and_by_touch_in_chinese_as_another_tab_follows(no_display, visit):
    person = visit(no_display, locale="zh-CN")
    fix = Fixing(person)
    person.go("solve")
    person.page.locator("textarea").fill(
        json.dumps(
            {
                "kind": "one-stroke",
                "nodes": [{"name": "<i>"}, {}, {}, {}],
                "edges": [{"from": 0, "to": 1}, {"from": 2, "to": 3}],
            }
        )
    )
    person.page.locator("textarea").press("Control+Enter")
    person.press("修正识别结果")
    fix.state_is("无解。")
    fix.tool("添加线")
    person.page.get_by_role("application").focus()
    fix.keys("PageDown")
    expect(person.page.locator(".position")).to_have_text("节点 <i>")
    fix.keys("Enter", "ArrowLeft")
    person.shot("fix-keyboard!")
    fix.keys("Enter")
    fix.state_is("有解。")

    phone = person.context.browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True, locale="en")
    page = phone.new_page()
    page.goto(f"{person.url}#fix")
    page.get_by_role("radio", name="Add a line").tap()
    for node in (1, 2):
        page.locator(".outline .node").nth(node).tap(force=True)
    fix.shows(line=4)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    phone.close()


def test_a_live_games_reading_is_fixed_then_hinted_at_and_played(live, visit):
    game, _ = live.game("one-stroke")
    person = visit(live)
    fix = Fixing(person)
    person.go("hint")
    person.page.get_by_role("radio", name="Game").check()
    person.press("Show hints")
    person.press("Fix the reading")
    fix.state_is("It has a solution.")
    fix.shows(start=0)
    foot = max(fix.saved()["nodes"], key=lambda node: node["x"] + node["y"])
    fix.clicks("Start point", (foot["x"], foot["y"]))
    fix.shows(start=1)
    person.shot("fix-live")
    person.press("Hint")
    person.sees("Moves left")
    fix.shows(start=1)
    person.press("Stop")
    person.sees("It was stopped.")
    person.go("fix")
    person.press("Play this")
    assert game.stdout.readline() == "won\n"
    person.press("Level 1")
    fix.shows(start=1)
