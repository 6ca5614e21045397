"""Pictures and text, through the page, with no display."""

import base64
import io
import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

FIXTURES = Path(__file__).parents[3] / "fixtures"
DROP = """([base64, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))], name));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("h1").dispatchEvent(drop);
}"""
COPY = """base64 => {
    const blob = new Blob([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))], { type: "image/png" });
    return navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
}"""


def encoded(name):
    return base64.b64encode((FIXTURES / name).read_bytes()).decode()


def slider(page):
    return page.locator(".stepper").get_by_role("slider").first


def test_pictures_are_pasted_dropped_and_chosen_then_stepped_through_and_saved(no_display, visit, tmp_path):
    person = visit(no_display)
    page = person.page
    person.go("solve")
    person.shot("solve-empty")
    person.go("play")
    person.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate(COPY, encoded("synthetic/one-stroke-night-1.png"))
    page.keyboard.press("Control+V")
    person.sees("The steps in words")
    person.shot("solve-figure")
    steps = int(slider(page).get_attribute("max"))
    slider(page).press("ArrowRight")
    expect(slider(page)).to_have_value("1")
    person.press("中文")
    person.sees("文字步骤")
    expect(slider(page)).to_have_value("1")
    person.press("English")
    page.get_by_label("Steps a second").select_option("20")
    person.press("Play the steps")
    expect(slider(page)).to_have_value(str(steps))
    assert Image.open(io.BytesIO(person.saves("Save the animation"))).n_frames > steps

    name = "<b onclick=x>tiles.png"
    page.evaluate(DROP, [encoded("synthetic/sliding-picture.png"), name])
    person.sees(name)
    person.sees("The steps in words")
    person.shot("solve-picture-tiles")
    steps = slider(page).get_attribute("max")
    (saved := tmp_path / "solution.html").write_bytes(person.saves("Save as one HTML file"))
    alone = person.context.new_page()
    alone.goto(saved.as_uri())
    slider(alone).press("End")
    expect(slider(alone)).to_have_value(steps)
    alone.close()

    person.gives(FIXTURES / "real/mines.png")
    person.sees("Not read.")
    expect(page.locator(".stage")).to_be_visible()
    person.shot("solve-refused")
    page.set_viewport_size({"width": 360, "height": 740})
    for view in ("play", "hint", "solve", "fix", "calibrate", "report"):
        person.go(view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_text_is_solved_by_keyboard_in_the_browsers_language(no_display, visit):
    person = visit(no_display, locale="zh-TW")
    page = person.page
    person.go("solve")
    text = page.get_by_label("或者输入谜题")

    def solves(puzzle):
        text.fill(puzzle)
        text.press("Control+Enter")

    solves("甲-乙\n乙-丙\n丙-甲")
    person.sees("文字步骤")
    person.shot("solve-typed")
    solves('{"kind": "one-stroke", "nodes": [{"name": "<i>a</i>"}, {"name": "b"}], "edges": [{"from": 0, "to": 1}]}')
    expect(page.locator("pre")).to_contain_text("<i>a</i>")
    assert page.locator("main i").count() == 0
    solves("2 1 3\n4 5 6\n7 8 _\n\n1 2 3\n4 _ 6\n7 5 8")
    person.sees("无解。")
    assert not re.search("[A-Za-z]", re.sub("snake|spiral", "", page.locator(".notice.warning").inner_text()))
    person.shot("solve-unsolvable")
    person.press("改用目标“spiral”试试")
    person.sees("文字步骤")
    page.get_by_label("第几道谜题").select_option("2")
    expect(slider(page)).to_have_attribute("max", "2")
    page.reload()
    expect(slider(page)).to_have_attribute("max", "2")
    solves("1 2 3\n4 5 6\n7 8 8")
    person.sees("未能识别。")
    assert not re.search("[A-Za-z]", page.locator(".notice.bad").inner_text())
    person.shot("solve-bad-text")
    page.get_by_label("谜题类型").select_option(label="华容道")
    solves("1-2\n2-3\n3-1")
    person.sees("未能识别。")
    page.get_by_label("谜题类型").select_option(label="自动判断")
    person.sees("文字步骤")
    person.press("清空")
    person.sees("求解截图或文字")
