import os
import shutil
import sys

import pytest

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]  # they import jeepney, which is Linux's


@pytest.fixture(scope="session", autouse=True)
def programs():
    from tests.live.wayland.gnome import NEEDED, PATH

    if missing := [package for program, package in NEEDED.items() if not shutil.which(program, path=PATH)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"these tests need: apt install {' '.join(missing)}")
