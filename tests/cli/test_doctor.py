import pytest

from autoplay.cli import machine
from autoplay.vision import tesseract


@pytest.mark.parametrize(
    ("installed", "said"),
    [
        ([], "apt install tesseract-ocr tesseract-ocr-kor tesseract-ocr-rus"),
        (["kor"], "a win told in Russian cannot be confirmed"),
        (["kor", "rus"], "ok   words: Tesseract reads Korean and Russian"),
    ],
)
def test_it_says_what_to_install_for_korean_and_russian(monkeypatch, installed, said):
    monkeypatch.setattr(tesseract, "installed", lambda: installed)
    assert said in machine.languages()
