"""The command line: arguments, printing and exit status."""

import io
import os
import sys


def main() -> None:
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

        run()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
