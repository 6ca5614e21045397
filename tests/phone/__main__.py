"""Run autoplay with an X window as its phone: python -m tests.phone TITLE play --android"""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.phone.adbd import Server
from tests.phone.android import Android
from tests.phone.window import WindowGame

title, *words = sys.argv[1:]
with (
    tempfile.TemporaryDirectory() as home,
    contextlib.closing(Server(home)) as server,
    contextlib.closing(Android(WindowGame(title), Path(home, "bin"))) as phone,
):
    server.connect(phone.adbd)
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    env["ADB_SERVER_SOCKET"] = f"tcp:{server.port}"  # it goes before any other setting of the user's
    player = subprocess.Popen([sys.executable, "-m", "autoplay", *words], env=env)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: player.send_signal(number))
    status = player.wait()
sys.exit(status)
