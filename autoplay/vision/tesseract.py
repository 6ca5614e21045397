"""Reading lines of Korean and Russian with the Tesseract program, where it is installed."""

import csv
import functools
import io
import os
import re
import subprocess
from collections.abc import Sequence
from statistics import mean

import cv2
from PIL import Image

from autoplay.core.geometry import Frame
from autoplay.vision import network

LANGUAGES = {"kor": "Korean", "rus": "Russian"}
_HEIGHT = 56  # pixels of a line
_SURE = 60  # of 100
_LONGEST_RUN = 20  # seconds
_THEIR_LETTERS = re.compile("[가-힣а-яё]", re.IGNORECASE)


def _run(*arguments: str, given: bytes = b"") -> str:
    """Nothing, if the program is missing or fails."""
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads only slow a few lines down
    try:
        done = subprocess.run(
            ["tesseract", *arguments], input=given, capture_output=True, env=environment, timeout=_LONGEST_RUN
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode("utf-8", "replace")


@functools.cache
def installed() -> list[str]:
    """Those of LANGUAGES that can be read here."""
    listed = _run("--list-langs").split()
    return [language for language in LANGUAGES if language in listed]


def _page(line: Frame) -> Image.Image:
    """Dark on light, with a margin, as Tesseract was trained."""
    grey = network.rescale(cv2.cvtColor(line, cv2.COLOR_BGR2GRAY), _HEIGHT / line.shape[0])
    _, ink = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    is_light_on_dark = ink.mean() < 128
    page = 255 - ink if is_light_on_dark else ink
    return Image.fromarray(cv2.copyMakeBorder(page, 10, 10, 10, 10, cv2.BORDER_CONSTANT, value=(255,)))


def _text(words: list[dict[str, str]]) -> str:
    text = " ".join(word["text"] for word in words)
    is_their_script = len(_THEIR_LETTERS.findall(text)) >= 2
    return text if is_their_script and mean(float(word["conf"]) for word in words) > _SURE else ""


def read(lines: Sequence[Frame]) -> list[str]:
    """For each picture of one line: its text, or nothing if it is in neither script."""
    if not lines or not installed():
        return [""] * len(lines)
    first, *others = map(_page, lines)
    pages = io.BytesIO()  # one start of the program for all, and no picture of the screen on the disk
    first.save(pages, "TIFF", save_all=True, append_images=others)
    table = _run("stdin", "stdout", "-l", "+".join(installed()), "--psm", "7", "tsv", given=pages.getvalue())
    rows = csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    words = [row for row in rows if (row.get("text") or "").strip()]
    return [_text([word for word in words if word["page_num"] == str(page)]) for page in range(1, len(lines) + 1)]
