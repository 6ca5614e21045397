"""Processes of our own that work beside the main one, and talk to it in pickles."""

import os
import subprocess
import sys
from typing import BinaryIO


def start(module: str) -> subprocess.Popen[bytes]:
    """Run a module on this Python. Ctrl-C does not reach it: it is to end when its input does."""
    if sys.platform == "win32":
        flags, group = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW, None
    else:
        flags, group = 0, 0
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=flags,
        process_group=group,
    )


def answers() -> BinaryIO:
    """In a helper: the stream to the main process. Whatever libraries print from now on goes elsewhere."""
    stream = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return stream
