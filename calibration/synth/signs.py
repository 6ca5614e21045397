"""Icons as games draw them, each with its sign: from icon fonts, symbols, emoji and plain strokes."""

import functools
import re
import string
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autoplay.core.geometry import Array, Box, Frame
from autoplay.vision import network
from autoplay.vision.icons import Sign
from calibration.synth import paint
from calibration.synth.paint import Dice

_SHARE = Path("/usr/share")
_ICON_FONTS = {  # each font, and the style sheet that names its icons
    "fonts/truetype/font-awesome/fontawesome-webfont.ttf": "fonts-font-awesome/css/font-awesome.css",
    "fonts/truetype/materialdesignicons-webfont/materialdesignicons-webfont.ttf": (
        "fonts-materialdesignicons-webfont/css/materialdesignicons.css"
    ),
    "fonts/truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf": (
        "fonts-material-design-icons-iconfont/css/material-design-icons.css"
    ),
}
_HELD_OUT_ICONS = {"fonts/truetype/elusive-icons/elusiveicons-webfont.ttf": "fonts-elusive-icons/css/elusive-icons.css"}
_TEXT_FONTS = (
    "fonts/truetype/ancient-scripts/Symbola_hint.ttf",
    "fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "fonts/opentype/noto/NotoSansCJK-Bold.ttc",
    "fonts/opentype/noto/NotoSerifCJK-Bold.ttc",
)
_HELD_OUT_TEXT = ("fonts/truetype/dejavu/DejaVuSans.ttf", "fonts/truetype/dejavu/DejaVuSans-Bold.ttf")
_EMOJI_FONT = "fonts/truetype/noto/NotoColorEmoji.ttf"
_FRAMED = r"(-(circle|box|sign|square|octagon|hexagon))?(-(o|outline|filled|alt))?"
_NAMES = {
    Sign.CROSS: rf"(window-)?(close|times|remove(?=-sign|$)|clear|cancel|highlight-off){_FRAMED}",
    Sign.PLAY: rf"(play(-arrow)?|caret-right|menu-right|arrow-right-drop){_FRAMED}",
    Sign.ARROW: (
        r"((long-|keyboard-)?arrow-(circle-(o-)?)?(right|forward)(-bold|-ios)?|(chevron|angle)-(double-|circle-)?right"
        rf"|navigate-next|skip-next|(step|fast)-forward){_FRAMED}"
    ),
    Sign.STAR: r"star|grade|star-rate",
    Sign.TICK: rf"(check|ok|done|checkbox-marked){_FRAMED}",
    Sign.PADLOCK: r"(lock|https)(-outline|-alt)?",
}
# Too like a sign to be told from it, or named differently by each font.
_UNCLEAR_NAMES = (
    r".*(lock|star|check|done|encrypt|verified).*|remove.*|(skip-)?forward.*|.*caret.*right|toggle-right|trending-flat"
    r"|arrow-right|last-page|page-last|xmark|error-alt|play-alt"
)
_SYMBOLS = {
    Sign.CROSS: "×✕✖✗✘╳xX❌❎⨯ⓧ⊗",
    Sign.PLAY: "▶►▷▸⏵",
    Sign.ARROW: "→➔➜➝➞➡⇨⇒›»>❯❭⟩〉⏩⏭⮕➙⟶",
    Sign.STAR: "★⭐",
    Sign.TICK: "✓✔✅☑",
    Sign.PADLOCK: "🔒🔐",
    Sign.NONE: (
        string.digits + "ABCDEFGHJKLMNOPQRSTUWYZabcdefghkmnopqrstuwyz+?!#%&@$€¥£<←↑↓↺↻⟳◀▲▼◆●○■□☆♥♪⚙☰‹«"
        "БГДЖЗИЛФЦЧШЮЯ大人入八文又义父太火水不个了上下中小十口日关卡步开始くへしつスメノトマアリ가나시스소주"
    ),
}
_BAR = 96  # pixels of a drawn glyph

Glyphs = dict[Sign, list[Array]]  # BGRA; a plain glyph is white


def _glyph(font: ImageFont.FreeTypeFont, char: str) -> Array | None:
    image = Image.new("RGBA", (220, 220), (255, 255, 255, 0))
    ImageDraw.Draw(image).text((110, 110), char, "white", font, anchor="mm", embedded_color=True)
    box = image.getchannel("A").getbbox()
    return np.array(image.crop(box))[..., [2, 1, 0, 3]].copy() if box else None


def _named(fonts: dict[str, str]) -> Iterator[tuple[Sign, ImageFont.FreeTypeFont, str]]:
    for path, sheet in fonts.items():
        font = ImageFont.truetype(_SHARE / path, _BAR)
        rules = re.findall(r'([^{}]+)\{\s*content: "\\(\w+)"', (_SHARE / sheet).read_text())
        for selectors, code in rules:
            names = re.findall(r"\.(?:fa-|mdi-|el-|material-icons\.)([\w-]+):before", selectors.replace("_", "-"))
            signs = [sign for sign, form in _NAMES.items() if any(re.fullmatch(form, name) for name in names)]
            is_a_minus = "material-icons" in selectors and names == ["remove"]
            if is_a_minus or (not signs and any(re.fullmatch(_UNCLEAR_NAMES, name) for name in names)):
                continue
            yield signs[0] if signs else Sign.NONE, font, chr(int(code, 16))


def _written(paths: tuple[str, ...], size: int) -> Iterator[tuple[Sign, ImageFont.FreeTypeFont, str]]:
    for path in paths:
        font = ImageFont.truetype(_SHARE / path, size)
        yield from ((sign, font, char) for sign, chars in _SYMBOLS.items() for char in chars)


@functools.cache
def glyphs(held_out: bool) -> list[Glyphs]:
    """Those of icon fonts, and those of text."""
    written = [*_written(_HELD_OUT_TEXT if held_out else _TEXT_FONTS, _BAR)]
    if not held_out:
        emoji = ImageFont.truetype(_SHARE / _EMOJI_FONT, 109)
        written += [entry for entry in _written((_EMOJI_FONT,), 109) for _ in range(4) if not entry[2].isascii()]
        codes = [*range(0x1F380, 0x1F3C7), *range(0x1F4A0, 0x1F50F), *range(0x1F600, 0x1F610), 0x1F6D2]
        written += [(Sign.NONE, emoji, chr(code)) for code in codes]
    sets = []
    for entries in (_named(_HELD_OUT_ICONS if held_out else _ICON_FONTS), written):
        found: Glyphs = {sign: [] for sign in Sign}
        for sign, font, char in entries:
            glyph, missing = _glyph(font, char), _glyph(font, "\U0010fffd")
            if glyph is not None and not (missing is not None and np.array_equal(glyph, missing)):
                found[sign].append(glyph)
        sets.append(found)
    return sets


def _cut_out(mask: Array) -> Array:
    ink = Box(*cv2.boundingRect(mask)).cut(mask)
    return np.dstack([np.full((*ink.shape, 3), 255, np.uint8), ink])


def _padlock(dice: Dice) -> Array:
    mask = np.zeros((200, 160), np.uint8)
    half, height, wall = dice.randint(40, 62), dice.randint(55, 100), dice.randint(8, 20)
    bow, legs = round(half * dice.uniform(0.45, 0.8)), dice.randint(0, 25)
    arc = cv2.ellipse2Poly((80, 90 - legs), (bow, bow), 0, 180, 360, 10)
    cv2.polylines(mask, [np.array([(80 - bow, 90), *arc, (80 + bow, 90)], np.int32)], False, (255,), wall, cv2.LINE_AA)
    body = np.zeros((200, 160, 3), np.uint8)
    paint.panel(body, Box(80 - half, 90, 2 * half, height), (255, 255, 255), dice.randint(0, 16))
    if dice.chance(0.2):
        paint.panel(body, Box(80 - half, 90, 2 * half, height).grown(-wall), (0, 0, 0))
    elif dice.chance(0.5):
        paint.disc(body, (80, 90 + height / 2), dice.randint(7, 14), (0, 0, 0), dice.uniform(1, 1.8))
    return _cut_out(np.maximum(mask, body[..., 0]))


def _stroked(sign: Sign, dice: Dice) -> Array | None:
    """As style sheets and canvases draw them."""
    reach, head = dice.uniform(0.45, 1.2), dice.uniform(0.5, 1)
    angles = np.arange(10) * np.pi / 5
    points = np.column_stack([np.sin(angles), -np.cos(angles)]) * np.tile([1, dice.uniform(0.38, 0.55)], 5)[:, None]
    chevron = [(1 - reach, -1), (1, 0), (1 - reach, 1)]
    shapes: dict[Sign, list[Any]] = {
        Sign.CROSS: [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
        Sign.PLAY: [[(-0.8, -1), (dice.uniform(0.5, 1.2), 0), (-0.8, 1), (-0.8, -1)]],
        Sign.ARROW: dice.choice([[chevron], [[(-1, 0), (1, 0)], [(1 - head, -head), (1, 0), (1 - head, head)]]]),
        Sign.STAR: [[*points, points[0]]],
        Sign.TICK: [[(-1, dice.uniform(-0.1, 0.2)), (-0.35, 0.7), (1, dice.uniform(-1, -0.6))]],
    }
    if sign not in shapes:
        return _padlock(dice) if sign is Sign.PADLOCK else None
    mask = np.zeros((160, 160), np.uint8)
    paths = [(80 + 48 * np.array(path)).astype(np.int32) for path in shapes[sign]]
    is_solid = sign is Sign.STAR or (sign is Sign.PLAY and dice.chance(0.85))
    cv2.polylines(mask, paths, False, (255,), round(dice.spread(5, 14 if is_solid else 30)), cv2.LINE_AA)
    if is_solid:
        cv2.fillPoly(mask, paths, (255,), cv2.LINE_AA)
    return _cut_out(mask)


def _turned(sign: Sign, glyph: Array, dice: Dice) -> Array:
    """So that it is that sign no more."""
    if sign is not Sign.CROSS:
        return np.ascontiguousarray(np.rot90(glyph, dice.choice([1, 2, 2, 3])))
    upright = np.array(Image.fromarray(glyph).rotate(45, Image.Resampling.BILINEAR, expand=True))
    return Box(*cv2.boundingRect(upright[..., 3].copy())).cut(upright)


def _pick(dice: Dice, held_out: bool) -> tuple[Sign, Array]:
    sign = Sign.NONE if dice.chance(0.5) else dice.choice(list(Sign)[1:])
    stroked = None if held_out or dice.chance(0.6) else _stroked(sign, dice)
    choices = [found[sign] for found in glyphs(held_out) if found[sign]]
    glyph = dice.choice(dice.choice(choices)) if stroked is None else stroked
    if sign in (Sign.CROSS, Sign.PLAY, Sign.ARROW) and dice.chance(0.25):
        return Sign.NONE, _turned(sign, glyph, dice)
    return sign, glyph


def sample(dice: Dice, held_out: bool = False) -> tuple[Sign, Frame, Box]:
    """A picture, and the mark in it."""
    sign, glyph = _pick(dice, held_out)
    size = dice.spread(9, 60)
    glyph = network.rescale(glyph, size / max(glyph.shape[:2]))
    side = round(3 * size)
    centre = side / 2, side / 2
    under = dice.colour()
    frame = paint.flat(side, side, under)
    mark = Box(centre[0] - glyph.shape[1] / 2, centre[1] - glyph.shape[0] / 2, *glyph.shape[1::-1]).grown(1)
    if dice.chance(0.3):  # on a button, whose rim it may touch
        face, radius = dice.against(under, 50), size * dice.uniform(0.62, 1.1)
        button = Box(*centre, 0, 0).grown(radius)
        paint.panel(frame, button, face, radius * dice.choice([0.3, 1, 1]))
        if dice.chance(0.35):
            paint.panel(frame, button.grown(-max(1, size / 10)), face := under, radius)
        under = face
        mark = button.grown(1) if dice.chance(0.5) and size > 12 else mark
    is_coloured = glyph[..., :3][glyph[..., 3] > 200].min(initial=255) < 230
    ink = np.ascontiguousarray(glyph[..., :3]) if is_coloured else dice.against(under, 70)
    shifts = [-1, 0, 1] if sign in (Sign.STAR, Sign.NONE) and dice.chance(0.3) else [0]
    for shift in shifts:
        paint.stamp(frame, glyph[..., 3].copy(), (centre[0] + shift * (glyph.shape[1] + 1), centre[1]), ink)
    slip = dice.uniform(-0.05, 0.05) * size, dice.uniform(-0.05, 0.05) * size
    return sign, paint.wear(frame, dice), mark.shifted(slip).grown(dice.uniform(-0.03, 0.1) * size)
