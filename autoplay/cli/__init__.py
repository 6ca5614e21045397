"""The command line: arguments, printing and exit status."""

import io
import os
import sys
from pathlib import Path
from typing import NoReturn, TextIO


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
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console that is not UTF-8 must not choke on a title
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            import cv2  # noqa: F401
        except ImportError as error:
            if ".so" not in str(error):
                raise
            print(
                f"autoplay: OpenCV cannot start ({error}). Install its system libraries: "
                "`sudo apt install libgl1 libglib2.0-0` or `sudo dnf install mesa-libGL glib2`",
                file=sys.stderr,
            )
            sys.exit(2)
        from autoplay.cli.app import run

        try:
            run()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        _give_up(error)
