import errno
import io
import os
import struct

import numpy as np
import pytest
from PIL import Image

import autoplay
from autoplay.core.errors import BadInput
from autoplay.storage import files, images
from tests import samples


def encoded(image, name="PNG", **options):
    image.save(buffer := io.BytesIO(), name, **options)
    return buffer.getvalue()


def turned(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(image.rotate(90, expand=True), "JPEG", exif=exif, quality=95)


def as_ink_on_glass(image):
    """Black everywhere, with the picture only in the transparency."""
    glass = Image.new("RGBA", image.size)
    glass.putalpha(image.convert("L").point(lambda value: 255 - value))
    return encoded(glass)


FORMS = {
    **{name: lambda image, name=name: encoded(image, name) for name in ("JPEG", "WEBP", "BMP", "GIF")},
    "grey": lambda image: encoded(image.convert("L")),
    "CMYK": lambda image: encoded(image.convert("CMYK"), "JPEG"),
    "16 bits": lambda image: encoded(Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)),
    "transparent": as_ink_on_glass,
    "EXIF": turned,
}


@pytest.mark.parametrize("form", FORMS)
def test_images_as_people_have_them(form, tmp_path):
    with Image.open(samples.FIFTEEN) as image:
        (path := tmp_path / "截图 ü.png").write_bytes(FORMS[form](image.convert("RGB")))
    assert autoplay.read(path).to_json()["tiles"] == samples.answer(samples.FIFTEEN)["tiles"]


def test_white_lines_on_transparency_stay_visible():
    pixels = np.full((4, 4, 4), 255, np.uint8)
    pixels[2:, :, 3] = 0
    assert images.as_frame(pixels)[:, 0, 0].tolist() == [255, 255, 0, 0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"hello", "not a PNG"),
        (samples.FIFTEEN.read_bytes()[:900], "cut off"),
        (samples.FIFTEEN.read_bytes()[:12], "cut off"),
    ],
    ids=["empty", "text", "half", "stub"],
)
def test_bad_files_name_their_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        images.decode(data)


@pytest.mark.parametrize("side", [7100, 16000])
def test_huge_images_are_refused_from_the_header_alone(side):
    with pytest.raises(BadInput, match="50 megapixels"):
        images.decode(encoded(Image.new("1", (side, side)))[:200])


@pytest.mark.parametrize(
    ("fault", "raised"), [(OSError(errno.ENOSPC, "No space left"), BadInput), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(fault, raised, tmp_path, monkeypatch):
    (path := tmp_path / "profile.toml").write_text("old")

    def fail(_):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        files.write(path, b"new")
    assert [(child.name, child.read_text()) for child in tmp_path.iterdir()] == [("profile.toml", "old")]


@pytest.mark.parametrize("error", [TypeError, struct.error])
def test_odd_exif_data_does_not_spoil_the_pixels(error, monkeypatch):
    def fail(_):
        raise error

    wanted = images.load(samples.FIFTEEN)
    monkeypatch.setattr(Image.Image, "getexif", fail)
    assert np.array_equal(images.load(samples.FIFTEEN), wanted)


def test_text_that_begins_like_an_image_is_text():
    assert not any(map(images.is_image, [b"BM-AB, AB-CD, CD-BM\n", b"GIF-PNG\n", b"1 2 3 4 WEBP"]))
