"""The command line: arguments, printing and exit status."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import NoReturn, TextIO

_STOPPED = 130


def _discard(stream: TextIO) -> None:
    """Python flushes the standard streams as it exits, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _give_up(error: OSError) -> NoReturn:
    """For what no command expects, such as a full disk under a standard stream."""
    _discard(sys.stdout)
    if isinstance(error, BrokenPipeError):  # the reader has all it wants
        _discard(sys.stderr)
        sys.exit(1)
    try:
        print(
            f"autoplay: {error.filename or 'input or output failed'}: {error.strerror or error}",
            file=sys.stderr,
            flush=True,
        )
    except OSError:
        _discard(sys.stderr)
    sys.exit(2)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its idle threads spin
    gc.set_threshold(50_000)  # at the usual 700, a tenth of the start goes to searching new modules for garbage
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console that is not UTF-8 must not choke on a title
            stream.reconfigure(errors="backslashreplace")
    try:
        from autoplay.cli.app import run

        try:
            run()
        finally:
            gc.freeze()  # or Python searches every module for garbage as it exits
            sys.stdout.flush()
    except (KeyboardInterrupt, SystemExit) as end:
        if isinstance(end, KeyboardInterrupt) or end.code == _STOPPED:
            os._exit(_STOPPED)  # Python would first wait for any thread that is still reading
        raise
    except OSError as error:
        _give_up(error)
    except ImportError as error:
        if ".so" not in str(error) or "cv2" in sys.modules:
            raise
        print(
            f"autoplay: OpenCV cannot start ({error}). Install its system libraries: "
            "`sudo apt install libgl1 libglib2.0-0` or `sudo dnf install mesa-libGL glib2`",
            file=sys.stderr,
        )
        sys.exit(2)
