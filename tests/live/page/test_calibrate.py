"""Teaching a game on the page."""

import re

from playwright.sync_api import expect

import autoplay
from autoplay import profiles
from autoplay.storage import images
from calibration.capture_fixtures import board_answer, figure_answer
from calibration.scoring import verdict
from tests.cli.test_calibrate import ghost
from tests.faulty import Letters

ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".stage").getScreenCTM());
    return [point.x, point.y];
}"""


def move_to(page, point):
    expect(page.locator(".stage")).to_have_attribute("viewBox", "0 0 520 620")
    page.mouse.move(*page.evaluate(ON_SCREEN, point))


def click(page, point):
    move_to(page, point)
    page.mouse.down()
    page.mouse.up()


def test_the_command_opens_the_page_and_ends_once_letters_are_taught_and_saved(no_display, visit, tmp_path):
    game = Letters()
    images.save(tmp_path / "letters.png", [game.render()])
    (path := tmp_path / "mine.toml").write_text("format = 3\npace = 0.2  # it stutters\n")
    person = visit(no_display, "calibrate", tmp_path / "letters.png", "--name", path, "--reset", "key:r", "--no-open")
    page = person.page
    person.sees("Drag a box round the board")
    person.shot("calibrate-box")
    move_to(page, (50, 120))
    page.mouse.down()
    move_to(page, (470, 540))
    page.mouse.up()
    person.sees("Not read.")
    rows = page.get_by_label("Type the tiles")
    rows.fill("1 2 / 2 _")
    person.press("Try it")
    person.sees("tile 2 is both")
    person.shot("calibrate-bad-example!")
    rows.fill("\n".join(" ".join(str(tile or "_") for tile in row) for row in board_answer(game)["tiles"]))
    person.press("Try it")
    person.sees("The new profile reads: 3x3 sliding board")
    person.shot("calibrate-check")
    assert "look" not in path.read_text()

    page.reload()
    person.press("It is right")
    next_level = page.get_by_role("group", name="To start the next level")
    next_level.get_by_role("button", name="Add a key").click()
    page.keyboard.press("Enter")
    next_level.get_by_role("button", name="Add a click").click()
    click(page, (260.5, 586.5))
    expect(next_level.get_by_role("textbox")).to_have_value(re.compile(r"^key:enter click:2(59|6[01]),58[567]$"))
    person.shot("calibrate-actions!")
    person.shot("calibrate-finish")
    person.press("Save")
    person.sees("Saved as")
    person.shot("calibrate-ended!")
    assert (person.server.wait(60), person.server.stdout.read().strip()) == (0, str(path))
    profile = profiles.load(path)
    assert (profile.next[0], profile.reset, "pace = 0.2  # it stutters" in path.read_text()) == (
        "key:enter",
        ["key:r"],
        True,
    )
    (later := Letters(zoom=0.8)).deal()
    assert verdict(board_answer(later), autoplay.read(later.render(), profile=str(path)).to_json()) == "exact"


def test_faint_lines_are_taught_by_pointing_in_chinese(no_display, visit, tmp_path):
    images.save(tmp_path / "ghost.png", [ghost(first=2).render()])
    person = visit(no_display, locale="zh-CN")
    page = person.page
    person.go("calibrate")
    person.sees("教它认识一个游戏")
    person.shot("calibrate-empty")
    page.locator("input[type=file]").set_input_files(tmp_path / "ghost.png")
    page.get_by_label("方框").fill("50，120，420，420")
    page.keyboard.press("Enter")
    page.get_by_label("谜题类型").select_option("one-stroke")
    person.press("试一试")
    person.sees("还缺少一项")
    for point in (82, 142), (160, 142), (260, 230):
        click(page, point)
    person.shot("calibrate-points!")
    person.press("试一试")
    person.press("不对")
    expect(page.get_by_label("请点击一个节点")).to_have_value(re.compile(r"^8\d,14\d$"))
    person.shot("calibrate-teach")
    person.press("试一试")
    person.press("是对的")
    page.get_by_label("配置名称").fill("../幽灵 线.toml")
    person.press("保存")
    person.sees("已保存为 幽灵-线-toml")
    person.shot("calibrate-saved")
    later = ghost(first=1)
    assert verdict(figure_answer(later), autoplay.read(later.render(), profile="幽灵-线-toml").to_json()) == "exact"
