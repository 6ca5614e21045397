"""The page's server, as a program meets it."""

import http.client
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import zipfile
from urllib.parse import urlsplit

import pytest

from autoplay.core.geometry import Box
from autoplay.devices.desktop import targets
from autoplay.devices.desktop.system import Window
from autoplay.ui.web import MOST_UPLOADED
from tests.ui.letters import calibrate_letters

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it signals the server, and starts a shell script")


class Server:
    def __init__(self, folder):
        self.opened = folder / "opened"
        (browser := folder / "browser").write_text(
            f'#!/bin/sh\necho "$1" > {self.opened}.part; mv {self.opened}.part {self.opened}'
        )
        browser.chmod(0o700)
        homes = {f"XDG_{name}_HOME": str(folder) for name in ("CONFIG", "STATE", "DATA", "CACHE")}
        environment = os.environ | homes | {"BROWSER": str(browser), "DISPLAY": "", "WAYLAND_DISPLAY": ""}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([sys.executable, "-m", "autoplay", "ui"], env=environment, **pipes)
        self.url = urlsplit(self.process.stdout.readline().strip())

    def ask(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.url.netloc, timeout=300)
        try:
            path = path if path.startswith("/") else self.url.path + path
            connection.request("GET" if body is None else "POST", path, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read(), answer.headers
        finally:
            connection.close()

    def part(self, name, is_ready):
        version = -1
        while True:
            news = json.loads(self.ask(f"api/state?since={version}")[1])
            version = news["version"]
            if news["parts"].get(name) and is_ready(news["parts"][name]):
                return news["parts"][name]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    started = Server(tmp_path_factory.mktemp("page"))
    with started.process as process:
        yield started
        process.send_signal(signal.SIGINT)
        out, said = process.communicate(timeout=300)
        assert (process.returncode, out) == (130, "") and "Traceback" not in said


def test_it_listens_on_loopback_and_loads_nothing_from_outside(server):
    status, page, headers = server.ask("")
    assert (server.url.hostname, status) == ("127.0.0.1", 200) and b"app.js" in page
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert server.ask("app.js")[2].get_content_type() == "text/javascript"


@pytest.mark.parametrize("path, body", [("", None), ("app.js", None), ("api/state", None), ("api/run/stop", b"")])
def test_only_the_secret_from_our_host_and_origin_is_let_in(server, path, body):
    ours = f"http://{server.url.netloc}"
    assert server.ask(path, body, Origin=ours)[0] == 200
    almost = server.url.path[:-2]
    for prefix in ("/", f"{almost}/", f"{almost}%C3%A9/", f"/x{server.url.path}"):
        assert server.ask(prefix + path, body)[0] == 403
    for host in ("example.test", f"example.test:{server.url.port}", "127.0.0.1:1", ""):
        assert server.ask(path, body, Host=host)[0] == 403
    for origin in ("http://example.test", "null", "http://127.0.0.1:1", f"{ours}.example.test", ""):
        assert server.ask(path, body, Origin=origin)[0] == 403


def test_the_browser_is_given_a_ticket_that_works_once_and_not_the_secret(server):
    deadline = time.monotonic() + 120
    while not server.opened.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    ticket = urlsplit(server.opened.read_text().strip()).path
    assert server.url.path.strip("/") not in ticket
    assert server.ask(ticket, Host="example.test")[0] == 403
    assert server.ask(ticket)[2]["Location"] == server.url.geturl()
    assert server.ask(ticket)[0] == 403


def test_only_the_pages_own_files_are_served(server):
    assert [server.ask(path)[0] for path in ("../guard.py", "%2e%2e/guard.py", "stepper/../kind.py")] == [404] * 3


def test_an_upload_past_the_limit_is_refused_whether_or_not_it_says_its_length(server):
    status, body, _ = server.ask("api/work", b"", **{"Content-Length": str(MOST_UPLOADED + 1)})
    assert (status, json.loads(body)["error"]["en"]) == (413, "it is larger than 32 MB")
    assert server.ask("api/work", iter([b"1" * MOST_UPLOADED, b"1"]))[0] == 413
    assert b"at most 2 MB" in server.ask("api/work", b"1 " * 1_000_001)[1]


@pytest.mark.parametrize(
    "path, body",
    [
        ("api/run", b"{"),
        ("api/run", b'{"mode": "dance", "name": ""}'),
        ("api/run", b'{"mode": "play", "name": "", "levels": 0}'),
        ("api/run", b'{"mode": "play", "name": "", "url": "a", "android": true}'),
        ("api/work?kind=chess", b"1 2"),
        ("api/work?profile=../../elsewhere.toml", b"1 2"),
        ("api/work/choose", b'{"index": 7}'),
        ("api/work/steps?language=../en", None),
        ("api/work/save?language=en&suffix=.gif&speed=nan", None),
        ("api/problem/archive", b'{"listing": 99, "names": []}'),
    ],
)
def test_a_bad_request_gets_a_message(server, path, body):
    status, answer, _ = server.ask(path, body)
    assert status == 400 and json.loads(answer)["error"]


@pytest.mark.parametrize(
    "data, cause", [(b"", "it is empty"), (b"\x89PNG\r\n\x1a\n\0\0", "cut off"), (b"1 2 / 3 _\n\n" * 1001, "over 1000")]
)
def test_what_cannot_be_read_is_explained_in_each_language(server, data, cause):
    server.ask("api/work?name=bad", data)
    error = server.part("work", lambda work: work["stage"] == "done")["error"]
    assert cause in error["en"] and error["zh"] != error["en"]


def test_text_as_windows_saves_it_in_china_is_solved(server):
    server.ask("api/work", "甲-乙\r\n乙-丙\r\n丙-丁\r\n".encode("gb18030"))
    assert server.part("work", lambda work: work["stage"] == "done")["solvable"]
    assert "丙" in json.loads(server.ask("api/work/steps?language=zh")[1])["instructions"]


def test_a_picture_is_read_with_the_calibration_that_is_chosen(server, cli, tmp_path):
    calibrate_letters(cli, tmp_path, env={"XDG_CONFIG_HOME": str(server.opened.parent)})
    assert json.loads(server.ask("api/calibrated")[1]) == ["letters"]
    for query, is_solved in (("", None), ("?profile=letters", True)):
        server.ask(f"api/work{query}", (tmp_path / "letters.png").read_bytes())
        assert server.part("work", lambda work: work["stage"] == "done")["solvable"] is is_solved


def test_the_pages_address_stays_out_of_the_archive_when_it_is_pasted(server):
    secret = server.url.path.strip("/")
    for text in (server.url.geturl(), f"{server.url.geturl()}#play\n1 2\n3 4 5\n{secret}"):
        server.ask("api/work", text.encode())
        server.part("work", lambda work: work["stage"] == "done")
    listed = json.loads(server.ask("api/problem", b"")[1])
    ticked = {"listing": listed["listing"], "names": [part["name"] for part in listed["parts"]]}
    with zipfile.ZipFile(io.BytesIO(server.ask("api/problem/archive", json.dumps(ticked))[1])) as archive:
        held = b"".join(map(archive.read, archive.namelist()))
    assert b"[the page's address]" in held and secret[:8].encode() not in held


def test_the_pages_window_is_known_by_its_title_before_any_script_has_run(server):
    title = re.search("<title>(.*)</title>", server.ask("")[1].decode())[1]
    assert targets.is_our_page(Window(1, f"{title} - Chromium", Box(0, 0, 9, 9)))


def test_another_kind_counts_even_while_the_upload_is_being_read_and_leaves_a_solved_one_alone(server):
    server.ask("api/work/clear", b"")
    assert server.ask("api/work/again", b"{}")[0] == 200
    server.ask("api/work?kind=klotski", b"1-2\n2-3\n3-1")
    server.ask("api/work/again", b"{}")
    solved = server.part("work", lambda work: work["stage"] == "done")
    server.ask("api/work/again", b'{"kind": "klotski"}')
    assert solved["solvable"] and server.part("work", bool) == solved


def test_a_port_that_is_taken_is_said_to_be(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("ui", "--no-open", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stdout) == (2, "") and "cannot listen on port" in done.stderr
