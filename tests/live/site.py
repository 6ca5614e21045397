"""game.html on loopback, with what it tells of its play."""

import http.server
import os
import threading
from pathlib import Path

PAGE = Path(__file__).with_name("game.html").read_bytes()
ANSWERS = {
    "/?missing": (404, b"<h1>Not here</h1>"),
    "/?gate": (403, b'<!doctype html><meta http-equiv="refresh" content="1; url=/?"><h1>Checking your browser</h1>'),
}
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
FLAGS = [
    "--no-first-run",
    "--test-type",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    OFFLINE,
    "--window-position=40,20",
    "--window-size=900,700",
]


class Site:
    def __init__(self, live):
        self.live, self.events = live, []
        events = self.events

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                status, page = ANSWERS.get(self.path, (200, PAGE))
                self.send_response(status)
                if self.path.endswith("download"):
                    self.send_header("Content-Type", "application/x-shockwave-flash")
                self.end_headers()
                self.wfile.write(page)

            def do_POST(self):
                events.append(self.path[1:])
                self.do_GET()

            def log_message(self, *_):
                pass

        self.server = live.stack.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        live.stack.callback(self.server.shutdown)

    def url(self, query=""):
        return f"http://127.0.0.1:{self.server.server_port}/?{query}"

    def wait_for(self, event, count=1):
        self.live.until(lambda: sum(seen.startswith(event) for seen in self.events) >= count)

    def start_browser(self, folder, *more):
        flags = [*FLAGS, f"--user-data-dir={folder}", *["--no-sandbox"] * (os.geteuid() == 0)]
        return self.live.start("chromium", *flags, *more)
