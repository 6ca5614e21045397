"""The one stepper, which the page, the report and a saved solution all show a sketch in."""

import base64
import json
from collections.abc import Callable
from html import escape
from importlib import resources
from typing import Any

import numpy as np

from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.puzzles.sketches import Sketch
from autoplay.storage import images
from autoplay.vision import network

Say = Callable[[str], str]  # puts a Message into the reader's language

_PICTURE_SIDE, _PICTURE_BYTES = 1400, 400_000  # at most
_QUALITY = 90


def asset(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


def address(picture: Frame, side: int, most_bytes: int, quality: int = 70) -> str:
    """A data: address that holds the picture, shrunk to fit."""
    webp = images.small_webp(network.rescale(picture, min(1, side / max(picture.shape))), most_bytes, quality)
    return "data:image/webp;base64," + base64.b64encode(webp).decode()


def attribute(value: object) -> str:
    """As JSON, quoted to be an HTML attribute. Single quotes save escaping JSON's own."""
    text = json.dumps(value, separators=(",", ":"))
    return "'" + escape(text, quote=False).replace("'", "&#39;") + "'"


def data(sketch: Sketch, say: Say) -> dict[str, Any]:
    """For `mountStepper`. A step is its way, as x, y, x, y and so on, and the pieces that it carries."""
    picture = None if sketch.picture is None else address(sketch.picture, _PICTURE_SIDE, _PICTURE_BYTES, _QUALITY)
    return {
        "view": [round(float(value), 1) for value in sketch.view],
        "picture": picture,
        "ground": sketch.ground,
        "pieces": list(sketch.pieces),
        "labels": sketch.labels,
        "pen": round(float(sketch.pen), 1),
        "clearance": round(float(sketch.clearance), 1),
        "steps": [[np.rint(step.way).astype(int).ravel().tolist(), list(step.carried)] for step in sketch.steps],
        "captions": [say(step.caption) for step in sketch.steps],
    }


def words(say: Say) -> dict[str, str]:
    """The labels of the controls. The script fills in what is left in braces."""
    labels = {
        "solution": msg("The solution, step by step"),
        "first": msg("Back to the start"),
        "back": msg("Previous step"),
        "play": msg("Play the steps"),
        "pause": msg("Pause the steps"),
        "forward": msg("Next step"),
        "slider": msg("Steps made"),
        "speed": msg("Steps a second"),
        "rate": msg("{speed}/s", speed="{speed}"),
        "count": msg("{step} of {total} steps made", step="{step}", total="{total}"),
        "done": msg("Solved: no step is left."),
    }
    return {name: say(label) for name, label in labels.items()}


def page(sketch: Sketch, title: str, say: Say, language: str) -> str:
    """One HTML file that needs no other."""
    heading = escape(say(title))
    return (
        f'<!doctype html><html lang="{escape(language)}"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{heading}</title>'
        f"<style>{asset('page.css')}{asset('stepper.css')}</style><main><h1>{heading}</h1>"
        f"<div data-sketch={attribute(data(sketch, say))} data-words={attribute(words(say))}></div></main>"
        f'<script type="module">{asset("stepper.js")}{asset("page.js")}</script></html>'
    )
