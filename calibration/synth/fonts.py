"""Fonts and emoji, rendered once and scaled from then on."""

import functools
import subprocess
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autoplay.core.geometry import Array

DIGIT_HEIGHT = 48
_EMOJI_FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")


class Font:
    def __init__(self, path: Path | None) -> None:
        """No path means the font inside Pillow, which is held out from training."""
        self.path = path
        _, top, _, bottom = self._open(100).getbbox("0123456789")
        self.face = self._open(round(100 * DIGIT_HEIGHT / max(bottom - top, 20)))
        self._glyphs: dict[str, tuple[Array, float]] = {}

    def _open(self, size: int) -> ImageFont.FreeTypeFont:
        face = ImageFont.truetype(self.path, size) if self.path else ImageFont.load_default(size)
        assert isinstance(face, ImageFont.FreeTypeFont)
        return face

    def _glyph(self, char: str) -> tuple[Array, float]:
        if char not in self._glyphs:
            image = Image.new("L", (112, 104))
            ImageDraw.Draw(image).text((20, 74), char, 255, self.face, anchor="ls")
            self._glyphs[char] = np.array(image), self.face.getlength(char)
        return self._glyphs[char]

    def _stroke(self, room: float) -> tuple[Array, float]:
        """As tall as the 0 and as thick as its wall."""
        zero = self._glyph("0")[0]
        _, top, _, height = cv2.boundingRect(zero)
        wall = min(12, max(2, int(zero[top + height // 2].sum()) // 510))
        glyph = np.zeros_like(zero)
        glyph[top : top + height, 20 + round(room / 2) :][:, :wall] = 255
        return glyph, wall + room

    def has_digits(self) -> bool:
        glyphs = [self._glyph(char)[0] for char in "0123456789"]
        return len({glyph.tobytes() for glyph in glyphs}) == 10 and all(g.max() > 200 for g in glyphs)

    def render(self, text: str, spacing: float = 1.0, bare_one: float = 0) -> Array:
        """A mask, cut to the ink sideways and centred on the digits' middle."""
        glyphs = [self._stroke(bare_one) if bare_one and char == "1" else self._glyph(char) for char in text]
        starts = np.cumsum([0, *(round(advance * spacing) for _, advance in glyphs)])
        mask = np.zeros((104, starts[-1] + 112), np.uint8)
        for (glyph, _), start in zip(glyphs, starts, strict=False):
            np.maximum(mask[:, start : start + 112], glyph, out=mask[:, start : start + 112])
        x, _, width, _ = cv2.boundingRect(mask)
        return mask[self._middle - 40 : self._middle + 40, max(0, x - 12) : x + width + 12]

    @functools.cached_property
    def _middle(self) -> int:
        _, top, _, bottom = self.face.getbbox("0123456789", anchor="ls")
        return int(np.clip(74 + (top + bottom) / 2, 40, 64))


def _files(package: str, unpacked: Path | None) -> list[Path]:
    if unpacked:
        paths = list((unpacked / package).rglob("*"))
    else:
        try:
            listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True).stdout
        except FileNotFoundError:
            listing = ""
        paths = [Path(line) for line in listing.splitlines()]
    symbols = ("symbol", "d050", "keyboard", "_k.", "initials", "_i.", "math", "guides")
    return sorted(
        path
        for path in paths
        if path.suffix.lower() in (".ttf", ".otf")
        and path.is_file()
        and not any(word in path.name.lower() for word in symbols)
    )


def families(held_out: bool, unpacked: Path | None = None) -> list[list[Font]]:
    """The fonts of each listed package that is installed, or unpacked in `unpacked`/PACKAGE."""
    names = Path(__file__).with_name("held_out_fonts.txt" if held_out else "fonts.txt").read_text()
    found = [[Font(None)]] if held_out else []
    for package in names.splitlines()[1:]:
        fonts = [font for font in map(Font, _files(package, unpacked)) if font.has_digits()]
        # A large family is worth a few small ones, and no more.
        found += [fonts] * min(4, (len(fonts) + 5) // 6)
    return found


def emoji_of(codes: list[int]) -> list[Array]:
    """In BGRA, if Noto Color Emoji is installed."""
    if not _EMOJI_FONT.exists():
        return []
    face, found = ImageFont.truetype(_EMOJI_FONT, 109), []
    for code in codes:
        image = Image.new("RGBA", (136, 128))
        ImageDraw.Draw(image).text((0, 0), chr(code), font=face, embedded_color=True)
        if image.getbbox():
            found.append(np.array(image)[..., [2, 1, 0, 3]].copy())
    return found


@functools.cache
def sprites() -> list[Array]:
    return emoji_of([*range(0x1F330, 0x1F393), *range(0x1F3A0, 0x1F3C5), *range(0x1F400, 0x1F4B0), 0x1F6A9, 0x2B50])


@functools.cache
def hands() -> list[Array]:
    """Pointing up."""
    return emoji_of([0x1F446, 0x261D])
