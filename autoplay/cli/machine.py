"""autoplay windows, and autoplay doctor"""

import contextlib
from collections.abc import Iterator

import typer

from autoplay.cli import options
from autoplay.cli.console import console
from autoplay.devices import Finding, wayland
from autoplay.devices.desktop.backends import connect
from autoplay.devices.desktop.doctor import examine
from autoplay.devices.target import Target
from autoplay.devices.wayland import doctor as wayland_doctor
from autoplay.vision import tesseract
from autoplay.wiring import remote


def windows() -> None:
    if wayland.is_session():
        console.print(
            "This is a Wayland session, which lists no windows. With no --window, `autoplay play` finds the puzzle on "
            "the monitor that you share; --region X,Y,W,H gives its place in that monitor's pixels."
        )
        return
    with contextlib.closing(connect()) as system:
        found = system.windows()
        for window in found:
            title = "".join(char if char.isprintable() else " " for char in window.title)
            print(f"{'minimised' if window.minimised else ','.join(map(str, window.box.rounded())):<22} {title}")
        for finding in system.findings():
            if not finding.ok:
                console.print(finding.text, style="yellow")
    if not found:
        console.print("No window is open.")


def languages() -> str:
    """Most games need none of these, so their lack is no failure."""
    missing = [code for code in tesseract.LANGUAGES if code not in tesseract.installed()]
    names = " and ".join(tesseract.LANGUAGES[code] for code in missing or tesseract.LANGUAGES)
    if not missing:
        return f"ok   words: Tesseract reads {names}"
    packages = " ".join(f"tesseract-ocr-{code}" for code in missing)
    return (
        f"note words: a win told in {names} cannot be confirmed. Install Tesseract with its data for "
        f"{' and '.join(missing)}, on the PATH: `sudo apt install tesseract-ocr {packages}`, "
        "`brew install tesseract tesseract-lang`, or its Windows installer"
    )


def _findings(target: Target) -> Iterator[Finding]:
    if not target.is_desktop:
        return remote.examine(target)
    return wayland_doctor.examine(console.print) if wayland.is_session() else examine()


def doctor(
    window: options.Window = None,
    url: options.Url = None,
    headless: options.Headless = False,
    phone: options.Phone = False,
    browser: options.Browser = None,
    android: options.Android = False,
    serial: options.Serial = None,
) -> None:
    target = Target(window, None, url, headless, phone, browser, android, serial)
    healthy = True
    for finding in _findings(target):
        print(f"{'ok  ' if finding.ok else 'FAIL'} {finding.topic}: {finding.text}", flush=True)
        healthy &= finding.ok
    print(languages())
    raise typer.Exit(0 if healthy else 2)
