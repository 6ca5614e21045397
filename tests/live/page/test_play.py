"""Live games, through the page."""

import contextlib
import io
import json
import re
import signal
import zipfile

import pytest
from playwright.sync_api import expect

from tests.live.site import Site
from tests.phone.adbd import Server
from tests.phone.android import Android
from tests.ui.letters import calibrate_letters

MARKUP = '<img src=x onerror="fail()"> 一笔画'


def choose(person, title):
    person.page.get_by_role("radio", name=title).check()


def rows(person):
    return person.page.locator(".levels li")


def screen_point(window, point):
    return round(window.box.x + point[0]), round(window.box.y + point[1])


def test_a_window_is_played_as_a_second_tab_watches_and_its_archive_is_saved(live, visit):
    game, window = live.game("sliding", "--at", "700,60")
    live.fifteen("3x3")
    live.xdotool(
        "set_window", "--name", "Play · autoplay", live.window("Fifteen").handle
    )  # as the page's own is called
    live.start("sgt-fifteen")
    live.xdotool("set_window", "--name", MARKUP.split(" 一")[0], live.window("Fifteen").handle)
    person = visit(live)
    expect(person.page.locator(".option")).to_have_text([MARKUP.split(" 一")[0], "一笔画 Game"])
    expect(person.page.locator(".option img")).to_have_count(2)
    person.press("Play")
    person.sees("Choose a game first.")
    choose(person, "Game")
    person.shot("play-empty")
    person.page.get_by_label("How many levels").fill("2")
    second = person.tab()
    person.press("Play")
    expect(person.page.get_by_role("button", name="Stop")).to_be_focused()
    person.shot("play-starting!")
    person.sees("Cleared 2 of 2. All the levels asked for were played.")
    expect(second.locator(".levels .pill")).to_have_text(["Cleared"] * 2)
    assert live.wins(game) == 2
    person.page.reload()
    person.press("Level 1")
    expect(person.page.locator(".stage .cell")).to_have_count(8)
    person.shot("play-done")
    person.press("中文")
    person.sees("共 2 关，已通关 2 关。")
    assert not re.search(
        "[A-Za-z]{3}", rows(person).first.inner_text() + person.page.get_by_role("status").inner_text()
    )
    person.press("English")

    person.press("Fix the reading")
    person.sees(" was closed.")
    expect(rows(person)).to_have_count(2)

    person.go("report")
    parts = person.page.locator(".parts input")
    person.page.locator(".parts li:has(img) input").first.uncheck()
    person.page.locator(".parts summary").first.click()
    expect(person.page.locator(".parts pre").first).not_to_be_empty()
    person.shot("report")
    second.get_by_role("link", name="Report").click()
    expect(second.locator(".parts input")).to_have_count(parts.count())
    ticked = parts.evaluate_all("boxes => boxes.filter(box => box.checked).map(box => box.value)")
    archive = zipfile.ZipFile(io.BytesIO(person.saves("Save the archive")))
    assert sorted(archive.namelist()) == sorted(ticked) and len(ticked) == parts.count() - 1
    assert any(name.endswith(".png") for name in ticked)
    assert b"Tap" in b"".join(archive.read(name) for name in ticked if "gesture" in name).title()


@pytest.mark.parametrize("how", ["Stop", "Ctrl-C", "kill"])
def test_each_way_of_ending_in_mid_stroke_leaves_the_button_up(live, visit, tmp_path, how):
    (profile := tmp_path / "config/autoplay/profiles/slow.toml").parent.mkdir(parents=True)
    profile.write_text('window = "*Game"\nkind = "one-stroke"\ncontrol = "drag"\npace = 1.5')
    game, _ = live.game("one-stroke")
    person = visit(live)
    choose(person, "Game")
    person.press("Play")
    expect(person.page.locator(".stage .node").first).to_be_visible()
    live.until(lambda: live.system.pointer()[2])
    if how == "Stop":
        person.shot("play-live!")
        person.page.keyboard.press("Enter")
        person.sees("Cleared 0 of 1. It was stopped.")
        person.shot("play-stopped")
    elif how == "Ctrl-C":
        person.server.send_signal(signal.SIGINT)
        assert person.server.wait(30) == 130
    else:
        person.server.kill()
        live.until(lambda: not live.system.pointer()[2], 10)
    assert not live.system.pointer()[2]
    if how != "Stop":
        expect(person.page.locator("#banner")).to_contain_text("autoplay has ended")
        person.shot("ended!")
    assert live.wins(game) == 0


def test_hints_lead_a_person_to_the_win_through_a_wrong_move(live, visit):
    game, window = live.game("sliding")
    person = visit(live)
    person.go("hint")
    choose(person, "Game")
    person.shot("hint-empty")
    live.xdotool("mousemove", 3, 3)
    person.press("Show hints")
    advice = person.page.locator(".advice")

    def moves_left():
        return int(re.search(r"Moves left: (\d+)", advice.inner_text())[1])

    def next_move():
        points = person.page.locator(".move.next polyline").first.get_attribute("points").split()
        return [[float(part) for part in point.split(",")] for point in (points[0], points[-1])]

    def click(point):
        before = advice.inner_text(), next_move()
        live.xdotool("mousemove", *screen_point(window, point), "click", 1)
        live.until(
            lambda: "Moves left" in (now := advice.inner_text()) and now != before[0] and next_move() != before[1]
        )

    person.sees("Moves left")
    assert live.system.pointer() == (3, 3, False)
    person.shot("hint-next")
    at_first = moves_left()
    choose(person, "Whole route")
    expect(person.page.locator(".number")).to_have_count(at_first)
    person.shot("hint-whole")
    choose(person, "Next move")
    tile, gap = next_move()
    click(tile)
    assert moves_left() == at_first - 1
    click(gap)  # the same tile, back
    assert moves_left() == at_first
    while moves_left() > 1:
        click(next_move()[0])
    live.xdotool("mousemove", *screen_point(window, next_move()[0]), "click", 1)
    assert game.stdout.readline() == "won\n"

    person.press("Fix the reading")
    expect(person.page.locator("#banner")).to_be_empty()
    expect(person.page.locator('nav a[href="#fix"]')).to_have_attribute("aria-current", "page")
    expect(person.page.locator(".stage image").first).to_have_attribute("href", re.compile("blob:"))


def test_hints_say_when_a_stroke_can_no_longer_be_finished(live, visit):
    _, window = live.game("one-stroke")
    person = visit(live)
    person.go("hint")
    choose(person, "Game")
    person.press("Show hints")
    person.sees("Moves left: 8")
    nodes = person.page.locator(".stage .node").evaluate_all(
        "all => all.map(n => [n.cx, n.cy].map(a => a.baseVal.value))"
    )
    choose(person, "Whole route")
    expect(person.page.locator(".number")).to_have_count(8)
    person.shot("hint-figure")
    roof, eaves = sorted(nodes, key=lambda node: node[1])[:2]  # a stroke must start on the floor
    live.xdotool("mousemove", *screen_point(window, roof), "mousedown", 1, "sleep", 0.1)
    live.xdotool("mousemove", *screen_point(window, eaves))
    expect(person.page.locator(".advice.bad")).to_be_visible()
    expect(person.page.locator(".move")).to_have_count(0)
    person.shot("hint-dead-end")


def test_levels_are_collected_from_a_phone_with_a_chosen_calibration(no_display, visit, cli, tmp_path, monkeypatch):
    game = calibrate_letters(cli, tmp_path)
    server = no_display.stack.enter_context(contextlib.closing(Server(tmp_path)))
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(server.port))
    for name in ("ANDROID_SERIAL", "ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    person = visit(no_display)
    person.sees("There is no display")
    person.shot("play-no-display")
    choose(person, "Phone")
    person.sees("No phone was found")
    phone = Android(game, tmp_path / "bin", frame_seconds=0.05, event_seconds=0.005)
    no_display.stack.callback(phone.close)
    server.connect(phone.adbd)
    person.press("Look again")
    expect(person.page.locator(".option input")).to_be_checked()
    person.page.get_by_label("Games that you calibrated").select_option("letters")
    person.press("Collect")
    person.sees("Levels collected: 1.")
    game.deal()
    person.sees("Levels collected: 2.")
    person.shot("collect")
    person.press("Stop")
    person.sees("It was stopped.")
    lines = person.saves("Save as JSON").decode().splitlines()
    dumps = sorted((tmp_path / "data/autoplay/levels").glob("*/*.json"))
    assert [json.loads(line)["tiles"] for line in lines] == [json.loads(dump.read_text())["tiles"] for dump in dumps]
    assert len(set(lines)) == 2 and phone.events == []


def test_an_address_is_played_and_a_bad_one_is_explained_in_chinese(no_display, visit):
    site = Site(no_display)
    person = visit(no_display, locale="zh-CN")
    choose(person, "网址")
    person.page.get_by_label("只在本页显示").check()
    person.page.get_by_label("游戏的网址或文件路径").fill(MARKUP)
    person.press("开始")
    expect(person.page.locator(".notice.bad")).to_contain_text(MARKUP)
    assert not re.search("[A-Za-z]", person.page.locator(".notice.bad").inner_text().replace(MARKUP, ""))
    person.shot("play-error")
    person.page.get_by_label("游戏的网址或文件路径").fill(site.url())
    person.page.get_by_label("关卡数").fill("1")
    person.press("开始")
    person.sees("共 1 关，已通关 1 关。")
    site.wait_for("won")
